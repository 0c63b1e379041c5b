//! What checkpoint 9's suite calls. Each of these either returns, or fails the case.

use fastrand::Rng;

use super::cause::explain;
use super::contract::{AnyTask, Contract, begin_call, run, size_at};
use crate::diagnose::check::{SEEDED_FAULTS, SEEDED_INPUTS, suite_is_wrong};
use crate::runtime::{Exam, Stop, monitor, panics};

/// The calls that a case is about to make.
#[must_use = "nothing is called until the case says what it expects"]
pub struct Call<'a, C: Contract> {
    task: &'a C,
    input: C::Input,
}

impl<'a, C: Contract> Call<'a, C> {
    pub(super) fn new(task: &'a C, input: C::Input) -> Self {
        Self { task, input }
    }

    /// Expects any result that the contract allows.
    pub fn keeps_its_contract(self) {
        expect_contract(self.task, &self.input);
    }

    /// Expects the contract to be kept, and the answer to be `expected`.
    pub fn gives(self, expected: C::Answer) {
        let answer = self.task.answer(expect_contract(self.task, &self.input));
        if answer != expected {
            suite_is_wrong(&format!("{expected:?} and not {answer:?}"));
        }
    }
}

fn expect_contract<C: Contract>(task: &C, input: &C::Input) -> C::Output {
    run(task, input).unwrap_or_else(|failure| explain(task, *failure, false).raise())
}

/// Runs plain `assertions` about the code of `task`.
pub fn example(task: &dyn AnyTask, assertions: fn()) {
    begin_call(task.name_to_fix());
    match panics::catch(assertions) {
        Ok(()) => {}
        Err(todo @ Stop::Todo { .. }) => panics::unwind(todo),
        Err(stop) => explain(task, stop.to_failure(), true).raise(),
    }
}

/// Expects the contract to be kept on the task's inputs at the limits of that contract.
pub fn extreme_inputs(task: &dyn AnyTask) {
    if let Some(failure) = task.failures_on_extremes().into_iter().next() {
        explain(task, failure, false).raise();
    }
}

/// Expects the contract to be kept on many small generated inputs.
///
/// Most are the same on every seed. A few come from the seed, to catch remembered answers. One
/// wrong answer among those is not enough to fail, or a rare mistake would cost marks on only some
/// seeds.
pub fn generated_inputs(task: &dyn AnyTask, exam: &Exam) {
    let count = task.sample_count();
    fail_at_fault(task, 0, count, 1);
    fail_at_fault(task, exam.number(), SEEDED_INPUTS.min(count / 2), SEEDED_FAULTS);
}

/// Fails the case if `faults` of the `count` inputs from `seed` go wrong.
fn fail_at_fault(task: &dyn AnyTask, seed: u64, count: usize, faults: usize) {
    let muted = monitor::mute();
    let mut random = Rng::with_seed(seed);
    let mut found = 0;
    for index in 0..count {
        let size = size_at(index, count);
        let mut same_random = Rng::with_seed(random.get_seed());
        let Some(failure) = task.try_generated(&mut random, size) else { continue };
        found += 1;
        if found == faults {
            drop(muted);
            // Once more, so that the student's prints are those of the call that is shown.
            let failure = task.try_generated(&mut same_random, size).unwrap_or(failure);
            explain(task, *failure, false).raise();
        }
    }
}
