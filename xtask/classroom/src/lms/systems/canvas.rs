//! Canvas.

use crate::lms::sheet::{self, Row, Sheet};
use crate::lms::system::{GradeColumn, Lms, is_number};
use crate::model::Label;

pub struct Canvas;

impl Lms for Canvas {
    fn name(&self) -> &'static str {
        "Canvas"
    }

    fn menu_item(&self) -> &'static str {
        "Download Submissions"
    }

    /// `<name>[_LATE]_<user id>_<attachment id>_<file>`, or `[LATE_]anon_<id>_<attachment id>_<file>`.
    fn label(&self, entry: &str) -> Option<Label> {
        let parts: Vec<&str> = entry.split('_').collect();
        let is_id = |index: usize| {
            let anonymous = matches!(parts[..index], ["anon"] | ["LATE", "anon"]);
            (anonymous || is_number(parts[index])) && is_number(parts[index + 1])
        };
        let id = (1..parts.len().checked_sub(2)?).find(|&index| is_id(index))?;
        let name: Vec<&str> = parts[..id].iter().copied().filter(|part| *part != "LATE").collect();
        let file = parts[id + 2..].join("_");
        Some(Label {
            late: name.len() < id,
            name: name.join("_"),
            id: Some(parts[id].to_owned()),
            attachment: parts[id + 1].parse().ok()?,
            original_name: original_name(&file),
            file,
        })
    }

    fn required_titles(&self) -> &'static str {
        "`Student` and `ID`"
    }

    fn is_gradebook(&self, rows: &[Row]) -> bool {
        let has = |title| sheet::column(&rows[0], title).is_some();
        has("ID") && (has("Student") || has("LastName"))
    }

    fn student_columns(&self, sheet: &Sheet) -> (usize, usize) {
        (sheet.column("ID").unwrap_or(1), sheet.column("Student").unwrap_or(0))
    }

    /// A column with a gap in it comes back from pandas as 101.0.
    fn id_in<'a>(&self, cell: &'a str) -> &'a str {
        cell.trim_end_matches(".0")
    }

    /// An assignment is titled `Lab 1 (1234)`.
    fn grade_columns<'a>(&self, sheet: &'a Sheet) -> Vec<GradeColumn<'a>> {
        let assignment = |index: usize| {
            let (title, id) = sheet.header().cell(index).strip_suffix(')')?.rsplit_once(" (")?;
            is_number(id).then(|| GradeColumn { index, names: vec![title, id], is_default: true })
        };
        (0..sheet.header().cells.len()).filter_map(assignment).collect()
    }

    fn maximum<'a>(&self, sheet: &'a Sheet, grade: usize) -> Option<&'a str> {
        let (id, _) = self.student_columns(sheet);
        let is_points =
            |row: &&Row| row.cell(id).is_empty() && sheet::number(row.cell(grade)).is_some();
        sheet.body().map(|(_, row)| row).find(is_points).map(|row| row.cell(grade))
    }

    fn excused(&self) -> Result<&'static str, &'static str> {
        Ok("EX")
    }
}

/// The name of a zip without the `-1` that Canvas adds when it is sent again.
fn original_name(file: &str) -> Option<String> {
    let file = file.to_lowercase();
    let stem = file.strip_suffix(".zip")?;
    let first = stem.rsplit_once('-').filter(|(_, count)| is_number(count));
    Some(first.map_or(stem, |(first, _)| first).to_owned())
}
