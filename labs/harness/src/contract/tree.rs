//! Follows a search's recorded guesses, to see whether they support its answer.
//!
//! It allows any order of work. A search may also cross a failed value out and deduce again.

use sudoku_kit::{Cell, Value};

use crate::masks::{Mask, Masks, bit, lowest, values};
use crate::oracle::{Deduction, closure};

pub(super) struct Guess {
    pub(super) grid: Masks,
    pub(super) cell: Cell,
    pub(super) value: Value,
}

impl Guess {
    /// Whether it was made in `grid`. Its own cell may have lost the values that failed.
    pub(super) fn is_in(&self, grid: &Masks) -> bool {
        self.grid.with(self.cell, grid[self.cell]) == *grid && grid.allows(self.cell, self.value)
    }
}

/// A branch that "no solution" has not dealt with.
pub(super) enum Gap {
    /// In this grid, the value was never tried in the cell.
    Untried(Masks, Cell, Value),
    /// Deduction stalls at this grid, and no guess was made in it.
    NoGuess(Masks),
    /// The guesses lead to this solution.
    Solved(Masks),
}

/// The cell that was guessed first in `grid`, with all the values that were tried there.
fn tried_in(grid: &Masks, guesses: &[Guess]) -> Option<(Cell, Mask)> {
    let here = || guesses.iter().filter(|guess| grid.count(guess.cell) > 1 && guess.is_in(grid));
    let cell = here().next()?.cell;
    Some((
        cell,
        here().filter(|guess| guess.cell == cell).fold(0, |all, guess| all | bit(guess.value)),
    ))
}

/// Why `guesses` do not prove that `start` has no solution.
pub(super) fn gap(start: &Masks, guesses: &[Guess]) -> Option<Gap> {
    let grid = closure(start, Deduction::Both)?;
    let Some((cell, tried)) = tried_in(&grid, guesses) else {
        return Some(if grid.open_cells().is_empty() {
            Gap::Solved(grid)
        } else {
            Gap::NoGuess(grid)
        });
    };
    let below = |value| gap(&grid.with(cell, bit(value)), guesses);
    if let Some(gap) = values(tried).find_map(below) {
        return Some(gap);
    }
    let untried = grid[cell] & !tried;
    let rest = closure(&grid.with(cell, untried), Deduction::Both)?;
    if tried_in(&rest, guesses).is_some() {
        return gap(&rest, guesses);
    }
    Some(Gap::Untried(grid, cell, lowest(untried)?))
}

/// A grid on the way from `start` to `solution` that the search left with no recorded guess.
pub(super) fn unrecorded(start: &Masks, solution: &Masks, guesses: &[Guess]) -> Option<Masks> {
    let mut grid = closure(start, Deduction::Both)?;
    while grid != *solution {
        let Some((cell, tried)) = tried_in(&grid, guesses) else { return Some(grid) };
        grid[cell] &= if solution[cell] & tried == 0 { !tried } else { solution[cell] };
        grid = closure(&grid, Deduction::Both)?;
    }
    None
}
