//! What the imitations are built from.

use sudoku_kit::{Cell, Contradiction};

use crate::contract::{Answer, Input, Output, Progress, Task};
use crate::masks::{Mask, Masks, bit};

/// A pattern's name, its text, and a function that has it.
pub(super) type Imitation = (&'static str, &'static str, fn(Task, &Input) -> Output);

pub(super) fn returning(grid: Masks) -> Output {
    Output { answer: Answer::Grid, grid }
}

pub(super) fn yes_if(input: &Input, answer: bool) -> Output {
    input.answered(Answer::Bool(answer))
}

pub(super) fn listing(input: &Input, is_listed: &dyn Fn(Cell) -> bool) -> Output {
    input.answered(Answer::Cells(input.grid.cells_where(is_listed)))
}

pub(super) fn saying(input: &Input, answer: Progress) -> Output {
    input.answered(Answer::Progress(answer))
}

/// The output of a call that turns the grid into `after`, and reports that truthfully.
pub(super) fn ending(input: &Input, after: Masks) -> Output {
    let emptied = after.cells_where(&|cell| after[cell] == 0 && input.grid[cell] != 0);
    let emptied = emptied.first().copied().map(Contradiction::NoCandidates);
    Output { answer: Answer::Progress(emptied.map_or(Ok(after != input.grid), Err)), grid: after }
}

pub(super) fn if_known(mask: Mask) -> Option<Mask> {
    mask.is_power_of_two().then_some(mask)
}

pub(super) fn without(input: &Input) -> Masks {
    input.grid.with(input.cell, input.grid[input.cell] & !bit(input.value))
}
