//! Judges for checkpoint 3.

use sudoku_kit::{Cell, Contradiction, Grid, Outcome, Shape, Unit, Value};

use crate::Failure;
use crate::contract::{self, Answer, Function, Input, Progress, Task, expect, explain};
use crate::setup::{confined, open};

type PlaceSingle = fn(&mut Grid, Unit, Value) -> Progress;
type Sweep = fn(&mut Grid) -> Progress;

/// Expects `function`, which is `places` or `place_single`, to keep its contract on `start`.
pub fn one_value(function: Function, start: &Grid, unit: Unit, value: Value) {
    expect(function, Input::of(start).within(unit, value));
}

/// Expects `sweep_units` to keep its contract on `start`.
pub fn sweep(sweep_units: Sweep, start: &Grid) {
    expect(Function::SweepUnits(sweep_units), Input::of(start));
}

/// Why `answer` is not the places of `value` in `unit`.
pub fn places(grid: &Grid, unit: Unit, value: Value, answer: &[Cell]) -> Failure {
    let input = Input::of(grid).within(unit, value);
    explain(Task::Places, &input, &input.answered(Answer::Cells(answer.to_vec())))
}

/// Expects `place_single` to put `value` in its only place in `unit`, and to do nothing else.
pub fn places_single(place_single: PlaceSingle, start: &Grid, unit: Unit, _: Cell, value: Value) {
    one_value(Function::PlaceSingle(place_single), start, unit, value);
}

/// Expects `place_single` to change nothing, and to say so.
pub fn leaves_alone(place_single: PlaceSingle, start: &Grid, unit: Unit, value: Value) {
    one_value(Function::PlaceSingle(place_single), start, unit, value);
}

/// Expects `function` to report that `value` has no place in `unit`.
pub fn no_place(
    name: &str,
    function: &dyn Fn(&mut Grid) -> Progress,
    start: &Grid,
    unit: Unit,
    value: Value,
) {
    let answer = function(&mut start.clone());
    if answer != Err(Contradiction::NoPlace(unit, value)) {
        let task = if name == "place_single" { Task::PlaceSingle } else { Task::SweepUnits };
        let input = Input::of(start).within(unit, value);
        explain(task, &input, &input.answered(Answer::Progress(answer))).raise();
    }
}

/// Expects a sweep to place `value` in `cell`, its only place in `unit`, in an otherwise open grid.
pub fn sweep_finds(sweep_units: Sweep, shape: Shape, unit: Unit, cell: Cell, value: Value) {
    sweep(sweep_units, &confined(shape, unit, value, &[cell]));
}

/// Expects one sweep to place both of two singles, each the only place in its row of an open grid.
pub fn sweep_finds_both(sweep_units: Sweep, shape: Shape, singles: [(Cell, Value); 2]) {
    let mut start = open(shape);
    for (cell, value) in singles {
        for other in shape.row_of(cell).cells().filter(|&other| other != cell) {
            start.remove(other, value);
        }
    }
    sweep(sweep_units, &start);
}

/// Expects a sweep of `start`, which has no hidden single, to change nothing and to say so.
pub fn sweep_finds_nothing(sweep_units: Sweep, start: &Grid) {
    sweep(sweep_units, start);
}

/// The two functions of checkpoint 3 that take a whole grid.
#[derive(Clone, Copy)]
pub struct Singles {
    /// The function under test.
    pub deduce: fn(&mut Grid) -> Outcome,
    /// The sweep that it is built on.
    pub sweep_units: Sweep,
}

impl Singles {
    /// Expects `deduce` to take `start` to exactly `end`, and to name that outcome.
    pub fn ends_at(self, start: &Grid, end: &Grid) {
        contract::expect_end(Function::Deduce(self.deduce), start, Some(end));
    }

    /// Expects `deduce` to find `start` impossible.
    pub fn refutes(self, start: &Grid) {
        contract::expect_end(Function::Deduce(self.deduce), start, None);
    }
}
