//! Given: `cargo run -p lab3-hidden-singles puzzles.txt` runs `deduce` on each puzzle.

use std::process::ExitCode;

use lab1_grid::new_grid;
use lab3_hidden_singles::deduce;
use sudoku_tools::program;

pub(crate) fn main() -> ExitCode {
    program::run(new_grid, |grid, _| deduce(grid).into())
}
