//! Finds submissions that are more alike than these small labs make likely. It changes no grade.

mod compare;
mod overlap;
mod profile;
mod tokens;

pub use compare::compare;
pub use profile::{Profile, Profiler};
