//! What the suites share: example puzzles, grids set up for one question, and judges that say
//! what is wrong in the words of Sudoku.
//!
//! Labs cannot see this crate. Only their suites can.

pub mod allocator;
pub mod boards;
mod contract;
mod diagnosis;
mod exact_cover;
mod exam;
mod example;
mod failure;
pub mod generated;
mod inputs;
pub mod judge;
mod masks;
mod monitor;
mod oracle;
mod panics;
mod record;
mod sampler;
pub mod setup;
mod shrink;
pub mod versions;

pub use contract::Function;
pub use exam::Exam;
pub use example::Example;
pub use failure::Failure;
