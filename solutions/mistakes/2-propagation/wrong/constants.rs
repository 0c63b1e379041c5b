//! Each function returns a constant.
#![allow(missing_docs, unused, reason = "nothing here does any work")]

use std::collections::BTreeSet;

use sudoku_kit::*;

pub fn peers(shape: Shape, cell: Cell) -> BTreeSet<Cell> {
    BTreeSet::new()
}

pub fn eliminate(grid: &mut Grid, cell: Cell, value: Value) -> Result<bool, Contradiction> {
    Err(Contradiction::NoCandidates(cell))
}

pub fn clear_peers(grid: &mut Grid, cell: Cell) -> Result<bool, Contradiction> {
    Err(Contradiction::NoCandidates(cell))
}

pub fn sweep_cells(grid: &mut Grid) -> Result<bool, Contradiction> {
    Err(Contradiction::NoCandidates(Cell::new(0, 0)))
}

pub fn propagate(grid: &mut Grid) -> Outcome {
    Outcome::Impossible
}
