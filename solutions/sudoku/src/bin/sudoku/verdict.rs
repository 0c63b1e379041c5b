//! What a command says of one puzzle.

use std::fmt;

use sudoku_solver::Difficulty;

pub const DIFFICULTIES: &[(&str, Difficulty)] = &[
    ("easy", Difficulty::Easy),
    ("medium", Difficulty::Medium),
    ("hard", Difficulty::Hard),
    ("expert", Difficulty::Expert),
    ("fiendish", Difficulty::Fiendish),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Solved,
    NoSolution,
    SeveralSolutions,
    GaveUp,
    Counted,
    /// Counting stopped at `--limit`.
    AtTheLimit,
    Rated(Difficulty),
}

impl Verdict {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::NoSolution => "no solution",
            Self::SeveralSolutions => "several solutions",
            Self::GaveUp => "gave up",
            Self::Counted => "counted",
            Self::AtTheLimit => "at the limit",
            Self::Rated(difficulty) => {
                let entry = DIFFICULTIES.iter().find(|(_, named)| *named == difficulty);
                entry.expect("each has a name").0
            }
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
