//! The `main` of every lab: read puzzles, run the student's solver on each, print what it made of them.

mod arguments;
pub mod extension;
mod moves;
mod panics;
#[doc(hidden)]
pub mod probe;
mod recording;
mod solving;
mod verdict;

pub use panics::{panic_text, unfinished};
pub use recording::Recording;
pub use solving::run;
pub use verdict::Verdict;
