//! Late penalties, extensions and overrides. They apply at export, so changing them regrades nobody.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use unicode_normalization::UnicodeNormalization;
use xtask::report::Points;

use crate::lms::sheet::{self, Row, Sheet, plain_title};
use crate::model::{Adjustment, Mark, Student};

const COLUMNS: [&str; 6] =
    ["student", "days_late", "extension_days", "percent_per_day", "override", "note"];
/// The student whose row gives everyone's `percent_per_day` and `extension_days`.
const EVERYONE: &str = "*";

/// Each adjustment, by the key of its student.
pub fn read(
    path: &Path,
    students: &[Student],
    max_score: Points,
) -> Result<BTreeMap<String, Adjustment>> {
    let wanted = format!("`student` and some of {}", COLUMNS[1..].join(", "));
    let (sheet, _) = Sheet::read(path, &wanted, |rows| sheet::column(&rows[0], "student"))?;
    check_columns(&sheet)?;
    let table = Table(&sheet);
    let mut for_everyone =
        sheet.body().map(|(_, row)| row).filter(|row| table.text(row, "student") == EVERYONE);
    let everyone = for_everyone.next();
    if let Some(second) = for_everyone.next() {
        return Err(sheet.error(second, "there is a row for `*` already; keep one"));
    }

    let mut adjustments = BTreeMap::new();
    for (_, row) in sheet.body() {
        let adjustment = table.adjustment(row, everyone, max_score)?;
        let who = table.text(row, "student");
        if who == EVERYONE {
            if adjustment.late.is_some() || adjustment.fixed.is_some() {
                return Err(sheet.error(
                    row,
                    "the row for `*` can give only percent_per_day and extension_days",
                ));
            }
            continue;
        }
        let student = identify(who, students).map_err(|why| sheet.error(row, why))?;
        if adjustments.insert(student.key.clone(), adjustment).is_some() {
            return Err(sheet.error(row, format!("{} has a row already; keep one", student.key)));
        }
    }
    Ok(adjustments)
}

/// A misspelt title or a stray cell would otherwise drop a penalty without a word.
fn check_columns(sheet: &Sheet) -> Result<()> {
    let header = sheet.header();
    for (index, title) in
        header.cells.iter().enumerate().filter(|(_, title)| !title.trim().is_empty())
    {
        if !COLUMNS.iter().any(|known| plain_title(known) == plain_title(title)) {
            let message = format!("unknown column `{title}`; use {}", COLUMNS.join(", "));
            return Err(sheet.error(header, message));
        }
        if sheet.column(title) != Some(index) {
            return Err(sheet.error(header, format!("there are two columns `{title}`; keep one")));
        }
    }
    for (_, row) in sheet.body() {
        let is_stray =
            |&index: &usize| header.cell(index).is_empty() && !row.cell(index).is_empty();
        if let Some(index) = (0..row.cells.len()).find(is_stray) {
            let message = format!(
                "`{}` is in no column; put quotes around a cell that holds a comma",
                row.cell(index)
            );
            return Err(sheet.error(row, message));
        }
        // An unclosed quote swallows the rows below it.
        if row.cells.iter().any(|cell| cell.contains(['\r', '\n'])) {
            return Err(sheet.error(
                row,
                "a cell runs over several lines; close its quote, or keep it to one line",
            ));
        }
    }
    Ok(())
}

struct Table<'a>(&'a Sheet);

impl Table<'_> {
    fn text<'r>(&self, row: &'r Row, title: &str) -> &'r str {
        self.0.column(title).map_or("", |column| row.cell(column))
    }

    fn number(&self, row: &Row, title: &str) -> Result<Option<f64>> {
        let text = self.text(row, title);
        let digits = if title == "percent_per_day" { text.trim_end_matches('%') } else { text };
        match sheet::number(digits) {
            None if !text.is_empty() => Err(self
                .0
                .error(row, format!("{title} is `{text}`; write a number such as 2 or 2.5"))),
            number => Ok(number),
        }
    }

    fn adjustment(
        &self,
        row: &Row,
        everyone: Option<&Row>,
        max_score: Points,
    ) -> Result<Adjustment> {
        let inherited = |title: &str| -> Result<Option<f64>> {
            let usual = everyone.map(|everyone| self.number(everyone, title)).transpose()?;
            Ok(self.number(row, title)?.or(usual.flatten()))
        };
        let (extension, rate) =
            (inherited("extension_days")?.unwrap_or(0.0), inherited("percent_per_day")?);
        let late = match (self.number(row, "days_late")?, rate) {
            (None, _) => None,
            (Some(days), Some(rate)) => {
                // In millionths, so that 2.2 less 1.2 is one day and not two.
                let counted = (((days - extension) * 1e6).round() / 1e6).ceil().max(0.0);
                Some((counted, (counted * rate).min(100.0)))
            }
            (Some(_), None) => {
                return Err(self.0.error(row, "days_late needs a percent_per_day, in this row or in a row for the student `*`"));
            }
        };
        let fixed = match self.text(row, "override") {
            excused if excused.eq_ignore_ascii_case("EX") => Some(Mark::Excused),
            _ => self.number(row, "override")?.map(|score| Mark::Score(Points::new(score))),
        };
        if let Some(Mark::Score(score)) = fixed
            && score.value() > 2.0 * max_score.value()
        {
            return Err(self.0.error(
                row,
                format!("the override {score} is over twice the full {max_score}; check it"),
            ));
        }
        Ok(Adjustment { late, fixed, note: self.text(row, "note").to_owned() })
    }
}

/// The one student whom `who` names: by key, or else by id or name.
fn identify<'a>(who: &str, students: &'a [Student]) -> Result<&'a Student, String> {
    let who: String = who.nfc().collect();
    let is_who = |text: &str| text.to_lowercase() == who.to_lowercase();
    let is_alike = |student: &&Student| {
        is_who(&student.key) || is_who(&student.name) || student.id.as_deref().is_some_and(is_who)
    };
    let exact = students.iter().find(|student| student.key == who);
    match (exact, &students.iter().filter(is_alike).collect::<Vec<_>>()[..]) {
        (Some(student), _) | (None, &[student]) => Ok(student),
        (None, []) => Err(format!(
            "no submission is from `{who}`; write the student as grades.csv does, such as `{}`",
            students[0].key
        )),
        (None, [one, other, ..]) => {
            Err(format!("`{who}` could be `{}` or `{}`; write one of those", one.key, other.key))
        }
    }
}
