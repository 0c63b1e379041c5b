//! Prints the largest page that `cargo xtask trace` can ask for, for the browser tests in .ci/browser.
//! With `--small`, it prints a page of the same kind that is quick to check and to print.

use std::collections::BTreeSet;

use sudoku_kit::steps::{Reason, Step, Trace};
use sudoku_kit::{Cell, Puzzle, Shape};
use sudoku_tools::viewer;

fn main() {
    let (shape, count, fault_at) = match std::env::args().any(|word| word == "--small") {
        true => (Shape::SIXTEEN, 12, 10),
        false => (Shape::TWENTY_FIVE.with_diagonals(), 50_000, 40_002),
    };
    let last = shape.size() - 1;
    let mut start = lab1_grid::new_grid(&Puzzle::blank(shape));
    start.set(Cell::new(last, 0), BTreeSet::from([0, 1, 26]));
    let guess_and_undo = shape.cells().take(600).cycle().flat_map(|cell| {
        let removed = shape.values().skip(1).map(|other| (cell, other)).collect();
        let guess = Step { reason: Reason::Guess { cell, value: 1 }, removed };
        [guess, Step::noting(Reason::Undo { cell, value: 1 })]
    });
    let mut steps: Vec<Step> = guess_and_undo.take(count - 1).collect();
    let fault = Step {
        reason: Reason::Unjustified,
        removed: vec![(Cell::new(last, last), *shape.values().end())],
    };
    steps.insert(fault_at - 1, fault);
    print!("{}", viewer::page("<b>A title</b>", "</script> & so on", &Trace { start, steps }));
}
