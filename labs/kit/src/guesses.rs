use std::fmt;

use crate::grid::{Observation, notify};
use crate::usage::{self, Use};
use crate::{Cell, Grid, Value};

/// Counts a search's guesses, and stops the search when its budget is spent.
#[derive(Debug)]
pub struct Guesses {
    count: u64,
    budget: u64,
    ran_out: bool,
}

/// A search used all its guesses. The puzzle may or may not have a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GaveUp;

impl Guesses {
    /// Allows `budget` guesses.
    pub fn with_budget(budget: u64) -> Self {
        Self { count: 0, budget, ran_out: false }
    }

    /// Reports that `value` is about to be tried in `cell`. Pass the grid as it is *before* the guess.
    ///
    /// # Errors
    /// [`GaveUp`] once the budget is spent. Return that with `?`.
    pub fn record(&mut self, grid: &Grid, cell: Cell, value: Value) -> Result<(), GaveUp> {
        if self.count == self.budget {
            self.ran_out = true;
            return Err(GaveUp);
        }
        self.count += 1;
        usage::report(Use::Guess);
        notify(Observation { grid, guess: Some((cell, value)) });
        Ok(())
    }

    /// How many guesses have been recorded.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether a guess has been refused.
    pub fn ran_out(&self) -> bool {
        self.ran_out
    }
}

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the search ran out of guesses")
    }
}

impl std::error::Error for GaveUp {}
