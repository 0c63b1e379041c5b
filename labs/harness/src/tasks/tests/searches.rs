//! The versions of `search`: one model, with its choices made differently or with one bug.

use sudoku_kit::{GaveUp, Guesses};

use super::versions::{Faulty, faulty};
use crate::reference::Masks;
use crate::reference::masks::{bit, largest_value, values};
use crate::reference::rules::{self, Deduction};

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    /// A right version, which takes the first, the last or the middle one of equal choices.
    First,
    Last,
    Middle,
    TriesOneCandidate,
    ReturnsDeadEnd,
    HidesRefusal,
    GuessesInSecret,
    ReopensCells,
    ChangesGivens,
    ReturnsUnsolved,
    SolvesAnything,
    GuessesTooSoon,
}

pub const RIGHT: [Version; 3] = [Version::First, Version::Last, Version::Middle];

pub const FAULTY: &[Faulty<Version>] = &[
    faulty(
        "tries only one candidate of each cell",
        "Are your puzzles hard enough that a search has to be wrong first?",
        Version::TriesOneCandidate,
    ),
    faulty(
        "returns a dead end as its solution",
        "Try a puzzle where guesses fail, and look closely at the result.",
        Version::ReturnsDeadEnd,
    ),
    faulty(
        "returns `Ok(None)` in place of `Err(GaveUp)`",
        "There are three kinds of result. Does your test expect each of them?",
        Version::HidesRefusal,
    ),
    faulty(
        "records no guess",
        "The contract says what happens to `guesses`, too.",
        Version::GuessesInSecret,
    ),
    faulty(
        "gives each open cell all its values back",
        "Try a grid in which you have removed candidates. The answer must not bring them back.",
        Version::ReopensCells,
    ),
    faulty(
        "returns a solved grid with other givens",
        "A solved grid is not enough. Compare it with the grid that you passed in.",
        Version::ChangesGivens,
    ),
    faulty(
        "returns the grid unsolved",
        "`Some` is not enough. Look at the grid that is in it.",
        Version::ReturnsUnsolved,
    ),
    faulty(
        "returns the given grid whenever there is no solution",
        "There are three kinds of result. Does your test expect each of them?",
        Version::SolvesAnything,
    ),
    faulty(
        "guesses before it has deduced anything",
        "The contract says when a search may guess. How many guesses does an easy puzzle need?",
        Version::GuessesTooSoon,
    ),
];

impl Version {
    pub fn search(self, start: &Masks, guesses: &mut Guesses) -> Result<Option<Masks>, GaveUp> {
        let mut grid = start.clone();
        if self == Self::ReopensCells {
            grid = Masks::of_puzzle(&start.to_puzzle());
        }
        if self == Self::GuessesTooSoon
            && let Some(&cell) = start.open_cells().first()
            && let Some(value) = values(start[cell]).next()
        {
            guesses.record(&start.to_grid(), cell, value)?;
        }
        let found = match self.explore(grid, guesses) {
            Err(GaveUp) if self == Self::HidesRefusal => None,
            found => found?,
        };
        let largest = largest_value(start.shape);
        Ok(match self {
            Self::ChangesGivens => {
                found.map(|solution| solution.renamed(&|value| value % largest + 1))
            }
            Self::ReturnsUnsolved => found.map(|_| start.clone()),
            Self::SolvesAnything => found.or_else(|| Some(start.clone())),
            _ => found,
        })
    }

    /// It keeps a list of the guesses that are still to be made, and records each, even a cell's last.
    fn explore(self, start: Masks, guesses: &mut Guesses) -> Result<Option<Masks>, GaveUp> {
        let mut waiting = Vec::new();
        let mut attempt = start;
        loop {
            match rules::closure(&attempt, Deduction::Both) {
                None if self == Self::ReturnsDeadEnd && !waiting.is_empty() => {
                    return Ok(Some(attempt));
                }
                None => {}
                Some(grid) if grid.is_full() => return Ok(Some(grid)),
                Some(grid) => {
                    let cell = self.arranged(rules::narrowest(&grid))[0];
                    let mut values = self.arranged(values(grid[cell]).collect());
                    values.truncate(if self == Self::TriesOneCandidate { 1 } else { usize::MAX });
                    waiting
                        .extend(values.into_iter().rev().map(|value| (grid.clone(), cell, value)));
                }
            }
            let Some((grid, cell, value)) = waiting.pop() else { return Ok(None) };
            if self != Self::GuessesInSecret {
                guesses.record(&grid.to_grid(), cell, value)?;
            }
            attempt = grid.with(cell, bit(value));
        }
    }

    fn arranged<T>(self, mut items: Vec<T>) -> Vec<T> {
        let middle = items.len() / 2;
        match self {
            Self::Last => items.reverse(),
            Self::Middle => items.rotate_left(middle),
            _ => {}
        }
        items
    }
}

/// Whether `answer` breaks the contract, given whether the search `guessed` and `was_refused` a guess.
pub fn is_wrong(
    start: &Masks,
    answer: &Result<Option<Masks>, GaveUp>,
    guessed: bool,
    was_refused: bool,
) -> bool {
    let must_guess = rules::closure(start, Deduction::Both).is_some_and(|end| !end.is_full());
    match answer {
        Err(GaveUp) => !must_guess,
        Ok(_) if was_refused || must_guess != guessed => true,
        Ok(Some(end)) => !rules::is_solution(end) || !end.is_within(start),
        Ok(None) => rules::has_solution(start),
    }
}
