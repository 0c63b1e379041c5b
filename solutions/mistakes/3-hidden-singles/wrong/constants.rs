//! Each function returns a constant.
#![allow(missing_docs, unused, reason = "nothing here does any work")]

use std::collections::BTreeSet;

use sudoku_kit::*;

pub fn places(grid: &Grid, unit: Unit, value: Value) -> Vec<Cell> {
    Vec::new()
}

pub fn place_single(grid: &mut Grid, unit: Unit, value: Value) -> Result<bool, Contradiction> {
    Err(Contradiction::NoPlace(unit, value))
}

pub fn sweep_units(grid: &mut Grid) -> Result<bool, Contradiction> {
    Err(Contradiction::NoPlace(grid.shape().row_of(Cell::new(0, 0)), 1))
}

pub fn deduce(grid: &mut Grid) -> Outcome {
    Outcome::Impossible
}
