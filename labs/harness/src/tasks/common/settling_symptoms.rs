//! What the wrong answers of a function that returns an `Outcome` may share.

use sudoku_kit::{Contradiction, Outcome, grid};

use super::narrowing_symptoms::never_changes;
use crate::diagnose::{Evidence, SEVERAL, Task, Trial, run};
use crate::inputs::Input;
use crate::reference::rules::{self, Deduction};
use crate::runtime::Pattern;

/// The trials of a function that applies `rules`.
pub struct Settling<'a> {
    pub task: &'a dyn Task,
    pub rules: Deduction,
    pub seen: &'a Evidence<'a>,
}

impl Settling<'_> {
    pub fn symptom(&self) -> Option<Pattern> {
        if self.seen.count(&Trial::loops) >= SEVERAL {
            return Some(self.endless_loop());
        }
        if !self.seen.all_wrong(&Trial::has_returned) {
            return None;
        }
        never_changes(self.seen)
            .or_else(|| self.wrong_name())
            .or_else(|| self.missed_contradiction())
            .or_else(|| self.early_stop())
    }

    fn due(&self, trial: &Trial) -> Outcome {
        rules::outcome(rules::closure(&trial.input.grid, self.rules).as_ref())
    }

    /// Tries three kinds of grid, on each of which one way out of the loop is needed.
    fn endless_loop(&self) -> Pattern {
        let loops_on = |text: &str| run(self.task, Input::of_grid(&grid(text))).loops();
        let (name, text) = if loops_on("1 2 3 4 / 3 4 1 2 / 2 1 4 3 / 4 3 2 1") {
            (
                "loop-never-ends",
                "$f does not end even when there is nothing to do. A sweep that returns Ok(false) must end the loop.",
            )
        } else if loops_on(". . . . / . . . . / . . . . / . . . .") {
            (
                "waits-for-solved",
                "$f ends on a solved grid, but never on a grid where the rules stall. A sweep that changes nothing must end the loop too.",
            )
        } else if !self.seen.any(&|it| it.loops() && self.due(it) != Outcome::Impossible) {
            (
                "error-dropped",
                "$f never ends where there is a contradiction. An Err must end the loop, with the outcome Impossible.",
            )
        } else {
            (
                "loop-never-ends",
                "$f ends if there is nothing to do, but not always after a sweep has made a change. Is a flag never reset, or is the work done in a copy that is thrown away?",
            )
        };
        Pattern::new(name, text)
    }

    /// The grid is right, and one outcome is returned in place of another.
    fn wrong_name(&self) -> Option<Pattern> {
        let confuses = |due: Outcome, said: Outcome| {
            self.seen.all_wrong(&|it| {
                let end = rules::closure(&it.input.grid, self.rules);
                let has_right_grid =
                    said == Outcome::Impossible || end.as_ref() == Some(&it.output.grid);
                rules::outcome(end.as_ref()) == due && it.says(said) && has_right_grid
            })
        };
        let (name, text) = if confuses(Outcome::Stalled, Outcome::Solved) {
            (
                "stall-called-solved",
                "$f returns Solved when the grid has stopped changing, although it has open cells.",
            )
        } else if confuses(Outcome::Stalled, Outcome::Impossible) {
            (
                "stall-called-impossible",
                "$f returns Impossible when the rules only stall. A grid that is not finished may still have a solution.",
            )
        } else if confuses(Outcome::Solved, Outcome::Stalled) {
            (
                "solved-called-stalled",
                "$f solves the grid, but returns Stalled. Look at the grid after the last sweep, not before it.",
            )
        } else {
            return None;
        };
        Some(Pattern::new(name, text))
    }

    fn missed_contradiction(&self) -> Option<Pattern> {
        let seen = self.seen;
        if !seen.all_wrong(&|it| self.due(it) == Outcome::Impossible) {
            return None;
        }
        let left = |it: &Trial| rules::contradiction(&it.output.grid, self.rules);
        let (name, text) = if seen.all_wrong(&|it| it.input.grid.has_empty_cell()) {
            (
                "arrival-unchecked",
                "$f is wrong only when a cell is empty from the start. A sweep does not have to notice that, so call `is_impossible` too.",
            )
        } else if seen.all_wrong(&|it| it.input.grid.is_full()) {
            (
                "full-called-solved",
                "$f is wrong only when every cell is known from the start. A full grid may still break a rule.",
            )
        } else if seen.all_wrong(&|it| matches!(left(it), Some(Contradiction::NoPlace(..)))) {
            (
                "error-dropped",
                "$f is wrong only where a value has no place. `sweep_units` returns Err there, and that must make the outcome Impossible.",
            )
        } else if seen
            .all_wrong(&|it| left(it).is_some() || rules::repeat(&it.output.grid).is_some())
        {
            (
                "error-dropped",
                "$f is wrong only where its own work reaches a contradiction. Does it ignore an Err, or an Impossible, from a function that it calls? Does it stop as soon as every cell is known, with no last check?",
            )
        } else {
            return None;
        };
        Some(Pattern::new(name, text))
    }

    fn early_stop(&self) -> Option<Pattern> {
        let end = |it: &Trial| rules::closure(&it.input.grid, self.rules);
        let is_unfinished = |it: &Trial| {
            end(it).is_none_or(|end| end.is_within(&it.output.grid))
                && !it.says(Outcome::Impossible)
        };
        if !self.seen.all_wrong(&is_unfinished) {
            return None;
        }
        let has_work = |it: &Trial| end(it).is_some_and(|end| end != it.input.grid);
        if self.seen.all_wrong(&Trial::is_unchanged)
            && self.seen.any(&|it| it.is_wrong() && has_work(it))
        {
            let text = "Where $f is wrong, it has changed nothing at all, although its rules have work to do. Does a test at its start return too soon?";
            return Some(Pattern::new("returns-at-once", text));
        }
        let advice = match self.rules {
            Deduction::Both => {
                "Each rule can make work for the other, so take turns until neither changes anything. No fixed number of turns is enough."
            }
            _ => "Go on until a sweep changes nothing. No fixed number of sweeps is enough.",
        };
        let has_work_left = |it: &&&Trial| end(it).is_some_and(|end| end != it.output.grid);
        let unfinished: Vec<&&Trial> =
            self.seen.wrong.iter().filter(has_work_left).take(SEVERAL).collect();
        let gets_further =
            |it: &&&Trial| !run(self.task, Input::new(it.output.grid.clone())).is_unchanged();
        if !unfinished.is_empty() && unfinished.iter().all(gets_further) {
            let text =
                format!("$f stops too soon: calling it a second time gets further. {advice}");
            return Some(Pattern::new("stops-early", &text));
        }
        let can_propagate = |it: &Trial| {
            let after = &it.output.grid;
            after.has_empty_cell() || rules::step(after, Deduction::Propagation) != *after
        };
        let text = format!("$f stops while propagation still has work to do. {advice}");
        self.seen.all_wrong(&can_propagate).then(|| Pattern::new("stops-early", &text))
    }
}
