//! One folder for each lab, and in it one file for each task: its contract, inputs and mutants.

pub mod backtracking;
#[cfg(feature = "extensions")]
pub mod bitsets;
mod common;
#[cfg(feature = "extensions")]
pub mod generator;
pub mod grid;
pub mod hidden_singles;
#[cfg(feature = "extensions")]
pub mod proofs;
pub mod propagation;
#[cfg(feature = "extensions")]
pub mod tests;
#[cfg(feature = "extensions")]
pub mod types;
