//! What all the files that an instructor writes have in common. All of them are format 1.

use std::fmt::Display;

use anyhow::{Error, Result, anyhow};

use super::sheet::{self, Row, Sheet};

/// Whom a row is about, and where the row is.
#[derive(Clone, Debug, Default)]
pub struct RowSubject {
    /// A student or a group, as the row spells it.
    pub who: String,
    /// Such as `late.csv:3`.
    pub place: String,
    /// Each line inside one of its cells that has the shape of a row, with whom that would be about.
    pub inner_rows: Vec<(String, String)>,
}

impl RowSubject {
    /// Refuses a row with a stray cell, and one whose `format` column asks for a later version.
    pub(super) fn of(sheet: &Sheet, row: &Row, column: usize) -> Result<Self> {
        if let Some(format) = sheet::number(sheet.cell(row, "format"))
            && format != 1.0
        {
            let message = format!("it is format {format}, and this tool reads format 1");
            return Err(sheet.error(row, message));
        }
        sheet.check_width(row)?;
        let width = sheet.header().cells.len().max(2);
        let mut inner_rows = Vec::new();
        for line in row.cells.iter().flat_map(|cell| cell.lines().skip(1)) {
            let cells = Vec::from_iter(line.split(char::from(sheet.separator)));
            if cells.len() >= width {
                inner_rows.push((cells[column].to_owned(), line.to_owned()));
            }
        }
        Ok(Self { who: row.cell(column).to_owned(), place: sheet.place(row), inner_rows })
    }

    pub fn error(&self, message: impl Display) -> Error {
        anyhow!("{}: {message}", self.place)
    }
}

/// Refuses a file that has two columns with the title of `column`.
pub(super) fn check_unique(sheet: &Sheet, column: usize) -> Result<()> {
    let title = sheet.header().cell(column);
    let is_same = |other: &&String| sheet::plain_title(other) == sheet::plain_title(title);
    match sheet.header().cells.iter().filter(is_same).count() {
        1 => Ok(()),
        _ => Err(sheet.error(sheet.header(), format!("there are two columns `{title}`; keep one"))),
    }
}
