//! The tasks of checkpoint 1.

mod has_repeat;
mod known_value;
mod starting;
pub(super) mod whole_grid;

pub use has_repeat::HasRepeat;
pub use known_value::KnownValue;
pub use starting::{NewGrid, StartingCandidates};
pub use whole_grid::{IsImpossible, IsSolved};
