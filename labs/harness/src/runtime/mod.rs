//! What surrounds a running case. Nothing here knows the rules of Sudoku.

pub mod allocator;
mod exam;
mod failure;
pub mod monitor;
pub mod panics;
pub mod record;
mod sampler;
mod stop;

pub use exam::Exam;
pub use failure::{Failure, Pattern, spell};
pub use stop::Stop;
