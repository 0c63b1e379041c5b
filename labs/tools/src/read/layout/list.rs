//! Puzzles on lines of their own, or wrapped over a few.

use sudoku_kit::{Puzzle, Shape, Unit};

use super::draft::{Draft, Row};
use super::grid;
use crate::Alphabet;
use crate::read::Options;
use crate::read::error::{ReadError, Result, counted, quote};
use crate::read::recognise::{Line, Source, cells};
use crate::read::spelling::Symbol;

/// What is known of a list of one-line puzzles so far.
#[derive(Clone, Copy)]
pub struct List {
    /// The size of its last puzzle.
    pub size: usize,
    /// How many in a row have had that size, and no title.
    pub untitled: usize,
    /// The first blank of its last puzzle.
    pub blank: Option<Symbol>,
}

impl List {
    /// The list that `row` begins or goes on with, when `count` puzzles have come before it.
    pub fn after(
        list: Option<Self>,
        row: &Row,
        puzzle: &Puzzle,
        titled: bool,
        count: usize,
    ) -> Result<Self> {
        // A file that has mixed its sizes before may do so again.
        if let Some(list) = list
            && list.untitled == count
        {
            list.refuse_truncated(&row.line, puzzle)?;
        }
        let size = puzzle.shape().size();
        let before = list.filter(|list| list.size == size).map_or(0, |list| list.untitled);
        let blank = puzzle.as_cells().iter().position(|&value| value == 0);
        let untitled = if titled { 0 } else { before + 1 };
        Ok(Self { size, untitled, blank: blank.map(|at| row.tokens[at].symbol) })
    }

    /// A fast path for the next line of a list of 9x9 puzzles, so that reading keeps up with solving.
    pub fn plain_nine(&mut self, source: &mut Source, options: &Options) -> Option<Puzzle> {
        if self.untitled == 0 || !source.ahead.is_empty() {
            return None;
        }
        let blank = match (self.size, options.alphabet.unwrap_or_default(), self.blank) {
            (9, Alphabet::Digits, Some(Symbol::Digit(0))) => b'0',
            (9, Alphabet::Digits, Some(Symbol::Blank('.')) | None) => b'.',
            _ => return None,
        };
        let shape = if options.diagonals { Shape::NINE.with_diagonals() } else { Shape::NINE };
        // The loop has no early exit, so that the compiler can treat many bytes at once.
        let mut cells = [0; 81];
        let mut valid = true;
        for (cell, &byte) in cells.iter_mut().zip(source.lines.peek::<81>()?) {
            let is_value = byte.wrapping_sub(b'1') < 9;
            valid &= is_value | (byte == blank);
            *cell = if is_value { byte - b'0' } else { 0 };
        }
        if !valid {
            return None;
        }
        let puzzle = Puzzle::from_cells(shape, cells.to_vec())?;
        source.lines.skip(cells.len());
        self.untitled += 1;
        Some(puzzle)
    }

    /// A line that is cut to 16, 36 or 64 cells is as long as a smaller puzzle. It is refused if it
    /// lacks two of that puzzle's values, or repeats one in a unit.
    fn refuse_truncated(self, line: &Line, puzzle: &Puzzle) -> Result<()> {
        let shape = puzzle.shape();
        if shape.size() >= self.size || self.untitled < 2 {
            return Ok(());
        }
        let missing = shape.values().filter(|value| !puzzle.as_cells().contains(value)).count();
        let repeats =
            |unit: Unit| has_repeat(unit.cells().filter_map(|cell| puzzle.given(cell)).collect());
        if missing < 2 && !shape.units().any(repeats) {
            return Ok(());
        }
        let found = counted(shape.cell_count(), "cell");
        let usual = self.size * self.size;
        let message = format!(
            "this line has {found}, and those above it have {usual}; if it is a {shape} and was \
             not cut short, put an empty line before it"
        );
        Err(line.error(0, message))
    }
}

fn has_repeat<T: PartialEq>(items: Vec<T>) -> bool {
    (1..items.len()).any(|at| items[..at].contains(&items[at]))
}

/// Whether the next line, which has 16 cells, is a whole 4x4 and not the first row of a 16x16.
pub fn is_whole_four(source: &mut Source, first: &Row) -> Result<bool> {
    let mut rows = grid::rows(source, 0, 16);
    for _ in 0..16 {
        let Some(Row { tokens, .. }) = rows.next() else { return Ok(true) };
        if !cells::fits(&tokens, 4) {
            return Ok(false);
        }
        let givens: Vec<Symbol> =
            tokens.iter().map(|token| token.symbol).filter(|symbol| !symbol.is_blank()).collect();
        // Four givens with a repeat among them are a usual 4x4, and cannot be a row of a 16x16.
        if givens.len() >= 4 && has_repeat(givens) {
            return Ok(true);
        }
    }
    let message = "these lines could be sixteen 4x4 puzzles (--size 4) or one 16x16 (--size 16); \
                   pass one of them";
    Err(first.line.error(0, message))
}

/// One puzzle that is cut into lines of one length, which is more than a row, and a last line.
pub fn wrapped(source: &mut Source, first: &Row, size: Option<usize>) -> Option<Draft> {
    let width = first.tokens.len();
    if width == 0 {
        return None;
    }
    // Other sizes are left to --size: four rows of a 9x9 are as long as a 6x6.
    let is_wanted = |side: usize| size.map_or([9, 16, 25].contains(&side), |size| size == side);
    let mut rows = Vec::new();
    let mut count = 0;
    // Only the last line may be shorter than the first.
    while count == rows.len() * width && count < Shape::TWENTY_FIVE.cell_count() {
        let line = source.peek(rows.len())?;
        let tokens = cells::split(&line.text, &line.text);
        if tokens.is_empty() || tokens.len() > width {
            return None;
        }
        count += tokens.len();
        rows.push(Row::new(&line, tokens));
        if rows.len() > 1
            && let Some(side) = cells::side_of(count)
            && side < width
            && is_wanted(side)
        {
            let draft = Draft::new(rows);
            return if draft.fits() { Some(draft) } else { None };
        }
    }
    None
}

/// The error for a line of a list that may be all that is left of a puzzle.
pub fn not_a_puzzle(line: &Line) -> ReadError {
    let text = quote(line.text.trim());
    let message = format!(
        "{text} is not a puzzle, but it stands in a list of them; fix it, or start it with # to \
         make it a comment"
    );
    line.error(0, message)
}
