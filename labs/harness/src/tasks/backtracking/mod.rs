//! The tasks of checkpoint 4.

mod assume;
mod choose_cell;
mod guesses;
mod search;
mod wrong_answers;

pub use assume::Assume;
pub use choose_cell::ChooseCell;
pub use guesses::Rigour;
pub use search::{Found, Search, misleading, one_candidate_works};
