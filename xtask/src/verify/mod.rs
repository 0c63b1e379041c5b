//! `cargo xtask verify`: proves that the suites accept right answers and catch wrong ones.

pub mod catalogue;
pub mod checks;
mod marks;
mod run;
mod traces;

#[doc(hidden)]
pub use checks as claims;
pub(crate) use run::{Options, run};
