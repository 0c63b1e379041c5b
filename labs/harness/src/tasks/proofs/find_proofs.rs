//! `find_proofs`.

use sudoku_kit::Grid;
use sudoku_kit::proofs::Proof;

use super::flaws::{self, first_flaw};
use super::locked_candidates::locked;
use super::naked_pairs::pairs;
use crate::check::{Call, fail_with};
use crate::diagnose::{Answer, BuiltOn, Clue, Output, Samples, Task};
use crate::inputs::{Example, Generator, Input};
use crate::reference::Masks;
use crate::reference::masks::bit;
use crate::reference::rules::{self, Deduction};
use crate::runtime::Failure;

/// The task `find_proofs`.
pub struct FindProofs {
    /// The student's function.
    pub function: fn(&Grid, usize) -> Vec<Proof>,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

impl FindProofs {
    /// A call with these arguments.
    pub fn on(&self, grid: &Grid, max_needs: usize) -> Call<'_, ()> {
        Call::new(self, Input { limit: max_needs, ..Input::of_grid(grid) })
    }

    /// Expects right proofs for as long as there are any. Returns the grid if they do not solve it.
    fn wall(&self, example: &Example, max_needs: usize) -> Option<Masks> {
        let mut grid = Masks::of(&example.start());
        loop {
            grid = rules::closure(&grid, Deduction::Both).filter(|end| !end.is_full())?;
            let input = Input { limit: max_needs, ..Input::new(grid.clone()) };
            let Answer::Proofs(proofs) =
                Call::<()>::new(self, input).keeps_its_contract().output.answer
            else {
                return Some(grid);
            };
            if proofs.is_empty() {
                return Some(grid);
            }
            for Proof { removes: (cell, value), .. } in proofs {
                grid[cell] &= !bit(value);
            }
        }
    }

    /// Expects only right proofs, each with `max_needs` needs at most, whether or not they finish.
    pub fn expect_right_proofs(&self, example: &Example, max_needs: usize) {
        self.wall(example, max_needs);
    }

    /// Expects its proofs to solve `example`. `kind` says what kind of proof that takes.
    pub fn expect_to_finish(&self, example: &Example, max_needs: usize, kind: &str) {
        let Some(grid) = self.wall(example, max_needs) else { return };
        let name = example.name();
        let sentence = format!(
            "`find_proofs(grid, {max_needs})` returned 0 proofs in a shuffled copy of `{name}`, but \
             there is a proof to find. To see where you stall in the puzzle itself, run \
             `cargo xtask trace 7 {name}`."
        );
        let text = format!(
            "Locked candidates and naked pairs remove nothing here, and `find_proofs` finds nothing \
             else. This puzzle takes {kind}. Does your search try such sets of needs, up to and \
             including `max_needs`?"
        );
        let failure = Failure::new(sentence)
            .showing("The grid that `find_proofs` was given", &grid.to_grid());
        fail_with(self, failure.caused_by("proofs-missed", &text));
    }
}

impl Task for FindProofs {
    fn signature(&self) -> &'static str {
        "find_proofs(grid, $limit)"
    }

    fn call(&self, input: &Input) -> Output {
        Output::answering(
            input,
            Answer::Proofs((self.function)(&input.grid.to_grid(), input.limit)),
        )
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        let Answer::Proofs(proofs) = &output.answer else { return None };
        if !proofs.is_empty() {
            return first_flaw(proofs, &input.grid, input.limit).map(|(_, failure)| failure);
        }
        let missed = [locked(&input.grid), pairs(&input.grid)]
            .concat()
            .into_iter()
            .find(|it| it.needs.len() <= input.limit)?;
        let clue =
            if missed.needs.len() == 1 { "locked-candidates-unused" } else { "naked-pairs-unused" };
        let failure = Failure::new(format!("But there is a proof: {}.", missed.proof()));
        Some(failure.focus([missed.cell]).evidence(missed.pattern).suggesting(clue))
    }

    /// A longer proof may take long to find or to rule out, so only small grids ask for one.
    fn generate(&self, source: &mut Generator) -> Input {
        let input = source.begin();
        let limit = if source.shape.size() > 6 { 1 } else { 1 + source.kind(2) };
        loop {
            let grid = source.stalled_puzzle();
            if source.shape.size() <= 6 || !locked(&grid).is_empty() {
                return Input { grid, limit, ..input };
            }
        }
    }

    fn accepts(&self, input: &Input) -> bool {
        rules::is_stalled(&input.grid) && 2 * input.grid.known_count() > input.grid.words.len()
    }

    fn samples(&self) -> Samples {
        Samples { four: 4, six: 12, medium: 1, large: 1 }
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    fn clues(&self) -> Vec<Clue> {
        let own = [
            (
                "locked-candidates-unused",
                "$f finds nothing although a proof with one need exists. Use `locked_candidates`, or let your search try every size from 1 up to and including `max_needs`, and every need, however many ways it has.",
            ),
            (
                "naked-pairs-unused",
                "$f finds nothing although a naked pair removes something. Use `naked_pairs` when `max_needs` is 2 or more, or let your search try every size up to and including `max_needs`.",
            ),
        ];
        [flaws::CLUES, &own].concat()
    }

    fn shows_progress(&self) -> bool {
        false
    }
}
