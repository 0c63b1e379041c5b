//! Slips in checkpoint 4, other than those of the search itself.

use sudoku_kit::{Cell, Value};

use super::outputs::{Imitation, returning, without};
use crate::contract::{Answer, Input, Output};
use crate::masks::{Masks, bit, cells, values};

/// The first of the cells whose number of candidates has the lowest `rank`. `None` rules one out.
fn choosing(input: &Input, rank: &dyn Fn(i64, Cell) -> Option<i64>) -> Output {
    let ranked = cells(input.grid.shape)
        .into_iter()
        .filter_map(|cell| Some((rank(input.grid.count(cell).into(), cell)?, cell)));
    input.answered(Answer::Cell(ranked.min().map(|(_, cell)| cell)))
}

fn choosing_among(input: &Input, fewest: i64, too_many: i64) -> Output {
    choosing(input, &|count, _| (fewest..too_many).contains(&count).then_some(count))
}

const BEST_SO_FAR: &str = "a cell with 9 or 10 candidates or more is never chosen. Does your best count begin at 9 or 10? A grid may be larger.";

pub(super) const CHOOSE_CELL: &[Imitation] = &[
    (
        "first-open-cell",
        "it always takes the first open cell in reading order, however many candidates that has.",
        |_, it| choosing(it, &|count, _| (count > 1).then_some(0)),
    ),
    (
        "last-open-cell",
        "it always takes the last open cell in reading order. Is the best count so far never updated?",
        |_, it| it.answered(Answer::Cell(it.grid.open_cells().pop())),
    ),
    (
        "most-candidates",
        "it always takes a cell with the most candidates, not the fewest.",
        |_, it| choosing(it, &|count, _| (count > 1).then_some(-count)),
    ),
    (
        "known-cell-chosen",
        "known cells are not left out. One candidate is the fewest of all, but it leaves nothing to guess.",
        |_, it| choosing_among(it, 1, 99),
    ),
    (
        "known-cell-chosen",
        "known and empty cells are not left out. An open cell has two candidates or more.",
        |_, it| choosing_among(it, 0, 99),
    ),
    (
        "empty-cell-chosen",
        "a cell with no candidates is treated as an open one. Not known is not the same as open: that takes two candidates or more.",
        |_, it| choosing(it, &|count, _| (count != 1).then_some(count)),
    ),
    (
        "sets-compared",
        "it takes the cell whose candidates come first in sorted order. Compare how many there are, with `len()`, not the sets themselves.",
        |_, it| {
            let cells = it.grid.open_cells().into_iter();
            it.answered(Answer::Cell(
                cells.min_by_key(|&cell| values(it.grid[cell]).collect::<Vec<Value>>()),
            ))
        },
    ),
    ("pairs-skipped", "a cell with two candidates is never chosen. Two is open.", |_, it| {
        choosing_among(it, 3, 99)
    }),
    (
        "pairs-only",
        "only a cell with exactly two candidates is ever chosen. The fewest may be more than two.",
        |_, it| choosing_among(it, 2, 3),
    ),
    (
        "pairs-only",
        "without a cell of two candidates, it takes the first open cell. The fewest may be more than two.",
        |_, it| choosing(it, &|count, _| (count > 1).then_some(count.min(3))),
    ),
    (
        "settles-too-soon",
        "it takes the first cell with three candidates or fewer, though a later one may have two.",
        |_, it| choosing(it, &|count, _| (count > 1).then_some(count.max(3))),
    ),
    (
        "full-cell-skipped",
        "a cell that still has every value is never chosen. Does your best count begin at the size, with `<` to beat it?",
        |_, it| choosing_among(it, 2, it.grid.shape.size() as i64),
    ),
    ("nine-values", BEST_SO_FAR, |_, it| choosing_among(it, 2, 10)),
    ("nine-values", BEST_SO_FAR, |_, it| choosing_among(it, 2, 9)),
];

pub(super) const ASSUME: &[Imitation] = &[
    ("guess-removed", "the guessed value is removed. It is the candidate to keep.", |_, it| {
        returning(without(it))
    }),
    (
        "copy-unchanged",
        "the grid that comes back is never changed. Is the change made in another copy, or is the value added to a set that has it already?",
        |_, it| returning(it.grid.clone()),
    ),
    (
        "others-lost",
        "the cell is right, but every other cell is empty. Begin with a clone, not with `Grid::empty`.",
        |_, it| returning(Masks::filled(it.grid.shape, 0).with(it.cell, bit(it.value))),
    ),
];
