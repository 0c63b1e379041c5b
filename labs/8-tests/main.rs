//! Given: `cargo run -p lab8-tests` runs your tests on your own checkpoints 1 to 4.

use std::io::{self, Write};
use std::process::ExitCode;

use lab8_tests::{test_deduce, test_is_solved, test_propagate, test_search};
use sudoku_tools::program::extension;

const USAGE: &str = "\
Usage: cargo run -p lab8-tests

Runs your four tests on your own checkpoints 1 to 4, and stops at the first that fails.
The tests bring their own grids, so no file is read.";

pub(crate) fn main() -> ExitCode {
    extension::run(USAGE, &[], |_| {
        let accepted = |name| writeln!(io::stdout(), "Your test accepts your `{name}`.");
        test_is_solved(&lab1_grid::is_solved);
        accepted("is_solved")?;
        test_propagate(&lab2_propagation::propagate);
        accepted("propagate")?;
        test_deduce(&lab3_hidden_singles::deduce);
        accepted("deduce")?;
        test_search(&lab4_backtracking::search);
        Ok(accepted("search")?)
    })
}
