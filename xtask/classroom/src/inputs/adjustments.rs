//! `--adjustments`: penalties, extensions, points and overrides.

use std::collections::BTreeMap;

use anyhow::Result;
use xtask::model::Points;

use super::sheet::{self, CsvFile, Row, Sheet, plain_title};
use super::table::{self, RowSubject};
use crate::model::{Adjustment, Amount, Override, Scale, names};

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
pub struct AdjustmentsFile {
    pub everyone: Adjustment,
    /// The rows about a student or a group.
    pub rows: Vec<(RowSubject, Adjustment)>,
    /// The titles of the instructor's own columns.
    pub own_columns: Vec<String>,
    pub units: Units,
}

/// What each number of points was out of when the folder first read it, by its row, column and
/// value. A number keeps that meaning when the gradebook or the course changes later.
pub type Units = BTreeMap<String, Points>;

struct Parser<'a> {
    sheet: &'a Sheet,
    scale: Scale,
    known_units: &'a Units,
    units: Units,
}

pub fn parse(file: &CsvFile, scale: Scale, known_units: &Units) -> Result<AdjustmentsFile> {
    let wanted = format!("`student` and some of {}", COLUMNS[1..].join(", "));
    let has_student = |rows: &[Row]| sheet::column(&rows[0], "student");
    let (sheet, student_column) = Sheet::parse(file, &wanted, has_student)?;
    let own_columns = own_columns(&sheet)?;
    let mut parser = Parser { sheet: &sheet, scale, known_units, units: Units::new() };
    let mut everyone = None;
    let mut rows = Vec::new();
    for (_, row) in sheet.body() {
        let subject = RowSubject::of(&sheet, row, student_column)?;
        let adjustment = parser.adjustment(row).map_err(|why| subject.error(why))?;
        if subject.who != EVERYONE {
            rows.push((subject, adjustment));
        } else if adjustment.days_late.is_some() || adjustment.total.is_some() {
            return Err(subject.error("the row for `*` cannot give days_late or an override"));
        } else if everyone.replace(adjustment).is_some() {
            return Err(subject.error("there is a row for `*` already; keep one"));
        }
    }
    let everyone = everyone.unwrap_or_default();
    for (subject, adjustment) in &rows {
        let rate = adjustment.percent_per_day.or(everyone.percent_per_day);
        if adjustment.days_late > Some(0.0) && rate.is_none() {
            return Err(subject.error(
                "days_late needs a percent_per_day, in this row or in a row for the student `*`",
            ));
        }
    }
    Ok(AdjustmentsFile { everyone, rows, own_columns, units: parser.units })
}

/// The units of a file whose points are all in a course that is out of `total`.
pub fn units_in_course(file: &CsvFile, total: Points) -> Result<Units> {
    Ok(parse(file, Scale { course: total, gradebook: total }, &Units::new())?.units)
}

/// Records that each override of this many `points` was written for another total.
pub fn set_unit_of_override(units: &mut Units, points: f64, out_of: Points) {
    let ending = unit_key("", "override", points, None);
    for (_, unit) in units.iter_mut().filter(|(key, _)| key.ends_with(&ending)) {
        *unit = out_of;
    }
}

fn unit_key(who: &str, column: &str, points: f64, stated: Option<Points>) -> String {
    let scale = stated.map_or(String::new(), |stated| format!(" of {stated}"));
    format!("{}, {column}, {points}{scale}", names::normal_id(who))
}

impl Parser<'_> {
    fn adjustment(&mut self, row: &Row) -> Result<Adjustment, String> {
        let total = self.total(row)?;
        let add_points = self.add_points(row)?;
        if total.is_some() && add_points.is_some() {
            return Err(
                "an override is the whole score, so add_points cannot change it; keep one".into()
            );
        }
        let note = self.sheet.cell(row, "note").replace("\r\n", "\n");
        Ok(Adjustment {
            days_late: self.number(row, "days_late", "")?,
            extension_days: self.number(row, "extension_days", "")?,
            percent_per_day: self.number(row, "percent_per_day", "%")?,
            add_points: Vec::from_iter(add_points),
            total,
            note: (!note.is_empty()).then_some(note),
        })
    }

    /// The number below `title`, which may have `unit` after it.
    fn number(&self, row: &Row, title: &str, unit: &str) -> Result<Option<f64>, String> {
        let text = self.sheet.cell(row, title);
        if text.is_empty() {
            return Ok(None);
        }
        let number = sheet::number(text.strip_suffix(unit).unwrap_or(text));
        number
            .map(Some)
            .ok_or_else(|| format!("{title} is `{text}`; write a number such as 2 or 2.5"))
    }

    fn total(&mut self, row: &Row) -> Result<Option<Override>, String> {
        let text = self.sheet.cell(row, "override");
        match split_sign(text) {
            (None, "") => Ok(None),
            (Some(_), _) => Err(format!(
                "override is `{text}`, but it sets the whole score and takes no sign; to add or take points, use the column add_points"
            )),
            (None, word) if ["ex", "excused"].contains(&word.to_lowercase().as_str()) => {
                Ok(Some(Override::Excused))
            }
            (None, digits) => Ok(Some(Override::Score(self.amount(row, "override", 1.0, digits)?))),
        }
    }

    fn add_points(&mut self, row: &Row) -> Result<Option<Amount>, String> {
        let text = self.sheet.cell(row, "add_points");
        if text.is_empty() {
            return Ok(None);
        }
        let (sign, digits) = split_sign(text);
        let amount = self.amount(row, "add_points", sign.unwrap_or(1.0), digits)?;
        Ok((amount.points != 0.0).then_some(amount))
    }

    /// Reads `22`, `22 of 25`, `22 out of 25` or `22/25`.
    fn amount(&mut self, row: &Row, title: &str, sign: f64, text: &str) -> Result<Amount, String> {
        let Scale { course, gradebook } = self.scale;
        let cell = self.sheet.cell(row, title);
        let unreadable =
            || format!("{title} is `{cell}`; write it as in `2` or `2 of {gradebook}`");
        let text = text.to_lowercase().replace("out of", "/").replace("of", "/");
        let (points, stated) = match text.split_once('/') {
            Some((points, out_of)) => (points, Some(sheet::number(out_of).ok_or_else(unreadable)?)),
            None => (text.as_str(), None),
        };
        let points = sign * sheet::number(points).ok_or_else(unreadable)?;
        let stated = stated.map(Points::new);

        let key = unit_key(self.sheet.cell(row, "student"), title, points, stated);
        let out_of = match (self.known_units.get(&key), stated) {
            (Some(&known), _) => known,
            (None, Some(stated)) if stated == course || stated == gradebook => stated,
            (None, Some(_)) => {
                return Err(format!(
                    "{title} is `{cell}`, but the assignment is out of {gradebook}; correct it"
                ));
            }
            (None, None) if points == 0.0 || !self.scale.differs() => course,
            (None, None) => {
                return Err(format!(
                    "{title} is `{cell}`, but the gradebook is out of {gradebook} and the course is out of {course}. Say which you mean: write `{points} of {gradebook}` or `{points} of {course}`"
                ));
            }
        };
        if points.abs() > 2.0 * out_of.value() {
            return Err(format!("the {title} {points} is over twice the full {out_of}; check it"));
        }
        self.units.insert(key, out_of);
        Ok(Amount { points, out_of })
    }
}

/// A spreadsheet puts `'` before a sign that it was told to keep.
fn split_sign(text: &str) -> (Option<f64>, &str) {
    let text = text.trim_start_matches('\'');
    if let Some(digits) = text.strip_prefix(['-', '\u{2212}', '\u{2013}']) {
        return (Some(-1.0), digits);
    }
    match text.strip_prefix('+') {
        Some(digits) => (Some(1.0), digits),
        None => (None, text),
    }
}

/// The titles that we do not read. One that looks like a misspelling of one of ours is refused.
fn own_columns(sheet: &Sheet) -> Result<Vec<String>> {
    let mut own = Vec::new();
    for (index, title) in sheet.header().cells.iter().map(|title| title.trim()).enumerate() {
        let plain = plain_title(title);
        let is_near = |known: &&str| is_misspelling(&plain, known, sheet);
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
        } else if index > 0 && title.is_empty() {
            check_is_empty(sheet, index)?;
        }
    }
    Ok(own)
}

/// Whether the `plain` title is likely to be a misspelling of the `known` one.
fn is_misspelling(plain: &str, known: &str, sheet: &Sheet) -> bool {
    let edits = strsim::damerau_levenshtein(&plain_title(known), plain);
    if edits <= 1 {
        return true;
    }
    // A short title gets no more room, since `date` and `name` are two edits from `note`.
    if known.len() <= 4 || sheet.column(known).is_some() {
        return false;
    }
    edits == 2 || plain.starts_with(&plain_title(known))
}

fn check_is_empty(sheet: &Sheet, untitled_column: usize) -> Result<()> {
    for (_, row) in sheet.body() {
        let cell = row.cell(untitled_column);
        if !cell.is_empty() {
            return Err(
                sheet.error(row, format!("`{cell}` is in a column with no title; give it one"))
            );
        }
    }
    Ok(())
}
