//! The contract of a function that removes candidates, and says whether it did.
//!
//! A sweep may go in any order, so its grid is held between two bounds. It removes at least what
//! the rule shows at the start, and at most what the rule can ever show.

use sudoku_kit::{Cell, Contradiction, Grid, Unit, Value};

use crate::diagnose::{Answer, Output, Progress, Trial};
use crate::inputs::Input;
use crate::reference::Masks;
use crate::reference::masks::{bit, members, values};
use crate::reference::rules::{self, Deduction};
use crate::runtime::{Failure, spell};

pub const GRID_AFTERWARDS: &str = "The grid that your function left";

/// Calls a function that may change its grid.
pub fn call(input: &Input, function: &dyn Fn(&mut Grid) -> Answer) -> Output {
    let mut grid = input.grid.to_grid();
    let answer = function(&mut grid);
    Output::new(answer, Masks::of(&grid))
}

/// The output of a mutant that makes this `change`, and reports it truthfully.
pub fn output_of(
    input: &Input,
    change: &dyn Fn(&mut Masks) -> Result<(), Contradiction>,
) -> Output {
    let mut after = input.grid.clone();
    let answer: Progress = change(&mut after).map(|()| after != input.grid);
    Output::new(answer, after)
}

/// The output of a mutant that turns the grid into `after`, and reports that truthfully.
pub fn ending_at(input: &Input, after: Masks) -> Output {
    let emptied = after.cells_where(&|cell| after[cell] == 0 && input.grid[cell] != 0);
    let answer = match emptied.first() {
        Some(&cell) => Err(Contradiction::NoCandidates(cell)),
        None => Ok(after != input.grid),
    };
    Output::new(answer, after)
}

/// What a call has to do.
pub enum Duty {
    /// Return `Err`, for this reason. Any of `errors` is fine, or if there are none, any true one.
    Refuse { why: String, errors: Vec<Contradiction>, focus: Vec<Cell> },
    /// Leave no more than `upper` and no less than `lower`. With no `lower`, it may return `Err`.
    Narrow { upper: Masks, lower: Option<Masks> },
}

impl Duty {
    pub fn exactly(end: Masks) -> Self {
        Self::Narrow { upper: end.clone(), lower: Some(end) }
    }

    /// Apply `rule` everywhere once, in any order.
    pub fn sweep(grid: &Masks, rule: Deduction) -> Self {
        Self::Narrow { upper: rules::step(grid, rule), lower: rules::closure(grid, rule) }
    }

    pub fn equal_peers(grid: &Masks, [one, other]: [Cell; 2], errors: Vec<Contradiction>) -> Self {
        let value = grid.known(one).map(spell).unwrap_or_default();
        let why = format!(
            "{one} and {other} are peers and are both {value}, so one takes the other's last candidate"
        );
        Self::Refuse { why, errors, focus: vec![one, other] }
    }

    pub fn no_place(unit: Unit, value: Value, errors: Vec<Contradiction>) -> Self {
        let why = format!("no cell of {unit} allows {}", spell(value));
        Self::Refuse { why, errors, focus: members(unit) }
    }

    /// Why `output` does not do this duty, for a function that applies `rule`.
    pub fn check(self, rule: Deduction, input: &Input, output: &Output) -> Option<Failure> {
        let Answer::Progress(answer) = output.answer else { return None };
        let before = &input.grid;
        match (self, answer) {
            (Self::Refuse { errors, .. }, Err(error))
                if errors.contains(&error) || errors.is_empty() && is_true(error, rule, before) =>
            {
                None
            }
            (Self::Refuse { why, errors, focus }, Err(_)) if errors.is_empty() => {
                let sentence = format!(
                    "But its rule cannot lead to that error. There is a contradiction, because {why}."
                );
                Some(Failure::new(sentence).focus(focus))
            }
            (Self::Refuse { why, errors, focus }, _) => {
                let error = match (errors.first(), rule) {
                    (Some(error), _) => format!("{error:?}"),
                    (None, Deduction::Propagation) => "NoCandidates(..)".into(),
                    (None, _) => "NoPlace(..)".into(),
                };
                Some(
                    Failure::new(format!("It should return Err({error}), because {why}."))
                        .focus(focus),
                )
            }
            (Self::Narrow { lower: None, .. }, Err(error)) if is_true(error, rule, before) => None,
            (Self::Narrow { .. }, Err(error)) => {
                let failure = Failure::new("But its rule meets no such contradiction here.");
                Some(pointing_at(error, failure))
            }
            (Self::Narrow { upper, lower }, Ok(changed)) => {
                let after = &output.grid;
                too_much(before, after, lower.as_ref())
                    .or_else(|| emptied(before, after))
                    .or_else(|| too_little(before, after, &upper, rule))
                    .or_else(|| wrong_report(before, after, changed))
            }
        }
    }
}

/// Whether some order of work could end in `error`, on a grid where the rule meets a contradiction.
fn is_true(error: Contradiction, rule: Deduction, before: &Masks) -> bool {
    match error {
        Contradiction::NoCandidates(cell) => {
            rule == Deduction::Propagation && rules::may_be_emptied(before, cell)
        }
        Contradiction::NoPlace(..) if rule == Deduction::Propagation => false,
        // With no single to place, the grid cannot change, so the error must be true of it.
        Contradiction::NoPlace(unit, value) => {
            let is_of_this_grid = members(unit).len() == before.shape.size();
            is_of_this_grid
                && (before.places(unit, value).is_empty() || rules::step(before, rule) != *before)
        }
    }
}

pub fn pointing_at(contradiction: Contradiction, failure: Failure) -> Failure {
    match contradiction {
        Contradiction::NoCandidates(cell) => failure.focus([cell]),
        Contradiction::NoPlace(unit, _) => failure.evidence(members(unit)),
    }
}

/// A candidate that has appeared, or that has gone although `lower` has it.
pub fn too_much(before: &Masks, after: &Masks, lower: Option<&Masks>) -> Option<Failure> {
    if let Some((cell, value)) = after.first_not_in(before) {
        let sentence = format!(
            "{cell} gained the candidate {}, but candidates may only be removed.",
            spell(value)
        );
        return Some(Failure::new(sentence).focus([cell]));
    }
    let (cell, value) = lower?.first_not_in(after)?;
    let sentence = format!("Too much was removed: {cell} should still allow {}.", spell(value));
    Some(Failure::new(sentence).focus([cell]))
}

fn emptied(before: &Masks, after: &Masks) -> Option<Failure> {
    let cell = after.empty_cell().filter(|&cell| before[cell] != 0)?;
    let sentence = format!("It removed the last candidate of {cell}, so it should return Err.");
    Some(Failure::new(sentence).showing(GRID_AFTERWARDS, &after.to_grid()).focus([cell]))
}

/// A candidate of `after` that `upper` lacks. The grid that is drawn is one that shows the reason.
pub fn too_little(
    before: &Masks,
    after: &Masks,
    upper: &Masks,
    rule: Deduction,
) -> Option<Failure> {
    let (cell, value) = after.first_not_in(upper)?;
    let shows_why = |grid: &Masks| !rules::step(grid, rule).allows(cell, value);
    if shows_why(before) && !shows_why(after) {
        let opening = "Too little was removed. The reason is in the grid that it was given:";
        return Some(should_be_gone(before, cell, value, rule).beginning_with(opening));
    }
    let failure =
        should_be_gone(after, cell, value, rule).beginning_with("Too little was removed:");
    Some(failure.showing(GRID_AFTERWARDS, &after.to_grid()))
}

/// Why `value` should have left `cell`, by what `grid` shows.
pub fn should_be_gone(grid: &Masks, cell: Cell, value: Value, rule: Deduction) -> Failure {
    let failure = |sentence: String| Failure::new(sentence).focus([cell]);
    let still = format!("{cell} still allows {}", spell(value));
    if rule != Deduction::HiddenSingles {
        for unit in grid.shape.units_of(cell) {
            let is_witness = |&other: &Cell| other != cell && grid[other] == bit(value);
            let Some(witness) = members(unit).into_iter().find(is_witness) else { continue };
            let sentence =
                format!("{still}, but {witness} in its {} is {}.", unit.kind(), spell(value));
            return failure(sentence).evidence([witness]);
        }
    }
    if rule != Deduction::Propagation {
        for single in values(grid[cell] & !bit(value)) {
            let Some(unit) = rules::single_in(grid, cell, single) else { continue };
            let single = spell(single);
            let sentence = format!(
                "{still}. In {unit}, only {cell} allows {single}, so {single} should be its only candidate."
            );
            return failure(sentence).evidence(members(unit));
        }
    }
    failure(format!("{still}."))
}

fn wrong_report(before: &Masks, after: &Masks, said_changed: bool) -> Option<Failure> {
    let changed_cell = before.first_not_in(after).map(|(cell, _)| cell);
    let sentence = match (changed_cell, said_changed) {
        (Some(cell), false) => format!("It changed {cell}, so it should return Ok(true)."),
        (None, true) => "It changed nothing, so it should return Ok(false).".to_owned(),
        _ => return None,
    };
    Some(Failure::new(sentence).showing(GRID_AFTERWARDS, &after.to_grid()).focus(changed_cell))
}

/// Whether a trial agrees with a mutant. After an `Err`, neither the grid nor the cell matters.
pub fn agrees(trial: &Trial, output: &Output, is_mutant_wrong: &dyn Fn() -> bool) -> bool {
    match (&trial.output.answer, &output.answer) {
        (Answer::Progress(Err(_)), Answer::Progress(Err(_))) => {
            trial.is_wrong() == is_mutant_wrong()
        }
        _ => trial.output == *output,
    }
}

/// Whether one sweep of `rule` may end differently in different orders of work.
pub fn depends_on_order(grid: &Masks, rule: Deduction) -> bool {
    let step = rules::step(grid, rule);
    step != *grid && rules::closure(grid, rule) != Some(step)
}

/// The function has removed the single itself, so the grid that it left has no place for 4.
#[test]
fn a_reason_is_shown_with_a_grid_of_which_it_is_true() {
    let with_top_row =
        |row| Masks::of(&sudoku_kit::grid(&format!("{row} / . . . . / . . . . / . . . .")));
    let before = with_top_row("123 . 123 123");
    let after = with_top_row("123 123 123 123");
    let upper = with_top_row("123 4 123 123");
    let failure = too_little(&before, &after, &upper, Deduction::HiddenSingles).unwrap();
    let said = failure.to_string().replace('\n', " ");
    assert!(
        said.contains(
            "the grid that it was given: r1c2 still allows 1. In row 1, only r1c2 allows 4"
        ),
        "{said}"
    );
    assert!(!failure.has_picture());
}
