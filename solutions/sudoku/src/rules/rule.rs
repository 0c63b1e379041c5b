use std::fmt;

use sudoku_kit::steps::{Reason, Step};

/// A way to deduce. Rules are ordered, simplest first, and each is used with all those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// A known value leaves its peers.
    Propagation,
    /// A value with one place in a unit goes there.
    HiddenSingles,
    /// If a value's places in one unit all lie in a second, it leaves the rest of the second.
    LockedCandidates,
    /// Two cells of a unit with the same two candidates take both from the rest of the unit.
    NakedPairs,
}

impl Rule {
    /// Every rule, simplest first.
    pub const ALL: [Self; 4] =
        [Self::Propagation, Self::HiddenSingles, Self::LockedCandidates, Self::NakedPairs];

    /// The rule by which `step` removes candidates, if it is a deduction.
    pub fn of(step: &Step) -> Option<Self> {
        match step.reason {
            Reason::Known { .. } => Some(Self::Propagation),
            Reason::HiddenSingle { .. } => Some(Self::HiddenSingles),
            Reason::LockedCandidates { .. } => Some(Self::LockedCandidates),
            Reason::NakedPair { .. } => Some(Self::NakedPairs),
            _ => None,
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Propagation => "propagation",
            Self::HiddenSingles => "hidden singles",
            Self::LockedCandidates => "locked candidates",
            Self::NakedPairs => "naked pairs",
        })
    }
}
