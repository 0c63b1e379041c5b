//! `known_value`.

use sudoku_kit::{Cell, Grid, Value};

use crate::check::Call;
use crate::diagnose::{Condition, Evidence, Mutant, Output, Task};
use crate::inputs::{Generator, Input};
use crate::reference::masks::{bit, full, highest, lowest};
use crate::runtime::{Failure, Pattern, spell};
use crate::tasks::common::conditions::{OF_A_CELL, OF_CANDIDATES};

/// The task `known_value`.
pub struct KnownValue {
    /// The student's function.
    pub function: fn(&Grid, Cell) -> Option<Value>,
}

impl KnownValue {
    /// A call with these arguments.
    pub fn on(&self, grid: &Grid, cell: Cell) -> Call<'_, Option<Value>> {
        Call::new(self, Input { cell, ..Input::of_grid(grid) })
    }
}

impl Task for KnownValue {
    fn signature(&self) -> &'static str {
        "known_value(grid, $cell)"
    }

    fn call(&self, input: &Input) -> Output {
        Output::answering(input, (self.function)(&input.grid.to_grid(), input.cell))
    }

    fn check(&self, &Input { ref grid, cell, .. }: &Input, output: &Output) -> Option<Failure> {
        let truth = match grid.known(cell) {
            known if output.answer == known.into() => return None,
            Some(value) => format!("has the one candidate {}, so that is its value", spell(value)),
            None if grid[cell] == 0 => "has no candidates, so it has no value".into(),
            None => format!("has {} candidates, so its value is not known", grid.count(cell)),
        };
        Some(Failure::new(format!("But {cell} {truth}.")).focus([cell]))
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = Input { grid: source.arbitrary(), ..source.begin() };
        input.grid[input.cell] = match source.kind(6) {
            0 | 3 => bit(input.value),
            1 => bit(input.value) | bit(source.value()),
            2 => 0,
            4 => source.candidates(50),
            _ => full(source.shape),
        };
        input
    }

    fn mutants(&self) -> Vec<Mutant> {
        vec![
            Mutant::new(
                "open-cell-called-known",
                "$f returns the first candidate even if there are several. Count them first.",
                |it| value_if(it, true),
            ),
            Mutant::new(
                "open-cell-called-known",
                "$f returns the last candidate even if there are several. Count them first.",
                |it| Output::answering(it, highest(it.grid[it.cell])),
            ),
            Mutant::new(
                "open-cell-called-known",
                "$f calls a cell with two candidates known. A known cell has exactly one.",
                |it| value_if(it, it.grid.count(it.cell) <= 2),
            ),
            Mutant::new(
                "open-cell-called-known",
                "$f calls a cell known as soon as it has lost any candidate. A known cell has exactly one left.",
                |it| value_if(it, it.grid[it.cell] != full(it.grid.shape)),
            ),
            Mutant::new(
                "answer-inverted",
                "$f returns a value for an open cell, and none for a known cell. Is the test reversed?",
                |it| value_if(it, it.grid.count(it.cell) != 1),
            ),
            Mutant::new(
                "rows-and-columns-swapped",
                "$f answers for the cell's mirror image, so a row and a column have changed places.",
                |it| Output::answering(it, it.grid.known(Cell::new(it.cell.column, it.cell.row))),
            ),
        ]
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        let text = "$f panics only when the cell has no candidates. An empty set has no first value \
                    to `unwrap`.";
        let fits =
            seen.all_wrong(&|it| it.panic_text().is_some() && it.input.grid[it.input.cell] == 0);
        fits.then(|| Pattern::new("empty-cell-panics", text))
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_CANDIDATES, OF_A_CELL]
    }

    fn bars_only_candidate(&self) -> bool {
        true
    }
}

fn value_if(input: &Input, is_known: bool) -> Output {
    let value = if is_known { lowest(input.grid[input.cell]) } else { None };
    Output::answering(input, value)
}
