//! Reads puzzle files as people save them: grids, lists, tables, spreadsheets and JSON.
//!
//! ```
//! use sudoku_tools::read::read_all;
//!
//! let file = "Puzzle: tiny\n12 ..\n.. ..\n.. ..\n.. .4\n";
//! let entries = read_all(file.as_bytes()).unwrap();
//! assert_eq!(entries[0].name.as_deref(), Some("tiny"));
//! assert_eq!(entries[0].puzzle.to_string(), "12.............4");
//! ```
//!
//! Whatever could be read in two ways is an error that names the field of [`Options`] that
//! decides. The book's page "Puzzle files" lists the layouts.

// There are three stages: `decode` turns bytes into lines, `recognise` says what each line is, and a parser
// in `layout` makes a draft of them. The `reader` joins each draft to its `heading`.
mod decode;
mod entry;
mod error;
mod heading;
mod layout;
mod mention;
mod options;
mod reader;
mod recognise;
pub(crate) mod spelling;
mod variant;

use std::io::Read;

pub use entry::Entry;
pub use error::ReadError;
use error::Result;
pub use options::{Boxes, Column, Options, Size};
pub use reader::Reader;

/// How many cells [`read_all`] will hold: over a million 9x9 puzzles.
const MAX_CELLS: usize = 100_000_000;

/// Every puzzle in `input`, in order. A [`Reader`] takes them one at a time.
///
/// # Errors
/// At the first thing that is not part of a puzzle, or if there is no puzzle at all.
pub fn read_all(input: impl Read) -> Result<Vec<Entry>> {
    read_all_with(input, Options::default())
}

pub(crate) fn read_all_with(input: impl Read, options: Options) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    let mut cells = 0;
    for entry in Reader::new(input, options) {
        let entry = entry?;
        cells += entry.puzzle.as_cells().len();
        if cells > MAX_CELLS {
            let message = "the file has over 100 million cells; split it";
            return Err(ReadError::on_line(entry.line, message));
        }
        entries.push(entry);
    }
    Ok(entries)
}
