//! What the suites share: example puzzles, grids set up for one question, and judges that say
//! what is wrong in the words of Sudoku.
//!
//! Labs cannot see this crate. Only their suites can.

pub mod allocator;
pub mod boards;
mod exact_cover;
mod exam;
mod example;
mod failure;
pub mod judge;
mod panics;
mod record;
pub mod setup;

pub use exam::Exam;
pub use example::Example;
pub use failure::Failure;
