//! Signs that a puzzle has other rules than the classic ones.

use std::sync::Arc;

use super::recognise::{Kind, Line};
use super::spelling::Symbol;
use super::{ReadError, Result};

const DIAGONAL: &str = "diagonal";
/// Each variant, and the words that name it.
const VARIANTS: [(&str, &[&str]); 5] = [
    (DIAGONAL, &["x", "diagonal", "diagonals"]),
    ("jigsaw", &["jigsaw", "irregular", "squiggly", "regions"]),
    ("killer", &["killer", "cages", "cage"]),
    ("samurai", &["samurai"]),
    ("hyper", &["windoku", "zones"]),
];
/// These name a variant only at the start of a text, where they head its extra data.
const SECTIONS: [&str; 4] = ["regions", "zones", "cages", "cage"];
const DENIALS: [&str; 6] = ["not", "non", "without", "symmetry", "symmetric", "symmetrical"];

/// Where a text stands, which says how far to believe it.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Title,
    Comment,
    /// After `Puzzle:` or in a table, where any name will do.
    Name,
}

/// A variant that the file names.
#[derive(Clone, Copy, PartialEq)]
pub struct Mention {
    pub variant: &'static str,
    pub line: usize,
    /// If not, it only earns a note.
    pub is_sure: bool,
}

impl Mention {
    pub fn find(text: &str, line: usize, place: Place) -> Option<Self> {
        let text = text.to_lowercase().replace("sudoku", " sudoku ").replace("x-wing", "");
        let mut words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).collect();
        words.retain(|word| !word.is_empty());
        let mentions = words.iter().enumerate().filter_map(|(at, word)| {
            let (variant, _) = VARIANTS.into_iter().find(|(_, names)| names.contains(word))?;
            let by_sudoku =
                words[at.saturating_sub(1)..words.len().min(at + 2)].contains(&"sudoku");
            let is_sure = match place {
                Place::Title => true,
                Place::Comment => by_sudoku && at <= 2,
                Place::Name => by_sudoku && variant == DIAGONAL,
            };
            let counts = by_sudoku || *word != "x" && (at == 0 || !SECTIONS.contains(word));
            counts.then_some(Self { variant, line, is_sure })
        });
        let is_denied = words.iter().any(|word| DENIALS.contains(word));
        mentions.max_by_key(Self::is_unsupported).filter(|_| !is_denied)
    }

    pub fn is_unsupported(&self) -> bool {
        self.variant != DIAGONAL
    }

    /// What to tell the user about a puzzle under this mention, unless it must be refused.
    pub fn note(self) -> Result<String> {
        let Self { variant, line, is_sure } = self;
        let what = match (is_sure, self.is_unsupported()) {
            (true, true) => return Err(unsupported(line, variant, "this line names")),
            (true, false) => "so this is read with --diagonals; if that is wrong, pass --classic",
            (false, true) => "which is not supported; this is read as a classic puzzle",
            (false, false) => {
                "but this is read as a classic puzzle; if it is not, pass --diagonals"
            }
        };
        Ok(format!("line {line} seems to name {variant} Sudoku, {what}"))
    }
}

fn unsupported(line: usize, variant: &str, sign: &str) -> ReadError {
    let cure = "if it is an ordinary puzzle after all, pass --classic";
    ReadError::on_line(line, format!("{sign} {variant} Sudoku, which is not supported; {cure}"))
}

/// Refuses cells that are a jigsaw's map, or a samurai's five 9x9s in a 21x21.
pub fn refuse_cells(cells: &[Symbol], line: usize) -> Result<()> {
    let size = cells.len().isqrt();
    let count = |symbol| cells.iter().filter(|&&other| other == symbol).count();
    let joined = |at: usize| {
        let around = [at.wrapping_sub(size), at.wrapping_sub(1), at + 1, at + size];
        around.map(|other| cells.get(other) == Some(&cells[at]))
    };
    // Rows, columns and boxes are rectangles, so they turn no corner.
    let is_corner = |at: usize| {
        let square = [at, at + 1, at + size, at + size + 1].map(|at| cells.get(at));
        let alike = |one| square.iter().filter(|&&other| other == one).count();
        !(at + 1).is_multiple_of(size) && square[3].is_some() && square.map(alike).contains(&3)
    };
    let is_region = |at: usize| count(cells[at]) == size && joined(at).contains(&true);
    if (0..cells.len()).all(is_region) && (0..cells.len()).any(is_corner) {
        return Err(unsupported(line, "jigsaw", "this grid is a map of regions, for"));
    }
    // The five leave a gap in the middle of each side.
    let is_gap = |along, across| (9..12).contains(&along) && !(6..15).contains(&across);
    let suits = |at: &usize| !is_gap(at / size, at % size) && !is_gap(at % size, at / size);
    let givens = || (0..cells.len()).filter(|&at| !cells[at].is_blank());
    let is_samurai = size == 21
        && givens().count() >= 5 * 9
        && givens().all(|at| suits(&at) && matches!(cells[at], Symbol::Digit(_)));
    if is_samurai { Err(unsupported(line, "samurai", "these five grids are a")) } else { Ok(()) }
}

/// Refuses a samurai that leaves its gaps out: six rows cross two grids, and the next crosses three.
pub fn refuse_outline(lines: impl Iterator<Item = Arc<Line>>, line: usize) -> Result<()> {
    let widths = lines.take(20).map(|line| line.marks().len()).filter(|&width| width > 0);
    let is_samurai = widths.take(7).eq([18, 18, 18, 18, 18, 18, 21]);
    if is_samurai { Err(unsupported(line, "samurai", "these five grids are a")) } else { Ok(()) }
}

/// Refuses a puzzle of this size if the `lines` after it give its regions or its cages.
pub fn refuse_sequel(lines: impl Iterator<Item = Arc<Line>>, size: usize) -> Result<()> {
    let (mut cells, mut first) = (Vec::new(), 0);
    for line in lines.take(3 * size) {
        let text = line.text.trim_start_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        if matches!(line.kind(), Kind::Text) && SECTIONS.iter().any(|word| text.starts_with(word)) {
            Mention::find(&text, line.number, Place::Title).map(Mention::note).transpose()?;
        }
        first = if cells.is_empty() { line.number } else { first };
        cells.extend(line.marks().iter().map(|mark| mark.symbol));
        if cells.len() == size * size {
            return refuse_cells(&cells, first);
        } else if cells.contains(&Symbol::Blank('.')) || text.starts_with("puzzle") {
            break;
        }
    }
    Ok(())
}
