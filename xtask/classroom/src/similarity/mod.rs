//! Finds submissions that are more alike than these small labs make likely. It changes no grade.

mod compare;
mod evidence;
mod lines;
mod overlap;
mod profile;
#[cfg(test)]
mod tests;
mod tokens;

pub use compare::compare;
pub use lines::{Line, side_by_side};
pub use profile::{Profile, Profiler};
