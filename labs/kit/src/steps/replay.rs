use super::{Reason, Step};
use crate::Grid;

/// Plays steps forward, one at a time.
#[derive(Clone, Debug)]
pub struct Replay {
    grid: Grid,
    before_guesses: Vec<Grid>,
}

impl Replay {
    /// A replay that begins at `start`.
    pub fn new(start: Grid) -> Self {
        Self { grid: start, before_guesses: Vec::new() }
    }

    /// The grid after the steps so far.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// How many guesses have been made and not taken back.
    pub fn depth(&self) -> usize {
        self.before_guesses.len()
    }

    /// Takes one step.
    pub fn apply(&mut self, step: &Step) {
        match step.reason {
            Reason::Guess { .. } => self.before_guesses.push(self.grid.clone()),
            Reason::Undo { .. } => {
                if let Some(earlier) = self.before_guesses.pop() {
                    self.grid = earlier;
                }
            }
            Reason::PutBack { cell, value } => {
                let mut candidates = self.grid.candidates(cell).clone();
                candidates.insert(value);
                self.grid.set(cell, candidates);
            }
            _ => {}
        }
        for &(cell, value) in &step.removed {
            self.grid.remove(cell, value);
        }
    }
}
