//! The `main` of every lab: read puzzles, run the student's solver on each, print what it made of them.

mod arguments;
pub mod extension;
mod grids;
mod moves;
mod panics;
#[doc(hidden)]
pub mod probe;
mod proving;
mod recording;
mod solving;
mod timing;
mod verdict;

#[doc(hidden)]
pub use grids::starting_grid;
pub use proving::run_proofs;
pub use recording::Recording;
pub use solving::run;
pub use timing::Timing;
pub use verdict::Verdict;
