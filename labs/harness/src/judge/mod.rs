//! A module for each checkpoint, which compares an answer with the contract and explains the gap.
//!
//! A judge fails the case, or returns a [`Failure`](crate::Failure) for an assertion's message.

pub mod backtracking;
pub mod bitsets;
pub mod generator;
pub mod grid;
pub mod hidden_singles;
pub mod moves;
pub mod proofs;
pub mod propagation;

pub use crate::contract::Progress;
