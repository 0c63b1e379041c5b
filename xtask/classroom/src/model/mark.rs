use std::fmt;

use xtask::model::Points;

/// What goes in the gradebook.
#[derive(Clone, Copy, Debug, PartialEq)]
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

impl Mark {
    /// A `score` out of `max_score`, as one out of `out_of`.
    pub fn scale(score: Points, max_score: Points, out_of: Points) -> Points {
        Points::new(score.value() * out_of.value() / max_score.value())
    }
}
