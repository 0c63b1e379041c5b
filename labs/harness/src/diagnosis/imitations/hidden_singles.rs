//! Slips in checkpoint 3, and in the choice of rules for a whole grid.

use sudoku_kit::{Cell, Contradiction, Outcome};

use super::outputs::{Imitation, ending, listing, saying};
use crate::contract::{Answer, Input, Output};
use crate::diagnosis::gaps::Gap;
use crate::masks::{bit, lowest, members, units};
use crate::oracle::{self, Deduction};

fn is_place(input: &Input, cell: Cell) -> bool {
    input.unit.contains(cell) && input.grid.allows(cell, input.value)
}

fn places(input: &Input) -> Vec<Cell> {
    input.grid.places(input.unit, input.value)
}

pub(super) const PLACES: &[Imitation] = &[
    (
        "known-place-skipped",
        "only known cells are missing. A value that is already placed has a place.",
        |_, it| listing(it, &|cell| is_place(it, cell) && it.grid.count(cell) > 1),
    ),
    (
        "open-places-skipped",
        "only cells that are known to be the value are listed. An open cell that allows it is a place too.",
        |_, it| listing(it, &|cell| is_place(it, cell) && it.grid.count(cell) == 1),
    ),
    (
        "stops-at-empty-cell",
        "it looks no further than the first cell with no candidates. Skip such a cell, and go on.",
        |_, it| {
            let empty = members(it.unit).into_iter().find(|&cell| it.grid[cell] == 0);
            listing(it, &|cell| is_place(it, cell) && empty.is_none_or(|empty| cell < empty))
        },
    ),
    ("first-only", "it stops at the first place that it finds.", |_, it| {
        listing(it, &|cell| places(it).first() == Some(&cell))
    }),
    (
        "first-candidate-only",
        "a cell is listed only if the value is its first candidate. Ask whether the set `contains` it.",
        |_, it| {
            listing(it, &|cell| it.unit.contains(cell) && lowest(it.grid[cell]) == Some(it.value))
        },
    ),
    ("answer-inverted", "those are exactly the cells that do not allow the value.", |_, it| {
        listing(it, &|cell| it.unit.contains(cell) && !is_place(it, cell))
    }),
    (
        "unit-ignored",
        "cells from the whole grid are listed. Look only at `unit.cells()`.",
        |_, it| listing(it, &|cell| it.grid.allows(cell, it.value)),
    ),
];

/// `place_single`, if these were the places.
fn placing(input: &Input, places: &[Cell]) -> Output {
    match places {
        [] => saying(input, Err(Contradiction::NoPlace(input.unit, input.value))),
        [cell] => ending(input, input.grid.with(*cell, bit(input.value))),
        _ => saying(input, Ok(false)),
    }
}

fn open_places(input: &Input) -> Vec<Cell> {
    input.grid.cells_where(&|cell| is_place(input, cell) && input.grid.count(cell) > 1)
}

const GUESS: &str =
    "a value is put in one of its several places. That is a guess: it takes exactly one place.";

pub(super) const PLACE_SINGLE: &[Imitation] = &[
    ("first-place-taken", GUESS, |_, it| {
        placing(it, places(it).chunks(1).next().unwrap_or_default())
    }),
    ("first-place-taken", GUESS, |_, it| {
        placing(it, places(it).chunks(1).last().unwrap_or_default())
    }),
    (
        "known-place-skipped",
        "a known cell does not count as a place. A value that is already placed has its place.",
        |_, it| placing(it, &open_places(it)),
    ),
    (
        "known-place-skipped",
        "the only open place gets the value, even if a known cell of the unit has it already. That known cell is a place too.",
        |_, it| {
            placing(
                it,
                &Some(open_places(it)).filter(|open| !open.is_empty()).unwrap_or(places(it)),
            )
        },
    ),
    (
        "several-places-refused",
        "several places give an Err. They just decide nothing: Ok(false).",
        |_, it| placing(it, Some(&places(it)[..]).filter(|all| all.len() == 1).unwrap_or_default()),
    ),
];

pub(super) const SWEEP_UNITS: &[Imitation] = &[(
    "full-units-skipped",
    "a unit whose cells are all known is skipped. It may still lack a value, and that is a contradiction.",
    |_, it| {
        let mut after = it.grid.clone();
        let result = units(after.shape).into_iter().try_for_each(|unit| {
            let is_full = members(unit).iter().all(|&cell| after.count(cell) == 1);
            let mut values = after.shape.values().filter(|_| !is_full);
            values.try_for_each(|value| Gap::None.place(&mut after, unit, value))
        });
        Output { answer: Answer::Progress(result.map(|()| after != it.grid)), grid: after }
    },
)];

fn deducing(input: &Input, rules: Deduction) -> Output {
    let end = oracle::closure(&input.grid, rules);
    Output {
        answer: Answer::Outcome(oracle::outcome(end.as_ref())),
        grid: end.unwrap_or(input.grid.clone()),
    }
}

pub(super) const DEDUCING: &[Imitation] = &[
    (
        "singles-unused",
        "it ends just where propagation does, so `sweep_units` is never used. Stalled from `propagate` is the moment to call it.",
        |_, it| deducing(it, Deduction::Propagation),
    ),
    (
        "looks-too-far",
        "it places hidden singles too. That is checkpoint 3's work: here the right answer is to stall.",
        |_, it| deducing(it, Deduction::Both),
    ),
    ("propagation-unused", "it places hidden singles, but never propagates.", |_, it| {
        let mut output = deducing(it, Deduction::HiddenSingles);
        if oracle::repeat(&output.grid).is_some() {
            output.answer = Answer::Outcome(Outcome::Impossible);
        }
        output
    }),
];
