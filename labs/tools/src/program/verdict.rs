use std::fmt;

use sudoku_kit::{GaveUp, Grid, Outcome};

/// What a lab's program says of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The grid is complete and right.
    Solved,
    /// The lab can take the grid no further.
    Stalled,
    /// Deduction found a contradiction.
    Impossible,
    /// A search tried everything.
    NoSolution,
    /// A search used all its guesses.
    GaveUp,
}

impl Verdict {
    const ALL: [Self; 5] =
        [Self::Solved, Self::Stalled, Self::Impossible, Self::NoSolution, Self::GaveUp];

    /// The verdict on a search's result. A solution replaces `grid`.
    pub fn of_search(result: Result<Option<Grid>, GaveUp>, grid: &mut Grid) -> Self {
        match result {
            Ok(Some(solution)) => {
                *grid = solution;
                Self::Solved
            }
            Ok(None) => Self::NoSolution,
            Err(GaveUp) => Self::GaveUp,
        }
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|verdict| verdict.to_string() == text)
    }
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Solved => Self::Solved,
            Outcome::Stalled => Self::Stalled,
            Outcome::Impossible => Self::Impossible,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Solved => "solved",
            Self::Stalled => "stalled",
            Self::Impossible => "impossible",
            Self::NoSolution => "no solution",
            Self::GaveUp => "gave up",
        })
    }
}

/// Such as `10 puzzles: 5 solved, 4 stalled, 1 impossible`.
pub(super) fn tally(verdicts: &[Verdict]) -> String {
    let mut counts = Vec::new();
    for kind in Verdict::ALL {
        let count = verdicts.iter().filter(|&&verdict| verdict == kind).count();
        if count > 0 || kind == Verdict::Solved {
            counts.push(format!("{count} {kind}"));
        }
    }
    let plural = if verdicts.len() == 1 { "" } else { "s" };
    format!("{} puzzle{plural}: {}", verdicts.len(), counts.join(", "))
}
