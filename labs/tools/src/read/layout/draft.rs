//! What every parser makes: a puzzle's cells, before their alphabet is known.

use std::sync::Arc;

use sudoku_kit::{Puzzle, Shape};

use crate::Alphabet;
use crate::read::error::{ReadError, Result, counted, quote};
use crate::read::mention::Mention;
use crate::read::recognise::{Line, Token, cells};
use crate::read::spelling::Symbol;

/// The puzzles of a document, each made when it is asked for.
pub type Drafts = Box<dyn Iterator<Item = Draft> + Send + Sync>;

/// The cells of a puzzle that are on one line.
#[derive(Clone)]
pub struct Row {
    pub line: Arc<Line>,
    pub tokens: Vec<Token>,
    /// An empty line or a border comes before it.
    pub after_gap: bool,
}

impl Row {
    pub fn new(line: &Arc<Line>, tokens: Vec<Token>) -> Self {
        Self { line: line.clone(), tokens, after_gap: false }
    }

    pub fn is_doubtful(&self) -> bool {
        cells::is_doubtful(&self.tokens)
    }

    pub fn error(&self, message: impl Into<String>) -> ReadError {
        self.line.error(self.tokens.first().map_or(0, |token| token.start), message)
    }

    /// The cells as they were told apart, for an error to show. A `/` follows each `row_length`.
    pub fn as_read(&self, row_length: usize) -> String {
        const MOST_CELLS: usize = 100;
        let spell = |token: &Token| match token.symbol {
            Symbol::Empty => ".",
            Symbol::Other => "?",
            _ => &self.line.text[token.start..token.end],
        };
        let shown: Vec<&str> = self.tokens.iter().take(MOST_CELLS).map(spell).collect();
        let is_tight = shown.len() > row_length && shown.iter().all(|cell| cell.len() == 1);
        let between = if is_tight { "" } else { " " };
        let rows: Vec<String> = shown.chunks(row_length).map(|row| row.join(between)).collect();
        let more = if self.tokens.len() > MOST_CELLS { " and more" } else { "" };
        format!("`{}`{more}", rows.join(" / "))
    }

    /// The error for a cell that no puzzle could hold, if there is one.
    pub fn stray(&self) -> Option<ReadError> {
        self.tokens.iter().find(|token| token.is_foreign()).map(|token| self.not_a(token, "value"))
    }

    /// The error for a letter in a row where none is expected, if there is one.
    pub fn first_letter(&self) -> Option<ReadError> {
        let is_letter = |token: &&Token| matches!(token.symbol, Symbol::Letter(_));
        let letter = self.tokens.iter().filter(is_letter).find(|token| !token.symbol.is_blank())?;
        Some(self.not_a(letter, "value of the grid above"))
    }

    fn not_a(&self, token: &Token, what: &str) -> ReadError {
        let text = &self.line.text[token.start..token.end];
        let is_rising_digits =
            text.bytes().is_sorted_by(|a, b| a < b) && text.bytes().all(|b| b.is_ascii_digit());
        let could_be_value = matches!(text.parse(), Ok(..=Shape::MAX_SIZE));
        let cure = if is_rising_digits && !could_be_value {
            "a grid of candidates (pencil marks) does not say which cells are givens, so write one \
             value or a . in each cell"
        } else {
            "write . for a blank"
        };
        self.line.error(token.start, format!("{} is not a {what}; {cure}", quote(text)))
    }

    /// The error for cells that can neither be a puzzle nor begin one.
    pub fn wrong_length(&self, size: Option<usize>) -> ReadError {
        if let Some(error) = self.stray() {
            return error;
        }
        let count = self.tokens.len();
        let is_near =
            |&size: &usize| count.abs_diff(size) < 2 || count.abs_diff(size * size) < size / 2;
        let size = size.or([9, 16, 4, 6, 25, 12].into_iter().find(is_near)).unwrap_or(9);
        let found = counted(count, "cell");
        let all = size * size;
        let cells = self.as_read(if count > Shape::MAX_SIZE { size } else { Shape::MAX_SIZE });
        self.error(format!(
            "found {found}, but a {size}x{size} has {size} in a row and {all} in all; look for a \
             missing or extra one. It was read as {cells}"
        ))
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

    /// The number of the line of its last row.
    pub fn last_line(&self) -> usize {
        self.rows[self.rows.len() - 1].line.number
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.rows.iter().flat_map(|row| &row.tokens).map(|token| token.symbol)
    }

    /// `None` if its cells make no grid.
    pub fn size(&self) -> Option<usize> {
        cells::side_of(self.rows.iter().map(|row| row.tokens.len()).sum())
    }

    pub fn fits(&self) -> bool {
        self.size().is_some_and(|size| self.rows.iter().all(|row| cells::fits(&row.tokens, size)))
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
        for token in self.rows.iter_mut().flat_map(|row| &mut row.tokens) {
            if token.symbol == others[0] {
                token.symbol = Symbol::Blank('.');
            }
        }
    }

    pub fn puzzle(&self, alphabet: Alphabet, shape: Shape) -> Result<Puzzle> {
        let mut values = Vec::with_capacity(shape.cell_count());
        for row in &self.rows {
            for token in &row.tokens {
                let Some(value) = token.symbol.value(alphabet, shape.size()) else {
                    let low = alphabet.spell(1);
                    let high = alphabet.spell(*shape.values().end());
                    let what = format!("value of this {shape}, which has {low} to {high}");
                    return Err(row.not_a(token, &what));
                };
                values.push(value);
            }
        }
        Puzzle::from_cells(shape, values).ok_or_else(|| self.rows[0].wrong_length(None))
    }
}

/// The length of the groups, if the cuts divide `count` items into equal groups.
///
/// `is_cut` says whether there is a cut just before the item at an index.
pub fn period(count: usize, is_cut: impl Fn(usize) -> bool) -> Option<usize> {
    let first = (1..count).find(|&at| is_cut(at))?;
    let even = (1..count).all(|at| is_cut(at) == at.is_multiple_of(first));
    (even && count.is_multiple_of(first)).then_some(first)
}
