//! What checkpoint 9's suite calls. Each of these either returns, or fails the case.

use super::cause::explain;
use super::contract::{Contract, begin_call, generated, run};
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
pub fn example(task: &impl Contract, assertions: fn()) {
    begin_call(task);
    match panics::catch(assertions) {
        Ok(()) => {}
        Err(todo @ Stop::Todo { .. }) => panics::unwind(todo),
        Err(stop) => explain(task, stop.to_failure(), true).raise(),
    }
}

/// Expects the contract to be kept on many small generated inputs.
///
/// Most are the same on every seed. A few come from the seed, to catch remembered answers. One
/// wrong answer among those is not enough to fail, or a rare mistake would cost marks on only some
/// seeds.
pub fn generated_inputs(task: &impl Contract, exam: &Exam) {
    let fixed = generated(task, 0, task.samples());
    fail_at_fault(task, fixed, 1);
    let seeded = generated(task, exam.number(), SEEDED_INPUTS.min(task.samples() / 2));
    fail_at_fault(task, seeded, SEEDED_FAULTS);
}

/// Fails the case if `faults` of the `inputs` go wrong.
fn fail_at_fault<C: Contract>(task: &C, inputs: impl Iterator<Item = C::Input>, faults: usize) {
    let muted = monitor::mute();
    let mut wrong = inputs.filter_map(|input| Some((run(task, &input).err()?, input)));
    let Some((failure, input)) = wrong.nth(faults - 1) else { return };
    drop(muted);
    // Once more, so that the student's prints are those of the call that is shown.
    let failure = run(task, &input).err().unwrap_or(failure);
    explain(task, *failure, false).raise()
}
