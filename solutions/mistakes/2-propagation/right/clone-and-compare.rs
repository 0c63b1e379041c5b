//! Plain and very slow: `eliminate` compares whole grids, and `peers` tries every cell in every unit.
#![allow(missing_docs, reason = "the contracts are in the solution")]

use lab1_grid::{is_impossible, is_solved, known_value};
use std::collections::BTreeSet;
use sudoku_kit::{Cell, Contradiction, Grid, Outcome, Shape, Value};

pub fn peers(shape: Shape, cell: Cell) -> BTreeSet<Cell> {
    let shares_a_unit = |other: Cell| {
        shape
            .units()
            .any(|unit| unit.cells().any(|one| one == cell) && unit.cells().any(|one| one == other))
    };
    shape.cells().filter(|&other| other != cell && shares_a_unit(other)).collect()
}

pub fn eliminate(grid: &mut Grid, cell: Cell, value: Value) -> Result<bool, Contradiction> {
    let before = grid.clone();
    grid.remove(cell, value);
    if grid.candidates(cell).is_empty() {
        return Err(Contradiction::NoCandidates(cell));
    }
    Ok(*grid != before)
}

pub fn clear_peers(grid: &mut Grid, cell: Cell) -> Result<bool, Contradiction> {
    let Some(value) = known_value(grid, cell) else {
        return Ok(false);
    };
    let mut changed = false;
    for peer in peers(grid.shape(), cell) {
        changed |= eliminate(grid, peer, value)?;
    }
    Ok(changed)
}

pub fn sweep_cells(grid: &mut Grid) -> Result<bool, Contradiction> {
    let mut changed = false;
    for cell in grid.shape().cells() {
        changed |= clear_peers(grid, cell)?;
    }
    Ok(changed)
}

pub fn propagate(grid: &mut Grid) -> Outcome {
    loop {
        match sweep_cells(grid) {
            Ok(true) => continue,
            Ok(false) => break,
            Err(_) => return Outcome::Impossible,
        }
    }
    if is_impossible(grid) {
        Outcome::Impossible
    } else if is_solved(grid) {
        Outcome::Solved
    } else {
        Outcome::Stalled
    }
}
