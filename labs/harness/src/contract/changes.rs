//! The contracts of the functions that remove candidates.
//!
//! A sweep may go in any order, so its grid is held between two bounds: it removes at least what
//! the rule shows at the start, and at most what the rule can ever show.

use sudoku_kit::{Cell, Contradiction, Outcome, Value};

use super::function::{Input, Progress, Task};
use crate::Failure;
use crate::failure::spell;
use crate::masks::{Masks, bit, members, peers, values};
use crate::oracle::{self, Deduction};

/// What a call that returns [`Progress`] has to do.
enum Duty {
    /// Return `Err`, for this reason. Any of the listed errors will do, or with none, any of its kind.
    Refuse { why: String, errors: Vec<Contradiction>, focus: Vec<Cell> },
    /// Leave no more than `upper` and no less than `lower`. With no `lower`, it may return `Err`.
    Narrow { upper: Masks, lower: Option<Masks> },
}

pub(super) fn rules_of(task: Task) -> Deduction {
    match task {
        Task::PlaceSingle | Task::SweepUnits => Deduction::HiddenSingles,
        Task::Deduce => Deduction::Both,
        _ => Deduction::Propagation,
    }
}

fn duty(task: Task, &Input { ref grid, cell, unit, value }: &Input) -> Duty {
    let exactly = |end: Masks| Duty::Narrow { upper: end.clone(), lower: Some(end) };
    let clash = |[one, other]: [Cell; 2], errors| {
        let value = grid.known(one).map(spell).unwrap_or_default();
        let why = format!(
            "{one} and {other} are peers and both {value}, so one takes the other's last candidate"
        );
        Duty::Refuse { why, errors, focus: vec![one, other] }
    };
    let no_place = |unit, value, errors| {
        let why = format!("No cell of {unit} allows {}", spell(value));
        Duty::Refuse { why, errors, focus: members(unit) }
    };
    match task {
        Task::Eliminate if grid[cell] == bit(value) => Duty::Refuse {
            why: format!("{} is the last candidate of {cell}", spell(value)),
            errors: vec![Contradiction::NoCandidates(cell)],
            focus: vec![cell],
        },
        Task::Eliminate => exactly(grid.with(cell, grid[cell] & !bit(value))),
        Task::ClearPeers if grid.known(cell).is_none() => exactly(grid.clone()),
        Task::ClearPeers => {
            let (mut end, mut emptied) = (grid.clone(), peers(grid.shape, cell));
            emptied.iter().for_each(|&peer| end[peer] &= !grid[cell]);
            emptied.retain(|&peer| grid[peer] == grid[cell]);
            let errors = emptied.iter().copied().map(Contradiction::NoCandidates).collect();
            emptied.first().map_or_else(|| exactly(end), |&peer| clash([cell, peer], errors))
        }
        Task::PlaceSingle => match grid.places(unit, value)[..] {
            [] => no_place(unit, value, vec![Contradiction::NoPlace(unit, value)]),
            [place] => exactly(grid.with(place, bit(value))),
            _ => exactly(grid.clone()),
        },
        _ => {
            let rules = rules_of(task);
            let upper = oracle::step(grid, rules);
            match (oracle::contradiction(grid, rules), upper.empty_cell()) {
                (Some(Contradiction::NoPlace(unit, value)), _) => no_place(unit, value, Vec::new()),
                (_, Some(cell)) if task == Task::SweepUnits => {
                    let singles: Vec<String> = values(grid[cell])
                        .filter_map(|value| {
                            Some(format!("{} in {}", spell(value), single_in(grid, cell, value)?))
                        })
                        .collect();
                    let why = format!(
                        "{cell} is the only place for {}. Once it takes one, the other has no place",
                        singles[..singles.len().min(2)].join(" and for ")
                    );
                    Duty::Refuse { why, errors: Vec::new(), focus: vec![cell] }
                }
                _ => match oracle::repeat(grid).filter(|_| task == Task::SweepCells) {
                    Some((_, pair)) => clash(pair, Vec::new()),
                    None => Duty::Narrow { upper, lower: oracle::closure(grid, rules) },
                },
            }
        }
    }
}

fn single_in(grid: &Masks, cell: Cell, value: Value) -> Option<sudoku_kit::Unit> {
    grid.shape.units_of(cell).find(|&unit| grid.places(unit, value) == [cell])
}

pub(super) fn progress(
    task: Task,
    input: &Input,
    answer: Progress,
    after: &Masks,
) -> Option<Failure> {
    let &Input { grid: ref before, cell, unit, value } = input;
    let call = match task {
        Task::Eliminate => format!("`eliminate(grid, {cell}, {value})`"),
        Task::ClearPeers => format!("`clear_peers(grid, {cell})`"),
        Task::PlaceSingle => format!("`place_single(grid, {unit}, {value})`"),
        _ => format!("`{}`", task.name()),
    };
    let rules = rules_of(task);
    let on_before =
        |sentence: String| Failure::new(sentence).showing("The grid before", &before.to_grid());
    let is_of_its_kind = |error: Contradiction| match error {
        Contradiction::NoCandidates(_) => rules == Deduction::Propagation,
        Contradiction::NoPlace(unit, value) => {
            // With no single to place, the grid cannot change, so the error must be true of it.
            rules != Deduction::Propagation
                && (before.places(unit, value).is_empty() || oracle::step(before, rules) != *before)
        }
    };
    let (upper, lower) = match duty(task, input) {
        Duty::Refuse { why, errors, focus } => {
            let fits =
                |error| errors.contains(&error) || errors.is_empty() && is_of_its_kind(error);
            let should = match (errors.first(), rules) {
                (Some(error), _) => format!("{error:?}"),
                (_, Deduction::Propagation) => "NoCandidates(..)".into(),
                _ => "NoPlace(..)".into(),
            };
            return (!answer.is_err_and(fits)).then(|| {
                on_before(format!("{why}. {call} should return Err({should}), not {answer:?}."))
                    .focus(focus)
            });
        }
        Duty::Narrow { upper, lower } => (upper, lower),
    };
    let changed = match answer {
        Ok(changed) => changed,
        Err(error) if lower.is_none() && is_of_its_kind(error) => return None,
        Err(error) => {
            let failure = on_before(format!(
                "{call} returned Err({error:?}), but its rule meets no such contradiction here."
            ));
            return Some(match error {
                Contradiction::NoCandidates(cell) => failure.focus([cell]),
                Contradiction::NoPlace(unit, _) => failure.evidence(members(unit)),
            });
        }
    };
    if let Some(failure) = gained_or_lost(&call, before, after, lower.as_ref()) {
        return Some(failure);
    }
    let on_after =
        |sentence: String| Failure::new(sentence).showing("Your grid afterwards", &after.to_grid());
    if let Some(cell) = after.empty_cell().filter(|&cell| before[cell] != 0) {
        return Some(
            on_after(format!(
                "{call} took the last candidate of {cell}, so it should return Err, not {answer:?}."
            ))
            .focus([cell]),
        );
    }
    if let Some((left_in, left)) = after.first_not_in(&upper) {
        if task == Task::Eliminate {
            return Some(
                on_after(format!(
                    "Too little was removed: after {call}, {cell} still allows {}.",
                    spell(value)
                ))
                .focus([cell]),
            );
        }
        let source = (task == Task::ClearPeers).then_some(cell);
        return Some(too_little(before, after, left_in, left, rules, source));
    }
    let changed_cell = before.first_not_in(after).map(|(cell, _)| cell);
    let truth = changed_cell.map_or("changed nothing".into(), |cell| format!("changed {cell}"));
    (changed != changed_cell.is_some()).then(|| {
        on_after(format!(
            "{call} {truth}, so it should return Ok({}), but it returned {answer:?}.",
            !changed
        ))
        .focus(changed_cell)
    })
}

fn gained_or_lost(
    call: &str,
    before: &Masks,
    after: &Masks,
    lower: Option<&Masks>,
) -> Option<Failure> {
    let (sentence, cell) = if let Some((cell, value)) = after.first_not_in(before) {
        (
            format!("{cell} gained the candidate {}. Candidates only ever go away.", spell(value)),
            cell,
        )
    } else {
        let (cell, value) = lower?.first_not_in(after)?;
        (
            format!(
                "Too much was removed: {cell} lost {}, which {call} should not have removed.",
                spell(value)
            ),
            cell,
        )
    };
    Some(Failure::new(sentence).showing("The grid before", &before.to_grid()).focus([cell]))
}

/// Why `value` should have left `cell`, by what `grid` shows.
pub(super) fn leftover(
    grid: &Masks,
    cell: Cell,
    value: Value,
    rules: Deduction,
    source: Option<Cell>,
) -> (String, Vec<Cell>) {
    let still = format!("{cell} still allows {}", spell(value));
    let is_witness = |other: Cell| {
        other != cell && grid[other] == bit(value) && source.is_none_or(|source| source == other)
    };
    for unit in grid.shape.units_of(cell).filter(|_| rules != Deduction::HiddenSingles) {
        if let Some(witness) = members(unit).into_iter().find(|&other| is_witness(other)) {
            return (
                format!("{still}, but {witness} in its {} is {}.", unit.kind(), spell(value)),
                vec![witness],
            );
        }
    }
    for single in values(grid[cell] & !bit(value)) {
        if let Some(unit) = single_in(grid, cell, single) {
            return (
                format!("{still}, but it is the only place for {} in {unit}.", spell(single)),
                members(unit),
            );
        }
    }
    (format!("{still}."), Vec::new())
}

fn too_little(
    reasons: &Masks,
    after: &Masks,
    cell: Cell,
    value: Value,
    rules: Deduction,
    source: Option<Cell>,
) -> Failure {
    let (sentence, evidence) = leftover(reasons, cell, value, rules, source);
    let failure = Failure::new(format!("Too little was removed: {sentence}"));
    failure.showing("Your grid", &after.to_grid()).focus([cell]).evidence(evidence)
}

/// The simplest removal that `rules` still allow in `grid`.
pub(super) fn next_removal(grid: &Masks, rules: Deduction) -> Option<(Cell, Value)> {
    let by = |rules| grid.first_not_in(&oracle::step(grid, rules));
    by(Deduction::Propagation).or_else(|| by(rules))
}

pub(super) fn outcome(
    task: Task,
    before: &Masks,
    answer: Outcome,
    after: &Masks,
) -> Option<Failure> {
    let (call, rules) = (format!("`{}`", task.name()), rules_of(task));
    let end = oracle::closure(before, rules);
    let right = oracle::outcome(end.as_ref());
    // What is left of an impossible grid depends on the order of work, so it is not judged.
    if answer == right && end.as_ref().is_none_or(|end| end == after) {
        return None;
    }
    if let Some(failure) = gained_or_lost(&call, before, after, end.as_ref()) {
        return Some(failure);
    }
    let on_after = |sentence: String| Failure::new(sentence).showing("Your grid", &after.to_grid());
    if answer == Outcome::Impossible {
        return Some(on_after(format!(
            "{call} returned Impossible, but its rules meet no contradiction here. It should be {right:?}."
        )));
    }
    if let Some(why) = oracle::contradiction(after, rules) {
        let failure =
            on_after(format!("{call} returned {answer:?}, but the grid is impossible: {why}."));
        return Some(match why {
            Contradiction::NoCandidates(cell) => failure.focus([cell]),
            Contradiction::NoPlace(unit, _) => failure.evidence(members(unit)),
        });
    }
    if let Some((cell, value)) = next_removal(after, rules) {
        return Some(too_little(after, after, cell, value, rules, None));
    }
    let open = after.open_cells().first().copied();
    let why = match (right, open) {
        (Outcome::Impossible, _) => "its rules lead to a contradiction".into(),
        (_, Some(cell)) => format!("{cell} is still open and nothing more can be deduced"),
        (_, None) => "every cell is known and no rule is broken".into(),
    };
    Some(
        on_after(format!("{call} returned {answer:?}. It should be {right:?}: {why}.")).focus(open),
    )
}
