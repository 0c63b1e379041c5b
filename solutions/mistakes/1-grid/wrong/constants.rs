//! Each function returns a constant.
#![allow(missing_docs, unused, reason = "nothing here does any work")]

use std::collections::BTreeSet;

use sudoku_kit::*;

pub fn starting_candidates(puzzle: &Puzzle, cell: Cell) -> BTreeSet<Value> {
    BTreeSet::new()
}

pub fn new_grid(puzzle: &Puzzle) -> Grid {
    Grid::empty(puzzle.shape())
}

pub fn known_value(grid: &Grid, cell: Cell) -> Option<Value> {
    None
}

pub fn has_repeat(grid: &Grid, unit: Unit) -> bool {
    true
}

pub fn is_impossible(grid: &Grid) -> bool {
    true
}

pub fn is_solved(grid: &Grid) -> bool {
    true
}
