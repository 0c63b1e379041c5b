//! `sudoku-labs`: the instructor's commands, and the student's too.
//!
//! It is a crate apart from `xtask` so that no student builds what only instructors use.
//! The book's page "Architecture" gives the order in which its folders may import each other.
//! It is a library only so that its tests and benchmarks can use the hidden modules.

#![cfg_attr(
    not(test),
    deny(clippy::print_stdout, clippy::print_stderr, reason = "`say` and `note` clean the text")
)]

mod bundle;
pub mod cli;
mod commands;
mod confine;
mod export;
mod grading;
mod inputs;
mod intake;
mod lms;
mod locate;
mod model;
mod roster;
mod scoring;
#[doc(hidden)]
pub mod similarity;
mod store;
#[cfg(test)]
mod testing;
mod upgrade;
#[doc(hidden)]
pub mod verify;
