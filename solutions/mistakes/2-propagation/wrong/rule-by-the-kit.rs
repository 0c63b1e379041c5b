//! The kit's `justify` applies the rule, and the other tasks are left out.
#![allow(missing_docs, reason = "the contracts are in the solution")]

use sudoku_kit::steps::{Rules, find_contradiction, justify};
use sudoku_kit::*;

pub fn sweep_cells(grid: &mut Grid) -> Result<bool, Contradiction> {
    let before = grid.clone();
    for cell in grid.shape().cells() {
        for &value in before.candidates(cell) {
            if justify(grid, cell, value, Rules::Propagation).is_some() {
                grid.remove(cell, value);
            }
        }
    }
    find_contradiction(grid, Rules::Propagation).map_or(Ok(*grid != before), Err)
}

pub fn propagate(grid: &mut Grid) -> Outcome {
    loop {
        match sweep_cells(grid) {
            Ok(true) => {}
            Ok(false) if lab1_grid::is_solved(grid) => return Outcome::Solved,
            Ok(false) => return Outcome::Stalled,
            Err(_) => return Outcome::Impossible,
        }
    }
}
