//! Calls that have been made, and the questions that a diagnosis asks about them.

use sudoku_kit::{Cell, Shape};

use super::output::{Answer, Output, Progress};
use crate::inputs::Input;
use crate::runtime::{Failure, Stop};

/// A pattern is named only if it fits this many wrong answers.
pub const SEVERAL: usize = 3;

/// One call, with its verdict.
#[derive(Clone)]
pub struct Trial {
    pub input: Input,
    pub output: Output,
    pub failure: Option<Failure>,
}

impl Trial {
    pub fn is_wrong(&self) -> bool {
        self.failure.is_some()
    }

    pub fn shape(&self) -> Shape {
        self.input.grid.shape
    }

    pub fn has_returned(&self) -> bool {
        !matches!(self.output.answer, Answer::Stopped(_))
    }

    pub fn loops(&self) -> bool {
        matches!(&self.output.answer, Answer::Stopped(stop) if stop.is_loop())
    }

    pub fn panic_text(&self) -> Option<&str> {
        match &self.output.answer {
            Answer::Stopped(Stop::Panic { text, .. }) => Some(text),
            _ => None,
        }
    }

    pub fn says(&self, answer: impl Into<Answer>) -> bool {
        self.output.answer == answer.into()
    }

    pub fn progress(&self) -> Option<Progress> {
        match self.output.answer {
            Answer::Progress(answer) => Some(answer),
            _ => None,
        }
    }

    pub fn is_unchanged(&self) -> bool {
        self.output.grid == self.input.grid
    }

    pub fn changed_cells(&self) -> Vec<Cell> {
        let before = &self.input.grid;
        let after = &self.output.grid;
        before.cells_where(&|cell| before.shape != after.shape || before[cell] != after[cell])
    }
}

/// The trials of one function.
pub struct Evidence<'a> {
    pub trials: &'a [Trial],
    pub wrong: Vec<&'a Trial>,
}

impl<'a> Evidence<'a> {
    pub fn new(trials: &'a [Trial]) -> Self {
        Self { trials, wrong: trials.iter().filter(|trial| trial.is_wrong()).collect() }
    }

    /// Whether every wrong trial `shows` something.
    pub fn all_wrong(&self, shows: &dyn Fn(&Trial) -> bool) -> bool {
        self.wrong.iter().all(|trial| shows(trial))
    }

    /// Whether any trial, right or wrong, `shows` something.
    pub fn any(&self, shows: &dyn Fn(&Trial) -> bool) -> bool {
        self.trials.iter().any(shows)
    }

    /// How many trials, right or wrong, `show` something.
    pub fn count(&self, show: &dyn Fn(&Trial) -> bool) -> usize {
        self.trials.iter().filter(|trial| show(trial)).count()
    }
}
