//! A module for each checkpoint, which compares an answer with the contract and explains the gap.
//!
//! A judge that takes a lab's function may call it again, to look for a known mistake's pattern.

pub mod backtracking;
pub mod bitsets;
mod candidates;
mod deduction;
pub mod generator;
pub mod grid;
pub mod hidden_singles;
pub mod moves;
mod progress;
pub mod propagation;

pub use progress::Progress;
