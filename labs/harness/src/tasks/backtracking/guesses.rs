//! Checks each guess of a search as it is recorded.

use sudoku_kit::{Cell, Grid, Value};

use super::choose_cell::wrong_choice;
use crate::reference::Masks;
use crate::reference::masks::bit;
use crate::reference::rules::{self, Deduction};
use crate::runtime::{Failure, monitor, panics, spell};
use crate::tasks::common::narrowing::should_be_gone;

/// How much of the contract of `search` a case is about, so that one mistake does not cost every case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rigour {
    /// The answer alone.
    Answer,
    /// That, and that every guess is a candidate and is recorded.
    Guesses,
    /// That, and that each guess comes after deduction, in a cell with the fewest candidates.
    Method,
}

pub struct Guess {
    pub grid: Masks,
    pub cell: Cell,
    pub value: Value,
}

impl Guess {
    /// Whether it was made in `grid`. Its own cell may have lost the values that failed.
    pub fn is_in(&self, grid: &Masks) -> bool {
        self.grid.with(self.cell, grid[self.cell]) == *grid
    }

    pub fn assumed(&self) -> Masks {
        self.grid.with(self.cell, bit(self.value))
    }
}

/// The guesses of one search.
pub struct Log {
    pub guesses: Vec<Guess>,
    rigour: Rigour,
    choose_cell: fn(&Grid) -> Option<Cell>,
}

impl Log {
    pub fn new(rigour: Rigour, choose_cell: fn(&Grid) -> Option<Cell>) -> Self {
        Self { guesses: Vec::new(), rigour, choose_cell }
    }

    /// Adds `guess`, and says what is wrong with it.
    pub fn add(&mut self, guess: Guess) -> Option<Failure> {
        let Guess { ref grid, cell, value } = guess;
        let opening = format!("Guess {} tries {} in {cell}.", self.guesses.len() + 1, spell(value));
        let fault = self.fault(&guess).filter(|(rigour, _)| *rigour <= self.rigour);
        let failure = fault.map(|(_, failure)| {
            failure
                .beginning_with(&opening)
                .showing("The grid that your `search` recorded with that guess", &grid.to_grid())
        });
        if grid.shape.contains(cell) {
            self.guesses.push(guess);
        }
        failure
    }

    /// What is wrong with `guess`, and the least rigour at which that counts.
    fn fault(&self, guess @ &Guess { ref grid, cell, value }: &Guess) -> Option<(Rigour, Failure)> {
        let failure = |sentence: &str| Failure::new(sentence).focus([cell]);
        if !grid.shape.contains(cell) {
            return Some((Rigour::Answer, failure("But that cell is outside the grid.")));
        }
        let earlier: Vec<&Guess> = self.guesses.iter().filter(|old| old.cell == cell).collect();
        if grid.count(cell) > 1 && earlier.iter().any(|old| old.value == value && old.grid == *grid)
        {
            let failure = failure("The same guess was made before, on exactly the same grid.");
            return Some((Rigour::Guesses, failure.suggesting("guess-repeated")));
        }
        if !grid.allows(cell, value) {
            let holds_the_last =
                |old: &&Guess| old.grid.allows(cell, value) && grid.is_within(&old.assumed());
            let clue = if earlier.last().is_some_and(holds_the_last) {
                "no-undo"
            } else {
                "not-a-candidate"
            };
            return Some((
                Rigour::Guesses,
                failure("But that cell does not allow it.").suggesting(clue),
            ));
        }
        let follows_from_it = |last: &Guess| last.grid.is_within(&guess.assumed());
        if grid.count(cell) > 1 && self.guesses.last().is_some_and(follows_from_it) {
            let failure =
                failure("But the guess before it was made in a grid that held this one already.");
            return Some((Rigour::Guesses, failure.suggesting("recorded-after-the-search")));
        }
        // The next candidate of a cell needs no new choice. The failed ones may have been removed,
        // and so may what follows from that.
        if earlier.iter().any(|old| old.value != value && grid.is_within(&old.grid)) {
            return None;
        }
        if grid.count(cell) == 1 {
            let failure = failure(
                "But that cell is known. Record the grid as it is before the guess, and guess only in open cells.",
            );
            return Some((Rigour::Guesses, failure.suggesting("recorded-late")));
        }
        let failure = too_soon(grid).or_else(|| self.not_the_fewest(grid, cell))?;
        Some((Rigour::Method, failure))
    }

    /// A search that follows the student's own `choose_cell` is not blamed for that one's choices.
    fn not_the_fewest(&self, grid: &Masks, cell: Cell) -> Option<Failure> {
        let failure = wrong_choice(grid, cell)?.suggesting("not-the-fewest");
        let own_choice = panics::catch(|| (self.choose_cell)(&grid.to_grid()));
        monitor::leave_lab();
        (own_choice != Ok(Some(cell))).then_some(failure)
    }
}

fn too_soon(grid: &Masks) -> Option<Failure> {
    if let Some(why) = rules::contradiction(grid, Deduction::Both) {
        let clue = if grid.has_empty_cell() { "impossible-ignored" } else { "guess-too-soon" };
        return Some(
            Failure::new(format!("But the grid is already impossible: {why}.")).suggesting(clue),
        );
    }
    let removal_by = |rule| grid.first_not_in(&rules::step(grid, rule));
    let (cell, value) =
        removal_by(Deduction::Propagation).or_else(|| removal_by(Deduction::Both))?;
    let failure = should_be_gone(grid, cell, value, Deduction::Both);
    Some(failure.beginning_with("But deduction has not finished:").suggesting("guess-too-soon"))
}
