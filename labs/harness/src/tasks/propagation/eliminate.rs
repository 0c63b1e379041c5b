//! `eliminate`.

use sudoku_kit::{Cell, Contradiction, Grid, Value};

use crate::check::Call;
use crate::diagnose::{Condition, Evidence, Mutant, Output, Progress, Task, Trial};
use crate::inputs::{Generator, Input};
use crate::reference::Masks;
use crate::reference::masks::{bit, full};
use crate::reference::rules::Deduction;
use crate::runtime::{Failure, Pattern, spell};
use crate::tasks::common::conditions::{OF_A_CELL, OF_A_VALUE, OF_CANDIDATES};
use crate::tasks::common::narrowing::{self, Duty, ending_at};
use crate::tasks::common::narrowing_symptoms as symptoms;

/// The task `eliminate`.
pub struct Eliminate {
    /// The student's function.
    pub function: fn(&mut Grid, Cell, Value) -> Progress,
}

impl Eliminate {
    /// A call with these arguments.
    pub fn on(&self, grid: &Grid, cell: Cell, value: Value) -> Call<'_, Progress> {
        Call::new(self, Input { cell, value, ..Input::of_grid(grid) })
    }
}

impl Task for Eliminate {
    fn signature(&self) -> &'static str {
        "eliminate(grid, $cell, $value)"
    }

    fn call(&self, input: &Input) -> Output {
        narrowing::call(input, &|grid| (self.function)(grid, input.cell, input.value).into())
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        let &Input { cell, value, .. } = input;
        let Some(end) = end(input) else {
            let why = format!("{} is the last candidate of {cell}", spell(value));
            let errors = vec![Contradiction::NoCandidates(cell)];
            return Duty::Refuse { why, errors, focus: vec![cell] }.check(
                Deduction::Propagation,
                input,
                output,
            );
        };
        Duty::exactly(end).check(Deduction::Propagation, input, output)
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = source.begin();
        if source.chance(60) {
            input.grid = source.arbitrary();
        }
        let own = bit(input.value);
        input.grid[input.cell] = match source.kind(6) {
            0 => own | bit(source.value()),
            1 => own,
            2 => bit(source.value()),
            3 => full(source.shape),
            4 => own | source.candidates(30),
            _ => source.candidates(30),
        };
        input
    }

    fn mutants(&self) -> Vec<Mutant> {
        vec![
            Mutant::new(
                "known-cell-refused",
                "$f returns Err for a known cell even when its value is another one. There is a contradiction only if the last candidate is removed.",
                |it| refusing_if(it, it.grid.count(it.cell) == 1),
            ),
            Mutant::new(
                "one-left-refused",
                "$f returns Err when one candidate is left. That cell is known. Only a cell with none left is a contradiction.",
                |it| refusing_if(it, without(it).count(it.cell) <= 1),
            ),
            Mutant::new(
                "one-left-refused",
                "$f returns Err when a removal leaves one candidate. That cell is known. Only a cell with none left is a contradiction.",
                |it| refusing_if(it, without(it) != it.grid && without(it).count(it.cell) <= 1),
            ),
            Mutant::new(
                "absent-value-refused",
                "$f returns Err for a value that is not there. Nothing changes then, so return Ok(false).",
                |it| refusing_if(it, !it.grid.allows(it.cell, it.value)),
            ),
            Mutant::new(
                "value-kept",
                "$f keeps the value and removes the others. The value is the one to remove.",
                |it| ending_at(it, it.grid.with(it.cell, it.grid[it.cell] & bit(it.value))),
            ),
        ]
    }

    fn agrees(&self, trial: &Trial, output: &Output) -> Option<bool> {
        Some(narrowing::agrees(trial, output, &|| self.check(&trial.input, output).is_some()))
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        if symptoms::drops_errors(seen, end, &|input| end(input).is_none()) {
            if seen.all_wrong(&|it| it.output.grid.has_empty_cell()) {
                let text = "$f removes the last candidate, and returns no Err. Look at what is left after the removal.";
                return Some(Pattern::new("emptied-cell-ignored", text));
            }
            let text = "$f lets a known cell keep its value, and returns no Err. So two equal values in a unit are never noticed.";
            return Some(Pattern::new("known-cell-spared", text));
        }
        if symptoms::is_only_the_report(self, seen) {
            return Some(symptoms::wrong_report(seen, false));
        }
        symptoms::wrong_error(seen, end)
            .or_else(|| symptoms::never_changes(seen))
            .or_else(|| symptoms::does_too_much(seen, end))
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_CANDIDATES, OF_A_VALUE, OF_A_CELL]
    }
}

fn without(input: &Input) -> Masks {
    input.grid.with(input.cell, input.grid[input.cell] & !bit(input.value))
}

fn end(input: &Input) -> Option<Masks> {
    Some(without(input)).filter(|end| end[input.cell] != 0)
}

fn refusing_if(input: &Input, refuses: bool) -> Output {
    if !refuses {
        return ending_at(input, without(input));
    }
    let refusal: Progress = Err(Contradiction::NoCandidates(input.cell));
    Output::answering(input, refusal)
}
