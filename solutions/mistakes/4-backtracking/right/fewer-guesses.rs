//! The par of `cargo xtask bench 4`: all that the chapter's section "Something to beat" suggests.
#![allow(missing_docs, reason = "the contracts are in the solution")]

use std::cmp::Reverse;
use std::collections::BTreeSet;

use lab1_grid::{is_impossible, known_value};
use lab2_propagation::{clear_peers, eliminate, peers};
use lab3_hidden_singles::sweep_units;
use sudoku_kit::{Cell, Contradiction, GaveUp, Grid, Guesses, Unit, Value};

/// Of the cells with the fewest candidates, the first in which a guess can do the most.
pub fn choose_cell(grid: &Grid) -> Option<Cell> {
    let count = |cell| grid.candidates(cell).len();
    let fewest = grid.shape().cells().map(count).filter(|&count| count >= 2).min()?;
    let tied = grid.shape().cells().filter(|&cell| count(cell) == fewest);
    tied.min_by_key(|&cell| Reverse(peers_one_step_from_known(grid, cell)))
}

/// How many peers of `cell` would be known after one of its guesses.
fn peers_one_step_from_known(grid: &Grid, cell: Cell) -> usize {
    let ours = grid.candidates(cell);
    let theirs = peers(grid.shape(), cell).into_iter().map(|peer| grid.candidates(peer));
    theirs.filter(|theirs| theirs.len() == 2 && !theirs.is_disjoint(ours)).count()
}

pub fn assume(grid: &Grid, cell: Cell, value: Value) -> Grid {
    let mut supposed = grid.clone();
    supposed.set(cell, [value].into());
    supposed
}

pub fn search(grid: Grid, guesses: &mut Guesses) -> Result<Option<Grid>, GaveUp> {
    if is_impossible(&grid) {
        return Ok(None);
    }
    let pending = grid.shape().cells().collect();
    search_from(grid, pending, guesses)
}

/// `pending` holds every cell whose value has not been cleared from its peers yet.
fn search_from(
    mut grid: Grid,
    mut pending: Vec<Cell>,
    guesses: &mut Guesses,
) -> Result<Option<Grid>, GaveUp> {
    if apply_rules(&mut grid, &mut pending).is_err() {
        return Ok(None);
    }
    let Some(cell) = choose_cell(&grid) else { return Ok(Some(grid)) };
    let candidates = grid.candidates(cell);
    for &value in candidates {
        if Some(&value) != candidates.last() {
            guesses.record(&grid, cell, value)?;
        }
        let solution = search_from(assume(&grid, cell, value), pending.clone(), guesses)?;
        if solution.is_some() {
            return Ok(solution);
        }
    }
    Ok(None)
}

/// Runs the three rules until they stall. A slower rule waits until the quicker ones have stalled.
fn apply_rules(grid: &mut Grid, pending: &mut Vec<Cell>) -> Result<(), Contradiction> {
    loop {
        let changed = clear_new_cells(grid, pending)? || sweep_units(grid)? || sweep_pairs(grid)?;
        if !changed {
            return Ok(());
        }
    }
}

/// Propagates from the known cells of `pending`, and takes them out of it.
fn clear_new_cells(grid: &mut Grid, pending: &mut Vec<Cell>) -> Result<bool, Contradiction> {
    let mut changed = false;
    for cell in std::mem::take(pending) {
        if known_value(grid, cell).is_some() {
            changed |= clear_peers(grid, cell)?;
        } else {
            pending.push(cell);
        }
    }
    Ok(changed)
}

fn sweep_pairs(grid: &mut Grid) -> Result<bool, Contradiction> {
    let mut changed = false;
    for unit in grid.shape().units() {
        for pair in naked_pairs(grid, unit) {
            for cell in unit.cells() {
                if *grid.candidates(cell) == pair {
                    continue;
                }
                for &value in &pair {
                    changed |= eliminate(grid, cell, value)?;
                }
            }
        }
    }
    Ok(changed)
}

/// Each pair of values that is all that two cells of `unit` have.
fn naked_pairs(grid: &Grid, unit: Unit) -> Vec<BTreeSet<Value>> {
    let mut seen = Vec::new();
    let mut pairs = Vec::new();
    for candidates in unit.cells().map(|cell| grid.candidates(cell)) {
        if candidates.len() != 2 {
            continue;
        }
        if seen.contains(&candidates) {
            pairs.push(candidates.clone());
        }
        seen.push(candidates);
    }
    pairs
}
