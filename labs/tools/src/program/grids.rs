//! Turns a puzzle into a grid and back, for tools that cannot call a lab to do it.

use std::collections::BTreeSet;

use sudoku_kit::{Grid, Puzzle};

/// The grid in which each given is known, and each blank allows every value.
pub fn starting_grid(puzzle: &Puzzle) -> Grid {
    let shape = puzzle.shape();
    let mut grid = Grid::empty(shape);
    for cell in shape.cells() {
        let candidates = match puzzle.given(cell) {
            Some(value) => BTreeSet::from([value]),
            None => shape.values().collect(),
        };
        grid.set(cell, candidates);
    }
    grid
}

/// The puzzle whose givens are the known cells of `grid`. A value that does not fit is left out.
pub(super) fn known_cells(grid: &Grid) -> Puzzle {
    let shape = grid.shape();
    let mut puzzle = Puzzle::blank(shape);
    for cell in shape.cells() {
        let candidates = grid.candidates(cell);
        if candidates.len() == 1
            && let Some(&value) = candidates.first()
            && shape.values().contains(&value)
        {
            puzzle.set(cell, Some(value));
        }
    }
    puzzle
}
