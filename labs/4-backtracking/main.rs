//! Given: `cargo run -p lab4-backtracking puzzles.txt` runs `search` on each puzzle.

use std::process::ExitCode;

use lab1_grid::new_grid;
use lab4_backtracking::search;
use sudoku_tools::program::{self, Verdict};

pub(crate) fn main() -> ExitCode {
    program::run(new_grid, |grid, guesses| {
        let result = search(grid.clone(), guesses);
        Verdict::of_search(result, grid)
    })
}
