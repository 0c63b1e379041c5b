//! `cargo xtask bench`: the student's own solver, beside a par and their best. It is never graded.

mod pars;
mod run;
mod scores;

pub use run::Options;
pub(crate) use run::{compared, run};
