//! Given: `cargo run -p lab1-grid puzzles.txt` checks each puzzle with your grid.

use std::process::ExitCode;

use lab1_grid::{is_impossible, is_solved, new_grid};
use sudoku_tools::program::{self, Verdict};

pub(crate) fn main() -> ExitCode {
    program::run(new_grid, |grid, _| {
        if is_impossible(grid) {
            Verdict::Impossible
        } else if is_solved(grid) {
            Verdict::Solved
        } else {
            Verdict::Stalled
        }
    })
}
