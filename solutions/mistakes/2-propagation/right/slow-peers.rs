//! `peers` asks every cell of the grid, which is so slow that some cases need a second try.
#![allow(missing_docs, reason = "the contracts are in the solution")]

use std::collections::BTreeSet;

use lab1_grid::{is_impossible, is_solved, known_value};
use sudoku_kit::{Cell, Contradiction, Grid, Outcome, Shape, Value};

pub fn peers(shape: Shape, cell: Cell) -> BTreeSet<Cell> {
    let is_peer = |other| shape.units_of(cell).any(|unit| unit.cells().any(|it| it == other));
    shape.cells().filter(|&other| other != cell && is_peer(other)).collect()
}

pub fn eliminate(grid: &mut Grid, cell: Cell, value: Value) -> Result<bool, Contradiction> {
    if known_value(grid, cell) == Some(value) {
        return Err(Contradiction::NoCandidates(cell));
    }
    Ok(grid.remove(cell, value))
}

pub fn clear_peers(grid: &mut Grid, cell: Cell) -> Result<bool, Contradiction> {
    let Some(value) = known_value(grid, cell) else { return Ok(false) };
    let mut changed = false;
    for peer in peers(grid.shape(), cell) {
        changed |= eliminate(grid, peer, value)?;
    }
    Ok(changed)
}

pub fn sweep_cells(grid: &mut Grid) -> Result<bool, Contradiction> {
    grid.shape().cells().try_fold(false, |changed, cell| Ok(clear_peers(grid, cell)? || changed))
}

pub fn propagate(grid: &mut Grid) -> Outcome {
    while let Ok(changed) = sweep_cells(grid) {
        if is_impossible(grid) {
            break;
        }
        if !changed {
            return if is_solved(grid) { Outcome::Solved } else { Outcome::Stalled };
        }
    }
    Outcome::Impossible
}
