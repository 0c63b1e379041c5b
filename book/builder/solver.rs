//! Runs the solvers for the figures. What a checkpoint does is shown by that checkpoint's solution.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, bail};
use lab3_hidden_singles::deduce;
use lab4_backtracking::{assume, choose_cell, search};
use serde::Deserialize;
use sudoku_kit::steps::{Reason, Rules, Trace};
use sudoku_kit::{Grid, Guesses, Outcome};
use sudoku_solver::rules::{self, Rule};

/// A figure with more guesses than this would be too large to read, and too slow to build.
const MOST_GUESSES: u64 = 1000;

/// The steps that a method took, and how it ended.
pub(crate) struct Run {
    pub(crate) trace: Trace,
    pub(crate) outcome: Outcome,
}

/// A solver. Each includes those before it, except that search uses only the first two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Method {
    Propagation,
    HiddenSingles,
    LockedCandidates,
    NakedPairs,
    Search,
}

impl Method {
    /// The methods that never guess, weakest first.
    pub(crate) const RULES: [Self; 4] =
        [Self::Propagation, Self::HiddenSingles, Self::LockedCandidates, Self::NakedPairs];

    /// Where this method is in [`Self::RULES`]. Search is not there.
    pub(crate) fn rule_index(self) -> Option<usize> {
        Self::RULES.iter().position(|&rule| rule == self)
    }

    pub(crate) fn run(self, start: &Grid) -> Result<Run> {
        let (trace, outcome) = match self {
            Self::Propagation => Trace::record(start, Rules::Propagation, |mut grid| {
                lab2_propagation::propagate(&mut grid)
            }),
            Self::HiddenSingles => {
                Trace::record(start, Rules::HiddenSingles, |mut grid| deduce(&mut grid))
            }
            Self::LockedCandidates => rules::deduce(start, Rule::LockedCandidates),
            Self::NakedPairs => rules::deduce(start, Rule::NakedPairs),
            Self::Search => return run_search(start),
        };
        Ok(Run { trace, outcome })
    }
}

fn run_search(start: &Grid) -> Result<Run> {
    let mut guesses = Guesses::with_budget(MOST_GUESSES);
    let (trace, found) =
        Trace::record(start, Rules::HiddenSingles, |grid| search(grid, &mut guesses));
    let outcome = match found {
        Ok(Some(_)) => Outcome::Solved,
        Ok(None) => Outcome::Impossible,
        Err(_) => bail!("the search takes over {MOST_GUESSES} guesses"),
    };
    Ok(Run { trace, outcome })
}

impl FromStr for Method {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(serde_json::from_value(name.into())?)
    }
}

/// The label of a lane or a bar, which stands after those of the weaker methods.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Propagation => "propagation",
            Self::HiddenSingles => "+ hidden singles",
            Self::LockedCandidates => "+ locked candidates",
            Self::NakedPairs => "+ naked pairs",
            Self::Search => "search",
        })
    }
}

/// How many solutions `grid` has, counting no further than `limit`.
pub(crate) fn count_solutions(mut grid: Grid, limit: usize) -> usize {
    if limit == 0 || deduce(&mut grid) == Outcome::Impossible {
        return 0;
    }
    let Some(cell) = choose_cell(&grid) else { return 1 };
    let mut found = 0;
    for &value in grid.candidates(cell) {
        found += count_solutions(assume(&grid, cell, value), limit - found);
    }
    found
}

pub(crate) fn count_known_cells(grid: &Grid) -> usize {
    grid.shape().cells().filter_map(|cell| lab1_grid::known_value(grid, cell)).count()
}

pub(crate) fn count_candidates(grid: &Grid) -> usize {
    grid.shape().cells().map(|cell| grid.candidates(cell).len()).sum()
}

pub(crate) fn count_guesses(trace: &Trace) -> usize {
    trace.steps.iter().filter(|step| matches!(step.reason, Reason::Guess { .. })).count()
}
