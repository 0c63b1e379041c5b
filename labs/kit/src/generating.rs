//! What checkpoint 6 is given: randomness that can be repeated, and the names of its ratings.

use std::fmt;

use fastrand::Rng;

/// A source of randomness. The same seed gives the same shuffles, on every machine.
///
/// ```
/// use sudoku_kit::generating::Random;
///
/// let mut once = [1, 2, 3, 4, 5, 6];
/// let mut again = once;
/// Random::from_seed(7).shuffle(&mut once);
/// Random::from_seed(7).shuffle(&mut again);
/// assert_eq!(once, again);
/// assert_ne!(once, [1, 2, 3, 4, 5, 6]);
/// ```
#[derive(Debug)]
pub struct Random(Rng);

impl Random {
    /// The source that `seed` picks.
    pub fn from_seed(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    /// Puts `items` in a random order. Every order is equally likely.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        // `Rng::shuffle` draws a `usize`, which would differ on a 32-bit machine.
        for last in 1..items.len() {
            let other = self.0.u64(..=last as u64) as usize;
            items.swap(last, other);
        }
    }
}

/// How hard a puzzle is: the weakest checkpoint that solves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rating {
    /// Checkpoint 1: it has no blank.
    Finished,
    /// Checkpoint 2: propagation is enough.
    Propagation,
    /// Checkpoint 3: it needs hidden singles too.
    HiddenSingles,
    /// Checkpoint 4: it needs a guess.
    Backtracking,
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Finished => "checkpoint 1 (finished)",
            Self::Propagation => "checkpoint 2 (propagation)",
            Self::HiddenSingles => "checkpoint 3 (hidden singles)",
            Self::Backtracking => "checkpoint 4 (backtracking)",
        })
    }
}
