use std::fmt;

use xtask::report::Points;

/// What goes in the gradebook.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Score(Points),
    Excused,
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Score(score) => score.fmt(f),
            Self::Excused => f.write_str("EX"),
        }
    }
}
