//! What checkpoints 5 and 6 are given: a grid in fixed arrays, and a counter of moves.

use std::fmt;

use crate::usage::{self, Use};
use crate::{Cell, GaveUp, Puzzle, Shape, Value, symbol};

const SIDE: usize = Shape::MAX_SIZE;

/// The most cells that any board has.
pub const MAX_CELLS: usize = SIDE * SIDE;

/// A set of values in one word. The lowest bit stands for 1, so `0b1101` holds 1, 3 and 4.
pub type Flags = u32;

/// The values placed so far, and for each unit the set of values that it holds.
///
/// Nothing here changes the flags when a value changes. That part is yours. A board has no flags
/// for diagonals, and owns no heap memory.
///
/// ```
/// use sudoku_kit::board::Board;
/// use sudoku_kit::{Cell, Shape};
///
/// let mut board = Board::blank(Shape::FOUR);
/// let cell = Cell::new(3, 0);
/// board.set_value(cell, Some(2));
/// assert_eq!(board.value(cell), Some(2));
/// assert_eq!(board.box_index(cell), 2);
/// assert_eq!(board.boxes[2], 0);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    /// The values in each row, by [`Cell::row`].
    pub rows: [Flags; SIDE],
    /// The values in each column, by [`Cell::column`].
    pub columns: [Flags; SIDE],
    /// The values in each box, by [`Board::box_index`].
    pub boxes: [Flags; SIDE],
    shape: Shape,
    /// In reading order, with 0 for a blank.
    values: [Value; MAX_CELLS],
}

impl Board {
    /// A board with no values and no flags.
    pub fn blank(shape: Shape) -> Self {
        let none = [0; SIDE];
        Self { rows: none, columns: none, boxes: none, shape, values: [0; MAX_CELLS] }
    }

    /// The board's shape, which knows its cells and values.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Where the box of `cell` is in [`boxes`](Self::boxes).
    pub fn box_index(&self, cell: Cell) -> usize {
        self.shape.box_of(cell).index()
    }

    /// The value in `cell`, or `None` for a blank.
    #[track_caller]
    pub fn value(&self, cell: Cell) -> Option<Value> {
        let value = self.values[self.shape.index_of(cell)];
        if value == 0 { None } else { Some(value) }
    }

    /// Writes a value in `cell`, or blanks it. No flag changes.
    ///
    /// # Panics
    /// If the cell or the value does not fit the shape.
    #[track_caller]
    pub fn set_value(&mut self, cell: Cell, value: Option<Value>) {
        if let Some(value) = value {
            let shape = self.shape;
            assert!(shape.values().contains(&value), "a {shape} board has no value {value}");
        }
        self.values[self.shape.index_of(cell)] = value.unwrap_or(0);
    }

    /// The puzzle whose givens are this board's values.
    pub fn to_puzzle(&self) -> Puzzle {
        let cells = self.values[..self.shape.cell_count()].to_vec();
        Puzzle::from_cells(self.shape, cells).expect("`set_value` lets in only values that fit")
    }
}

/// A line for each row, with `.` for a blank. It does not allocate, so a search may print it.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.shape.cells() {
            let gap = match (cell.row, cell.column) {
                (0, 0) => "",
                (_, 0) => "\n",
                (_, column) if column.is_multiple_of(self.shape.box_width()) => " ",
                _ => "",
            };
            write!(f, "{gap}{}", self.value(cell).map_or('.', symbol))?;
        }
        Ok(())
    }
}

/// The values, then every unit's flags in binary.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")?;
        let size = self.shape.size();
        for (name, words) in [("rows", self.rows), ("columns", self.columns), ("boxes", self.boxes)]
        {
            write!(f, "\n{name}:")?;
            for word in &words[..size] {
                write!(f, " {word:0size$b}")?;
            }
        }
        Ok(())
    }
}

/// Which blank a search fills next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The first in reading order.
    Plain,
    /// One with the fewest options.
    FewestOptions,
}

type Watcher = Box<dyn FnMut(&Board, Cell, Value)>;

/// Counts the values that a search places, and stops the search when its budget is spent.
pub struct Moves {
    count: u64,
    budget: u64,
    ran_out: bool,
    watcher: Option<Watcher>,
}

impl Moves {
    /// Allows `budget` moves.
    pub fn with_budget(budget: u64) -> Self {
        Self { count: 0, budget, ran_out: false, watcher: None }
    }

    /// Shows each move to `watcher` as it is recorded. That is how a suite follows a search.
    pub fn watched_by(self, watcher: impl FnMut(&Board, Cell, Value) + 'static) -> Self {
        Self { watcher: Some(Box::new(watcher)), ..self }
    }

    /// Reports that `value` is about to go in `cell`. Pass the board as it is *before* the move.
    ///
    /// # Errors
    /// [`GaveUp`] once the budget is spent. Return that with `?`.
    pub fn record(&mut self, board: &Board, cell: Cell, value: Value) -> Result<(), GaveUp> {
        if self.count == self.budget {
            self.ran_out = true;
            return Err(GaveUp);
        }
        self.count += 1;
        usage::report(Use::Guess);
        if let Some(watcher) = &mut self.watcher {
            watcher(board, cell, value);
        }
        Ok(())
    }

    /// How many moves have been recorded.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether a move has been refused.
    pub fn ran_out(&self) -> bool {
        self.ran_out
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} moves", self.count, self.budget)
    }
}
