//! Each function returns a constant.
#![allow(missing_docs, unused, reason = "nothing here does any work")]

use std::collections::BTreeSet;

use sudoku_kit::*;

pub fn choose_cell(grid: &Grid) -> Option<Cell> {
    None
}

pub fn assume(grid: &Grid, cell: Cell, value: Value) -> Grid {
    grid.clone()
}

pub fn search(grid: Grid, guesses: &mut Guesses) -> Result<Option<Grid>, GaveUp> {
    Err(GaveUp)
}
