//! Puts the one thing that a function must notice in each unit or cell in turn, and lists where
//! it is missed.

use sudoku_kit::{Cell, Shape, Unit, Value};

use super::trial::{Pattern, SEVERAL, Trial};
use crate::contract::{Function, Input, Task};
use crate::masks::{Masks, bit, cells, full, members, units};
use crate::setup::pairs_only_in;

/// More places than this are not worth listing.
const LISTED: usize = 6;

pub(super) fn pattern(function: Function, shape: Shape) -> Option<Pattern> {
    if shape.size() > 9 {
        return None;
    }
    let open = Masks::open(shape);
    let repeat = |unit: Unit, value| {
        pairs_only_in(shape, unit)[0]
            .iter()
            .fold(open.clone(), |grid, &cell| grid.with(cell, bit(value)))
    };
    let single = |unit: Unit, value| {
        members(unit)[1..]
            .iter()
            .fold(open.clone(), |grid, &cell| grid.with(cell, full(shape) & !bit(value)))
    };
    let in_units = |thing, make: &dyn Fn(Unit, Value) -> Masks| {
        let all = units(shape);
        missed(
            function,
            shape,
            thing,
            "unit",
            all.iter().map(Unit::to_string).collect(),
            &|index, value| make(all[index], value),
        )
    };
    let in_cells = |thing, mask: &dyn Fn(Value) -> u32| {
        let all = cells(shape);
        missed(
            function,
            shape,
            thing,
            "cell",
            all.iter().map(Cell::to_string).collect(),
            &|index, value| open.with(all[index], mask(value)),
        )
    };
    match function.task() {
        Task::IsImpossible => {
            in_units("a repeat", &repeat).or_else(|| in_cells("an empty cell", &|_| 0))
        }
        Task::SweepUnits => in_units("a hidden single", &single),
        Task::SweepCells | Task::NewGrid => in_cells("a known value", &bit),
        Task::ChooseCell => in_cells("the best choice", &|value| bit(value) | bit(4)),
        _ => None,
    }
}

fn missed(
    function: Function,
    shape: Shape,
    thing: &str,
    kind: &str,
    names: Vec<String>,
    make: &dyn Fn(usize, Value) -> Masks,
) -> Option<Pattern> {
    let mut missed = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let is_wrong = |value| Trial::of(function, Input::new(make(index, value))).is_wrong;
        if is_wrong(1) {
            // Otherwise it is not the place that decides.
            (2..=SEVERAL as Value).all(is_wrong).then_some(())?;
            missed.push(name.as_str());
        }
    }
    if missed.is_empty() || missed.len() == names.len() {
        return None;
    }
    let more = if missed.len() > LISTED {
        format!(" and {} more", missed.len() - LISTED)
    } else {
        String::new()
    };
    let list = missed[..missed.len().min(LISTED)].join(", ");
    Some((
        "places-missed",
        format!(
            "on a {shape}, it misses {thing} in {list}{more}, and finds it in every other {kind}. Does your loop reach every {kind}? `shape.{kind}s()` does."
        ),
    ))
}
