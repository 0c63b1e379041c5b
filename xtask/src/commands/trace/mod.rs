//! `cargo xtask trace`: replays the student's own solver.

mod player;
mod puzzle;
mod run;

pub(crate) use run::{Options, run};
