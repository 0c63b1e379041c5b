//! A value that deduction alone refutes is never recorded, as the contract allows.
#![allow(missing_docs, reason = "the contracts are in the solution")]

use lab3_hidden_singles::deduce;
use sudoku_kit::{Cell, GaveUp, Grid, Guesses, Outcome, Value};

pub fn choose_cell(grid: &Grid) -> Option<Cell> {
    let open = grid.shape().cells().filter(|&cell| grid.candidates(cell).len() > 1);
    open.min_by_key(|&cell| (grid.candidates(cell).len(), cell.column))
}

pub fn assume(grid: &Grid, cell: Cell, value: Value) -> Grid {
    let mut copy = grid.clone();
    copy.set(cell, [value].into());
    copy
}

pub fn search(mut grid: Grid, guesses: &mut Guesses) -> Result<Option<Grid>, GaveUp> {
    if deduce(&mut grid) == Outcome::Impossible {
        return Ok(None);
    }
    let Some(cell) = choose_cell(&grid) else { return Ok(Some(grid)) };
    for &value in grid.candidates(cell) {
        let mut next = assume(&grid, cell, value);
        if deduce(&mut next) == Outcome::Impossible {
            continue;
        }
        guesses.record(&grid, cell, value)?;
        if let Some(solution) = search(next, guesses)? {
            return Ok(Some(solution));
        }
    }
    Ok(None)
}
