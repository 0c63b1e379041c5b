use std::collections::BTreeSet;
use std::fmt;

use super::Observation;
use crate::{Cell, Grid, Shape, Value};

/// An [`Observation`] cut down to what is new in it, so that it can be kept or sent to another process.
///
/// An event that only repeats one known cell is a *hint*. It says that this cell is the reason for
/// the next removal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// The cells whose candidates differ from the last observation, with their new candidates.
    pub changes: Vec<(Cell, BTreeSet<Value>)>,
    /// The guess that was recorded on the grid after those changes.
    pub guess: Option<(Cell, Value)>,
}

impl Event {
    /// What is new in `observation` since `last_seen`, which is brought up to date.
    pub fn since(last_seen: &mut Grid, observation: Observation<'_>) -> Option<Self> {
        let grid = observation.grid;
        let shape = grid.shape();
        if shape != last_seen.shape() {
            return None;
        }
        let mut changes = Vec::new();
        for cell in shape.cells() {
            if grid.candidates(cell) != last_seen.candidates(cell) {
                changes.push((cell, grid.candidates(cell).clone()));
            }
        }
        let guess = observation.guess.filter(|&(cell, _)| shape.contains(cell));
        if guess.is_none() && changes.is_empty() {
            return None;
        }
        let event = Self { changes, guess };
        event.apply(last_seen);
        Some(event)
    }

    /// Makes the event's changes in `grid`.
    pub fn apply(&self, grid: &mut Grid) {
        for (cell, candidates) in &self.changes {
            grid.set(*cell, candidates.clone());
        }
    }

    /// Reads an event as it is displayed. `None` if the line is garbled or does not fit `shape`.
    pub fn parse(line: &str, shape: Shape) -> Option<Self> {
        let cell = |name: &str| name.parse().ok().filter(|&cell| shape.contains(cell));
        let mut event = Self { changes: Vec::new(), guess: None };
        for word in line.split_whitespace() {
            if let Some((name, value)) = word.split_once('?') {
                event.guess = Some((cell(name)?, value.parse().ok()?));
            } else {
                let (name, values) = word.split_once('=')?;
                let mut candidates = BTreeSet::new();
                for value in values.split_terminator(',') {
                    candidates.insert(value.parse().ok()?);
                }
                event.changes.push((cell(name)?, candidates));
            }
        }
        Some(event)
    }
}

/// One line, such as `r1c2=3,4, r1c2?3`.
impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, candidates) in &self.changes {
            write!(f, "{cell}=")?;
            for value in candidates {
                write!(f, "{value},")?;
            }
            f.write_str(" ")?;
        }
        if let Some((cell, value)) = self.guess {
            write!(f, "{cell}?{value}")?;
        }
        Ok(())
    }
}
