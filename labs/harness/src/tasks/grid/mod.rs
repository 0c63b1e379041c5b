//! The tasks of checkpoint 1.

mod broken_boxes;
mod has_repeat;
mod known_value;
mod starting;
pub(super) mod whole_grid;

pub use broken_boxes::with_four_broken_boxes;
pub use has_repeat::HasRepeat;
pub use known_value::KnownValue;
pub use starting::{NewGrid, StartingCandidates};
pub use whole_grid::{IsImpossible, IsSolved};
