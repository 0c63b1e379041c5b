//! One function for each rule. Each finds a step that makes progress, and leaves the taking of it
//! to its caller. Each may assume that the simpler rules have nothing to add.

use sudoku_kit::steps::{Reason, Step};
use sudoku_kit::{Cell, Contradiction, Unit};

use super::Rule;
use super::state::State;
use crate::value_set::ValueSet;

pub(super) fn next_step(state: &mut State, strongest: Rule) -> Option<Step> {
    if let Some(cell) = state.emptied {
        return Some(Step::noting(Reason::Contradiction(Contradiction::NoCandidates(cell))));
    }
    Rule::ALL.into_iter().take_while(|&rule| rule <= strongest).find_map(|rule| match rule {
        Rule::Propagation => known_value(state),
        Rule::HiddenSingles => in_some_unit(state, hidden_single),
        Rule::LockedCandidates => in_some_unit(state, locked_candidates),
        Rule::NakedPairs => in_some_unit(state, naked_pair),
    })
}

fn in_some_unit(state: &State, find: fn(&State, Unit, &[Cell]) -> Option<Step>) -> Option<Step> {
    state.units.iter().find_map(|(unit, cells)| find(state, *unit, cells))
}

/// The step that takes `values` from `cells`, unless none of them has any.
fn removing(
    state: &State,
    values: ValueSet,
    cells: impl Iterator<Item = Cell>,
    reason: Reason,
) -> Option<Step> {
    let losses = |cell| (state.at(cell) & values).iter().map(move |value| (cell, value));
    let mut removed: Vec<_> = cells.flat_map(losses).collect();
    removed.sort_unstable();
    removed.dedup();
    (!removed.is_empty()).then_some(Step { reason, removed })
}

fn known_value(state: &mut State) -> Option<Step> {
    loop {
        let cell = state.newly_known.pop_front()?;
        let value = state.at(cell).first()?;
        let peers = state.shape.units_of(cell).flat_map(Unit::cells).filter(|&peer| peer != cell);
        if let Some(step) =
            removing(state, ValueSet::single(value), peers, Reason::Known { cell, value })
        {
            return Some(step);
        }
    }
}

fn hidden_single(state: &State, unit: Unit, cells: &[Cell]) -> Option<Step> {
    let mut somewhere = ValueSet::EMPTY;
    let mut twice = ValueSet::EMPTY;
    let mut known = ValueSet::EMPTY;
    for set in cells.iter().map(|&cell| state.at(cell)) {
        twice |= somewhere & set;
        somewhere |= set;
        known |= if set.is_single() { set } else { ValueSet::EMPTY };
    }
    if let Some(value) = state.shape.values().find(|&value| !somewhere.contains(value)) {
        return Some(Step::noting(Reason::Contradiction(Contradiction::NoPlace(unit, value))));
    }
    let value = (somewhere - twice - known).first()?;
    let cell = *cells.iter().find(|&&cell| state.at(cell).contains(value))?;
    removing(
        state,
        state.at(cell) - ValueSet::single(value),
        [cell].into_iter(),
        Reason::HiddenSingle { unit, cell, value },
    )
}

fn locked_candidates(state: &State, within: Unit, cells: &[Cell]) -> Option<Step> {
    let open = cells.iter().map(|&cell| state.at(cell)).filter(|set| !set.is_single());
    open.fold(ValueSet::EMPTY, |all, set| all | set).iter().find_map(|value| {
        let places = cells.iter().copied().filter(|&cell| state.at(cell).contains(value));
        let holds_every_place =
            |&other: &Unit| other != within && places.clone().all(|place| other.contains(place));
        state.shape.units_of(places.clone().next()?).filter(holds_every_place).find_map(|clears| {
            let rest = clears.cells().filter(|&cell| !within.contains(cell));
            removing(
                state,
                ValueSet::single(value),
                rest,
                Reason::LockedCandidates { value, within, clears },
            )
        })
    })
}

fn naked_pair(state: &State, unit: Unit, cells: &[Cell]) -> Option<Step> {
    cells.iter().filter(|&&cell| state.at(cell).len() == 2).find_map(|&first| {
        let pair = state.at(first);
        let second = *cells.iter().find(|&&cell| cell > first && state.at(cell) == pair)?;
        let values = [pair.first()?, pair.iter().last()?];
        let rest = cells.iter().copied().filter(|&cell| cell != first && cell != second);
        removing(state, pair, rest, Reason::NakedPair { unit, cells: [first, second], values })
    })
}
