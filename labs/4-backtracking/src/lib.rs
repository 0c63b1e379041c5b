//! Checkpoint 4: backtracking.
//!
//! When deduction stalls, guess. Deduce from the guess, and if that ends in a contradiction, take
//! the guess back and try the next candidate.
//!
//! Check your work with `cargo xtask check 4`.
#![allow(unused_imports, reason = "you will want these imports")]

use std::collections::BTreeSet;

use lab3_hidden_singles::deduce;
use sudoku_kit::{Cell, GaveUp, Grid, Guesses, Outcome, Value};

/// An open cell with the fewest candidates, or `None` if no cell is open.
///
/// A cell is *open* if it has two candidates or more. If several are equal, any one is fine.
pub fn choose_cell(grid: &Grid) -> Option<Cell> {
    let _ = &grid; // Replace these two lines with your code.
    todo!("choose_cell")
}

/// A copy of `grid` in which `value` is the only candidate of `cell`. Nothing else differs.
///
/// You can rely on `value` being one of the cell's candidates.
///
/// ```
/// # use lab1_grid::{known_value, new_grid};
/// # use lab4_backtracking::assume;
/// # use sudoku_kit::Cell;
/// let grid = new_grid(&".... .... .... ....".parse().unwrap());
/// let corner = Cell::new(0, 0);
/// assert_eq!(known_value(&assume(&grid, corner, 2), corner), Some(2));
/// assert_eq!(known_value(&grid, corner), None);
/// ```
pub fn assume(grid: &Grid, cell: Cell, value: Value) -> Grid {
    let _ = (&grid, &cell, &value); // Replace these two lines with your code.
    todo!("assume")
}

/// A solution of `grid`, or `Ok(None)` if it has none. If it has several, any one is fine.
///
/// It deduces all that it can before each guess, guesses in a cell with the fewest candidates,
/// and reports each guess first with [`Guesses::record`].
///
/// Once it has chosen a cell, it may try all of that cell's candidates. When all but one have failed,
/// you may record the last one or not. You may also deduce with rules of your own, if they never
/// lose a solution. Looking ahead is such a rule: if you try a value in a copy and deduction alone
/// refutes it, you need not record that try.
///
/// You can rely on the first call getting a `guesses` that has not been used before.
///
/// # Errors
/// [`GaveUp`] if `guesses` refuses a guess because the budget is spent.
///
/// ```
/// # use lab1_grid::{is_solved, new_grid};
/// # use lab4_backtracking::search;
/// # use sudoku_kit::Guesses;
/// let grid = new_grid(&"12.. .... .... ....".parse().unwrap());
/// let mut guesses = Guesses::with_budget(100);
/// let solution = search(grid, &mut guesses).unwrap().unwrap();
/// assert!(is_solved(&solution));
/// assert!(guesses.count() > 0);
/// ```
#[allow(unused_mut, reason = "you will want to change `grid`")]
pub fn search(mut grid: Grid, guesses: &mut Guesses) -> Result<Option<Grid>, GaveUp> {
    let _ = (&grid, &guesses); // Replace these two lines with your code.
    todo!("search")
}
