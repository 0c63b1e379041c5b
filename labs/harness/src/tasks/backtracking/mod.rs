//! The tasks of checkpoint 4.

mod assume;
mod choose_cell;
mod grids;
mod guesses;
mod search;
mod wrong_answers;

pub use assume::Assume;
pub use choose_cell::{ChooseCell, known_around};
pub use grids::{half_open, late_failures, misleading, one_candidate_works};
pub use guesses::Rigour;
pub use search::{Found, Search};
