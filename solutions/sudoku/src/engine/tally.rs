//! The score that every search keeps, and the reasons to stop early.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Instant;

use sudoku_kit::{Puzzle, Shape, Value};

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SearchResult {
    /// How many solutions were seen: never more than the limit.
    pub count: u64,
    /// The first of them. It is the same on every machine.
    pub first: Option<Puzzle>,
    /// How often the search had to choose.
    pub guesses: u64,
    /// The deadline passed, so there may be more solutions than `count`.
    pub gave_up: bool,
}

/// Reading the clock is slow beside a guess, so it is read only this often.
const GUESSES_BETWEEN_CLOCKS: u64 = 64;

/// More guesses than the hardest proper 9x9s need.
pub const PATIENCE: u64 = 2000;

/// Counts solutions and guesses. `Break` from a method ends the search.
pub struct Tally {
    found: SearchResult,
    guesses_at_last_solution: u64,
    shape: Shape,
    limit: u64,
    deadline: Option<Instant>,
}

impl Tally {
    pub fn new(shape: Shape, limit: u64, deadline: Option<Instant>) -> Self {
        Self { found: SearchResult::default(), guesses_at_last_solution: 0, shape, limit, deadline }
    }

    /// Counts a solution. Only the first is asked for its `cells`.
    #[inline(always)]
    pub fn solution(&mut self, cells: impl FnOnce() -> Vec<Value>) -> ControlFlow<()> {
        if self.found.count == 0 {
            self.found.first = Puzzle::from_cells(self.shape, cells());
        }
        self.found.count += 1;
        self.guesses_at_last_solution = self.found.guesses;
        if self.found.count < self.limit { Continue(()) } else { Break(()) }
    }

    /// Counts a guess.
    #[inline(always)]
    pub fn guess(&mut self) -> ControlFlow<()> {
        self.found.guesses += 1;
        if self.found.guesses.is_multiple_of(GUESSES_BETWEEN_CLOCKS) {
            self.found.gave_up = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        }
        if self.found.gave_up { Break(()) } else { Continue(()) }
    }

    /// Have many guesses gone by with no solution? Then the search is probably meeting one
    /// contradiction again and again, which is what learning cures.
    pub fn is_stalled(&self) -> bool {
        self.found.guesses - self.guesses_at_last_solution > PATIENCE
    }

    pub fn into_result(self) -> SearchResult {
        self.found
    }
}
