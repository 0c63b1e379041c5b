//! `cargo xtask verify`: proves that the suites accept right answers and catch wrong ones.

pub mod catalogue;
mod checks;
mod graders;
mod run;
#[cfg(test)]
mod tests;
mod traces;

pub use run::{Options, run};
