//! Takes from a failing input all that the failure does not need.

use super::input::Input;
use crate::reference::Masks;
use crate::reference::masks::{bit, full, values};

/// Offers plainer and plainer inputs. First rows and then cells get every value, then single ones.
///
/// The caller tries each offer, and [keeps](Self::keep) it if it still fails.
pub struct Shrinker {
    input: Input,
    /// The changes that are still to be tried, last first.
    changes: Vec<Change>,
}

/// Adds `values` to the cells from `start`, in reading order.
struct Change {
    start: usize,
    length: usize,
    values: u32,
}

impl Shrinker {
    pub fn new(input: Input) -> Self {
        let shape = input.grid.shape;
        let mut changes = Vec::new();
        for length in [shape.cell_count(), shape.size(), 1] {
            for start in (0..shape.cell_count()).step_by(length) {
                changes.push(Change { start, length, values: full(shape) });
            }
        }
        // The cells of a puzzle are known or have every value, so a puzzle stays a puzzle.
        for cell in input.grid.open_cells() {
            for value in values(full(shape) & !input.grid[cell]) {
                changes.push(Change { start: shape.index_of(cell), length: 1, values: bit(value) });
            }
        }
        changes.reverse();
        Self { input, changes }
    }

    pub fn offer(&mut self) -> Option<Input> {
        loop {
            let change = self.changes.pop()?;
            let mut plainer: Masks = self.input.grid.clone();
            for mask in &mut plainer.words[change.start..change.start + change.length] {
                *mask |= change.values;
            }
            if plainer != self.input.grid {
                return Some(self.input.with_grid(plainer));
            }
        }
    }

    pub fn keep(&mut self, input: Input) {
        self.input = input;
    }
}
