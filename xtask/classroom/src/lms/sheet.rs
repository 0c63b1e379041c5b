//! CSV as spreadsheets save it: any of their encodings, separators and decimal marks.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail};

/// A file that came with one goes back with one, which is how Excel knows UTF-8.
const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
const MAX_BYTES: u64 = 32 << 20;
/// How far down the header may be, below a title.
const MAX_TITLE_ROWS: usize = 10;

pub struct Sheet {
    name: String,
    separator: u8,
    has_bom: bool,
    header: usize,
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
}

impl Sheet {
    /// Reads the file. `recognise` answers if some rows begin with the header; `wanted` describes it.
    pub fn read<T>(
        path: &Path,
        wanted: &str,
        recognise: impl Fn(&[Row]) -> Option<T>,
    ) -> Result<(Self, T)> {
        let name = path.display().to_string();
        let about = path.metadata().with_context(|| format!("cannot read {name}"))?;
        if !about.is_file() || about.len() > MAX_BYTES {
            bail!("{name} is not a file of at most {} MB", MAX_BYTES >> 20);
        }
        let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            bail!("{name} is a workbook; save it as CSV");
        }
        let text = sudoku_kit::text::decode(&bytes);
        let has_bom = BYTE_ORDER_MARKS.iter().any(|mark| bytes.starts_with(mark));
        for separator in [b',', b';', b'\t', b'|'] {
            let rows = split(&text, separator).with_context(|| format!("cannot read {name}"))?;
            if let Some((header, kind)) = (0..rows.len().min(MAX_TITLE_ROWS))
                .find_map(|top| Some((top, recognise(&rows[top..])?)))
            {
                return Ok((Self { name, separator, has_bom, header, rows }, kind));
            }
        }
        bail!("{name}:1: there is no header row with {wanted}")
    }

    pub fn header(&self) -> &Row {
        &self.rows[self.header]
    }

    /// The rows below the header that are not blank, each with its place in `rows`.
    pub fn body(&self) -> impl Iterator<Item = (usize, &Row)> {
        let is_blank = |row: &Row| row.cells.iter().all(|cell| cell.trim().is_empty());
        self.rows.iter().enumerate().skip(self.header + 1).filter(move |(_, row)| !is_blank(row))
    }

    /// The column with this title.
    pub fn column(&self, title: &str) -> Option<usize> {
        column(self.header(), title)
    }

    pub fn error(&self, row: &Row, message: impl Display) -> Error {
        anyhow!("{}:{}: {message}", self.name, row.line)
    }

    /// The sheet in UTF-8, with the separator that it came with.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let start = if self.has_bom { "\u{feff}".into() } else { Vec::new() };
        let mut writer =
            csv::WriterBuilder::new().delimiter(self.separator).flexible(true).from_writer(start);
        self.rows.iter().try_for_each(|row| writer.write_record(&row.cells))?;
        Ok(writer.into_inner()?)
    }
}

pub fn column(header: &Row, title: &str) -> Option<usize> {
    header.cells.iter().position(|cell| plain_title(cell) == plain_title(title))
}

/// A title with its case, spaces and punctuation gone.
pub fn plain_title(title: &str) -> String {
    title.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
}

/// A number with either decimal mark. `1,000` could be two different ones, and is refused.
pub fn number(cell: &str) -> Option<f64> {
    let in_doubt = cell.split_once(',').is_some_and(|(_, decimals)| decimals.len() == 3);
    let number: f64 = cell.trim().replace(',', ".").parse().ok()?;
    (number.is_finite() && number >= 0.0 && !in_doubt).then_some(number)
}

fn split(text: &str, separator: u8) -> Result<Vec<Row>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true);
    let (mut rows, mut line, mut counted) = (Vec::new(), 1, 0);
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
