//! `assume`.

use sudoku_kit::{Cell, Grid, Value};

use crate::check::Call;
use crate::diagnose::{Answer, Condition, Evidence, Mutant, Output, Task};
use crate::inputs::{Generator, Input};
use crate::reference::Masks;
use crate::reference::masks::{bit, full, largest_value, show};
use crate::runtime::{Failure, Pattern, spell};
use crate::tasks::common::conditions::{OF_A_CELL, OF_A_GRID, OF_A_VALUE, OF_CANDIDATES};
use crate::tasks::common::{gaps, narrowing_symptoms};

/// The task `assume`.
pub struct Assume {
    /// The student's function.
    pub function: fn(&Grid, Cell, Value) -> Grid,
}

impl Assume {
    /// A call with these arguments.
    pub fn on(&self, grid: &Grid, cell: Cell, value: Value) -> Call<'_, Grid> {
        Call::new(self, Input { cell, value, ..Input::of_grid(grid) })
    }
}

impl Task for Assume {
    fn signature(&self) -> &'static str {
        "assume(grid, $cell, $value)"
    }

    fn call(&self, input: &Input) -> Output {
        returning(Masks::of(&(self.function)(&input.grid.to_grid(), input.cell, input.value)))
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        let right = assumed(input);
        let made = &output.grid;
        let &wrong = right.cells_where(&|cell| made[cell] != right[cell]).first()?;
        let sentence = format!(
            "It should make {} {} and change nothing else, but {wrong} has {} instead of {}.",
            input.cell,
            spell(input.value),
            show(made[wrong]),
            show(right[wrong])
        );
        let failure = Failure::new(sentence).focus([wrong]);
        Some(failure.showing("The grid that your `assume` returned", &made.to_grid()))
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = source.begin();
        if source.chance(65) {
            input.grid = source.arbitrary();
        }
        if source.chance(15) {
            input.grid[source.cell()] = 0;
        }
        let others = [full(source.shape), bit(source.value()), source.candidates(50), 0];
        input.grid[input.cell] = bit(input.value) | others[source.kind(4)];
        input
    }

    fn mutants(&self) -> Vec<Mutant> {
        let mut mutants = vec![
            Mutant::new(
                "guess-removed",
                "$f removes the guessed value. That is the candidate to keep.",
                |it| returning(it.grid.with(it.cell, it.grid[it.cell] & !bit(it.value))),
            ),
            Mutant::new(
                "copy-unchanged",
                "$f returns the grid unchanged. Is the change made in another copy, or is the value added to a set that has it already?",
                |it| returning(it.grid.clone()),
            ),
            Mutant::new(
                "others-lost",
                "$f sets the cell, but every other cell is empty. Begin with a clone, not with `Grid::empty`.",
                |it| returning(Masks::filled(it.grid.shape, 0).with(it.cell, bit(it.value))),
            ),
            Mutant::new(
                "candidates-restored",
                "$f keeps the known cells, but gives every other cell all its values again. Begin with a clone of the grid.",
                |it| returning(Masks::of_puzzle(&assumed(it).to_puzzle())),
            ),
            Mutant::new(
                "last-value-missing",
                "$f never removes the largest value. `1..size` stops before `size`, and `shape.values()` does not.",
                |it| {
                    let kept = bit(it.value) | bit(largest_value(it.grid.shape));
                    returning(it.grid.with(it.cell, it.grid[it.cell] & kept))
                },
            ),
        ];
        mutants.extend(gaps::along(gaps::OVER_CELLS, |scope, it| {
            let right = assumed(it);
            returning(Masks::from_fn(right.shape, &|cell| {
                if scope.has_cell(right.shape, cell) { right[cell] } else { 0 }
            }))
        }));
        mutants
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        narrowing_symptoms::does_too_much(seen, |input| Some(assumed(input)))
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_CANDIDATES, OF_A_VALUE, OF_A_CELL, OF_A_GRID]
    }
}

fn assumed(input: &Input) -> Masks {
    input.grid.with(input.cell, bit(input.value))
}

fn returning(grid: Masks) -> Output {
    Output::new(Answer::Written("a grid"), grid)
}
