//! Holds one call against its task's contract.

use std::cell::RefCell;

use sudoku_kit::Grid;
use sudoku_kit::steps::{Rules, Trace};

use super::function::{Answer, Function, Input, Output, Task};
use super::{changes, queries};
use crate::masks::Masks;
use crate::{Failure, monitor, oracle};

/// How many steps before a wrong one are replayed.
const LEAD_UP: usize = 3;

thread_local! {
    static FAILED_INPUT: RefCell<Option<Input>> = const { RefCell::new(None) };
}

/// Why `output` is wrong, if it is.
pub(crate) fn fault(task: Task, input: &Input, output: &Output) -> Option<Failure> {
    let (name, before) = (task.name(), &input.grid);
    if let Answer::Caught(caught) = &output.answer {
        let failure = Failure::from(caught).showing(&call_of(task, input), &before.to_grid());
        return Some(failure);
    }
    if output.grid.shape != before.shape {
        let (went_in, came_out) = (before.shape, output.grid.shape);
        let [went_in, came_out] = [went_in, came_out]
            .map(|it| format!("{it} with {}x{} boxes", it.box_height(), it.box_width()));
        let sentence = format!("`{name}` was given a {went_in}, and made a {came_out}.");
        return Some(Failure::new(sentence));
    }
    match output.answer {
        Answer::Progress(answer) => changes::progress(task, input, answer, &output.grid),
        Answer::Outcome(outcome) => changes::outcome(task, before, outcome, &output.grid),
        _ => queries::fault(task, input, output),
    }
}

/// A caption that says what the function was asked.
fn call_of(task: Task, Input { cell, unit, value, .. }: &Input) -> String {
    let arguments = match task {
        Task::StartingCandidates | Task::KnownValue | Task::Peers | Task::ClearPeers => {
            format!(" for {cell}")
        }
        Task::Eliminate | Task::Assume => format!(" for {value} in {cell}"),
        Task::HasRepeat => format!(" for {unit}"),
        Task::Places | Task::PlaceSingle => format!(" for {value} in {unit}"),
        _ => String::new(),
    };
    format!("`{}` was called{arguments} on this grid", task.name())
}

/// The failure for an `output` that the caller has found wrong.
pub(crate) fn explain(task: Task, input: &Input, output: &Output) -> Failure {
    let unexpected = || Failure::new(format!("`{}` gave an unexpected answer.", task.name()));
    fault(task, input, output).unwrap_or_else(unexpected)
}

/// Fails the case unless `function` keeps its contract on `input`.
pub(crate) fn expect(function: Function, input: Input) {
    let output = function.call(&input);
    let Some(failure) = fault(function.task(), &input, &output) else { return };
    let lead_up = match output.answer {
        Answer::Caught(_) => Vec::new(),
        _ if !matches!(function.task(), Task::SweepCells | Task::Propagate | Task::Deduce) => {
            Vec::new()
        }
        _ if input.grid.shape.size() > 9 => Vec::new(),
        _ => lead_up(function, &input.grid.to_grid()),
    };
    remember(input);
    failure.after(lead_up).raise()
}

/// Like [`expect`], for a call that the suite has made itself.
pub(crate) fn expect_output(task: Task, input: Input, output: &Output) {
    if let Some(failure) = fault(task, &input, output) {
        remember(input);
        failure.raise();
    }
}

/// Like [`expect`], where the suite says where the rules end: at `end`, or in a contradiction.
pub(crate) fn expect_end(function: Function, start: &Grid, end: Option<&Grid>) {
    let input = Input::of(start);
    let rules = changes::rules_of(function.task());
    assert!(
        oracle::closure(&input.grid, rules) == end.map(Masks::of),
        "the suite is wrong about where the rules end"
    );
    expect(function, input);
}

pub(super) fn remember(input: Input) {
    FAILED_INPUT.set(Some(input));
}

/// The input on which this thread's case failed, if a judge failed it.
pub(crate) fn take_failed_input() -> Option<Input> {
    FAILED_INPUT.take()
}

/// Runs a solver again, and lists its steps up to the first that no rule allows, if there is one.
fn lead_up(function: Function, start: &Grid) -> Vec<String> {
    let rules =
        if function.task() == Task::Deduce { Rules::HiddenSingles } else { Rules::Propagation };
    let (trace, ()) = Trace::record(start, rules, |mut grid| {
        monitor::muted(&mut || match function {
            Function::SweepCells(f) => _ = f(&mut grid),
            Function::Propagate(f) | Function::Deduce(f) => _ = f(&mut grid),
            _ => {}
        });
        monitor::leave_lab();
    });
    let Some(position) = trace.first_unjustified() else { return Vec::new() };
    let steps = (1..).zip(&trace.steps[..=position]).skip(position.saturating_sub(LEAD_UP));
    steps.map(|(number, step)| format!("{number}. {step}")).collect()
}
