use std::fmt;

use sudoku_kit::{Cell, Outcome, Puzzle, Value};

use super::Rule;
use super::deduce::run;
use super::state::State;

/// A puzzle being worked on: for each cell, the values that it may still hold.
///
/// It has all that a solver of your own needs. To guess, clone it and [`assign`](Self::assign).
/// Methods that take a cell panic if it lies outside the grid.
///
/// ```
/// use sudoku_solver::{Candidates, Cell, Outcome, Rule};
///
/// let mut grid = Candidates::new(&"12.. .4.2 2.4. ..21".parse().unwrap());
/// assert_eq!(grid.propagate(Rule::Propagation), Outcome::Solved);
/// assert_eq!(grid.at(Cell::new(0, 2)).collect::<Vec<_>>(), [3]);
///
/// grid.eliminate(Cell::new(0, 2), 3);
/// assert_eq!(grid.propagate(Rule::Propagation), Outcome::Impossible);
/// ```
#[derive(Clone)]
pub struct Candidates(State);

impl Candidates {
    /// The start of `puzzle`: a given is its cell's only candidate, and a blank may be anything.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self(State::of_puzzle(puzzle))
    }

    /// The values that `cell` may still hold, smallest first.
    pub fn at(&self, cell: Cell) -> impl Iterator<Item = Value> + use<> {
        self.0.at(cell).iter()
    }

    /// Removes every candidate of `cell` but `value`, and leaves the other cells alone.
    ///
    /// If `value` was not among them none is left, which [`propagate`](Self::propagate) reports.
    pub fn assign(&mut self, cell: Cell, value: Value) {
        self.0.keep_only(cell, value);
    }

    /// Takes `value` from the candidates of `cell`, and says whether it was there.
    pub fn eliminate(&mut self, cell: Cell, value: Value) -> bool {
        let was_there = self.at(cell).any(|candidate| candidate == value);
        if was_there {
            self.0.remove(cell, value);
        }
        was_there
    }

    /// Applies the rules up to `strongest` until none has anything to add.
    pub fn propagate(&mut self, strongest: Rule) -> Outcome {
        run(&mut self.0, strongest, drop)
    }

    /// Whether every cell has one candidate, and no unit holds a value twice.
    pub fn is_solved(&self) -> bool {
        crate::is_solved(&self.to_puzzle())
    }

    /// The puzzle whose givens are the cells with just one candidate.
    pub fn to_puzzle(&self) -> Puzzle {
        let mut puzzle = Puzzle::blank(self.0.shape);
        for cell in self.0.shape.cells().filter(|&cell| self.0.at(cell).is_single()) {
            puzzle.set(cell, self.at(cell).next());
        }
        puzzle
    }
}

/// Draws every cell's candidates.
impl fmt::Display for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_grid().fmt(f)
    }
}

impl fmt::Debug for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
