//! One folder for each lab, and in it one file for each task: its contract, inputs and mutants.

pub mod backtracking;
pub mod bitsets;
mod common;
pub mod generator;
pub mod grid;
pub mod hidden_singles;
pub mod proofs;
pub mod propagation;
pub mod tests;
pub mod types;
