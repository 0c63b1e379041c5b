//! Checkpoint 1: a grid of candidates.
//!
//! Every cell holds the set of values that it might still be. A cell with one candidate is
//! *known*, a cell with several is *open*, and a cell with none shows that something went wrong.
//!
//! A *unit* is a row, a column or a box. Checkpoints 1 to 8 never use a shape with diagonals.
//!
//! Check your work with `cargo xtask check 1`.
// lab:begin
// The examples name the lab and not this crate, so CI runs them in a solved copy of the lab.
#![cfg(not(doctest))]
// lab:end

use std::collections::BTreeSet;

use sudoku_kit::{Cell, Grid, Puzzle, Unit, Value};

/// The candidates that `cell` starts with: its given alone, or every value if it is blank.
///
/// ```
/// # use std::collections::BTreeSet;
/// # use lab1_grid::starting_candidates;
/// # use sudoku_kit::Cell;
/// let puzzle = "3... .... .... ....".parse().unwrap();
/// assert_eq!(starting_candidates(&puzzle, Cell::new(0, 0)), BTreeSet::from([3]));
/// assert_eq!(starting_candidates(&puzzle, Cell::new(0, 1)), BTreeSet::from([1, 2, 3, 4]));
/// ```
pub fn starting_candidates(puzzle: &Puzzle, cell: Cell) -> BTreeSet<Value> {
    // lab:begin starting_candidates(puzzle, cell)
    match puzzle.given(cell) {
        Some(value) => BTreeSet::from([value]),
        None => puzzle.shape().values().collect(),
    }
    // lab:end
}

/// A grid in which every cell has its starting candidates.
///
/// Begin with [`Grid::empty`], and fill it in with [`Grid::set`].
pub fn new_grid(puzzle: &Puzzle) -> Grid {
    // lab:begin new_grid(puzzle)
    let mut grid = Grid::empty(puzzle.shape());
    for cell in puzzle.shape().cells() {
        grid.set(cell, starting_candidates(puzzle, cell));
    }
    grid
    // lab:end
}

/// The value of `cell` if it has exactly one candidate, and `None` otherwise.
///
/// ```
/// # use lab1_grid::{known_value, new_grid};
/// # use sudoku_kit::Cell;
/// let grid = new_grid(&"3... .... .... ....".parse().unwrap());
/// assert_eq!(known_value(&grid, Cell::new(0, 0)), Some(3));
/// assert_eq!(known_value(&grid, Cell::new(0, 1)), None);
/// ```
pub fn known_value(grid: &Grid, cell: Cell) -> Option<Value> {
    // lab:begin known_value(grid, cell)
    let candidates = grid.candidates(cell);
    if candidates.len() == 1 { candidates.first().copied() } else { None }
    // lab:end
}

/// Whether two cells of `unit` are known to have the same value. Open cells do not count.
///
/// ```
/// # use lab1_grid::{has_repeat, new_grid};
/// # use sudoku_kit::Cell;
/// let grid = new_grid(&"3..3 .... .... ....".parse().unwrap());
/// assert!(has_repeat(&grid, grid.shape().row_of(Cell::new(0, 0))));
/// assert!(!has_repeat(&grid, grid.shape().box_of(Cell::new(0, 0))));
/// ```
pub fn has_repeat(grid: &Grid, unit: Unit) -> bool {
    // lab:begin has_repeat(grid, unit)
    let mut seen = BTreeSet::new();
    for value in unit.cells().filter_map(|cell| known_value(grid, cell)) {
        let is_new = seen.insert(value);
        if !is_new {
            return true;
        }
    }
    false
    // lab:end
}

/// Whether `grid` clearly has no solution: a cell has no candidates, or a unit has a repeat.
///
/// `false` does not mean that there is a solution. Later checkpoints find deeper contradictions.
pub fn is_impossible(grid: &Grid) -> bool {
    // lab:begin is_impossible(grid)
    let shape = grid.shape();
    shape.cells().any(|cell| grid.candidates(cell).is_empty())
        || shape.units().any(|unit| has_repeat(grid, unit))
    // lab:end
}

/// Whether every cell is known and no rule is broken.
///
/// ```
/// # use lab1_grid::{is_solved, new_grid};
/// assert!(is_solved(&new_grid(&"1234 3412 2143 4321".parse().unwrap())));
/// assert!(!is_solved(&new_grid(&"1234 1234 1234 1234".parse().unwrap())));
/// ```
pub fn is_solved(grid: &Grid) -> bool {
    // lab:begin is_solved(grid)
    let is_known = |cell| known_value(grid, cell).is_some();
    grid.shape().cells().all(is_known) && !is_impossible(grid)
    // lab:end
}
