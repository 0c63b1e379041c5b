//! What is returned is wrong: a constant, an error, or the report of a change.

use sudoku_kit::{Contradiction, Shape};

use super::evidence::{Evidence, named};
use crate::contract::{Answer, Task};
use crate::diagnosis::trial::{Pattern, Trial};
use crate::masks::{Masks, peers};
use crate::oracle::{self, Deduction};

impl Evidence<'_> {
    pub(super) fn constants(&self) -> Option<Pattern> {
        let first = &self.trials[0].output.answer;
        let said = match first {
            Answer::Bool(answer) => answer.to_string(),
            Answer::Value(None) | Answer::Cell(None) => "None".into(),
            Answer::Cells(cells) if cells.is_empty() => "nothing".into(),
            _ => String::new(),
        };
        if matches!(first, Answer::Bool(_)) && self.wrong.len() == self.trials.len() {
            named("answer-inverted", "it says the opposite of the right answer on every grid. Is there a `!` too many, or too few?")
        } else if !said.is_empty() && !self.ever(&|it| it.output.answer != *first) {
            named("constant-answer", &format!("it returns {said} on every grid that was tried. Can its test ever give the other answer?"))
        } else if self.task == Task::Places && self.all(&|it| matches!(&it.output.answer, Answer::Cells(cells) if cells.windows(2).any(|pair| pair[0] == pair[1]))) {
            named("listed-twice", "a cell is listed more than once.")
        } else {
            None
        }
    }

    pub(super) fn short_lists(&self) -> Option<Pattern> {
        let is_cut_short = |Trial { input, output, .. }: &Trial| {
            let places = input.grid.places(input.unit, input.value);
            matches!(&output.answer, Answer::Cells(cells) if !cells.is_empty() && places.starts_with(cells))
        };
        named(
            "list-cut-short",
            "the first places are always right, and only later ones are missing. Does the loop stop before the unit's last cell, by `break`, `return`, `take` or `take_while`?",
        )
        .filter(|_| self.task == Task::Places && self.all(&is_cut_short))
    }

    /// Peers that are right in the cell's own row and column, and only there.
    pub(super) fn boxes(&self) -> Option<Pattern> {
        let has_right_lines = |it: &Trial| {
            let (Answer::Cells(answer), cell) = (&it.output.answer, it.input.cell) else {
                return false;
            };
            let lines =
                it.input.grid.cells_where(&|it| it.row == cell.row || it.column == cell.column);
            lines.iter().all(|other| answer.contains(other) == (*other != cell))
        };
        named(
            "box-wrong",
            "the row and the column are always right, but the rest of the box is not. Take all the cells of `shape.box_of(cell)`, and leave out only the cell itself.",
        )
        .filter(|_| self.task == Task::Peers && self.all(&has_right_lines))
    }

    pub(super) fn errors(&self) -> Option<Pattern> {
        let is_due = |it: &Trial| self.end(&it.input).is_none();
        let no_place =
            |it: &Trial| oracle::contradiction(&it.input.grid, Deduction::HiddenSingles).is_some();
        let names_value = |test: &dyn Fn(usize, Shape) -> bool| {
            self.all(&|it| matches!(it.progress(), Some(Err(Contradiction::NoPlace(_, value))) if test(value.into(), it.input.grid.shape)))
        };
        if names_value(&|value, _| value == 0) {
            return named(
                "values-from-zero",
                "it looks for a place for 0. Rows and columns begin at 0, but values begin at 1.",
            );
        } else if names_value(&|value, shape| value > shape.size()) {
            return named(
                "nine-values",
                "it looks for a place for a value that this grid does not have. Ask the shape for its values.",
            );
        } else if self.all(&|it| is_due(it) && it.progress().is_some_and(|answer| answer.is_err()))
        {
            return named(
                "wrong-error",
                "it finds each contradiction, but the Err names the wrong thing. Return the one that the doc comment gives.",
            );
        } else if self.task == Task::ClearPeers
            && self.all(&|it| {
                it.input.grid.count(it.input.cell) > 1
                    && it.progress().is_some_and(|answer| answer.is_err())
            })
        {
            return named(
                "open-cell-refused",
                "an open cell gives an Err. It just has nothing to clear: Ok(false).",
            );
        } else if self.task == Task::PlaceSingle
            && self.all(&|it| {
                it.progress().is_some_and(|answer| answer.is_err())
                    && !is_due(it)
                    && self.end(&it.input).as_ref() == Some(&it.input.grid)
            })
        {
            return named(
                "nothing-to-do-refused",
                "it returns Err where there is just nothing to do. Only a value with no place at all is a contradiction.",
            );
        } else if !self.all(&|it| is_due(it) && it.progress().is_some_and(|answer| answer.is_ok()))
        {
            return None;
        }
        let must_refuse = |it: &Trial| match self.task {
            Task::SweepCells => oracle::repeat(&it.input.grid).is_some(),
            Task::SweepUnits => no_place(it),
            _ => is_due(it),
        };
        let is_stale =
            self.task == Task::SweepUnits && self.all(&|it| !no_place(it)) && self.ever(&no_place);
        // An error that is handed on some of the time is another slip.
        if !is_stale && self.ever(&|it| must_refuse(it) && !it.is_wrong) {
            return None;
        }
        let empties = self.all(&|it| it.output.grid.words.contains(&0));
        match self.task {
            Task::Eliminate if empties => named(
                "emptied-cell-ignored",
                "the last candidate goes, and no Err is returned. Look at what is left after the removal.",
            ),
            Task::Eliminate => named(
                "known-cell-spared",
                "a known cell keeps its value and no Err is returned, so two equal values in a unit are never noticed.",
            ),
            Task::PlaceSingle => named(
                "no-place-ignored",
                "no place at all is treated like several places. It is a contradiction.",
            ),
            Task::SweepUnits if is_stale => named(
                "stale-places",
                "it notices a value that has no place at the start, but not one that loses its place to another single. Are the places listed once, and used after the grid has changed? Ask again for each value.",
            ),
            Task::SweepUnits => named(
                "error-dropped",
                "it is wrong only where a value has no place, and there it returns Ok. Is the Err from `place_single` thrown away, or is a value never tried if no cell of the unit allows it?",
            ),
            Task::ClearPeers | Task::SweepCells if !empties => named(
                "known-cell-spared",
                "it is wrong only where two peers have the same value, and both keep it. Are known peers skipped, or is the Err from `eliminate` thrown away?",
            ),
            _ => named(
                "error-dropped",
                "it is wrong only where there is a contradiction: it returns Ok, so an Err from the function that it calls is thrown away. Return it with `?`.",
            ),
        }
    }

    pub(super) fn flags(&self) -> Option<Pattern> {
        let is_only_the_flag = |it: &Trial| {
            let Some(Ok(said)) = it.progress() else { return false };
            let mut output = it.output.clone();
            output.answer = Answer::Progress(Ok(!said));
            crate::contract::fault(self.task, &it.input, &output).is_none()
        };
        if !self.all(&is_only_the_flag) {
            return None;
        }
        let (says_yes, says_no) = (
            |it: &Trial| it.progress() == Some(Ok(true)),
            |it: &Trial| it.progress() == Some(Ok(false)),
        );
        let is_loop = !matches!(self.task, Task::Eliminate | Task::PlaceSingle);
        let says_whether = |meaning: &dyn Fn(&Trial) -> bool| {
            !self.ever(&|it| {
                it.progress().is_some_and(|answer| answer.is_ok_and(|said| said != meaning(it)))
            })
        };
        let known = |grid: &Masks| grid.words.iter().filter(|mask| mask.is_power_of_two()).count();
        if self.task != Task::PlaceSingle
            && self.ever(&says_yes)
            && says_whether(&|it| known(&it.output.grid) > known(&it.input.grid))
        {
            named(
                "only-known-counts",
                "the grid is always right, but a change is reported only when a cell becomes known. Losing any candidate is a change.",
            )
        } else if self.task == Task::ClearPeers
            && self.ever(&says_yes)
            && says_whether(&|it| {
                it.changed_cells().len() == peers(it.input.grid.shape, it.input.cell).len()
            })
        {
            named(
                "all-for-any",
                "the grid is always right, but a change is reported only when every peer changes. One is enough, so use `|=` and not `&=`.",
            )
        } else if self.task == Task::SweepCells
            && self.ever(&says_no)
            && says_whether(&|it| known(&it.input.grid) > 0)
            || self.task == Task::ClearPeers
                && says_whether(&|it| it.input.grid.count(it.input.cell) == 1)
        {
            named(
                "always-changed",
                "the grid is always right, but any known cell counts as a change, even if its peers are clear already. A loop that waits for no change would never end.",
            )
        } else if self.all(&says_yes)
            && self.task == Task::PlaceSingle
            && self.all(&|it| it.input.grid.places(it.input.unit, it.input.value).len() == 1)
        {
            named(
                "placed-again",
                "a value that was already in its place counts as a change. A loop that waits for no change would never end.",
            )
        } else if self.all(&says_yes) {
            named(
                "always-changed",
                "the grid is always right, but a change is reported where there was none. A loop that waits for no change would never end.",
            )
        } else if self.all(&says_no) && !self.ever(&says_yes) {
            named(
                "change-not-reported",
                "the grid is always right, but it never returns Ok(true). Is the flag never set, combined with `&`, or hidden by a second `let`?",
            )
        } else if self.all(&says_no) && is_loop {
            named(
                "flag-overwritten",
                "the grid is always right, but only some changes are reported. Does a later turn of the loop overwrite or reset the flag? `|=` keeps it true.",
            )
        } else if self.all(&says_no) {
            named(
                "change-not-reported",
                "the grid is always right, but only some changes are reported. Ok(true) means that any candidate went.",
            )
        } else if !self
            .ever(&|it| !it.is_wrong && it.progress().is_some_and(|answer| answer.is_ok()))
        {
            named(
                "answer-inverted",
                "the grid is always right, but Ok(true) and Ok(false) have changed places.",
            )
        } else {
            named(
                "change-misreported",
                "the grid is always right, but the `bool` is about something else. It must say whether any candidate went.",
            )
        }
    }
}
