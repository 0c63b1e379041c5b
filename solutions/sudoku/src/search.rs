//! Solving and counting, as fast as we know how.

use std::fmt;
use std::time::Instant;

use sudoku_kit::Puzzle;

use crate::engine;

/// What a [`search`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solutions {
    /// How many there are, or the limit if there are at least that many.
    pub count: u64,
    /// One of them. Where there are several, every machine finds the same one, though another
    /// version of this crate may not.
    pub first: Option<Puzzle>,
    /// How many guesses the search made. It measures this solver, not the puzzle.
    pub guesses: u64,
}

/// The deadline passed first. This says nothing about whether the puzzle can be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimedOut {
    /// How many solutions had been found by then.
    pub found: u64,
}

impl fmt::Display for TimedOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("gave up at the deadline")
    }
}

impl std::error::Error for TimedOut {}

/// A solution of `puzzle`, or `None` if it has none. To set a deadline, use [`search`].
///
/// ```
/// let solution = sudoku_solver::solve(&"12.. .4.2 2.4. ..21".parse().unwrap()).unwrap();
/// assert_eq!(solution.to_string(), "1234341221434321");
/// ```
pub fn solve(puzzle: &Puzzle) -> Option<Puzzle> {
    engine::search(puzzle, 1, None).first
}

/// How many solutions `puzzle` has, counting no further than `limit`.
///
/// ```
/// use sudoku_solver::{Puzzle, Shape, count};
///
/// assert_eq!(count(&Puzzle::blank(Shape::FOUR), 1000), 288);
/// assert_eq!(count(&Puzzle::blank(Shape::NINE), 2), 2);
/// ```
pub fn count(puzzle: &Puzzle, limit: u64) -> u64 {
    if limit == 0 { 0 } else { engine::search(puzzle, limit, None).count }
}

/// Looks for up to `limit` solutions of `puzzle`.
///
/// # Errors
/// [`TimedOut`] if `deadline` passes first. The clock is read only now and then, so a quick
/// search may finish after its deadline.
#[inline]
pub fn search(puzzle: &Puzzle, limit: u64, deadline: Instant) -> Result<Solutions, TimedOut> {
    if limit == 0 {
        return Ok(Solutions { count: 0, first: None, guesses: 0 });
    }
    let engine::SearchResult { count, first, guesses, gave_up } =
        engine::search(puzzle, limit, Some(deadline));
    if gave_up { Err(TimedOut { found: count }) } else { Ok(Solutions { count, first, guesses }) }
}
