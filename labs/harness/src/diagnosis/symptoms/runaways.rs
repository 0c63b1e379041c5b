//! Calls that do not return, and calls that go wrong only on some shapes.

use sudoku_kit::{Outcome, Shape};

use super::evidence::{Evidence, named};
use crate::contract::{Input, Task};
use crate::diagnosis::trial::{Pattern, SEVERAL, Trial};

impl Evidence<'_> {
    pub(super) fn loops(&self) -> Option<Pattern> {
        let looping: Vec<&&Trial> = self.wrong.iter().filter(|trial| trial.loops()).collect();
        if looping.len() < SEVERAL || !matches!(self.task, Task::Propagate | Task::Deduce) {
            return None;
        }
        // Three kinds of grid, on each of which one exit of the loop is needed.
        let loops_on =
            |text: &str| Trial::of(self.function, Input::of(&crate::setup::grid(text))).loops();
        let on_solved = loops_on("1 2 3 4 / 3 4 1 2 / 2 1 4 3 / 4 3 2 1");
        let on_open = loops_on(". . . . / . . . . / . . . . / . . . .");
        let on_work = loops_on("1 . . . / . . . . / . . . . / . . . .");
        match (on_solved, on_open, on_work) {
            (false, true, _) => named("waits-for-solved", "it ends on a solved grid, but never on one where the rules stall. A sweep that changes nothing must end the loop too."),
            (true, ..) => named("loop-never-ends", "it does not end even when there is nothing to do. A sweep that returns Ok(false) must end the loop."),
            (false, false, true) => named("loop-never-ends", "it ends if there is nothing to do, but never once a sweep has work. Is a flag never reset, or is the work done in a copy that is thrown away?"),
            _ if looping.iter().all(|it| self.due(it) == Outcome::Impossible) => {
                named("error-dropped", "it goes on for ever only where there is a contradiction. An Err must end the loop, as Impossible.")
            }
            _ => named("loop-never-ends", "it ends on simple grids, but not once a hidden single has work to do. Is a flag never reset, or is the work done in a copy that is thrown away?")
                .filter(|_| self.task == Task::Deduce),
        }
    }

    pub(super) fn panics(&self) -> Option<Pattern> {
        if !self.all(&|it| it.panic_says("panicked")) {
            None
        } else if self.changes_grids() && self.all(&|it| self.end(&it.input).is_none()) {
            named(
                "panics-on-contradiction",
                "it panics only where there is a contradiction. That is an answer, not a bug: return it, and do not `unwrap` it.",
            )
        } else if self.all(&|it| it.input.grid.words.contains(&0)) {
            named(
                "empty-cell-panics",
                "it panics only when a cell has no candidates. Such a set has no first value to `unwrap`.",
            )
        } else if self.task == Task::ChooseCell
            && self.all(&|it| it.input.grid.open_cells().is_empty())
        {
            named("none-panics", "it panics only when no cell is open. The answer there is `None`.")
        } else if self.task == Task::ClearPeers
            && self.all(&|it| it.input.grid.count(it.input.cell) != 1)
        {
            named(
                "none-panics",
                "it panics only when the cell is not known. The answer there is Ok(false).",
            )
        } else if self.all(&|it| it.panic_says("is outside this")) {
            self.sizes().or(named("past-the-edge", "it asks for a cell just outside the grid. Rows and columns run from 0 to `size - 1`, and `shape.cells()` lists them all."))
        } else {
            None
        }
    }

    /// A pattern for a function that is right on some shapes, and mostly wrong on the rest.
    pub(super) fn sizes(&self) -> Option<Pattern> {
        let splits = |is_fine: &dyn Fn(Shape) -> bool| {
            let fine = self.trials.iter().filter(|it| is_fine(it.input.grid.shape)).count();
            let panics = self.all(&|it| it.panic_says("panicked"));
            fine > SEVERAL
                && self.all(&|it| !is_fine(it.input.grid.shape))
                && (panics || 3 * self.wrong.len() >= self.trials.len() - fine)
        };
        if splits(&|shape| shape.size() <= 9) {
            let shape = self.wrong[0].input.grid.shape;
            named(
                "fixed-size",
                &format!(
                    "it is right up to a 9x9, and wrong on a {shape}. Is a size fixed, in an array, a range or a narrow integer? Values go up to the size itself, which may be 25."
                ),
            )
        } else if splits(&|shape| shape.box_height() <= shape.box_width()) {
            named(
                "usual-boxes",
                "it is right on the usual shapes, and wrong where boxes are higher than they are wide. The shape does not follow from the size: use the one that you are given.",
            )
        } else if splits(&|shape| shape.box_height() == shape.box_width()) {
            named(
                "square-boxes",
                "it is right where boxes are square, and wrong where they are not, as in a 6x6. Is a box's height used for its width, or the other way round?",
            )
        } else if splits(&|shape| shape == Shape::NINE) {
            named(
                "nine-by-nine",
                "it is right on a 9x9, and wrong on other sizes. Is a 9 or a 3 fixed in the code? Ask the shape.",
            )
        } else {
            None
        }
    }
}
