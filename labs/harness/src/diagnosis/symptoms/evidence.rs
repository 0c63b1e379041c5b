//! The trials of one function, and the questions that every family asks of them.

use sudoku_kit::{Cell, Outcome};

use crate::contract::{Answer, Function, Input, Progress, Task};
use crate::diagnosis::gaps::Gap;
use crate::diagnosis::trial::{Pattern, Trial};
use crate::masks::{Masks, bit};
use crate::oracle::{self, Deduction};

pub(super) struct Evidence<'a> {
    pub(super) function: Function,
    pub(super) task: Task,
    pub(super) trials: &'a [Trial],
    pub(super) wrong: Vec<&'a Trial>,
}

pub(super) fn named(name: &'static str, text: &str) -> Option<Pattern> {
    Some((name, text.to_owned()))
}

impl Trial {
    pub(super) fn progress(&self) -> Option<Progress> {
        if let Answer::Progress(answer) = self.output.answer { Some(answer) } else { None }
    }

    pub(super) fn is_unchanged(&self) -> bool {
        self.output.grid == self.input.grid
    }

    pub(super) fn changed_cells(&self) -> Vec<Cell> {
        let (before, after) = (&self.input.grid, &self.output.grid);
        before.cells_where(&|cell| before.shape != after.shape || before[cell] != after[cell])
    }

    pub(super) fn panic_says(&self, words: &str) -> bool {
        matches!(&self.output.answer, Answer::Caught(caught) if caught.message.contains(words))
    }
}

impl Evidence<'_> {
    pub(super) fn all(&self, shows: &dyn Fn(&Trial) -> bool) -> bool {
        self.wrong.iter().all(|trial| shows(trial))
    }

    pub(super) fn ever(&self, shows: &dyn Fn(&Trial) -> bool) -> bool {
        self.trials.iter().any(shows)
    }

    /// Where the task's rule, taken to its end, leaves `input`.
    pub(super) fn end(&self, input: &Input) -> Option<Masks> {
        let Input { grid, cell, value, .. } = input;
        match self.task {
            Task::Eliminate => {
                Some(grid.with(*cell, grid[*cell] & !bit(*value))).filter(|end| end[*cell] != 0)
            }
            Task::ClearPeers | Task::PlaceSingle => {
                let output = Gap::None.imitate(self.task, input);
                matches!(output.answer, Answer::Progress(Ok(_))).then_some(output.grid)
            }
            Task::SweepUnits => oracle::closure(grid, Deduction::HiddenSingles),
            Task::Deduce => oracle::closure(grid, Deduction::Both),
            _ => oracle::closure(grid, Deduction::Propagation),
        }
    }

    pub(super) fn due(&self, trial: &Trial) -> Outcome {
        oracle::outcome(self.end(&trial.input).as_ref())
    }

    pub(super) fn changes_grids(&self) -> bool {
        self.ever(&|it| matches!(it.output.answer, Answer::Progress(_) | Answer::Outcome(_)))
    }
}
