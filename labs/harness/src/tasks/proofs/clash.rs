//! `clash`.

use sudoku_kit::proofs::{Candidate, Need};
use sudoku_kit::{Cell, Shape};

use crate::check::Call;
use crate::diagnose::{Condition, Evidence, Mutant, Output, Samples, Task, Trial};
use crate::inputs::{Generator, Input};
use crate::reference::Masks;
use crate::reference::masks::{are_peers, shared_unit};
use crate::runtime::{Failure, Pattern};
use crate::tasks::common::conditions::OF_A_SHAPE;
use crate::tasks::common::gaps;

/// The task `clash`.
pub struct Clash {
    /// The student's function.
    pub function: fn(Shape, Candidate, Candidate) -> bool,
}

impl Clash {
    /// A call with these arguments.
    pub fn on(&self, shape: Shape, (cell, value): Candidate, other: Candidate) -> Call<'_, bool> {
        Call::new(self, Input { cell, value, other, ..Input::new(Masks::open(shape)) })
    }
}

impl Task for Clash {
    fn signature(&self) -> &'static str {
        "clash($shape, ($cell, $value), $other)"
    }

    fn call(&self, input: &Input) -> Output {
        Output::answering(
            input,
            (self.function)(input.grid.shape, (input.cell, input.value), input.other),
        )
    }

    fn check(
        &self,
        input @ &Input { cell, value, other, .. }: &Input,
        output: &Output,
    ) -> Option<Failure> {
        if output.answer == clashes(input).into() {
            return None;
        }
        let shape = input.grid.shape;
        let boxes = format!(
            "The boxes here are {} high and {} wide.",
            shape.box_height(),
            shape.box_width()
        );
        Some(Failure::new(match shared_unit(shape, cell, other.0) {
            _ if (cell, value) == other => {
                "But they are the same candidate, and a candidate does not clash with itself."
                    .into()
            }
            _ if cell == other.0 => {
                format!("But they clash, because {} just once.", Need::Cell(cell))
            }
            Some(unit) if value == other.1 => {
                format!("But they clash, because {} just once. {boxes}", Need::Unit(unit, value))
            }
            _ => format!("But there is no need that both would meet. {boxes}"),
        }))
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = source.begin();
        let shape = source.shape;
        let Cell { row, column } = input.cell;
        let cell = match source.below(8) {
            0 => input.cell,
            1 => source.member(shape.row_of(input.cell)),
            2 => source.member(shape.column_of(input.cell)),
            3 | 4 => source.member(shape.box_of(input.cell)),
            5 => Cell::new(
                (row + 1) % shape.size(),
                (column + source.pick(&[1, 2, 3])) % shape.size(),
            ),
            _ => source.cell(),
        };
        let is_same_value = source.chance(if cell == input.cell { 40 } else { 75 });
        input.other =
            (cell, if is_same_value { input.value } else { source.below(shape.size()) as u8 + 1 });
        input
    }

    fn samples(&self) -> Samples {
        Samples { four: 200, six: 200, medium: 60, large: 60 }
    }

    fn mutants(&self) -> Vec<Mutant> {
        let mutant = |name, text, answer: fn(&Input) -> bool| {
            Mutant::new(name, text, move |it| Output::answering(it, answer(it)))
        };
        let mut mutants = vec![
            mutant(
                "clashes-with-itself",
                "$f says that a candidate clashes with itself. Only different candidates can clash.",
                |it| clashes(it) || is_same_cell(it),
            ),
            mutant(
                "cell-need-missed",
                "$f never finds a clash between two values of one cell. A cell needs a value just once.",
                |it| clashes(it) && !is_same_cell(it),
            ),
            mutant(
                "cell-need-missed",
                "$f treats one cell like two cells of a unit. In one cell, different values clash, and the same value does not.",
                |it| is_same_value(it) && (is_same_cell(it) || clashes(it)),
            ),
            mutant(
                "value-ignored",
                "$f finds a clash between any two cells of a unit. They clash only if their values are the same.",
                |it| clashes(it) || are_peers(it.grid.shape, it.cell, it.other.0),
            ),
            mutant(
                "unit-ignored",
                "$f finds a clash between equal values anywhere. They clash only if they share a unit.",
                |it| is_same_cell(it) != is_same_value(it),
            ),
            mutant(
                "value-needed-for-one-kind",
                "$f compares the values for rows, but not for columns and boxes. `&&` binds more tightly than `||`, so use brackets.",
                |it| {
                    clashes(it)
                        || are_peers(it.grid.shape, it.cell, it.other.0)
                            && (it.cell.row != it.other.0.row || is_same_box(it))
                },
            ),
        ];
        mutants.extend(gaps::of_kinds(|scope, it| {
            let is_peer = scope.peers(it.grid.shape, it.cell).contains(&it.other.0);
            Output::answering(it, clashes(it) && (is_same_cell(it) || is_peer))
        }));
        mutants
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        let is_about_boxes = |it: &Trial| {
            let Input { cell, other: (other, _), .. } = it.input;
            is_same_value(&it.input) && cell.row != other.row && cell.column != other.column
        };
        let text = "$f is right about cells, rows and columns, but not about boxes. Boxes need not \
                    be 3x3 or square. Compare `shape.box_of` for the two cells.";
        seen.all_wrong(&is_about_boxes).then(|| Pattern::new("box-wrong", text))
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_TWO_CANDIDATES, OF_A_SHAPE]
    }
}

fn is_same_cell(input: &Input) -> bool {
    input.cell == input.other.0
}

fn is_same_value(input: &Input) -> bool {
    input.value == input.other.1
}

fn is_same_box(input: &Input) -> bool {
    input.grid.shape.box_of(input.cell).contains(input.other.0)
}

fn clashes(input: &Input) -> bool {
    are_rivals(input.grid.shape, (input.cell, input.value), input.other)
}

/// Whether two candidates cannot both be in a solution.
pub fn are_rivals(shape: Shape, one: Candidate, other: Candidate) -> bool {
    match (one.0 == other.0, one.1 == other.1) {
        (true, false) => true,
        (false, true) => are_peers(shape, one.0, other.0),
        _ => false,
    }
}

const OF_TWO_CANDIDATES: &[Condition] = &[
    ("both candidates are in one cell", is_same_cell),
    ("the values differ, and the cells share a box", |it| {
        !is_same_value(it) && !is_same_cell(it) && is_same_box(it)
    }),
    ("the values differ, and the cells share a unit", |it| {
        !is_same_value(it) && are_peers(it.grid.shape, it.cell, it.other.0)
    }),
    ("the cells share both a line and a box", |it| {
        clashes(it)
            && is_same_box(it)
            && (it.cell.row == it.other.0.row) != (it.cell.column == it.other.0.column)
    }),
    ("the second candidate comes before the first", |it| {
        clashes(it) && it.other < (it.cell, it.value)
    }),
    ("the first candidate comes before the second", |it| {
        clashes(it) && it.other > (it.cell, it.value)
    }),
];
