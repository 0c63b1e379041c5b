//! Checks one step against the rules. Nothing here changes a grid.
//!
//! These functions are for the tools. A task that calls them in place of its own rule earns nothing.

use super::Reason;
use crate::usage::{self, Use};
use crate::{Cell, Contradiction, Grid, Unit, Value};

/// Which deductions a solver is entitled to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// A known value leaves its peers.
    Propagation,
    /// That, and a value with one place in a unit goes there.
    HiddenSingles,
}

/// The candidate of `cell`, if it has exactly one.
#[track_caller]
pub fn only_candidate(grid: &Grid, cell: Cell) -> Option<Value> {
    usage::report(Use::Rule("only_candidate"));
    known_value(grid, cell)
}

pub(super) fn known_value(grid: &Grid, cell: Cell) -> Option<Value> {
    let mut values = grid.candidates(cell).iter();
    match (values.next(), values.next()) {
        (Some(&value), None) => Some(value),
        _ => None,
    }
}

/// Why `rules` allow `value` to be removed from `cell` in `grid`, if they do.
#[track_caller]
pub fn justify(grid: &Grid, cell: Cell, value: Value, rules: Rules) -> Option<Reason> {
    usage::report(Use::Rule("justify"));
    let holds_value = |&other: &Cell| other != cell && known_value(grid, other) == Some(value);
    if let Some(peer) = grid.shape().units_of(cell).flat_map(Unit::cells).find(holds_value) {
        return Some(Reason::Known { cell: peer, value });
    }
    if rules == Rules::Propagation {
        return None;
    }
    let mut others = grid.candidates(cell).iter().filter(|&&other| other != value);
    others.find_map(|&other| as_hidden_single(grid, cell, other))
}

/// Why `value` must go in `cell`, if some unit has nowhere else for it.
pub(super) fn as_hidden_single(grid: &Grid, cell: Cell, value: Value) -> Option<Reason> {
    let nowhere_else = |unit: &Unit| {
        unit.cells().all(|other| grid.candidates(other).contains(&value) == (other == cell))
    };
    let unit = grid.shape().units_of(cell).find(nowhere_else)?;
    Some(Reason::HiddenSingle { unit, cell, value })
}

/// A contradiction that `rules` can see in `grid` as it stands.
#[track_caller]
pub fn find_contradiction(grid: &Grid, rules: Rules) -> Option<Contradiction> {
    usage::report(Use::Rule("find_contradiction"));
    let shape = grid.shape();
    if let Some(cell) = shape.cells().find(|&cell| grid.candidates(cell).is_empty()) {
        return Some(Contradiction::NoCandidates(cell));
    }
    if rules == Rules::Propagation {
        return None;
    }
    for unit in shape.units() {
        for value in shape.values() {
            if unit.cells().all(|cell| !grid.candidates(cell).contains(&value)) {
                return Some(Contradiction::NoPlace(unit, value));
            }
        }
    }
    None
}
