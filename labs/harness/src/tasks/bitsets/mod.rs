//! The tasks of checkpoint 5.

pub(super) mod boards;
mod load;
pub(super) mod moves;
mod next_blank;
mod one_cell;
mod options;
pub(super) mod puzzles;
pub(super) mod search;

pub use boards::Boards;
pub use load::Load;
pub use next_blank::NextBlank;
pub use one_cell::{Erase, Place};
pub use options::Options;
pub use puzzles::{with_groups_blank, with_large_options, with_one_wrong_turn};
pub use search::{BoardSearch, SearchWithoutHeap};
