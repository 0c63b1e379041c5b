//! Calls of a function that are made only to learn how it behaves.

use sudoku_kit::{Cell, Shape, Value};

use crate::contract::{Answer, Function, Input, Output, Task, fault};
use crate::inputs::Inputs;
use crate::masks::Masks;
use crate::monitor;

/// A pattern is named only if it fits this many wrong answers.
pub(super) const SEVERAL: usize = 3;

/// How many uses of the kit may go on looking for more wrong answers.
const WIDENING_WORK: u64 = 400_000;

pub(super) type Pattern = (&'static str, String);

pub(super) struct Trial {
    pub(super) input: Input,
    pub(super) output: Output,
    pub(super) is_wrong: bool,
}

impl Trial {
    pub(super) fn of(function: Function, input: Input) -> Self {
        let output = function.call(&input);
        Self { is_wrong: fault(function.task(), &input, &output).is_some(), input, output }
    }

    pub(super) fn loops(&self) -> bool {
        matches!(&self.output.answer, Answer::Caught(caught) if caught.is_loop)
    }
}

/// `input`, and some twins with other values or in mirror image.
pub(super) fn with_twins(input: &Input) -> Vec<Input> {
    let size = input.grid.shape.size() as Value;
    let twin = |shift: Value| {
        let rename = |value: Value| (value + size - 1 + shift) % size + 1;
        Input { grid: input.grid.renamed(&rename), value: rename(input.value), ..input.clone() }
    };
    let mut twins = vec![input.clone(), twin(1), twin(2)];
    if size <= 9 {
        let Input { grid, value, .. } = input;
        let mirrored = Masks::from_fn(grid.shape, &|cell| {
            grid[Cell::new(cell.row, usize::from(size) - 1 - cell.column)]
        });
        twins.push(Input { grid: grid.reversed(), value: size + 1 - value, ..input.clone() });
        twins.push(Input { grid: mirrored, ..input.clone() });
    }
    twins
}

/// Tries `function` on the usual grids, on more of the `shape` that failed, and on `extra`.
pub(super) fn gather(function: Function, shape: Option<Shape>, extra: Vec<Input>) -> Vec<Trial> {
    let task = function.task();
    let is_heavy =
        matches!(task, Task::Propagate | Task::Deduce | Task::SweepCells | Task::SweepUnits);
    let scale = if is_heavy { 1 } else { 2 };
    let mut plan =
        vec![(Shape::FOUR, 60 * scale), (Shape::SIX, 10 * scale), (Shape::NINE, 4 * scale)];
    plan.extend(
        shape
            .filter(|&shape| ![Shape::FOUR, Shape::SIX].contains(&shape))
            .map(|shape| (shape, 3 * scale)),
    );
    let mut inputs = Vec::new();
    for (seed, (shape, count)) in (100..).zip(plan) {
        let mut source = Inputs::new(shape, seed);
        let is_sparse = |number| number % 2 == 0 || is_heavy && shape.size() > 6;
        inputs.extend((0..count).map(|number| source.input(task, is_sparse(number))));
    }
    inputs.extend(extra);
    let (mut trials, mut loops) = (Vec::new(), 0);
    // Each endless loop takes a while to show, so a few are enough.
    for input in inputs {
        let trial = Trial::of(function, input);
        loops += usize::from(trial.loops());
        trials.push(trial);
        if loops == SEVERAL {
            break;
        }
    }
    trials
}

/// Looks for more wrong answers where there are few, so that what they share is not chance.
pub(super) fn widen(function: Function, trials: &mut Vec<Trial>) {
    let wrong: Vec<Input> =
        trials.iter().filter(|it| it.is_wrong).map(|it| it.input.clone()).collect();
    let Some(first) = wrong.first().filter(|_| !trials.iter().any(Trial::loops)) else { return };
    let (shape, mut count) = (first.grid.shape, wrong.len());
    let (mut inputs, stop_at) = (Inputs::new(shape, 400), monitor::uses() + WIDENING_WORK);
    let mut number = 0;
    while count < 3 * SEVERAL && monitor::uses() < stop_at {
        let trial = Trial::of(function, inputs.input(function.task(), number % 2 == 0));
        count += usize::from(trial.is_wrong);
        trials.push(trial);
        number += 1;
    }
    if count < SEVERAL {
        trials
            .extend(with_twins(first).into_iter().skip(1).map(|input| Trial::of(function, input)));
    }
}
