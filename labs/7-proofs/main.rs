//! Given: `cargo run -p lab7-proofs puzzles.txt` takes turns at `deduce` and `find_proofs`.

use std::process::ExitCode;

use lab1_grid::new_grid;
use lab3_hidden_singles::deduce;
use lab7_proofs::find_proofs;
use sudoku_tools::program;

pub(crate) fn main() -> ExitCode {
    program::run_proofs(new_grid, deduce, find_proofs)
}
