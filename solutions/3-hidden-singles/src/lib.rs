//! Checkpoint 3: hidden singles.
//!
//! Propagation asks which values a cell can hold. Here we ask the opposite question: which cells
//! of a unit can hold a value? If only one can, the value goes there, however many other
//! candidates are hiding it.
//!
//! Check your work with `cargo xtask check 3`.
// lab:starter #![allow(unused_imports, reason = "you will want these imports")]
// lab:begin
// The examples name the lab and not this crate, so CI runs them in a solved copy of the lab.
#![cfg(not(doctest))]
// lab:end

use std::collections::BTreeSet;

use lab1_grid::known_value;
use lab2_propagation::propagate;
use sudoku_kit::{Cell, Contradiction, Grid, Outcome, Unit, Value};

/// The cells of `unit` that have `value` among their candidates, known cells included.
///
/// Any order is fine.
///
/// ```
/// # use lab1_grid::new_grid;
/// # use lab3_hidden_singles::places;
/// # use sudoku_kit::Cell;
/// let grid = new_grid(&"12.. .... .... ....".parse().unwrap());
/// let top_row = grid.shape().row_of(Cell::new(0, 0));
/// assert_eq!(places(&grid, top_row, 3).len(), 2); // r1c3 and r1c4
/// assert_eq!(places(&grid, top_row, 1).len(), 3); // those two, and r1c1
/// ```
pub fn places(grid: &Grid, unit: Unit, value: Value) -> Vec<Cell> {
    // lab:begin places(grid, unit, value)
    unit.cells().filter(|&cell| grid.candidates(cell).contains(&value)).collect()
    // lab:end
}

/// If `value` has just one place in `unit`, makes it that cell's only candidate.
///
/// Says whether that changed the grid. It changes no other cell.
///
/// # Errors
/// [`Contradiction::NoPlace`] if no cell of `unit` can hold `value`.
///
/// ```
/// # use lab1_grid::{known_value, new_grid};
/// # use lab3_hidden_singles::place_single;
/// # use sudoku_kit::Cell;
/// let mut grid = new_grid(&"123. .... .... ....".parse().unwrap());
/// let top_row = grid.shape().row_of(Cell::new(0, 0));
/// assert_eq!(place_single(&mut grid, top_row, 4), Ok(true));
/// assert_eq!(known_value(&grid, Cell::new(0, 3)), Some(4));
/// assert_eq!(place_single(&mut grid, top_row, 4), Ok(false));
/// ```
pub fn place_single(grid: &mut Grid, unit: Unit, value: Value) -> Result<bool, Contradiction> {
    // lab:begin place_single(grid, unit, value)
    match places(grid, unit, value)[..] {
        [] => Err(Contradiction::NoPlace(unit, value)),
        [cell] if known_value(grid, cell).is_none() => {
            grid.set(cell, BTreeSet::from([value]));
            Ok(true)
        }
        _ => Ok(false),
    }
    // lab:end
}

/// Tries [`place_single`] once for every value in every unit. Says whether anything changed.
///
/// Any order is fine. A single that appears on the way may be placed now, or left for the next sweep.
///
/// # Errors
/// [`Contradiction::NoPlace`] if some value has no place in some unit.
pub fn sweep_units(grid: &mut Grid) -> Result<bool, Contradiction> {
    // lab:begin sweep_units(grid)
    let mut changed = false;
    for unit in grid.shape().units() {
        for value in grid.shape().values() {
            changed |= place_single(grid, unit, value)?;
        }
    }
    Ok(changed)
    // lab:end
}

/// Uses propagation and hidden singles in turn, until neither can change the grid.
///
/// A contradiction from either rule makes the outcome [`Outcome::Impossible`].
pub fn deduce(grid: &mut Grid) -> Outcome {
    // lab:begin deduce(grid)
    loop {
        let outcome = propagate(grid);
        if outcome != Outcome::Stalled {
            return outcome;
        }
        match sweep_units(grid) {
            Ok(true) => continue,
            Ok(false) => return Outcome::Stalled,
            Err(_) => return Outcome::Impossible,
        }
    }
    // lab:end
}
