//! CSV as spreadsheets save it: any of their encodings, separators and decimal marks.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail};
use unicode_normalization::UnicodeNormalization;

/// A file that came with one goes back with one, which is how Excel knows UTF-8.
const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
const MAX_BYTES: u64 = 32 << 20;
/// How far down the header may be, below a title.
const MAX_TITLE_ROWS: usize = 10;
/// A row that is put after the last. If it is not there afterwards, a quote swallowed it.
const END: &str = "\u{4}";

/// One of the instructor's files.
pub struct CsvFile {
    /// What messages call it.
    pub name: String,
    pub bytes: Vec<u8>,
}

pub struct Sheet {
    name: String,
    pub separator: u8,
    pub has_bom: bool,
    header: usize,
    titles: Vec<String>,
    /// Every row, the header and any title included.
    pub rows: Vec<Row>,
}

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// The text in `column`, which a short row does not have.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.trim().is_empty())
    }
}

impl CsvFile {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let about = path.metadata().with_context(|| format!("cannot read {name}"))?;
        if !about.is_file() || about.len() > MAX_BYTES {
            bail!("{name} is not a file of at most {} MB", MAX_BYTES >> 20);
        }
        let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, bytes })
    }
}

impl Sheet {
    /// `recognise` answers if some rows begin with the header, and `wanted` describes that header.
    pub fn parse<T>(
        file: &CsvFile,
        wanted: &str,
        recognise: impl Fn(&[Row]) -> Option<T>,
    ) -> Result<(Self, T)> {
        let name = file.name.clone();
        let bytes = &file.bytes;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            bail!("{name} is a workbook; save it as CSV");
        }
        let text = format!("{}\n{END}", sudoku_tools::text::decode(bytes));
        let has_bom = BYTE_ORDER_MARKS.iter().any(|mark| bytes.starts_with(mark));
        for separator in [b',', b';', b'\t', b'|'] {
            let mut rows =
                split(&text, separator).with_context(|| format!("cannot read {name}"))?;
            let unclosed = rows.pop().filter(|last| last.cells != [END]);
            let found = (0..rows.len().min(MAX_TITLE_ROWS))
                .find_map(|top| Some((top, recognise(&rows[top..])?)));
            let Some((header, kind)) = found else { continue };
            if let Some(Row { line, .. }) = unclosed {
                bail!(
                    "{name}:{line}: a quote is never closed, and swallows the rows below; close it"
                );
            }
            let titles = rows[header].cells.iter().map(|title| plain_title(title)).collect();
            return Ok((Self { name, separator, has_bom, header, titles, rows }, kind));
        }
        bail!("{name}:1: there is no header row with {wanted}")
    }

    pub fn header(&self) -> &Row {
        &self.rows[self.header]
    }

    /// The rows below the header, with their indexes. Blank rows and repeated headers are skipped.
    pub fn body(&self) -> impl Iterator<Item = (usize, &Row)> {
        let counts = |row: &Row| !row.is_blank() && row.cells != self.header().cells;
        self.rows.iter().enumerate().skip(self.header + 1).filter(move |(_, row)| counts(row))
    }

    /// The column with this title.
    pub fn column(&self, title: &str) -> Option<usize> {
        let title = plain_title(title);
        self.titles.iter().position(|other| *other == title)
    }

    /// The column of the first of `titles` that there is.
    pub fn first_column(&self, titles: &[&str]) -> Option<usize> {
        titles.iter().find_map(|title| self.column(title))
    }

    /// The text below `title`, if there is such a column.
    pub fn cell<'a>(&self, row: &'a Row, title: &str) -> &'a str {
        self.column(title).map_or("", |column| row.cell(column))
    }

    /// The cells below `titles` that are not empty.
    pub fn cells(&self, row: &Row, titles: &[&str]) -> Vec<String> {
        let cells = titles.iter().map(|title| self.cell(row, title));
        cells.filter(|cell| !cell.is_empty()).map(str::to_owned).collect()
    }

    /// Refuses a row whose cells have slipped past the last title, as they do after a stray comma.
    pub fn check_width(&self, row: &Row) -> Result<()> {
        let width =
            self.titles.iter().rposition(|title| !title.is_empty()).map_or(0, |last| last + 1);
        let is_stray =
            |&index: &usize| self.header().cell(index).is_empty() && !row.cell(index).is_empty();
        let Some(index) = (width..row.cells.len()).find(is_stray) else { return Ok(()) };
        let cell = row.cell(index);
        Err(self.error(
            row,
            format!("`{cell}` is in no column; put quotes around a cell that holds a comma"),
        ))
    }

    /// Such as `late.csv:3`.
    pub fn place(&self, row: &Row) -> String {
        format!("{}:{}", self.name, row.line)
    }

    pub fn error(&self, row: &Row, message: impl Display) -> Error {
        anyhow!("{}: {message}", self.place(row))
    }
}

pub fn column(header: &Row, title: &str) -> Option<usize> {
    header.cells.iter().position(|cell| plain_title(cell) == plain_title(title))
}

/// A title with its case, spaces and punctuation gone.
pub fn plain_title(title: &str) -> String {
    let mut plain = title.to_lowercase();
    plain.retain(char::is_alphanumeric);
    plain
}

/// A number with either decimal mark. `1,000` could be two different ones, and is refused.
pub fn number(cell: &str) -> Option<f64> {
    let cell = String::from_iter(cell.trim().nfkc());
    let in_doubt = cell.split_once(',').is_some_and(|(_, decimals)| decimals.len() == 3);
    let number: f64 = cell.replace(',', ".").parse().ok()?;
    (number.is_finite() && number >= 0.0 && !in_doubt).then_some(number)
}

/// One line that a spreadsheet will not take for a formula.
pub fn as_text(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

fn split(text: &str, separator: u8) -> Result<Vec<Row>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true);
    let mut rows = Vec::new();
    let mut line = 1;
    // The line breaks before this offset have been counted.
    let mut counted = 0;
    for record in reader.from_reader(text.as_bytes()).records() {
        let record = record?;
        // The reader's own count is off after a blank line or a carriage return.
        let from = record.position().map_or(counted, |position| position.byte() as usize);
        let start = text.len() - text[from..].trim_start_matches(['\r', '\n']).len();
        line += text[counted..start].replace("\r\n", "\n").matches(['\r', '\n']).count();
        counted = start;
        rows.push(Row { line, cells: record.iter().map(str::to_owned).collect() });
    }
    Ok(rows)
}
