//! Whole terms, played in each system against a small model of what the grades must be. The five
//! rules of a results folder are checked after every run.
//!
//! `TERMS=1000 cargo test -p sudoku-labs --lib terms` plays that many in each.

mod check;
mod course;
mod files;
mod instructor;
mod play;
mod world;
