//! Families of slips that show in the same way in any task: what all the wrong answers share.

use sudoku_kit::{Cell, Contradiction, Outcome, Shape};

use super::gaps::Gap;
use super::trial::{Pattern, SEVERAL, Trial};
use crate::contract::{Answer, Function, Input, Progress, Task};
use crate::masks::{Masks, are_peers, bit, peers};
use crate::oracle::{self, Deduction};

struct Evidence<'a> {
    function: Function,
    task: Task,
    trials: &'a [Trial],
    wrong: Vec<&'a Trial>,
}

pub(super) fn pattern(function: Function, trials: &[Trial]) -> Option<Pattern> {
    let wrong: Vec<&Trial> = trials.iter().filter(|trial| trial.is_wrong).collect();
    let seen = Evidence { function, task: function.task(), trials, wrong };
    if seen.wrong.len() < SEVERAL {
        return None;
    }
    let families = [
        Evidence::loops,
        Evidence::panics,
        Evidence::constants,
        Evidence::errors,
        Evidence::flags,
        Evidence::removals,
        Evidence::outcomes,
        Evidence::sizes,
    ];
    families.iter().find_map(|family| family(&seen))
}

fn named(name: &'static str, text: &str) -> Option<Pattern> {
    Some((name, text.to_owned()))
}

impl Trial {
    fn progress(&self) -> Option<Progress> {
        if let Answer::Progress(answer) = self.output.answer { Some(answer) } else { None }
    }

    fn is_unchanged(&self) -> bool {
        self.output.grid == self.input.grid
    }

    fn changed_cells(&self) -> Vec<Cell> {
        let (before, after) = (&self.input.grid, &self.output.grid);
        before.cells_where(&|cell| before.shape != after.shape || before[cell] != after[cell])
    }

    fn panic_says(&self, words: &str) -> bool {
        matches!(&self.output.answer, Answer::Caught(caught) if caught.message.contains(words))
    }
}

impl Evidence<'_> {
    fn all(&self, shows: &dyn Fn(&Trial) -> bool) -> bool {
        self.wrong.iter().all(|trial| shows(trial))
    }

    fn ever(&self, shows: &dyn Fn(&Trial) -> bool) -> bool {
        self.trials.iter().any(shows)
    }

    /// Where the task's rule, taken to its end, leaves `input`.
    fn end(&self, input: &Input) -> Option<Masks> {
        let Input { grid, cell, value, .. } = input;
        match self.task {
            Task::Eliminate => {
                Some(grid.with(*cell, grid[*cell] & !bit(*value))).filter(|end| end[*cell] != 0)
            }
            Task::ClearPeers | Task::PlaceSingle => {
                let output = Gap::None.imitate(self.task, input);
                matches!(output.answer, Answer::Progress(Ok(_))).then_some(output.grid)
            }
            Task::SweepUnits => oracle::closure(grid, Deduction::HiddenSingles),
            Task::Deduce => oracle::closure(grid, Deduction::Both),
            _ => oracle::closure(grid, Deduction::Propagation),
        }
    }

    fn due(&self, trial: &Trial) -> Outcome {
        oracle::outcome(self.end(&trial.input).as_ref())
    }

    fn changes_grids(&self) -> bool {
        self.ever(&|it| matches!(it.output.answer, Answer::Progress(_) | Answer::Outcome(_)))
    }

    fn loops(&self) -> Option<Pattern> {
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

    fn panics(&self) -> Option<Pattern> {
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

    fn constants(&self) -> Option<Pattern> {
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

    fn errors(&self) -> Option<Pattern> {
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

    fn flags(&self) -> Option<Pattern> {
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

    fn removals(&self) -> Option<Pattern> {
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
            _ => None,
        }
    }

    /// Whether no trial at all, right or wrong, went on after its first change.
    fn stops_at_once(&self, did_once: &dyn Fn(&Trial) -> bool) -> bool {
        !self.ever(&|it| it.progress() == Some(Ok(true)) && !did_once(it))
    }

    fn outcomes(&self) -> Option<Pattern> {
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

    /// A pattern for a function that is right on some shapes, and mostly wrong on the rest.
    fn sizes(&self) -> Option<Pattern> {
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
