//! An export of the instructor's gradebook, and the file that goes back into it.
//!
//! A system takes a blank or an old cell for a change. So the import has no other assignment's
//! column, and no row for a student whose grade stays as it is.

use anyhow::Result;
use csv::{QuoteStyle, WriterBuilder};
use xtask::model::Points;

use super::system::{CellSource, GradeColumn, ImportFormat, Lms};
use super::systems::SYSTEMS;
use crate::inputs::sheet::{self, CsvFile, Row, Sheet};
use crate::model::names::{bare_id, without_zeros};
use crate::model::{Grade, GradebookEntry, ImportRules, Student};

/// What the systems write in a cell that has no grade.
const NO_GRADE: [&str; 5] = ["", "-", "N/A", "Needs Grading", "In Progress"];

pub struct Gradebook {
    pub lms: &'static dyn Lms,
    /// What `--column` would be for the column that takes the grades.
    pub column: String,
    /// The system's own name for that column, which outlives a change of title or of language.
    pub assignment: String,
    pub students: Vec<Student>,
    /// What the assignment is out of, or else why no grade can be imported.
    pub out_of: Result<Points, String>,
    format: ImportFormat,
    sheet: Sheet,
    grade_column: usize,
}

impl Gradebook {
    /// `column` and `out_of` are what the instructor said, for where the file leaves doubt.
    pub fn parse(file: &CsvFile, column: Option<&str>, out_of: Option<f64>) -> Result<Self> {
        let (sheet, lms) = recognise(file)?;
        let chosen = choose_column(&sheet, lms, column)?;
        let grade_column = chosen.index;
        let title = sheet.header().cell(grade_column);
        let own_name = chosen.names.last().copied();
        let column = own_name.unwrap_or(title).to_owned();
        let assignment = format!("{} {}", lms.name(), own_name.unwrap_or_default());
        let format = lms.import_format(&sheet, grade_column);
        let out_of = maximum(&format, out_of)
            .map_err(|why| format!("No grade can be imported into `{title}`: {why}."));

        let mut students = Vec::new();
        for (index, row) in sheet.body() {
            let Some(mut student) = lms.student(&sheet, row, grade_column) else { continue };
            sheet.check_width(row)?;
            if let Some(id) = student.id.as_ref().filter(|id| is_rounded(id)) {
                let message =
                    format!("a spreadsheet has rounded the id `{id}`; export the file again");
                return Err(sheet.error(row, message));
            }
            let enrolment = student.enrolment.get_or_insert_default();
            enrolment.row = index;
            enrolment.entry = GradebookEntry {
                grade: plain_grade(row.cell(grade_column)),
                comment: format.comment_column.map(|column| row.cell(column).to_owned()),
            };
            students.push(student);
        }
        if students.is_empty() {
            return Err(sheet.error(sheet.header(), "no student is listed; export the file again"));
        }
        Ok(Self { lms, column, assignment, students, out_of, format, sheet, grade_column })
    }

    pub fn rules(&self) -> &ImportRules {
        &self.format.rules
    }

    /// The file to import. It has a row for each of `grades` that is to get one.
    pub fn to_import(&self, grades: &[Grade]) -> Result<Vec<u8>> {
        let mut rows = Vec::new();
        for Grade { student, import, .. } in grades {
            if let Some(enrolment) = &student.enrolment
                && let Some(entry) = import.row()
            {
                rows.push((enrolment.row, student.id.as_deref(), entry));
            }
        }
        rows.sort_by_key(|&(row, ..)| row);
        let mut columns = self.format.columns.clone();
        if rows.iter().all(|(_, _, entry)| entry.comment.is_some()) {
            columns.extend(self.format.comment_columns.clone());
        }

        let mut csv = self.writer();
        csv.write_record(columns.iter().map(|(title, _)| title))?;
        for row in self.format.preamble.iter().map(|&row| &self.sheet.rows[row]) {
            let entry =
                GradebookEntry { grade: row.cell(self.grade_column).to_owned(), comment: None };
            csv.write_record(columns.iter().map(|&(_, source)| cell(source, row, None, &entry)))?;
        }
        let has_decimal_comma =
            matches!(&self.format.maximum, Ok(Some(text)) if text.contains(','));
        for (row, id, entry) in rows {
            let row = &self.sheet.rows[row];
            let mut entry = entry.clone();
            if has_decimal_comma {
                entry.grade = entry.grade.replace('.', ",");
            }
            csv.write_record(columns.iter().map(|&(_, source)| cell(source, row, id, &entry)))?;
        }
        Ok(csv.into_inner()?)
    }

    fn writer(&self) -> csv::Writer<Vec<u8>> {
        // A spreadsheet may have saved it with tabs, which not every system reads.
        let separator = if self.sheet.separator == b';' { b';' } else { b',' };
        let start = if self.sheet.has_bom { "\u{feff}".into() } else { Vec::new() };
        let quotes =
            if self.format.quotes_every_cell { QuoteStyle::Always } else { QuoteStyle::Necessary };
        WriterBuilder::new().delimiter(separator).quote_style(quotes).from_writer(start)
    }
}

fn recognise(file: &CsvFile) -> Result<(Sheet, &'static dyn Lms)> {
    let titles = SYSTEMS.iter().map(|lms| format!("{}'s {}", lms.name(), lms.required_titles()));
    let wanted = format!("{}; export the file again", Vec::from_iter(titles).join(", or "));
    let system_of = |rows: &[Row]| {
        if let Some(advice) = SYSTEMS.iter().find_map(|lms| lms.wrong_export(rows)) {
            return Some(Err(advice));
        }
        SYSTEMS.iter().copied().find(|lms| lms.is_gradebook(rows)).map(Ok)
    };
    let (sheet, lms) = Sheet::parse(file, &wanted, system_of)?;
    let lms = lms.map_err(|advice| sheet.error(sheet.header(), advice))?;
    Ok((sheet, lms))
}

fn choose_column<'a>(
    sheet: &'a Sheet,
    lms: &dyn Lms,
    wanted: Option<&str>,
) -> Result<GradeColumn<'a>> {
    let header = sheet.header();
    let columns = lms.grade_columns(sheet);
    let titles =
        Vec::from_iter(columns.iter().map(|column| format!("`{}`", header.cell(column.index))));
    let is_wanted = |column: &GradeColumn<'_>| match wanted {
        Some(wanted) => {
            let mut titles = column.names.iter().copied().chain([header.cell(column.index)]);
            titles.any(|title| title.to_lowercase() == wanted.trim().to_lowercase())
        }
        None => column.is_default,
    };
    let mut matches = Vec::from_iter(columns.into_iter().filter(is_wanted));
    if matches.len() == 1 {
        return Ok(matches.remove(0));
    }
    if titles.is_empty() {
        let message = "there is no assignment's column; make the assignment, then export again";
        return Err(sheet.error(header, message));
    }
    let problem = wanted.map_or(String::new(), |wanted| {
        format!("no one column is `{wanted}`; export this assignment's column, or ")
    });
    let titles = titles.join(", ");
    let message =
        format!("{problem}say which column takes the grades, with --column and one of {titles}");
    Err(sheet.error(header, message))
}

fn maximum(format: &ImportFormat, stated: Option<f64>) -> Result<Points, String> {
    let written = format.maximum.clone()?;
    let number = written.as_deref().and_then(sheet::number).filter(|&number| number >= 0.01);
    match (number.or(stated), written) {
        (Some(number), _) => Ok(Points::new(number)),
        (None, Some(text)) => {
            Err(format!("its maximum is `{text}`. Say what it is out of with --out-of"))
        }
        (None, None) => {
            Err("the gradebook does not say what it is out of. Say so with --out-of".to_owned())
        }
    }
}

/// The cell as [`GradebookEntry::grade`] holds it.
fn plain_grade(cell: &str) -> String {
    if NO_GRADE.iter().any(|word| cell.eq_ignore_ascii_case(word)) {
        return String::new();
    }
    sheet::number(cell).map_or(cell.to_owned(), |number| number.to_string())
}

fn cell(source: CellSource, row: &Row, id: Option<&str>, entry: &GradebookEntry) -> String {
    let whole_cell = |column: usize| row.cells.get(column).map_or("", String::as_str);
    match source {
        // Moodle takes a backslash for an escape, and then loses the next row.
        CellSource::Label(column) if row.cell(column).len() > 1 => {
            sheet::as_text(whole_cell(column)).replace('\\', "/")
        }
        CellSource::Label(column) => row.cell(column).replace('\\', "/"),
        CellSource::Unchanged(column) => whole_cell(column).to_owned(),
        CellSource::Id(column) if row.cell(column).starts_with('#') => row.cell(column).to_owned(),
        CellSource::Id(column) => {
            let bare = bare_id(row.cell(column));
            id.filter(|id| without_zeros(id) == bare).unwrap_or(bare).to_owned()
        }
        CellSource::Grade => entry.grade.clone(),
        CellSource::Comment => as_html(entry.comment.as_deref().unwrap_or_default()),
        CellSource::Fixed(text) => text.to_owned(),
    }
}

/// The systems show a comment as HTML.
fn as_html(text: &str) -> String {
    let escapes = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('\\', "&#92;")];
    let text = text.replace(char::is_control, " ");
    escapes.into_iter().fold(text, |text, (letter, escape)| text.replace(letter, escape))
}

/// Such as `1.23457E+11`.
fn is_rounded(id: &str) -> bool {
    id.to_lowercase().contains("e+") && sheet::number(id).is_some()
}
