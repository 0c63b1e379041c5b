//! Reads and solves 4x4 and 9x9 Sudoku puzzles. Nothing here prints or opens a file.

#![warn(missing_docs)]

pub mod grid;
pub mod read;
pub mod solve;
