//! `--marks`: what people gave for the manual items.

use anyhow::{Result, bail};
use xtask::model::Points;

use super::sheet::{self, CsvFile, Row, Sheet, plain_title};
use super::table::{self, RowSubject};
use crate::model::{ManualItem, names};

/// The titles on a blank sheet say who reads each column.
pub const COMMENT: &str = "comment (the student sees this)";
pub const PRIVATE_NOTE: &str = "private note (staff only)";
const COMMENTS: &[&str] = &[COMMENT, "comment", "comments"];
const PRIVATE_NOTES: &[&str] = &[PRIVATE_NOTE, "private note"];
/// The columns of a marks file that are not manual items.
pub const OTHER_COLUMNS: [&str; 9] = [
    "student",
    "name",
    "section",
    "comment",
    "comments",
    COMMENT,
    "private note",
    PRIVATE_NOTE,
    "format",
];

pub struct MarksFile {
    pub name: String,
    /// The rows that have anything filled in.
    pub rows: Vec<MarksRow>,
    /// The titles of the instructor's own columns.
    pub own_columns: Vec<String>,
}

pub struct MarksRow {
    pub subject: RowSubject,
    /// The cell in the column `name`.
    pub name: String,
    /// Each item that the row marks. If it marks none, each of the file's items is here with no score.
    pub scores: Vec<(String, Option<Points>)>,
    pub comment: String,
    pub private_note: String,
}

/// `items` are all the course's, so one file can serve the whole term.
pub fn parse(file: &CsvFile, items: &[ManualItem]) -> Result<MarksFile> {
    if items.is_empty() {
        bail!(
            "{} gives marks, but this folder's course has no [[manual]] item. Add one to labs/course.toml and give --regrade, or give --marks none",
            file.name
        );
    }
    let has_student = |rows: &[Row]| sheet::column(&rows[0], "student");
    let wanted = format!("`student` and {}", titles(items));
    let (sheet, student_column) = Sheet::parse(file, &wanted, has_student)?;
    let (item_columns, own_columns) = columns(&sheet, items)?;
    let mut rows = Vec::new();
    for (_, row) in sheet.body() {
        let subject = RowSubject::of(&sheet, row, student_column)?;
        let text_below = |titles| sheet.cells(row, titles).join("\n").replace("\r\n", "\n");
        let comment = text_below(COMMENTS);
        let private_note = text_below(PRIVATE_NOTES);
        // An unquoted mark such as `7,5` spills into the next column.
        if sheet.separator == b',' && names::is_number(&comment) {
            return Err(subject.error(format!(
                "the comment is `{comment}`; if that is the end of a mark, write it as in 7.{comment}"
            )));
        }
        let mut scores = Vec::new();
        for &(item, column) in &item_columns {
            scores.push((item.name.clone(), score(&sheet, row, item, row.cell(column))?));
        }
        if scores.iter().any(|(_, score)| score.is_some()) {
            scores.retain(|(_, score)| score.is_some());
        } else if comment.is_empty() && private_note.is_empty() {
            continue;
        }
        let name = sheet.cell(row, "name").to_owned();
        rows.push(MarksRow { subject, name, scores, comment, private_note });
    }
    Ok(MarksFile { name: file.name.clone(), rows, own_columns })
}

fn titles(items: &[ManualItem]) -> String {
    Vec::from_iter(items.iter().map(|item| format!("`{}`", item.name))).join(", ")
}

type Columns<'a> = Vec<(&'a ManualItem, usize)>;

/// The column of each item that the file has, and the titles that we do not read. One that looks
/// like a misspelling of an item's is refused.
fn columns<'a>(sheet: &Sheet, items: &'a [ManualItem]) -> Result<(Columns<'a>, Vec<String>)> {
    let column = |item: &'a ManualItem| {
        let ManualItem { name, points, .. } = item;
        let titles = [name, &format!("{name} ({points})"), &format!("{name} out of {points}")];
        Some((item, sheet.first_column(&titles.map(String::as_str))?))
    };
    let present = Vec::from_iter(items.iter().filter_map(column));
    let mut own = Vec::new();
    let known = Vec::from_iter(items.iter().map(|item| item.name.as_str()).chain(OTHER_COLUMNS));
    for (index, title) in sheet.header().cells.iter().enumerate() {
        let plain = plain_title(title);
        let is_near = |known: &&&str| {
            let is_absent = sheet.column(known).is_none() && known.len() > 4;
            is_absent && strsim::damerau_levenshtein(&plain_title(known), &plain) == 1
        };
        if present.iter().any(|&(_, column)| column == index)
            || known.iter().any(|known| plain_title(known) == plain)
        {
            table::check_unique(sheet, index)?;
        } else if let Some(meant) = known.iter().find(is_near) {
            let message = format!(
                "unknown column `{title}`; write `{meant}`, or if it is your own give it a less similar title"
            );
            return Err(sheet.error(sheet.header(), message));
        } else if !plain.is_empty() {
            own.push(title.trim().to_owned());
        }
    }
    if present.is_empty() {
        let message = format!("no column has the title of a manual item; use {}", titles(items));
        return Err(sheet.error(sheet.header(), message));
    }
    Ok((present, own))
}

/// A number, or one such as `8/10` where 10 is the item's maximum.
fn score(sheet: &Sheet, row: &Row, item: &ManualItem, cell: &str) -> Result<Option<Points>> {
    let ManualItem { name, points, .. } = item;
    let number = match cell.split_once('/') {
        Some((number, out_of)) if sheet::number(out_of) == Some(points.value()) => number,
        _ => cell,
    };
    if cell.is_empty() {
        return Ok(None);
    }
    let Some(score) = sheet::number(number).map(Points::new) else {
        let message = format!(
            "{name} is `{cell}`; write a number from 0 to {points}, or leave it empty for now"
        );
        return Err(sheet.error(row, message));
    };
    if score > *points {
        let message = format!("{name} is {score}, but it is out of {points}; correct it");
        return Err(sheet.error(row, message));
    }
    Ok(Some(score))
}
