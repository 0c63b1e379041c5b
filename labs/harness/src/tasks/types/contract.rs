//! All that the harness must be told about one task, and one call that is held against it.

use fastrand::Rng;

use crate::runtime::monitor::{self, Watch};
use crate::runtime::{Failure, Stop, panics};

/// The tasks whose code a task usually calls, simplest first.
pub type BuiltOn = &'static [&'static dyn Foundation];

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

    /// Inputs at the limits of the contract. A task that is built on this one may fail only
    /// because of these.
    fn extremes(&self) -> Vec<Self::Input> {
        Vec::new()
    }

    /// The tasks to look at first when this one fails.
    fn built_on(&self) -> BuiltOn {
        &[]
    }
}

/// A task that another is built on.
pub trait Foundation {
    /// The type or function to fix.
    fn name_to_fix(&self) -> &'static str;

    /// Its failures on the generated inputs, or else on its extremes.
    fn faults(&self) -> Vec<Failure>;
}

impl<C: Contract> Foundation for C {
    fn name_to_fix(&self) -> &'static str {
        self.name()
    }

    fn faults(&self) -> Vec<Failure> {
        let usual = failures(self, generated(self, 0, self.samples()));
        if usual.is_empty() { failures(self, self.extremes()) } else { usual }
    }
}

/// The failures of `task` on `inputs`, up to the first endless loop.
pub fn failures<C: Contract>(task: &C, inputs: impl IntoIterator<Item = C::Input>) -> Vec<Failure> {
    let mut failures = Vec::new();
    for input in inputs {
        let Err(failure) = run(task, &input) else { continue };
        let is_loop = failure.is_loop;
        failures.push(*failure);
        if is_loop {
            break;
        }
    }
    failures
}

/// `count` inputs, smallest first, so that the first to fail is easy to read.
pub fn generated<C: Contract>(task: &C, seed: u64, count: usize) -> impl Iterator<Item = C::Input> {
    let mut random = Rng::with_seed(seed);
    (0..count).map(move |index| task.generate(&mut random, 1 + index * LARGEST_SIZE / count))
}

/// Tells the monitor that the code of `task` is about to be called.
pub fn begin_call(task: &impl Contract) {
    monitor::begin_call(Watch {
        function: task.name(),
        size: 0,
        shows_progress: false,
        bars_only_candidate: false,
    });
}

/// Makes the calls of `input`, and checks them. A `todo!` needs no explaining, so it ends the case.
pub fn run<C: Contract>(task: &C, input: &C::Input) -> Result<C::Output, Box<Failure>> {
    begin_call(task);
    let result = panics::catch(|| task.call(input));
    monitor::leave_lab();
    let failure = match result {
        Ok(output) => match task.check(input, &output) {
            Some(failure) => failure,
            None => return Ok(output),
        },
        Err(todo @ Stop::Todo { .. }) => panics::unwind(todo),
        Err(Stop::Failure(failure)) => *failure,
        Err(panic) => panic.to_failure().beginning_with("A call did not return."),
    };
    Err(Box::new(failure.adding(task.describe(input))))
}

/// Says which method `failure` is about, where a task has several.
pub fn blaming(method: &'static str, mut failure: Failure) -> Failure {
    failure.blamed = Some(method);
    failure
}
