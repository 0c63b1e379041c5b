//! All that the harness must be told about one task, and one call that is held against it.

use fastrand::Rng;

use crate::runtime::monitor::{self, Watch};
use crate::runtime::{Failure, Stop, panics};

/// The tasks whose code a task usually calls, simplest first.
pub type BuiltOn = &'static [&'static dyn AnyTask];

/// The size of the largest generated input. Each task decides what a size means.
pub const LARGEST_SIZE: usize = 6;

/// Some of a student's code, with its contract and its inputs.
pub trait Contract {
    /// The arguments, as plain values.
    type Input;
    /// What the student's code did, as plain values.
    type Output;
    /// The part of the output that a case states.
    type Answer: PartialEq + std::fmt::Debug;

    /// The type or function to fix, such as `Sum::narrow`.
    fn name(&self) -> &'static str;

    /// The calls that `call` makes, for a student to read.
    fn describe(&self, input: &Self::Input) -> String;

    /// Calls the student's code.
    fn call(&self, input: &Self::Input) -> Self::Output;

    /// Why `output` is wrong, if it is. The failure says what came back and what was expected.
    /// Its pattern is shown only if other failures agree with it.
    fn check(&self, input: &Self::Input, output: &Self::Output) -> Option<Failure>;

    /// What a case sees of an `output` that has kept the contract.
    fn answer(&self, output: Self::Output) -> Self::Answer;

    /// An input with a `size` from 1 to [`LARGEST_SIZE`].
    fn generate(&self, random: &mut Rng, size: usize) -> Self::Input;

    /// How many inputs are generated.
    fn samples(&self) -> usize {
        120
    }

    /// Inputs at the limits of the contract, which are the same on every seed. A task that is built
    /// on this one may fail only because of these.
    fn extremes(&self) -> Vec<Self::Input> {
        Vec::new()
    }

    /// The tasks to look at first when this one fails.
    fn built_on(&self) -> BuiltOn {
        &[]
    }

    /// Whether the task's own code includes a `narrow`.
    fn has_a_constraint(&self) -> bool {
        false
    }
}

/// A [`Contract`] without its types. Generic code is compiled with the suite, for each task and for
/// each submission. Code that takes an `AnyTask` is compiled once, with the harness.
pub trait AnyTask {
    /// The type or function to fix.
    fn name_to_fix(&self) -> &'static str;

    /// The tasks to look at first when this one fails.
    fn tasks_below(&self) -> BuiltOn;

    /// Whether the task's own code includes a `narrow`.
    fn narrows(&self) -> bool;

    /// How many inputs are generated.
    fn sample_count(&self) -> usize;

    /// Generates one input, and gives the failure on it, if there is one.
    fn try_generated(&self, random: &mut Rng, size: usize) -> Option<Box<Failure>>;

    /// The failures on the task's extremes, up to the first endless loop.
    fn failures_on_extremes(&self) -> Vec<Failure>;
}

impl<C: Contract> AnyTask for C {
    fn name_to_fix(&self) -> &'static str {
        self.name()
    }

    fn tasks_below(&self) -> BuiltOn {
        self.built_on()
    }

    fn narrows(&self) -> bool {
        self.has_a_constraint()
    }

    fn sample_count(&self) -> usize {
        self.samples()
    }

    fn try_generated(&self, random: &mut Rng, size: usize) -> Option<Box<Failure>> {
        run(self, &self.generate(random, size)).err()
    }

    fn failures_on_extremes(&self) -> Vec<Failure> {
        let inputs = self.extremes();
        failures(inputs.len(), &mut |index| run(self, &inputs[index]).err())
    }
}

/// The failures of `task` on its generated inputs, up to the first endless loop.
pub fn usual_failures(task: &dyn AnyTask) -> Vec<Failure> {
    let mut random = Rng::with_seed(0);
    let count = task.sample_count();
    failures(count, &mut |index| task.try_generated(&mut random, size_at(index, count)))
}

fn failures(
    count: usize,
    try_input: &mut dyn FnMut(usize) -> Option<Box<Failure>>,
) -> Vec<Failure> {
    let mut failures = Vec::new();
    for index in 0..count {
        let Some(failure) = try_input(index) else { continue };
        let is_loop = failure.is_loop;
        failures.push(*failure);
        if is_loop {
            break;
        }
    }
    failures
}

/// The size of one of `count` inputs. The smallest come first, so the first to fail is easy to read.
pub fn size_at(index: usize, count: usize) -> usize {
    1 + index * LARGEST_SIZE / count
}

/// Tells the monitor that the code of the task with this `name` is about to be called.
pub fn begin_call(name: &'static str) {
    monitor::begin_call(Watch {
        function: name,
        size: 0,
        shows_progress: false,
        bars_only_candidate: false,
    });
}

/// Makes the calls of `input`, and checks them.
pub fn run<C: Contract>(task: &C, input: &C::Input) -> Result<C::Output, Box<Failure>> {
    let mut output = None;
    let mut failure = call_lab(task.name(), &mut || output = Some(task.call(input)));
    if let Some(output) = &output {
        failure = task.check(input, output);
    }
    match failure {
        Some(failure) => Err(Box::new(failure.adding(task.describe(input)))),
        None => Ok(output.expect("a call that did not fail has returned")),
    }
}

/// Why `calls` did not return, if they did not. A `todo!` needs no explaining, so it ends the case.
fn call_lab(name: &'static str, calls: &mut dyn FnMut()) -> Option<Failure> {
    begin_call(name);
    let result = panics::catch(calls);
    monitor::leave_lab();
    Some(match result.err()? {
        todo @ Stop::Todo { .. } => panics::unwind(todo),
        Stop::Failure(failure) => *failure,
        panic => panic.to_failure(),
    })
}

/// Says which method `failure` is about, where a task has several.
pub fn blaming(method: &'static str, mut failure: Failure) -> Failure {
    failure.blamed = Some(method);
    failure
}
