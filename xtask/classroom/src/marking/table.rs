//! The small files that an instructor writes: groups, sections, a mapping, times. All are format 1.

use std::path::Path;

use anyhow::{Error, Result, anyhow};

use crate::lms::sheet::{self, Row, Sheet};
use crate::model::Directory;

/// What the column of students may be called. The later ones are as the systems export them.
pub const STUDENT: &[&str] = &[
    "student",
    "member",
    "identifier",
    "canvas_user_id",
    "user_id",
    "student_id",
    "id",
    "username",
    "login",
    "login_id",
    "email",
    "email address",
    "name",
];

/// A row's two cells.
pub struct Pair {
    pub first: String,
    pub second: String,
    place: String,
}

impl Pair {
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        anyhow!("{}: {message}", self.place)
    }
}

/// Reads two columns, each of which has one of some titles. Any other is the instructor's own.
/// A row with nothing in the second is left out.
pub fn read_pairs(path: Option<&Path>, first: &[&str], second: &[&str]) -> Result<Vec<Pair>> {
    let Some(path) = path else { return Ok(Vec::new()) };
    let find = |header: &Row, titles: &[&str]| {
        titles.iter().find_map(|title| sheet::column(header, title))
    };
    let wanted = format!("`{}` and `{}`", first[0], second[0]);
    let columns = |rows: &[Row]| {
        find(&rows[0], first).zip(find(&rows[0], second)).filter(|(one, other)| one != other)
    };
    let (sheet, (first, second)) = Sheet::read(path, &wanted, columns)?;
    [first, second].into_iter().try_for_each(|column| check_unique(&sheet, column))?;
    let mut pairs = Vec::new();
    for (_, row) in sheet.body() {
        check_row(&sheet, row)?;
        let (place, cell) = (sheet.place(row), |column| row.cell(column).to_owned());
        let pair = Pair { first: cell(first), second: cell(second), place };
        match (pair.first.is_empty(), pair.second.is_empty()) {
            (_, true) => {}
            (true, false) => {
                return Err(
                    pair.error(format!("`{}` is empty; fill it in", sheet.header().cell(first)))
                );
            }
            (false, false) => pairs.push(pair),
        }
    }
    Ok(pairs)
}

pub fn check_unique(sheet: &Sheet, column: usize) -> Result<()> {
    let title = sheet.header().cell(column);
    let is_same = |other: &&String| sheet::plain_title(other) == sheet::plain_title(title);
    match sheet.header().cells.iter().filter(is_same).count() {
        1 => Ok(()),
        _ => Err(sheet.error(sheet.header(), format!("there are two columns `{title}`; keep one"))),
    }
}

/// Refuses a stray cell, and a row whose `format` column asks for a later version.
pub fn check_row(sheet: &Sheet, row: &Row) -> Result<()> {
    match sheet::number(sheet.cell(row, "format")) {
        Some(format) if format != 1.0 => {
            Err(sheet.error(row, format!("it is format {format}, and this tool reads format 1")))
        }
        _ => sheet.check_width(row),
    }
}

/// Two stray quotes make one cell of the rows between them.
pub fn check_quotes(sheet: &Sheet, row: &Row, directory: &Directory) -> Result<()> {
    let (separator, column) = (char::from(sheet.separator), sheet.column("student").unwrap_or(0));
    let is_a_row = |line: &&str| {
        let cells = Vec::from_iter(line.split(separator));
        cells.len() >= sheet.header().cells.len().max(2)
            && !directory.find(cells[column]).is_empty()
    };
    match row.cells.iter().flat_map(|cell| cell.lines().skip(1)).find(is_a_row) {
        Some(line) => {
            Err(sheet.error(row, format!("a cell has swallowed the row `{line}`; close its quote")))
        }
        None => Ok(()),
    }
}
