//! The code around a solver: puzzle files, the step viewer, and the `main` of each lab.
//!
//! A lab's `src/` and its suite do not use this crate. The grader offers it only to `main.rs`.

mod alphabet;
pub mod program;
pub mod read;
pub mod text;
pub mod viewer;
pub mod write;

pub use alphabet::Alphabet;
