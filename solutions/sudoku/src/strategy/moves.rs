//! The strategies, and what a watcher is told of their moves.

use std::fmt;

use sudoku_kit::{Cell, Puzzle, UnitKind, Value};

/// A way to choose the next move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Guess in the first blank cell. Deduce nothing.
    PlainOrder,
    /// Guess in the first cell with the fewest legal values. Deduce nothing.
    FewestOptions,
    /// Fill in naked and hidden singles, and only then guess as `FewestOptions` does.
    CourseRules,
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::PlainOrder => "plain order",
            Self::FewestOptions => "fewest options",
            Self::CourseRules => "the course's rules",
        })
    }
}

/// Why a cell has just changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The value is the cell's only option.
    NakedSingle,
    /// The cell is the value's only place in its unit of this kind.
    HiddenSingle(UnitKind),
    /// The value is being tried.
    Guess,
    /// The guess is rubbed out, with all that followed from it.
    Undo,
}

/// One move, and the grid after it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// What was done.
    pub action: Action,
    /// Where.
    pub cell: Cell,
    /// The value that was written or rubbed out.
    pub value: Value,
    /// Every cell in reading order, with 0 for a blank.
    pub cells: &'a [Value],
    /// The moves so far, this one included.
    pub moves: Moves,
}

/// How much work was done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moves {
    /// Values that a rule placed.
    pub deduced: u64,
    /// Values that were tried.
    pub guesses: u64,
    /// Guesses that were taken back.
    pub undone: u64,
}

impl Moves {
    /// The moves of every kind.
    pub fn total(self) -> u64 {
        self.deduced + self.guesses + self.undone
    }
}

/// What came of [`Strategy::run`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// How many solutions were found.
    pub count: u64,
    /// The first of them.
    pub first: Option<Puzzle>,
    /// The work done.
    pub moves: Moves,
    /// Whether the watcher broke off. If so, `count` may be too low.
    pub interrupted: bool,
}
