//! `--adjustments`: penalties, extensions, points and overrides. Changing them regrades nobody.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use xtask::model::Points;

use super::owners::{GroupNames, Owner};
use super::table;
use crate::lms::sheet::{self, Row, Sheet, plain_title};
use crate::model::{Adjustment, Directory, Mark, Student};

const COLUMNS: [&str; 7] =
    ["student", "days_late", "extension_days", "percent_per_day", "add_points", "override", "note"];
/// Titles that sound as if they change a score. Passing one over would drop it without a word.
const LOOKALIKES: [&str; 18] = [
    "late",
    "latedays",
    "days",
    "extension",
    "extensions",
    "daysextension",
    "percent",
    "penalty",
    "latepenalty",
    "points",
    "bonus",
    "extrapoints",
    "pointsadded",
    "adjustment",
    "deduction",
    "excused",
    "overridescore",
    "overridegrade",
];
/// The student whose row gives everyone's `percent_per_day`, `extension_days` and `add_points`.
const EVERYONE: &str = "*";

#[derive(Default)]
pub struct Adjustments {
    /// How many rows are about a student or a group.
    pub count: usize,
    /// The titles of the instructor's own columns.
    pub unread: Vec<String>,
    pub everyone: Adjustment,
    rows: BTreeMap<Owner, Adjustment>,
}

impl Adjustments {
    pub fn read(path: &Path, students: &[Student], max_score: Points) -> Result<Self> {
        let wanted = format!("`student` and some of {}", COLUMNS[1..].join(", "));
        let has_student = |rows: &[Row]| sheet::column(&rows[0], "student");
        let (sheet, _) = Sheet::read(path, &wanted, has_student)?;
        let unread = own_columns(&sheet)?;
        let directory = Directory::of(students);
        let groups = GroupNames::among(students);
        let (mut everyone, mut rows, mut unpriced) = (None, BTreeMap::new(), Vec::new());
        for (_, row) in sheet.body() {
            table::check_row(&sheet, row)?;
            table::check_quotes(&sheet, row, &directory)?;
            let (who, adjustment) =
                (sheet.cell(row, "student"), adjustment(&sheet, row, max_score)?);
            if who == EVERYONE {
                if adjustment.days_late.is_some() || adjustment.fixed.is_some() {
                    return Err(
                        sheet.error(row, "the row for `*` cannot give days_late or an override")
                    );
                }
                if everyone.replace(adjustment).is_some() {
                    return Err(sheet.error(row, "there is a row for `*` already; keep one"));
                }
                continue;
            }
            let owner = groups.identify(who, &directory, students);
            let owner = owner.map_err(|why| sheet.error(row, why))?;
            let name = if let Owner::Student(place) = owner { &students[place].key } else { who };
            if adjustment.days_late > Some(0.0) && adjustment.percent_per_day.is_none() {
                unpriced.push(row);
            }
            if rows.insert(owner, adjustment).is_some() {
                return Err(sheet.error(row, format!("{name} has a row already; keep one")));
            }
        }
        let everyone = everyone.unwrap_or_default();
        if let Some(row) = unpriced.first().filter(|_| everyone.percent_per_day.is_none()) {
            let message =
                "days_late needs a percent_per_day, in this row or in a row for the student `*`";
            return Err(sheet.error(row, message));
        }
        Ok(Self { count: rows.len(), unread, everyone, rows })
    }

    /// A student's own row, then their group's, then everyone's. Points from each are added up.
    pub fn of(&self, place: usize, student: &Student) -> Adjustment {
        self.own(place, student).or(&self.everyone)
    }

    /// What was decided by looking at their work, in words.
    pub fn about_the_work(&self, place: usize, student: &Student) -> Option<String> {
        let own = self.own(place, student);
        let parts = [
            own.fixed.map(|mark| format!("override {mark}")),
            own.add_points.map(|points| format!("add_points {points}")),
            own.days_late.map(|days| format!("days_late {days}")),
        ];
        parts.into_iter().flatten().reduce(|one, other| format!("{one}, {other}"))
    }

    fn own(&self, place: usize, student: &Student) -> Adjustment {
        let owners = [Some(Owner::Student(place)), student.group.clone().map(Owner::Group)];
        let rows = owners.iter().flatten().filter_map(|owner| self.rows.get(owner));
        rows.fold(Adjustment::default(), Adjustment::or)
    }
}

/// The titles that we do not read. One that looks like a slip for one of ours is refused.
fn own_columns(sheet: &Sheet) -> Result<Vec<String>> {
    let mut own = Vec::new();
    for (index, title) in sheet.header().cells.iter().map(|title| title.trim()).enumerate() {
        let plain = plain_title(title);
        let is_near = |known: &&str| {
            let edits = strsim::damerau_levenshtein(&plain_title(known), &plain);
            let is_absent = sheet.column(known).is_none();
            // `date` and `name` are two edits from `note`.
            edits <= 1
                || is_absent
                    && known.len() > 4
                    && (edits <= 2 || plain.starts_with(&plain_title(known)))
        };
        if COLUMNS.iter().any(|known| plain_title(known) == plain) {
            table::check_unique(sheet, index)?;
        } else if LOOKALIKES.contains(&plain.as_str()) || COLUMNS.iter().any(is_near) {
            let message = format!(
                "unknown column `{title}`; use {}, or if it is your own give it a less similar title",
                COLUMNS.join(", ")
            );
            return Err(sheet.error(sheet.header(), message));
        } else if !["", "format"].contains(&plain.as_str()) {
            own.push(title.to_owned());
        } else if let Some((_, row)) = sheet
            .body()
            .find(|(_, row)| index > 0 && title.is_empty() && !row.cell(index).is_empty())
        {
            return Err(sheet.error(
                row,
                format!("`{}` is in a column with no title; give it one", row.cell(index)),
            ));
        }
    }
    Ok(own)
}

fn adjustment(sheet: &Sheet, row: &Row, max_score: Points) -> Result<Adjustment> {
    let number = |title: &str, digits: &str| match sheet::number(digits) {
        None if !sheet.cell(row, title).is_empty() => {
            let text = sheet.cell(row, title);
            Err(sheet.error(row, format!("{title} is `{text}`; write a number such as 2 or 2.5")))
        }
        number => Ok(number),
    };
    let plain = |title: &str| number(title, sheet.cell(row, title));
    let points = |title: &str, digits: &str| match number(title, digits)? {
        Some(points) if points > 2.0 * max_score.value() => Err(sheet.error(
            row,
            format!("the {title} {points} is over twice the full {max_score}; check it"),
        )),
        points => Ok(points),
    };
    // A spreadsheet puts `'` before a sign that it was told to keep.
    let signed = |title: &str| {
        let text = sheet.cell(row, title).trim_start_matches('\'');
        match text.strip_prefix(['-', '\u{2212}', '\u{2013}']) {
            Some(digits) => (Some(-1.0), digits),
            None => text.strip_prefix('+').map_or((None, text), |digits| (Some(1.0), digits)),
        }
    };
    let fixed = match signed("override") {
        (Some(_), _) => {
            let text = sheet.cell(row, "override");
            return Err(sheet.error(row, format!(
                "override is `{text}`, but it sets the whole score and takes no sign; to add or take points, use the column add_points"
            )));
        }
        (None, text) if ["ex", "excused"].contains(&text.to_lowercase().as_str()) => {
            Some(Mark::Excused)
        }
        (None, text) => points("override", text)?.map(|score| Mark::Score(Points::new(score))),
    };
    let (sign, digits) = signed("add_points");
    let add_points = points("add_points", digits)?.map(|points| sign.unwrap_or(1.0) * points);
    if fixed.is_some() && add_points.is_some_and(|points| points != 0.0) {
        return Err(sheet.error(
            row,
            "an override is the whole score, so add_points cannot change it; keep one",
        ));
    }
    let rate = sheet.cell(row, "percent_per_day");
    let percent_per_day = number("percent_per_day", rate.trim_end_matches('%'))?;
    let note = sheet.cell(row, "note").replace("\r\n", "\n");
    Ok(Adjustment {
        days_late: plain("days_late")?,
        extension_days: plain("extension_days")?,
        percent_per_day,
        add_points,
        fixed,
        note: (!note.is_empty()).then_some(note),
    })
}
