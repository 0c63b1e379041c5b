//! Takes from a failing grid all that the failure does not need.

use crate::contract::{Input, Task};
use crate::masks::{Masks, bit, full, values};
use crate::monitor;

/// Shrinking stops after this many uses of the kit.
const WORK: u64 = 600_000;

/// The plainest `input` that still `fails`: rows and then cells get every value, then single ones.
pub(crate) fn shrunk(task: Task, mut input: Input, fails: &dyn Fn(&Input) -> bool) -> Input {
    let (shape, stop_at) = (input.grid.shape, monitor::uses() + WORK);
    let offer = |grid: Masks, input: &mut Input| {
        let attempt = Input { grid, ..input.clone() };
        if attempt.grid != input.grid && monitor::uses() < stop_at && fails(&attempt) {
            *input = attempt;
        }
    };
    for length in [shape.cell_count(), shape.size(), 1] {
        for start in (0..shape.cell_count()).step_by(length) {
            let mut plainer = input.grid.clone();
            plainer.words[start..start + length].fill(full(shape));
            offer(plainer, &mut input);
        }
    }
    // A puzzle's cells are given or blank, with nothing in between.
    if !matches!(task, Task::StartingCandidates | Task::NewGrid) {
        for cell in input.grid.open_cells() {
            for value in values(full(shape) & !input.grid[cell]) {
                offer(input.grid.with(cell, input.grid[cell] | bit(value)), &mut input);
            }
        }
    }
    input
}
