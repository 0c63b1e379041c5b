//! The grid is left wrong, or is given the wrong outcome.

use sudoku_kit::{Cell, Contradiction, Outcome};

use super::evidence::{Evidence, named};
use crate::contract::{Answer, Input, Task};
use crate::diagnosis::gaps::Gap;
use crate::diagnosis::trial::{Pattern, SEVERAL, Trial};
use crate::masks::{Masks, are_peers, bit};
use crate::oracle::{self, Deduction};

impl Evidence<'_> {
    pub(super) fn early_removals(&self) -> Option<Pattern> {
        let only_propagates = |it: &Trial| {
            let Input { grid, cell, .. } = &it.input;
            let after = match it.output.answer {
                Answer::Values(mask) => grid.with(*cell, mask),
                Answer::Grid if self.task == Task::NewGrid => it.output.grid.clone(),
                _ => return false,
            };
            after.is_within(grid) && oracle::step(grid, Deduction::Propagation).is_within(&after)
        };
        named(
            "removes-too-soon",
            "a blank lacks values that are given in its row, column or box. That is checkpoint 2's work: here it starts with them all.",
        )
        .filter(|_| self.all(&only_propagates))
    }

    pub(super) fn removals(&self) -> Option<Pattern> {
        let returned = |it: &Trial| {
            !matches!(it.output.answer, Answer::Caught(_))
                && it.output.grid.shape == it.input.grid.shape
        };
        if !self.all(&returned) {
            return None;
        }
        let did_once = |it: &Trial| {
            let (changed, grid) = (it.changed_cells(), &it.input.grid);
            let explains = |source: Cell| {
                grid.count(source) == 1
                    && changed.iter().all(|&cell| {
                        are_peers(grid.shape, source, cell)
                            && grid[cell] ^ it.output.grid[cell] == grid[source]
                    })
            };
            it.progress() == Some(Ok(true))
                && self.end(&it.input).is_none_or(|end| end.is_within(&it.output.grid))
                && if self.task == Task::SweepCells {
                    grid.shape.cells().any(explains)
                } else {
                    changed.len() == 1
                }
        };
        let strays = |it: &Trial| {
            let own = self
                .end(&it.input)
                .filter(|_| self.task != Task::Assume)
                .unwrap_or_else(|| it.input.grid.with(it.input.cell, bit(it.input.value)));
            it.output.grid.is_within(&own) && it.output.grid != own
                || it.progress().is_some_and(|answer| answer.is_err())
                    && self.end(&it.input).is_some_and(|end| end != it.input.grid)
        };
        match self.task {
            _ if self.changes_grids() && !self.ever(&|it| !it.is_unchanged()) => {
                let claims_work = |it: &Trial| {
                    it.is_wrong && it.progress().is_none_or(|answer| answer == Ok(true))
                };
                if self.ever(&claims_work) {
                    named(
                        "copy-thrown-away",
                        "the grid that it is given never changes. Is the work done in a copy, of the grid or of a cell's set, that is then thrown away?",
                    )
                } else {
                    named(
                        "does-nothing",
                        "the grid that it is given never changes, and it never says that it has. Is the test that leads to the change reversed, or is a clone changed?",
                    )
                }
            }
            Task::ClearPeers | Task::SweepCells | Task::SweepUnits
                if self.all(&did_once) && self.stops_at_once(&did_once) =>
            {
                named(
                    "stops-at-first-change",
                    "after its first change, the rest is skipped. Look for an early `return`, for `any`, or for `a || b`, which skips `b` once `a` is true.",
                )
            }
            Task::PlaceSingle
                if self.all(&|it| {
                    it.changed_cells().len() == 1
                        && !it.output.grid.allows(it.changed_cells()[0], it.input.value)
                }) =>
            {
                named(
                    "single-removed",
                    "the hidden single itself is removed. It is the candidate to keep.",
                )
            }
            Task::PlaceSingle
                if self.all(&|it| {
                    it.input.grid.places(it.input.unit, it.input.value).len() > 1
                        && !it.is_unchanged()
                }) =>
            {
                named(
                    "first-place-taken",
                    "a value is put in one of its several places. That is a guess: it takes exactly one place.",
                )
            }
            Task::Eliminate
            | Task::ClearPeers
            | Task::PlaceSingle
            | Task::SweepUnits
            | Task::Assume
                if self.all(&strays) =>
            {
                named(
                    "does-too-much",
                    "it makes its own change, and then goes on to change other cells. Leave what follows from it to the function that calls this one.",
                )
            }
            Task::SweepUnits
                if self.all(&|it| {
                    it.progress() == Some(Ok(true))
                        && oracle::step(&it.input.grid, Deduction::HiddenSingles)
                            .first_not_in(&it.input.grid)
                            .is_none()
                        && it.input.grid.shape.units().any(|unit| {
                            unit.cells().filter(|cell| it.changed_cells().contains(cell)).count()
                                == 1
                                && unit.cells().any(|cell| {
                                    it.output.grid[cell]
                                        != oracle::step(&it.input.grid, Deduction::HiddenSingles)
                                            [cell]
                                })
                        })
                }) && !self.all(&|it| self.end(&it.input).is_none()) =>
            {
                named(
                    "one-single-a-unit",
                    "it places a single, and misses another in the same unit. Does the loop over the values `break` after a change?",
                )
            }
            Task::SweepUnits if self.places_each_value_once() => named(
                "one-single-a-value",
                "it places a value in one unit, and misses its single in another. Does the loop over the units stop after a change?",
            ),
            _ => None,
        }
    }

    fn places_each_value_once(&self) -> bool {
        let has_no_contradiction = |it: &&&Trial| self.end(&it.input).is_some();
        let is_placed_elsewhere = |it: &&Trial| {
            let (due, after) =
                (oracle::step(&it.input.grid, Deduction::HiddenSingles), &it.output.grid);
            after.first_not_in(&due).is_some_and(|(missed, _)| {
                it.changed_cells().iter().any(|&cell| after[cell] == due[missed])
            })
        };
        let mut wrong = self.wrong.iter().filter(has_no_contradiction);
        wrong.clone().count() >= SEVERAL && wrong.all(is_placed_elsewhere)
    }

    /// Whether no trial at all, right or wrong, went on after its first change.
    fn stops_at_once(&self, did_once: &dyn Fn(&Trial) -> bool) -> bool {
        !self.ever(&|it| it.progress() == Some(Ok(true)) && !did_once(it))
    }

    pub(super) fn outcomes(&self) -> Option<Pattern> {
        if !self.all(&|it| matches!(it.output.answer, Answer::Outcome(_))) {
            return None;
        }
        let says = |it: &Trial, outcome| it.output.answer == Answer::Outcome(outcome);
        let confuses = |due, said| {
            self.all(&|it| {
                self.due(it) == due
                    && says(it, said)
                    && (said == Outcome::Impossible
                        || self.end(&it.input).as_ref() == Some(&it.output.grid))
            })
        };
        let rules =
            if self.task == Task::Deduce { Deduction::Both } else { Deduction::Propagation };
        let is_plain = |it: &Trial| {
            oracle::contradiction(&it.output.grid, rules).is_some()
                || oracle::repeat(&it.output.grid).is_some()
        };
        let gets_further = |it: &Trial| {
            let again = self.function.call(&Input::new(it.output.grid.clone()));
            again.grid != it.output.grid || again.answer != it.output.answer
        };
        let is_unfinished = |it: &Trial| {
            self.end(&it.input).is_none_or(|end| end.is_within(&it.output.grid))
                && !says(it, Outcome::Impossible)
        };
        let has_work_left =
            |it: &Trial| self.end(&it.input).is_some_and(|end| end != it.output.grid);
        if confuses(Outcome::Stalled, Outcome::Solved) {
            named(
                "stall-called-solved",
                "a grid that has stopped changing is called solved, though it has open cells.",
            )
        } else if confuses(Outcome::Stalled, Outcome::Impossible) {
            named(
                "stall-called-impossible",
                "a grid on which the rules stall is called impossible. Not finished is not the same as no solution.",
            )
        } else if confuses(Outcome::Solved, Outcome::Stalled) {
            named(
                "solved-called-stalled",
                "the grid is solved, but it is called stalled. Look at the grid after the last sweep, not before.",
            )
        } else if self.all(&|it| it.input.grid.words.contains(&0)) {
            named(
                "arrival-unchecked",
                "it is wrong only when a cell is empty from the start. No sweep has to notice that, so ask `is_impossible` too.",
            )
        } else if self.task == Task::Deduce
            && self.all(&|it| {
                self.due(it) == Outcome::Impossible
                    && matches!(
                        oracle::contradiction(&it.output.grid, rules),
                        Some(Contradiction::NoPlace(..))
                    )
            })
        {
            named(
                "error-dropped",
                "it is wrong only where a value has no place. `sweep_units` returns Err there, and `deduce` does not turn that into Impossible.",
            )
        } else if self.all(&|it| self.due(it) == Outcome::Impossible && is_plain(it)) {
            named(
                "error-dropped",
                "it is wrong only where its own work reaches a contradiction. The Err, or the Impossible, of a function that it calls is thrown away.",
            )
        } else if self.all(&is_unfinished)
            && self.ever(&|it| it.is_wrong && has_work_left(it))
            && self
                .wrong
                .iter()
                .filter(|it| has_work_left(it))
                .take(SEVERAL)
                .all(|it| gets_further(it))
        {
            named("stops-early", &self.how_early())
        } else if self.all(&is_unfinished)
            && self.task == Task::Deduce
            && self.all(&|it| {
                oracle::step(&it.output.grid, Deduction::Propagation) != it.output.grid
                    || is_plain(it)
            })
        {
            named(
                "stops-early",
                "it stops while propagation still has work to do. Stalled is right only when neither rule can change the grid.",
            )
        } else {
            None
        }
    }

    fn how_early(&self) -> String {
        let sweep =
            |grid: &Masks| Gap::None.imitate(Task::SweepCells, &Input::new(grid.clone())).grid;
        let sweeps_in = |it: &Trial| {
            let mut grid = it.input.grid.clone();
            (1..=it.input.grid.shape.cell_count()).find(|_| {
                grid = sweep(&grid);
                grid == it.output.grid
            })
        };
        let counts: Vec<Option<usize>> = self
            .wrong
            .iter()
            .filter(|it| self.end(&it.input).is_some())
            .take(6)
            .map(|it| sweeps_in(it))
            .collect();
        let extent = match counts.first() {
            _ if self.task == Task::Deduce => "Each rule can make work for the other, so take turns until neither changes anything. No fixed number of rounds is enough.".into(),
            Some(&Some(count)) if counts.iter().all(|&other| other == Some(count)) => {
                format!("It makes just {count} sweep{}. No fixed number is enough: go on until a sweep changes nothing.", if count == 1 { "" } else { "s" })
            }
            _ => "No fixed number of sweeps is enough: go on until one changes nothing.".to_owned(),
        };
        format!("calling it a second time gets further, so it stops too soon. {extent}")
    }
}
