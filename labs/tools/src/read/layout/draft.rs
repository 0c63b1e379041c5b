//! What every parser makes: a puzzle's cells, before their alphabet is known.

use std::sync::Arc;

use sudoku_kit::{Puzzle, Shape};

use crate::Alphabet;
use crate::read::error::{ReadError, Result, counted, quote};
use crate::read::mention::Mention;
use crate::read::recognise::{Line, Mark, cells};
use crate::read::spelling::Symbol;

/// The puzzles of a document, each made when it is asked for.
pub type Drafts = Box<dyn Iterator<Item = Draft> + Send + Sync>;

/// The cells of a puzzle that are on one line.
#[derive(Clone)]
pub struct Row {
    pub line: Arc<Line>,
    pub marks: Vec<Mark>,
    /// An empty line or a border comes before it.
    pub after_gap: bool,
}

impl Row {
    pub fn new(line: &Arc<Line>, marks: Vec<Mark>) -> Self {
        Self { line: line.clone(), marks, after_gap: false }
    }

    pub fn is_doubtful(&self) -> bool {
        cells::is_doubtful(&self.marks)
    }

    pub fn error(&self, message: impl Into<String>) -> ReadError {
        self.line.error(self.marks.first().map_or(0, |mark| mark.start), message)
    }

    /// The cells as they were told apart, for an error to show. A `/` follows each `row_length`.
    pub fn as_read(&self, row_length: usize) -> String {
        const MOST_CELLS: usize = 100;
        let spell = |mark: &Mark| match mark.symbol {
            Symbol::Empty => ".",
            Symbol::Other => "?",
            _ => &self.line.text[mark.start..mark.end],
        };
        let shown: Vec<&str> = self.marks.iter().take(MOST_CELLS).map(spell).collect();
        let is_tight = shown.len() > row_length && shown.iter().all(|cell| cell.len() == 1);
        let between = if is_tight { "" } else { " " };
        let rows: Vec<String> = shown.chunks(row_length).map(|row| row.join(between)).collect();
        let more = if self.marks.len() > MOST_CELLS { " and more" } else { "" };
        format!("`{}`{more}", rows.join(" / "))
    }

    /// The error for a mark that no puzzle could hold, if there is one.
    pub fn stray(&self) -> Option<ReadError> {
        self.marks.iter().find(|mark| mark.is_foreign()).map(|mark| self.not_a(mark, "value"))
    }

    /// The error for a letter in a row where none is expected, if there is one.
    pub fn first_letter(&self) -> Option<ReadError> {
        let is_letter = |mark: &&Mark| matches!(mark.symbol, Symbol::Letter(_));
        let letter = self.marks.iter().filter(is_letter).find(|mark| !mark.symbol.is_blank())?;
        Some(self.not_a(letter, "value of the grid above"))
    }

    fn not_a(&self, mark: &Mark, what: &str) -> ReadError {
        let text = &self.line.text[mark.start..mark.end];
        let rises =
            text.bytes().is_sorted_by(|a, b| a < b) && text.bytes().all(|b| b.is_ascii_digit());
        let cure = if rises && !matches!(text.parse(), Ok(..=Shape::MAX_SIZE)) {
            "a grid of candidates (pencil marks) does not say which cells are givens, so write one \
             value or a . in each cell"
        } else {
            "write . for a blank"
        };
        self.line.error(mark.start, format!("{} is not a {what}; {cure}", quote(text)))
    }

    /// The error for cells that can neither be a puzzle nor begin one.
    pub fn wrong_length(&self, size: Option<usize>) -> ReadError {
        let count = self.marks.len();
        let is_near =
            |&size: &usize| count.abs_diff(size) < 2 || count.abs_diff(size * size) < size / 2;
        let size = size.or([9, 16, 4, 6, 25, 12].into_iter().find(is_near)).unwrap_or(9);
        let found = counted(count, "cell");
        let all = size * size;
        let cells = self.as_read(if count > Shape::MAX_SIZE { size } else { Shape::MAX_SIZE });
        self.stray().unwrap_or_else(|| self.error(format!(
            "found {found}, but a {size}x{size} has {size} in a row and {all} in all; look for a missing or extra one. It was read as {cells}"
        )))
    }
}

#[derive(Default)]
pub struct Draft {
    /// Never empty.
    pub rows: Vec<Row>,
    /// The number of the line on which its cells begin.
    pub line: usize,
    /// The boxes, if the file shows them.
    pub boxes: Option<Shape>,
    pub name: Option<String>,
    /// The variant that its document names.
    pub mention: Option<Mention>,
}

impl Draft {
    pub fn new(rows: Vec<Row>) -> Self {
        Self { line: rows[0].line.number, rows, ..Self::default() }
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.rows.iter().flat_map(|row| &row.marks).map(|mark| mark.symbol)
    }

    /// `None` if its cells make no grid.
    pub fn size(&self) -> Option<usize> {
        cells::side_of(self.rows.iter().map(|row| row.marks.len()).sum())
    }

    pub fn fits(&self) -> bool {
        self.size().is_some_and(|size| self.rows.iter().all(|row| cells::fits(&row.marks, size)))
    }

    /// Makes blanks of a letter that can be nothing else, such as `e` for "empty" or `o` for 0.
    pub fn blank_out_letter(&mut self) {
        let Some(size) = self.size() else { return };
        let others: Vec<Symbol> =
            self.symbols().filter(|symbol| !matches!(symbol, Symbol::Digit(1..))).collect();
        // A value comes at most once in each row.
        let is_too_common = others.len() > size && others.len() < size * size;
        let is_one_letter = matches!(others.first(), Some(Symbol::Letter(_)))
            && others.iter().all(|&symbol| symbol == others[0]);
        if size > 9 || !is_too_common || !is_one_letter {
            return;
        }
        for mark in self.rows.iter_mut().flat_map(|row| &mut row.marks) {
            if mark.symbol == others[0] {
                mark.symbol = Symbol::Blank('.');
            }
        }
    }

    pub fn puzzle(&self, alphabet: Alphabet, shape: Shape) -> Result<Puzzle> {
        let mut values = Vec::with_capacity(shape.cell_count());
        for row in &self.rows {
            for mark in &row.marks {
                values.push(mark.symbol.value(alphabet, shape.size()).ok_or_else(|| {
                    let (low, high) = (alphabet.spell(1), alphabet.spell(*shape.values().end()));
                    row.not_a(mark, &format!("value of this {shape}, which has {low} to {high}"))
                })?);
            }
        }
        Puzzle::from_cells(shape, values).ok_or_else(|| self.rows[0].wrong_length(None))
    }
}

/// The length of the groups, if `is_cut` (before an item) divides `count` items evenly.
pub fn period(count: usize, is_cut: impl Fn(usize) -> bool) -> Option<usize> {
    let first = (1..count).find(|&at| is_cut(at))?;
    let even = (1..count).all(|at| is_cut(at) == at.is_multiple_of(first));
    (even && count.is_multiple_of(first)).then_some(first)
}
