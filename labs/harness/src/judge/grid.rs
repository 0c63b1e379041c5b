//! Judges for checkpoint 1.

use std::collections::BTreeSet;

use sudoku_kit::{Cell, Grid, Puzzle, Unit, Value};

use crate::Failure;
use crate::contract::{self, Answer, Function, Input, Output, Task, explain};
use crate::masks::{Masks, bit};

/// Expects `function`, which is `is_impossible` or `is_solved`, to be right about `grid`.
pub fn whole_grid(function: Function, grid: &Grid) {
    contract::expect(function, Input::of(grid));
}

/// Expects `function`, which is `starting_candidates` or `known_value`, to be right about `cell`.
pub fn one_cell(function: Function, grid: &Grid, cell: Cell) {
    contract::expect(function, Input::of(grid).at(cell, 1));
}

/// Expects `has_repeat` to be right about `unit`.
pub fn one_unit(has_repeat: fn(&Grid, Unit) -> bool, grid: &Grid, unit: Unit) {
    contract::expect(Function::HasRepeat(has_repeat), Input::of(grid).within(unit, 1));
}

/// Expects `answer` to be the starting grid of `puzzle`.
pub fn new_grid(puzzle: &Puzzle, answer: &Grid) {
    let output = Output { answer: Answer::Grid, grid: Masks::of(answer) };
    contract::expect_output(Task::NewGrid, Input::new(Masks::of_puzzle(puzzle)), &output);
}

// The rest word the message of an assertion, for a suite that calls the lab itself.

fn why(task: Task, input: Input, answer: Answer) -> Failure {
    explain(task, &input, &input.answered(answer))
}

/// Why `answer` is not what `cell` of `puzzle` starts with.
pub fn starting_candidates(puzzle: &Puzzle, cell: Cell, answer: &BTreeSet<Value>) -> Failure {
    let answer = Answer::Values(answer.iter().fold(0, |mask, &value| mask | bit(value)));
    why(Task::StartingCandidates, Input::new(Masks::of_puzzle(puzzle)).at(cell, 1), answer)
}

/// Why `answer` is not the known value of `cell`.
pub fn known_value(grid: &Grid, cell: Cell, answer: Option<Value>) -> Failure {
    why(Task::KnownValue, Input::of(grid).at(cell, 1), Answer::Value(answer))
}

/// Why `has_repeat` should have found a repeat in `unit`.
pub fn missed_repeat(_: fn(&Grid, Unit) -> bool, grid: &Grid, unit: Unit, _: [Cell; 2]) -> Failure {
    why(Task::HasRepeat, Input::of(grid).within(unit, 1), Answer::Bool(false))
}

/// Why `has_repeat` should have found nothing in `unit`.
pub fn false_repeat(_: fn(&Grid, Unit) -> bool, grid: &Grid, unit: Unit) -> Failure {
    why(Task::HasRepeat, Input::of(grid).within(unit, 1), Answer::Bool(true))
}

/// Why `is_impossible` should have noticed the repeat in `grid`.
pub fn impossible_by_repeat(_: fn(&Grid) -> bool, grid: &Grid, _: Unit, _: [Cell; 2]) -> Failure {
    why(Task::IsImpossible, Input::of(grid), Answer::Bool(false))
}

/// Why `is_impossible` should have noticed the empty cell of `grid`.
pub fn impossible_by_empty_cell(_: fn(&Grid) -> bool, grid: &Grid, _: Cell) -> Failure {
    why(Task::IsImpossible, Input::of(grid), Answer::Bool(false))
}

/// Why `is_impossible` should have let `grid` pass.
pub fn not_impossible(grid: &Grid) -> Failure {
    why(Task::IsImpossible, Input::of(grid), Answer::Bool(true))
}

/// Why `is_solved` should have accepted `grid`.
pub fn solved(grid: &Grid) -> Failure {
    why(Task::IsSolved, Input::of(grid), Answer::Bool(false))
}

/// Why `is_solved` should have noticed the cell of `grid` that is not known.
pub fn not_complete(grid: &Grid, _: Cell) -> Failure {
    why(Task::IsSolved, Input::of(grid), Answer::Bool(true))
}

/// Why `is_solved` should have refused `grid`, which is full.
pub fn not_valid(_: fn(&Grid) -> bool, grid: &Grid, _: &Puzzle) -> Failure {
    why(Task::IsSolved, Input::of(grid), Answer::Bool(true))
}
