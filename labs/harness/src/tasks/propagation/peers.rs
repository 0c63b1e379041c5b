//! `peers`.

use std::collections::BTreeSet;

use sudoku_kit::{Cell, Shape};

use crate::check::Call;
use crate::diagnose::{Answer, Condition, Evidence, Mutant, Output, Task, Trial};
use crate::inputs::{Generator, Input};
use crate::reference::Masks;
use crate::reference::masks::{are_peers, bit, full, peers, shared_unit};
use crate::reference::scope::Axis;
use crate::runtime::{Failure, Pattern};
use crate::tasks::common::conditions::{OF_A_CELL, OF_A_SHAPE};
use crate::tasks::common::gaps;

/// The task `peers`.
pub struct Peers {
    /// The student's function.
    pub function: fn(Shape, Cell) -> BTreeSet<Cell>,
}

impl Peers {
    /// A call with these arguments.
    pub fn on(&self, shape: Shape, cell: Cell) -> Call<'_, Vec<Cell>> {
        Call::new(self, Input { cell, ..Input::new(Masks::open(shape)) })
    }
}

impl Task for Peers {
    fn signature(&self) -> &'static str {
        "peers($shape, $cell)"
    }

    fn call(&self, input: &Input) -> Output {
        Output::answering(input, Vec::from_iter((self.function)(input.grid.shape, input.cell)))
    }

    fn check(&self, &Input { ref grid, cell, .. }: &Input, output: &Output) -> Option<Failure> {
        let Answer::Cells(answer) = &output.answer else { return None };
        let shape = grid.shape;
        let right = peers(shape, cell);
        let extra = answer.iter().find(|other| !right.contains(other));
        let &wrong = extra.or_else(|| right.iter().find(|other| !answer.contains(other)))?;
        let sentence = if wrong == cell {
            format!(
                "{cell} is among its own peers. If it were known, it would remove its own value."
            )
        } else if !shape.contains(wrong) {
            format!("{wrong} is among them, but it is outside this {shape} grid.")
        } else if let Some(unit) = shared_unit(shape, cell, wrong) {
            format!("{wrong} is not among them, but it shares {unit} with {cell}.")
        } else {
            format!("{wrong} is among them, but it shares no row, column or box with {cell}.")
        };
        let cleared =
            |other| if answer.contains(&other) { full(shape) & !bit(1) } else { full(shape) };
        let picture = Masks::from_fn(shape, &cleared).with(cell, bit(1)).to_grid();
        let caption = format!("What a 1 in {cell} would do to your peers");
        Some(Failure::new(sentence).showing(&caption, &picture).focus([wrong]).evidence([cell]))
    }

    fn generate(&self, source: &mut Generator) -> Input {
        source.begin()
    }

    fn mutants(&self) -> Vec<Mutant> {
        let mut mutants = vec![
            mutant(
                "own-peer",
                "$f includes the cell itself. A cell lies in its own row, column and box, so you have to leave it out.",
                |shape, cell, other| other == cell || are_peers(shape, cell, other),
            ),
            mutant(
                "square-boxes",
                "$f uses a box's height as its width, and its width as its height. That shows only where boxes are not square.",
                |shape, cell, other| with_boxes(shape.box_width(), shape.box_height(), cell, other),
            ),
            mutant(
                "nine-by-nine",
                "$f treats every box as 3x3. `units_of` knows the real boxes.",
                |_, cell, other| with_boxes(3, 3, cell, other),
            ),
            mutant(
                "lines-left-out",
                "$f leaves out the whole row and column, where it should leave out only the cell itself. Compare whole cells, or use `||` where you have `&&`.",
                |shape, cell, other| {
                    are_peers(shape, cell, other)
                        && other.row != cell.row
                        && other.column != cell.column
                },
            ),
            mutant(
                "one-direction",
                "$f lists only the peers that come after the cell.",
                |shape, cell, other| other > cell && are_peers(shape, cell, other),
            ),
        ];
        let within: gaps::Within =
            |scope, it| Output::answering(it, scope.peers(it.grid.shape, it.cell));
        mutants.extend(gaps::along(&[Axis::Peers, Axis::Members], within));
        mutants.extend(gaps::of_kinds(within));
        mutants
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        let has_right_lines = |trial: &Trial| {
            let Answer::Cells(answer) = &trial.output.answer else { return false };
            let cell = trial.input.cell;
            let lines =
                trial.input.grid.cells_where(&|it| it.row == cell.row || it.column == cell.column);
            lines.iter().all(|other| answer.contains(other) == (*other != cell))
        };
        let text = "$f is always right for the row and the column, but not for the rest of the box. \
                    Boxes need not be square, and the size does not tell their shape. Take the \
                    cells of `shape.box_of(cell)`.";
        seen.all_wrong(&has_right_lines).then(|| Pattern::new("box-wrong", text))
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_CELL, OF_A_SHAPE]
    }
}

fn mutant(name: &'static str, text: &str, is_listed: fn(Shape, Cell, Cell) -> bool) -> Mutant {
    Mutant::new(name, text, move |it| {
        Output::answering(
            it,
            it.grid.cells_where(&|other| is_listed(it.grid.shape, it.cell, other)),
        )
    })
}

/// Whether two cells would be peers if boxes were `height` by `width`.
fn with_boxes(height: usize, width: usize, cell: Cell, other: Cell) -> bool {
    let share_a_box =
        other.row / height == cell.row / height && other.column / width == cell.column / width;
    other != cell && (other.row == cell.row || other.column == cell.column || share_a_box)
}
