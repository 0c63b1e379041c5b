//! Writes puzzles so that [`crate::read`] reads them back.
//!
//! ```
//! use sudoku_kit::Puzzle;
//! use sudoku_tools::{Alphabet, write::Format};
//!
//! let puzzle: Puzzle = "12.. .... .... ...4".parse().unwrap();
//! let mut out = Vec::new();
//! Format::Line.write(&mut out, &puzzle, Alphabet::Letters);
//! assert_eq!(out, b"AB.............D\n");
//! ```
//!
//! What the cells cannot show, such as diagonals, goes in a comment: `# --diagonals`.

use std::str::FromStr;

use sudoku_kit::{Puzzle, Shape, Value};

use crate::Alphabet;
use crate::read::read_all;
use crate::read::spelling::{Evidence, Symbol};

/// A way to lay out a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One line, with `.` for a blank. In [`Alphabet::Numbers`] it is the same as `Numbers`.
    #[default]
    Line,
    /// One line of numbers between commas, with 0 for a blank, whatever the alphabet.
    Numbers,
    /// A line for each row, with borders around the boxes.
    Grid,
    /// A line for each row, with commas between the cells, for a spreadsheet.
    Csv,
}

impl Format {
    /// Appends `puzzle` to `out`, ending with a line feed.
    pub fn write(self, out: &mut Vec<u8>, puzzle: &Puzzle, alphabet: Alphabet) {
        let alphabet = if self == Self::Numbers { Alphabet::Numbers } else { alphabet };
        // A row of empty fields could not be told from spacing, so even CSV spells out its blanks.
        let blank = match (self, alphabet) {
            (Self::Line | Self::Numbers | Self::Csv, Alphabet::Numbers) => "0",
            (Self::Csv, Alphabet::Digits) => "0",
            _ => ".",
        };
        let style = Style { alphabet, blank };
        let start = out.len();
        let cells = puzzle.as_cells();
        let shape = puzzle.shape();
        match self {
            Self::Line if alphabet != Alphabet::Numbers => style.compact(out, cells),
            Self::Line | Self::Numbers => style.with_commas(out, cells),
            Self::Csv => {
                for row in cells.chunks(shape.size()) {
                    style.with_commas(out, row);
                }
            }
            Self::Grid => style.with_borders(out, cells, shape),
        }
        let mut flags = style.flags(puzzle);
        if matches!(self, Self::Line | Self::Numbers) {
            if !flags.is_empty() {
                out.pop();
                out.extend(format!(" #{flags}\n").bytes());
            }
            return;
        }
        // A reader could take the rows of a sparse 16x16 for sixteen 4x4 puzzles.
        if shape.size() == 16 && !read_all(&out[start..]).is_ok_and(|entries| entries.len() == 1) {
            flags += " --size 16";
        }
        if !flags.is_empty() {
            out.splice(start..start, format!("#{flags}\n").bytes());
        }
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "line" => Ok(Self::Line),
            "numbers" => Ok(Self::Numbers),
            "grid" => Ok(Self::Grid),
            "csv" => Ok(Self::Csv),
            _ => Err("the formats are line, numbers, grid and csv".into()),
        }
    }
}

#[derive(Clone, Copy)]
struct Style {
    alphabet: Alphabet,
    blank: &'static str,
}

impl Style {
    fn spell(self, value: Value) -> &'static str {
        if value == 0 { self.blank } else { self.alphabet.spell(value) }
    }

    fn compact(self, out: &mut Vec<u8>, cells: &[Value]) {
        // This uses arithmetic and no look-up, so that the compiler can treat many cells at once.
        let (first, digits) = match self.alphabet {
            Alphabet::Letters => (b'A', 0),
            Alphabet::Hex => (b'0', 10),
            _ => (b'1', 9),
        };
        out.extend(cells.iter().map(|&value| match value {
            0 => b'.',
            _ if value <= digits => first + (value - 1),
            _ => b'A' + (value - 1 - digits),
        }));
        out.push(b'\n');
    }

    fn with_commas(self, out: &mut Vec<u8>, cells: &[Value]) {
        for &value in cells {
            out.extend(self.spell(value).bytes());
            out.push(b',');
        }
        out.pop();
        out.push(b'\n');
    }

    fn with_borders(self, out: &mut Vec<u8>, cells: &[Value], shape: Shape) {
        let width = self.spell(*shape.values().end()).len();
        let edge = format!("+{}", "-".repeat((width + 1) * shape.box_width() + 1));
        let border = edge.repeat(shape.box_height()) + "+\n";
        for band in cells.chunks(shape.size() * shape.box_height()) {
            out.extend(border.bytes());
            for row in band.chunks(shape.size()) {
                for part in row.chunks(shape.box_width()) {
                    out.extend(b"| ");
                    for spelling in part.iter().map(|&value| self.spell(value)) {
                        out.resize(out.len() + width - spelling.len(), b' ');
                        out.extend(spelling.bytes());
                        out.push(b' ');
                    }
                }
                out.extend(b"|\n");
            }
        }
        out.extend(border.bytes());
    }

    /// The flags that a reader needs for `puzzle`, each after a space. Most puzzles need none.
    fn flags(self, puzzle: &Puzzle) -> String {
        let shape = puzzle.shape();
        let mut flags = String::new();
        let is_usual = shape.box_height() == shape.box_width()
            || Shape::for_size(shape.size()).map(Shape::box_height) == Some(shape.box_height());
        if !is_usual {
            flags += &format!(" --box {}x{}", shape.box_height(), shape.box_width());
        }
        if shape.has_diagonals() {
            flags += " --diagonals";
        }
        if !self.shows_alphabet(puzzle) {
            flags += &format!(" --alphabet {}", self.alphabet);
        }
        flags
    }

    /// Whether a reader can tell the alphabet from the cells alone.
    fn shows_alphabet(self, puzzle: &Puzzle) -> bool {
        let cells = puzzle.as_cells();
        let size = puzzle.shape().size();
        let from_one = matches!(self.alphabet, Alphabet::Digits | Alphabet::Numbers);
        if from_one && size <= 9 || cells.iter().all(|&value| value == 0) {
            return true;
        }
        let symbols = cells.iter().map(|&value| Symbol::of_word(self.spell(value)));
        match Evidence::of(symbols, size) {
            Evidence::For(Alphabet::Digits) | Evidence::DigitsOrHex => from_one,
            Evidence::For(alphabet) => alphabet == self.alphabet,
            Evidence::Nothing | Evidence::ZeroUnclear(_) => false,
        }
    }
}
