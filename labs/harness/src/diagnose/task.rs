//! All that the harness must be told about one task.

use sudoku_kit::Shape;

use super::evidence::{Evidence, Trial};
use super::output::Output;
use crate::inputs::{Generator, Input};
use crate::runtime::{Failure, Pattern};

/// The tasks whose functions a task usually calls, simplest first.
pub type BuiltOn = &'static [&'static dyn Task];

/// The name of a pattern that a [`Failure`] may suggest, and its text.
pub type Clue = (&'static str, &'static str);

/// Something that is true of an input, in words that follow "only when", and the test for it.
pub type Condition = (&'static str, fn(&Input) -> bool);

/// A student's function, with its contract, its inputs and its known mistakes.
///
/// The first four methods are enough to grade it. The others help to name a cause.
pub trait Task {
    /// How a call is written, such as `has_repeat(grid, $unit)`. See [`Input::fill_in`].
    ///
    /// A first argument called `grid`, `puzzle` or `board` is drawn under a failure.
    fn signature(&self) -> &'static str;

    /// Calls the student's function.
    fn call(&self, input: &Input) -> Output;

    /// The contract: why `output` is wrong, if it is. The failure need not repeat the answer.
    fn check(&self, input: &Input, output: &Output) -> Option<Failure>;

    /// The next generated input. It must be one that the task [accepts](Self::accepts).
    fn generate(&self, source: &mut Generator) -> Input;

    /// Whether the contract says what to do with `input`, and right code does that quickly.
    fn accepts(&self, _input: &Input) -> bool {
        true
    }

    fn samples(&self) -> Samples {
        Samples { four: 100, six: 30, medium: 8, large: 6 }
    }

    fn built_on(&self) -> BuiltOn {
        &[]
    }

    /// Whether this wrong `trial` could make a task that is built on this one fail.
    fn is_harmful(&self, _trial: &Trial) -> bool {
        true
    }

    /// Known mistakes. The first that behaves like the student's function is named.
    fn mutants(&self) -> Vec<Mutant> {
        Vec::new()
    }

    /// Whether `trial` came out like a mutant's `output`. `None` means that it cannot be told,
    /// because the contract leaves the order of work open.
    fn agrees(&self, trial: &Trial, output: &Output) -> Option<bool> {
        Some(trial.output == *output)
    }

    /// The patterns that its failures suggest. One mistake may also give the clues after its own.
    fn clues(&self) -> Vec<Clue> {
        Vec::new()
    }

    /// A pattern that all the wrong answers share.
    fn symptom(&self, _seen: &Evidence<'_>) -> Option<Pattern> {
        None
    }

    /// For a mistake that nobody foresaw: the kinds of input on which alone it might show.
    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[]
    }

    /// The function's last steps, up to the first that no rule allows.
    fn steps(&self, _input: &Input) -> Vec<String> {
        Vec::new()
    }

    /// Whether right code never goes long without removing a candidate, guessing or returning.
    fn shows_progress(&self) -> bool {
        true
    }

    /// Whether the kit's `only_candidate` would do the whole task.
    fn bars_only_candidate(&self) -> bool {
        false
    }
}

impl dyn Task + '_ {
    pub fn name(&self) -> &'static str {
        self.signature().split('(').next().unwrap_or_default()
    }
}

/// How many generated inputs a task gets for each size of grid.
#[derive(Clone, Copy)]
pub struct Samples {
    pub four: usize,
    pub six: usize,
    /// From 8x8 to 12x12.
    pub medium: usize,
    pub large: usize,
}

impl Samples {
    pub fn of(self, shape: Shape) -> usize {
        match shape.size() {
            ..=4 => self.four,
            5..=6 => self.six,
            7..=12 => self.medium,
            _ => self.large,
        }
    }
}

/// A function with one known mistake in it.
pub struct Mutant {
    pub pattern: Pattern,
    pub call: Box<dyn Fn(&Input) -> Output>,
}

impl Mutant {
    pub fn new(name: &'static str, text: &str, call: impl Fn(&Input) -> Output + 'static) -> Self {
        Self { pattern: Pattern::new(name, text), call: Box::new(call) }
    }
}
