//! All of a cell's guesses are recorded and stacked at once, and `assume` builds a new grid.
#![allow(missing_docs, reason = "the contracts are in the solution")]

use lab3_hidden_singles::deduce;
use sudoku_kit::{Cell, GaveUp, Grid, Guesses, Outcome, Value};

pub fn choose_cell(grid: &Grid) -> Option<Cell> {
    let mut open: Vec<Cell> =
        grid.shape().cells().filter(|&cell| grid.candidates(cell).len() > 1).collect();
    open.sort_by_key(|&cell| grid.candidates(cell).len());
    open.first().copied()
}

pub fn assume(grid: &Grid, cell: Cell, value: Value) -> Grid {
    let mut copy = Grid::empty(grid.shape());
    for other in grid.shape().cells() {
        copy.set(
            other,
            if other == cell { [value].into() } else { grid.candidates(other).clone() },
        );
    }
    copy
}

pub fn search(grid: Grid, guesses: &mut Guesses) -> Result<Option<Grid>, GaveUp> {
    let mut stack = vec![grid];
    while let Some(mut grid) = stack.pop() {
        if deduce(&mut grid) == Outcome::Impossible {
            continue;
        }
        let Some(cell) = choose_cell(&grid) else { return Ok(Some(grid)) };
        for &value in grid.candidates(cell) {
            guesses.record(&grid, cell, value)?;
            stack.push(assume(&grid, cell, value));
        }
    }
    Ok(None)
}
