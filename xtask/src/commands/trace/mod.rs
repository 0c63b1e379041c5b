//! `cargo xtask trace`: replays the student's own solver.

mod player;
mod puzzle;
mod run;

pub use run::Options;
pub(crate) use run::run;
