//! Whole terms, played in each system against a small model of what the grades must be.
//!
//! `TERMS=1000 cargo test -p sudoku-labs --bin sudoku-labs terms` plays that many in each.

mod files;
mod play;
mod world;
