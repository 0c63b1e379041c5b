//! It also deduces with naked pairs, and does not record a cell's last candidate.
#![allow(missing_docs, reason = "the contracts are in the solution")]

use lab3_hidden_singles::deduce;
use sudoku_kit::{Cell, GaveUp, Grid, Guesses, Outcome, Value};

pub fn choose_cell(grid: &Grid) -> Option<Cell> {
    let counted = grid.shape().cells().map(|cell| (grid.candidates(cell).len(), cell));
    counted.filter(|&(count, _)| count >= 2).min().map(|(_, cell)| cell)
}

pub fn assume(grid: &Grid, cell: Cell, value: Value) -> Grid {
    let mut assumed = grid.clone();
    assumed.set(cell, [value].into());
    assumed
}

fn clear_around_pairs(grid: &mut Grid) -> bool {
    let mut changed = false;
    for unit in grid.shape().units() {
        for cell in unit.cells() {
            if grid.candidates(cell).len() != 2 {
                continue;
            }
            let pair = grid.candidates(cell).clone();
            let Some(twin) = unit.cells().find(|&it| it != cell && *grid.candidates(it) == pair)
            else {
                continue;
            };
            for other in unit.cells().filter(|&it| it != cell && it != twin) {
                pair.iter().for_each(|&value| changed |= grid.remove(other, value));
            }
        }
    }
    changed
}

pub fn search(mut grid: Grid, guesses: &mut Guesses) -> Result<Option<Grid>, GaveUp> {
    loop {
        match deduce(&mut grid) {
            Outcome::Impossible => return Ok(None),
            Outcome::Solved => return Ok(Some(grid)),
            Outcome::Stalled if clear_around_pairs(&mut grid) => {}
            Outcome::Stalled => break,
        }
    }
    let cell = choose_cell(&grid).expect("a stalled grid has an open cell");
    let mut values: Vec<Value> = grid.candidates(cell).iter().copied().collect();
    let last = values.pop().expect("an open cell has candidates");
    for value in values {
        guesses.record(&grid, cell, value)?;
        if let found @ Some(_) = search(assume(&grid, cell, value), guesses)? {
            return Ok(found);
        }
    }
    search(assume(&grid, cell, last), guesses)
}
