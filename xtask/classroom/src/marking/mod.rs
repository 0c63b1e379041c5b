//! From a roster to marks: grading, the results folder, and the instructor's adjustments.

pub mod adjustments;
pub mod batch;
mod fingerprint;
pub mod grading;
mod store;

pub use store::{Store, new_seed};
