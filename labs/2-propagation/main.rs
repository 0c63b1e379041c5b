//! Given: `cargo run -p lab2-propagation puzzles.txt` runs `propagate` on each puzzle.

use std::process::ExitCode;

use lab1_grid::new_grid;
use lab2_propagation::propagate;
use sudoku_tools::program;

pub(crate) fn main() -> ExitCode {
    program::run(new_grid, |grid, _| propagate(grid).into())
}
