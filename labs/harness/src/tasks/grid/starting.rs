//! `starting_candidates` and `new_grid`. They make the same mistakes, in one cell or in all.

use std::collections::BTreeSet;

use sudoku_kit::{Cell, Grid, Puzzle, Value};

use crate::check::Call;
use crate::diagnose::{Answer, BuiltOn, Condition, Evidence, Mutant, Output, Task, Trial};
use crate::inputs::{Generator, Input};
use crate::reference::masks::{bit, full, show};
use crate::reference::rules::{self, Deduction};
use crate::reference::scope::{Axis, Scope};
use crate::reference::{Mask, Masks};
use crate::runtime::{Failure, Pattern, spell};
use crate::tasks::common::conditions::{OF_A_CELL, OF_A_GRID, OF_A_SHAPE};
use crate::tasks::common::gaps;

/// The task `starting_candidates`.
pub struct StartingCandidates {
    /// The student's function.
    pub function: fn(&Puzzle, Cell) -> BTreeSet<Value>,
}

/// The task `new_grid`.
pub struct NewGrid {
    /// The student's function.
    pub function: fn(&Puzzle) -> Grid,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

impl StartingCandidates {
    /// A call with these arguments.
    pub fn on(&self, puzzle: &Puzzle, cell: Cell) -> Call<'_, BTreeSet<Value>> {
        Call::new(self, Input { cell, ..Input::of_puzzle(puzzle) })
    }
}

impl NewGrid {
    /// A call with this argument.
    pub fn on(&self, puzzle: &Puzzle) -> Call<'_, Grid> {
        Call::new(self, Input::of_puzzle(puzzle))
    }
}

impl From<BTreeSet<Value>> for Answer {
    fn from(values: BTreeSet<Value>) -> Self {
        Self::Values(values.into_iter().fold(0, |mask, value| mask | bit(value)))
    }
}

impl Task for StartingCandidates {
    fn signature(&self) -> &'static str {
        "starting_candidates(puzzle, $cell)"
    }

    fn call(&self, input: &Input) -> Output {
        Output::answering(input, (self.function)(&input.grid.to_puzzle(), input.cell))
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        let is_right = output.answer == Answer::Values(input.grid[input.cell]);
        (!is_right).then(|| Failure::new(start_of(&input.grid, input.cell)).focus([input.cell]))
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = generate(source);
        input.grid[input.cell] = [full(source.shape), bit(input.value)][source.kind(2)];
        input
    }

    fn mutants(&self) -> Vec<Mutant> {
        let mut mutants = mutants(one_cell);
        mutants.extend(gaps::along(&[Axis::Values], |scope, it| one_cell(it, &within(scope, it))));
        mutants
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        removes_too_soon(seen)
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_GIVEN, OF_A_CELL, OF_A_SHAPE]
    }
}

impl Task for NewGrid {
    fn signature(&self) -> &'static str {
        "new_grid(puzzle)"
    }

    fn call(&self, input: &Input) -> Output {
        every_cell(input, &Masks::of(&(self.function)(&input.grid.to_puzzle())))
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        let made = &output.grid;
        let &cell = made.cells_where(&|cell| made[cell] != input.grid[cell]).first()?;
        let sentence =
            format!("{} In your grid it has {}.", start_of(&input.grid, cell), show(made[cell]));
        let failure = Failure::new(sentence).focus([cell]);
        Some(failure.showing("The grid that your `new_grid` made", &made.to_grid()))
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = generate(source);
        if source.chance(15) {
            input.grid = source.solution();
        }
        // The givens may break the rules.
        input.grid[input.cell] = bit(input.value);
        input
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    fn mutants(&self) -> Vec<Mutant> {
        let mut mutants = mutants(every_cell);
        for axes in [gaps::OVER_CELLS, &[Axis::Values]] {
            mutants.extend(gaps::along(axes, |scope, it| every_cell(it, &within(scope, it))));
        }
        mutants
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        removes_too_soon(seen)
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_SHAPE, OF_A_GRID]
    }
}

fn generate(source: &mut Generator) -> Input {
    Input { grid: source.blurred(40, 100), ..source.begin() }
}

fn start_of(puzzle: &Masks, cell: Cell) -> String {
    let shape = puzzle.shape;
    match puzzle.known(cell) {
        Some(value) => {
            format!("{cell} is given as {}, so that is its only candidate.", spell(value))
        }
        None => {
            format!(
                "{cell} is blank in this {shape} puzzle, so it starts with 1 to {}.",
                shape.size()
            )
        }
    }
}

/// The output of `starting_candidates`, if it would fill the cells like `grid`.
fn one_cell(input: &Input, grid: &Masks) -> Output {
    Output::answering(input, Answer::Values(grid[input.cell]))
}

fn every_cell(_: &Input, grid: &Masks) -> Output {
    Output::new(Answer::Written("a grid"), grid.clone())
}

fn within(scope: Scope, input: &Input) -> Masks {
    let shape = input.grid.shape;
    let blank = scope.values(shape).into_iter().fold(0, |all, value| all | bit(value));
    Masks::from_fn(shape, &|cell| {
        if scope.has_cell(shape, cell) { blanks_as(&input.grid, cell, blank) } else { 0 }
    })
}

fn blanks_as(puzzle: &Masks, cell: Cell, blank: Mask) -> Mask {
    puzzle.known(cell).map_or(blank, bit)
}

fn mutants(output: fn(&Input, &Masks) -> Output) -> Vec<Mutant> {
    let mutant = |name, text, mask_of: fn(&Masks, Cell) -> Mask| {
        Mutant::new(name, text, move |it| {
            output(it, &Masks::from_fn(it.grid.shape, &|cell| mask_of(&it.grid, cell)))
        })
    };
    vec![
        mutant(
            "nine-values",
            "$f gives a blank 1 to 9, whatever the size of the grid. Ask the shape for its values.",
            |puzzle, cell| blanks_as(puzzle, cell, 0b11_1111_1110),
        ),
        mutant(
            "values-from-zero",
            "$f counts the values from 0. Rows and columns begin at 0, but values begin at 1.",
            |puzzle, cell| blanks_as(puzzle, cell, full(puzzle.shape) >> 1),
        ),
        mutant(
            "values-from-zero",
            "$f puts 0 among the values. Rows and columns begin at 0, but values begin at 1.",
            |puzzle, cell| blanks_as(puzzle, cell, full(puzzle.shape) | 1),
        ),
        mutant(
            "size-from-a-box",
            "$f takes the size to be the square of one side of a box. Boxes need not be square, so ask the shape for its values.",
            |puzzle, cell| {
                blanks_as(puzzle, cell, (2 << puzzle.shape.box_width().pow(2).min(30)) - 2)
            },
        ),
        mutant(
            "blanks-left-empty",
            "$f is right for the givens, but gives a blank no candidates. A blank starts with every value.",
            |puzzle, cell| blanks_as(puzzle, cell, 0),
        ),
        mutant(
            "givens-left-empty",
            "$f is right for the blanks, but gives a given no candidates.",
            |puzzle, cell| if puzzle.count(cell) == 1 { 0 } else { puzzle[cell] },
        ),
        mutant(
            "givens-ignored",
            "$f starts a given with every value, as if it were blank.",
            |puzzle, _| full(puzzle.shape),
        ),
        mutant(
            "nothing-stored",
            "$f gives no cell any candidate. Is each set passed to `grid.set`, on the grid that is returned?",
            |_, _| 0,
        ),
        mutant(
            "rows-and-columns-swapped",
            "$f gives each cell what belongs to its mirror image, so a row and a column have changed places.",
            |puzzle, cell| puzzle[Cell::new(cell.column, cell.row)],
        ),
    ]
}

fn removes_too_soon(seen: &Evidence<'_>) -> Option<Pattern> {
    let only_propagates = |trial: &Trial| {
        let puzzle = &trial.input.grid;
        let after = match trial.output.answer {
            Answer::Values(mask) => puzzle.with(trial.input.cell, mask),
            Answer::Written(_) => trial.output.grid.clone(),
            _ => return false,
        };
        after.is_within(puzzle) && rules::step(puzzle, Deduction::Propagation).is_within(&after)
    };
    let text = "$f leaves out values that are given in a blank's row, column or box. That is the \
                work of checkpoint 2. Here a blank starts with every value.";
    seen.all_wrong(&only_propagates).then(|| Pattern::new("removes-too-soon", text))
}

const OF_A_GIVEN: &[Condition] = &[
    ("the cell is blank", |it| it.grid.count(it.cell) > 1),
    ("the cell is given", |it| it.grid.count(it.cell) == 1),
    ("the cell is given as 1", |it| it.grid[it.cell] == bit(1)),
    ("the cell is given as the largest value", |it| it.grid[it.cell] == 1 << it.grid.shape.size()),
];
