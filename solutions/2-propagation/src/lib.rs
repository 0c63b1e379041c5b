//! Checkpoint 2: propagation.
//!
//! A known value cannot appear again in its row, column or box. Removing it from those cells may
//! leave one of them known, and then the same rule applies there.
//!
//! A function that may change the grid returns `Ok(true)` if it did, `Ok(false)` if it did not,
//! and `Err` if it found a contradiction. After an `Err`, the state of the grid does not matter.
//! If a cell has no candidates from the start, `propagate` must notice that, and the others may.
//!
//! Check your work with `cargo xtask check 2`.
// lab:begin
// The examples name the lab and not this crate, so CI runs them in a solved copy of the lab.
#![cfg(not(doctest))]
// lab:end

use std::collections::BTreeSet;

// lab:starter #[allow(unused_imports, reason = "you will want these")]
use lab1_grid::{is_impossible, is_solved, known_value};
use sudoku_kit::{Cell, Contradiction, Grid, Outcome, Shape, Value};

/// The *peers* of `cell`: every other cell in its row, its column or its box.
///
/// ```
/// # use lab2_propagation::peers;
/// # use sudoku_kit::{Cell, Shape};
/// assert_eq!(peers(Shape::NINE, Cell::new(0, 0)).len(), 20);
/// ```
pub fn peers(shape: Shape, cell: Cell) -> BTreeSet<Cell> {
    // lab:begin peers(shape, cell)
    let mut peers = BTreeSet::new();
    for unit in shape.units_of(cell) {
        peers.extend(unit.cells());
    }
    peers.remove(&cell);
    peers
    // lab:end
}

/// Removes `value` from the candidates of `cell`, and says whether that changed anything.
///
/// It changes no other cell.
///
/// # Errors
/// [`Contradiction::NoCandidates`] if that was the cell's last candidate.
///
/// ```
/// # use lab1_grid::new_grid;
/// # use lab2_propagation::eliminate;
/// # use sudoku_kit::Cell;
/// let mut grid = new_grid(&"3... .... .... ....".parse().unwrap());
/// assert_eq!(eliminate(&mut grid, Cell::new(0, 1), 3), Ok(true));
/// assert_eq!(eliminate(&mut grid, Cell::new(0, 1), 3), Ok(false));
/// assert!(eliminate(&mut grid, Cell::new(0, 0), 3).is_err());
/// ```
pub fn eliminate(grid: &mut Grid, cell: Cell, value: Value) -> Result<bool, Contradiction> {
    // lab:begin eliminate(grid, cell, value)
    let changed = grid.remove(cell, value);
    if grid.candidates(cell).is_empty() {
        return Err(Contradiction::NoCandidates(cell));
    }
    Ok(changed)
    // lab:end
}

/// If `cell` is known, eliminates its value from all its peers. Says whether any of them changed.
///
/// # Errors
/// [`Contradiction::NoCandidates`] if a peer loses its last candidate.
pub fn clear_peers(grid: &mut Grid, cell: Cell) -> Result<bool, Contradiction> {
    // lab:begin clear_peers(grid, cell)
    let Some(value) = known_value(grid, cell) else {
        return Ok(false);
    };
    let mut changed = false;
    for peer in peers(grid.shape(), cell) {
        changed |= eliminate(grid, peer, value)?;
    }
    Ok(changed)
    // lab:end
}

/// Clears the peers of every known cell once, in any order. Says whether anything changed.
///
/// A cell that becomes known on the way may be cleared in this sweep, or left for the next.
///
/// # Errors
/// [`Contradiction::NoCandidates`] if a cell loses its last candidate.
pub fn sweep_cells(grid: &mut Grid) -> Result<bool, Contradiction> {
    // lab:begin sweep_cells(grid)
    let mut changed = false;
    for cell in grid.shape().cells() {
        changed |= clear_peers(grid, cell)?;
    }
    Ok(changed)
    // lab:end
}

/// Sweeps until nothing changes, and says where that leaves the grid.
///
/// Many puzzles stall, and then [`Outcome::Stalled`] is the right answer. A grid that is
/// already impossible, by checkpoint 1's test, is [`Outcome::Impossible`].
///
/// ```
/// # use lab1_grid::new_grid;
/// # use lab2_propagation::propagate;
/// # use sudoku_kit::Outcome;
/// let outcome = |puzzle: &str| propagate(&mut new_grid(&puzzle.parse().unwrap()));
/// assert_eq!(outcome("12.. .4.2 2.4. ..21"), Outcome::Solved);
/// assert_eq!(outcome("12.. .... .... ...."), Outcome::Stalled);
/// assert_eq!(outcome("123. ...4 .... ...."), Outcome::Impossible);
/// ```
pub fn propagate(grid: &mut Grid) -> Outcome {
    // lab:begin propagate(grid)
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
    // lab:end
}
