//! What a suite calls. Each of these either returns, or fails the case and names the cause.

use std::marker::PhantomData;

use sudoku_kit::{Grid, Puzzle, Shape};

use super::cause::explain;
use super::evidence::Trial;
use super::gather::shrunk;
use super::memory;
use super::output::{Answer, Output};
use super::run::{begin_call, run};
use super::task::Task;
use crate::inputs::setup::{EIGHT, TALL_SIX, TWELVE, WIDE_TWELVE};
use crate::inputs::{Generator, Input};
use crate::reference::Masks;
use crate::runtime::{Exam, Failure, Stop, monitor, panics, record};

/// An unusual shape comes first, so that a stale cache cannot be taken for a fixed size.
const SHAPES: [Shape; 10] = [
    TALL_SIX,
    Shape::SIX,
    Shape::FOUR,
    Shape::NINE,
    EIGHT,
    TWELVE,
    WIDE_TWELVE,
    Shape::SIXTEEN,
    Shape::new(7, 3).unwrap(),
    Shape::TWENTY_FIVE,
];
/// The most inputs of each of those shapes.
const INPUTS_OF_A_SHAPE: usize = 6;
/// These have the longest boxes, and the most boxes in a line.
const THIN_SHAPES: [Shape; 2] = [Shape::new(2, 9).unwrap(), Shape::new(12, 2).unwrap()];
const INPUTS_OF_A_THIN_SHAPE: usize = 3;

/// Of this many small generated inputs, one is also tried together with its neighbours.
const INPUTS_FOR_EACH_WITH_NEIGHBOURS: usize = 12;

/// How many inputs come from the seed, and how many of them must go wrong to fail a case.
pub(crate) const SEEDED_INPUTS: usize = 18;
pub(crate) const SEEDED_FAULTS: usize = 4;

/// A call that a case is about to make. `R` is what the function returns.
#[must_use = "the function is not called until the case says what it expects"]
pub struct Call<'a, R> {
    task: &'a dyn Task,
    input: Input,
    result: PhantomData<R>,
}

/// A call that has kept its contract.
pub struct Done {
    pub(crate) output: Output,
}

impl<'a, R> Call<'a, R> {
    pub(crate) fn new(task: &'a dyn Task, input: Input) -> Self {
        Self { task, input, result: PhantomData }
    }

    /// Allows a search only this many guesses or moves.
    pub fn with_budget(mut self, budget: u64) -> Self {
        self.input.budget = Some(budget);
        self
    }

    /// Passes a `Moves` that has counted this many moves already.
    pub fn after_moves(mut self, count: u64) -> Self {
        self.input.earlier_moves = count;
        self
    }

    /// Expects any result that the contract allows.
    pub fn keeps_its_contract(self) -> Done {
        expect_contract(self.task, self.input)
    }

    /// Expects the contract to be kept, and the answer to be `expected`.
    pub fn returns(self, expected: R) -> Done
    where
        R: Into<Answer>,
    {
        expect_answer(self.task, self.input, &expected.into())
    }

    /// Expects the contract to be kept, and the grid to be `expected`.
    pub fn gives(self, expected: &Grid) {
        self.keeps_its_contract().and_leaves(expected);
    }
}

impl Done {
    /// Expects the grid to be `expected` afterwards.
    pub fn and_leaves(self, expected: &Grid) {
        if self.output.grid != Masks::of(expected) {
            suite_is_wrong(&format!("another grid than this one:\n{}", self.output.grid.to_grid()));
        }
    }

    /// Expects the puzzle, or the values on the board, to be `expected` afterwards.
    pub fn and_leaves_values(self, expected: &Puzzle) {
        if self.output.grid != Masks::of_puzzle(expected) {
            suite_is_wrong(&format!("{expected} and not {}", self.output.grid.to_puzzle()));
        }
    }
}

fn expect_contract(task: &dyn Task, input: Input) -> Done {
    let trial = run(task, input);
    if trial.is_wrong() {
        fail(task, &trial);
    }
    Done { output: trial.output }
}

fn expect_answer(task: &dyn Task, input: Input, expected: &Answer) -> Done {
    let done = expect_contract(task, input);
    if done.output.answer != *expected {
        suite_is_wrong(&format!("{expected} and not {}", done.output.answer));
    }
    done
}

pub(crate) fn suite_is_wrong(expected: &str) -> ! {
    let sentence = "This case is faulty, so please tell your instructor. Your function keeps its \
                    contract, but the case expects:";
    Failure::new(sentence).quoting(expected).raise()
}

fn fail(task: &dyn Task, trial: &Trial) -> ! {
    let mut failure = trial.failure.clone().unwrap_or_default();
    record::report_for_now(&failure);
    if trial.has_returned() {
        let _muted = monitor::mute();
        failure = failure.after(panics::catch(|| task.steps(&trial.input)).unwrap_or_default());
    }
    explain(task, failure, Some(trial)).raise()
}

/// Fails the case for a fault that only several calls together show.
pub(crate) fn fail_with(task: &dyn Task, failure: Failure) -> ! {
    explain(task, failure, None).raise()
}

/// Runs plain `assertions` about the function of `task`, on 4x4 grids.
pub fn example(task: &dyn Task, assertions: fn()) {
    begin_call(task, Shape::FOUR);
    match panics::catch(assertions) {
        Ok(()) => {}
        Err(todo @ Stop::Todo { .. }) => panics::unwind(todo),
        Err(stop) => fail_with(task, stop.to_failure()),
    }
}

/// Expects the contract to be kept in every kind of shape up to 25x25, all in one program.
pub fn every_shape(task: &dyn Task) {
    for (seed, shape) in (10..).zip(SHAPES) {
        expect_on_generated(task, shape, seed, task.samples().of(shape).min(INPUTS_OF_A_SHAPE));
    }
    for (seed, shape) in (20..).zip(THIN_SHAPES) {
        let count = task.samples().of(shape).div_ceil(2).min(INPUTS_OF_A_THIN_SHAPE);
        expect_on_generated(task, shape, seed, count);
    }
}

/// Expects the contract to be kept on many small generated inputs.
///
/// Most are the same on every seed. A few come from the seed, to catch remembered answers. One
/// wrong answer among those is not enough to fail, or a rare mistake would cost marks on only some
/// seeds.
pub fn generated_inputs(task: &dyn Task, exam: &Exam) {
    let samples = task.samples();
    let mut sixes = Generator::new(Shape::SIX, 1);
    let mut fours = Generator::new(Shape::FOUR, 0);
    // The shapes take turns, so whatever one call leaves behind meets a smaller grid.
    for turn in 0..samples.four.max(samples.six) {
        if turn < samples.six {
            expect_on_next(task, &mut sixes);
        }
        if turn < samples.four {
            expect_on_next(task, &mut fours);
        }
    }

    let _muted = monitor::mute();
    expect_on_neighbours(task, Shape::SIX);
    expect_on_neighbours(task, Shape::FOUR);

    let mut source = Generator::new(Shape::FOUR, exam.number());
    let trials =
        (0..SEEDED_INPUTS.min(samples.four)).map(|_| run(task, task.generate(&mut source)));
    if let Some(trial) = trials.filter(Trial::is_wrong).nth(SEEDED_FAULTS - 1) {
        fail(task, &trial);
    }
}

/// Expects the contract to be kept on `count` more generated inputs of one `shape`.
pub fn more_inputs(task: &dyn Task, shape: Shape, count: usize) {
    expect_on_generated(task, shape, 3, count);
}

fn expect_on_neighbours(task: &dyn Task, shape: Shape) {
    let mut source = Generator::new(shape, 2);
    for _ in 0..task.samples().of(shape).div_ceil(INPUTS_FOR_EACH_WITH_NEIGHBOURS) {
        if let Some(trial) = memory::wrong_among_neighbours(task, &task.generate(&mut source)) {
            fail(task, &trial);
        }
    }
}

fn expect_on_generated(task: &dyn Task, shape: Shape, seed: u64, count: usize) {
    let mut source = Generator::new(shape, seed);
    for _ in 0..count {
        expect_on_next(task, &mut source);
    }
}

fn expect_on_next(task: &dyn Task, source: &mut Generator) {
    let muted = monitor::mute();
    let trial = run(task, task.generate(source));
    let Some(failure) = &trial.failure else { return };
    record::report_for_now(failure);
    let plainest = shrunk(task, trial);
    drop(muted);
    // Once more, so that the student's prints are those of the call that is shown.
    let again = run(task, plainest.input.clone());
    fail(task, if again.is_wrong() { &again } else { &plainest });
}
