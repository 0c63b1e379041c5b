//! Moodle.

use crate::lms::sheet::{self, Row, Sheet};
use crate::lms::system::{GradeColumn, Lms, is_number};
use crate::model::Label;

pub struct Moodle;

impl Lms for Moodle {
    fn name(&self) -> &'static str {
        "Moodle"
    }

    fn menu_item(&self) -> &'static str {
        "Download all submissions"
    }

    /// `<Full Name>_<participant id>_assignsubmission_<kind>[_<file>]`.
    fn label(&self, entry: &str) -> Option<Label> {
        let (front, back) = entry.split_once("_assignsubmission_")?;
        let (name, id) = front.rsplit_once('_').filter(|(_, id)| is_number(id))?;
        let file = back.split_once('_').map_or("", |(_, file)| file).to_owned();
        Some(Label { name: name.to_owned(), id: Some(id.to_owned()), file, ..Label::default() })
    }

    fn required_titles(&self) -> &'static str {
        "`Identifier`"
    }

    /// Moodle translates its titles, so the rows may have to tell.
    fn is_gradebook(&self, rows: &[Row]) -> bool {
        let has_participant = |row: &Row| participant(row.cell(0)).is_some();
        sheet::column(&rows[0], "Identifier") == Some(0)
            || rows[0].cells.len() > 4
                && !has_participant(&rows[0])
                && rows.get(1).is_some_and(has_participant)
    }

    fn student_columns(&self, _: &Sheet) -> (usize, usize) {
        (0, 1)
    }

    fn id_in<'a>(&self, cell: &'a str) -> &'a str {
        participant(cell).unwrap_or_default()
    }

    fn grade_columns<'a>(&self, sheet: &'a Sheet) -> Vec<GradeColumn<'a>> {
        let column = |index| GradeColumn {
            index,
            names: Vec::new(),
            is_default: sheet.column("Grade") == Some(index),
        };
        (2..sheet.header().cells.len()).map(column).collect()
    }

    /// Whatever its title is in this language, the maximum follows the grade.
    fn maximum<'a>(&self, sheet: &'a Sheet, grade: usize) -> Option<&'a str> {
        sheet.body().next().map(|(_, row)| row.cell(grade + 1))
    }

    fn excused(&self) -> Result<&'static str, &'static str> {
        Err("is excused, which a worksheet cannot say. Exclude the grade in Moodle.")
    }
}

/// The number in `Participant 31`, in any language.
fn participant(identifier: &str) -> Option<&str> {
    let word = identifier.trim_end_matches(|last: char| last.is_ascii_digit());
    (!word.is_empty() && word != identifier).then(|| &identifier[word.len()..])
}
