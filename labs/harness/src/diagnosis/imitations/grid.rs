//! Slips in checkpoint 1.

use sudoku_kit::{Cell, Unit, Value};

use super::outputs::{Imitation, if_known, returning, yes_if};
use crate::contract::{Answer, Input, Output, Task};
use crate::masks::{Mask, Masks, bit, full, lowest, members, units};
use crate::oracle::{self, Deduction};

fn starting(task: Task, input: &Input, mask_of: &dyn Fn(Cell) -> Mask) -> Output {
    match task {
        Task::NewGrid => returning(Masks::from_fn(input.grid.shape, mask_of)),
        _ => input.answered(Answer::Values(mask_of(input.cell))),
    }
}

fn blanks_as(task: Task, input: &Input, blank: Mask) -> Output {
    starting(task, input, &|cell| input.grid.known(cell).map_or(blank, bit))
}

pub(super) const STARTING: &[Imitation] = &[
    (
        "nine-values",
        "a blank holds 1 to 9, whatever the size of the grid. Ask the shape for its values.",
        |task, it| blanks_as(task, it, 0x3fe),
    ),
    (
        "values-from-zero",
        "the values begin at 0. Rows and columns do, but values begin at 1.",
        |task, it| blanks_as(task, it, full(it.grid.shape) >> 1),
    ),
    (
        "values-from-zero",
        "0 is among the values. Rows and columns begin at 0, but values begin at 1.",
        |task, it| blanks_as(task, it, full(it.grid.shape) | 1),
    ),
    (
        "blanks-left-empty",
        "the givens are right, but no blank has any candidate. A blank starts with every value.",
        |task, it| blanks_as(task, it, 0),
    ),
    ("givens-left-empty", "the blanks are right, but no given has any candidate.", |task, it| {
        starting(task, it, &|cell| if it.grid.count(cell) == 1 { 0 } else { it.grid[cell] })
    }),
    ("givens-ignored", "a given starts with every value, as a blank does.", |task, it| {
        starting(task, it, &|_| full(it.grid.shape))
    }),
    (
        "nothing-stored",
        "no cell has any candidate. Is each set passed to `grid.set`, on the grid that is returned?",
        |task, it| starting(task, it, &|_| 0),
    ),
    (
        "rows-and-columns-swapped",
        "each cell gets what belongs to its mirror image, so a row and a column have changed places.",
        |task, it| starting(task, it, &|cell| it.grid[Cell::new(cell.column, cell.row)]),
    ),
];

fn value_if(input: &Input, is_known: bool) -> Output {
    input.answered(Answer::Value(lowest(input.grid[input.cell]).filter(|_| is_known)))
}

pub(super) const KNOWN_VALUE: &[Imitation] = &[
    (
        "open-cell-called-known",
        "the first candidate is returned even if there are several. Count them first.",
        |_, it| value_if(it, true),
    ),
    (
        "open-cell-called-known",
        "the last candidate is returned even if there are several. Count them first.",
        |_, it| {
            it.answered(Answer::Value(it.grid[it.cell].checked_ilog2().map(|value| value as Value)))
        },
    ),
    (
        "open-cell-called-known",
        "a cell with two candidates is called known. It takes exactly one.",
        |_, it| value_if(it, it.grid.count(it.cell) <= 2),
    ),
    (
        "open-cell-called-known",
        "a cell is called known as soon as it has lost any candidate. It must have exactly one left.",
        |_, it| value_if(it, it.grid[it.cell] != full(it.grid.shape)),
    ),
    (
        "answer-inverted",
        "a value is returned for an open cell, and none for a known cell. Is the test reversed?",
        |_, it| value_if(it, it.grid.count(it.cell) != 1),
    ),
    (
        "rows-and-columns-swapped",
        "it answers for the cell's mirror image, so a row and a column have changed places.",
        |_, it| it.answered(Answer::Value(it.grid.known(Cell::new(it.cell.column, it.cell.row)))),
    ),
];

/// Whether two of the sets that `read` makes of the unit's cells pass `is_repeat`, given their places.
fn repeats(
    input: &Input,
    read: fn(Mask) -> Option<Mask>,
    is_repeat: fn(usize, usize, Mask, Mask) -> bool,
) -> Output {
    let sets: Vec<Mask> =
        members(input.unit).into_iter().filter_map(|cell| read(input.grid[cell])).collect();
    yes_if(
        input,
        (0..sets.len())
            .any(|late| (0..late).any(|early| is_repeat(early, late, sets[early], sets[late]))),
    )
}

const NEIGHBOURS: &str = "a repeat is found only when the two cells come one after the other. Remember every value that you have passed. `dedup` needs a sorted list.";

pub(super) const HAS_REPEAT: &[Imitation] = &[
    ("neighbours-only", NEIGHBOURS, |_, it| {
        repeats(it, if_known, |early, late, one, other| early + 1 == late && one == other)
    }),
    ("neighbours-only", NEIGHBOURS, |_, it| {
        repeats(it, Some, |early, late, one, other| {
            early + 1 == late && one == other && one.is_power_of_two()
        })
    }),
    ("first-only", "only the first known value is compared with the others.", |_, it| {
        repeats(it, if_known, |early, _, one, other| early == 0 && one == other)
    }),
    (
        "unknowns-repeat",
        "two cells that are not known count as a repeat. Is `None`, or a replacement such as 0, being compared with itself?",
        |_, it| repeats(it, |mask| if_known(mask).or(Some(0)), |_, _, one, other| one == other),
    ),
    (
        "empty-cells-repeat",
        "two cells with no candidates count as a repeat. Only known cells count, and they have exactly one.",
        |_, it| {
            repeats(
                it,
                |mask| (mask.count_ones() < 2).then_some(mask),
                |_, _, one, other| one == other,
            )
        },
    ),
    (
        "open-cells-count",
        "the first candidate of an open cell is used as its value. Only known cells count.",
        |_, it| repeats(it, |mask| lowest(mask).map(bit), |_, _, one, other| one == other),
    ),
    (
        "open-cells-count",
        "any candidate that two cells share counts as a repeat. Only known cells count.",
        |_, it| repeats(it, Some, |_, _, one, other| one & other != 0),
    ),
    (
        "open-cells-count",
        "two open cells with the same candidates count as a repeat. Only known cells count.",
        |_, it| repeats(it, Some, |_, _, one, other| one == other),
    ),
    (
        "open-cells-count",
        "a cell that is not known counts as a repeat. Are the values seen being compared with the size of the unit, and not with the number of known cells?",
        |_, it| {
            yes_if(
                it,
                oracle::repeat_in(&it.grid, it.unit).is_some()
                    || members(it.unit).iter().any(|&cell| it.grid.count(cell) != 1),
            )
        },
    ),
    (
        "compared-with-itself",
        "one known cell is enough for a repeat. Is a cell being compared with itself, or is the answer of `insert` reversed?",
        |_, it| yes_if(it, members(it.unit).iter().any(|&cell| it.grid.count(cell) == 1)),
    ),
    (
        "stops-at-open-cell",
        "it looks no further than the first cell that is not known. Skip such a cell, and go on.",
        |_, it| {
            let unknown = members(it.unit).into_iter().find(|&cell| it.grid.count(cell) != 1);
            yes_if(
                it,
                oracle::repeat_in(&it.grid, it.unit)
                    .is_some_and(|[_, second]| unknown.is_none_or(|cell| second < cell)),
            )
        },
    ),
    (
        "exactly-two",
        "a value that is known exactly twice is a repeat, but not one that is known three times or more.",
        |_, it| {
            let times = |value| {
                members(it.unit).iter().filter(|&&cell| it.grid[cell] == bit(value)).count()
            };
            yes_if(it, it.grid.shape.values().any(|value| times(value) == 2))
        },
    ),
    (
        "needs-three",
        "a value must come three times before it counts. Twice is a repeat.",
        |_, it| {
            let times = |value| {
                members(it.unit).iter().filter(|&&cell| it.grid[cell] == bit(value)).count()
            };
            yes_if(it, it.grid.shape.values().any(|value| times(value) > 2))
        },
    ),
];

fn has_empty(input: &Input) -> bool {
    input.grid.words.contains(&0)
}

fn has_repeat(input: &Input) -> bool {
    oracle::repeat(&input.grid).is_some()
}

fn is_full(input: &Input) -> bool {
    input.grid.words.iter().all(|mask| mask.is_power_of_two())
}

fn every_unit(input: &Input, test: &dyn Fn(Unit) -> bool) -> bool {
    units(input.grid.shape).into_iter().all(test)
}

pub(super) const IS_IMPOSSIBLE: &[Imitation] = &[
    (
        "empty-cell-ignored",
        "a repeat makes the grid impossible, but an empty cell never does.",
        |_, it| yes_if(it, has_repeat(it)),
    ),
    (
        "repeats-ignored",
        "an empty cell makes the grid impossible, but a repeat does not. One unit with a repeat is enough.",
        |_, it| yes_if(it, has_empty(it)),
    ),
    (
        "needs-both",
        "it takes an empty cell and a repeat together. Either one is enough, so use `||`.",
        |_, it| yes_if(it, has_empty(it) && has_repeat(it)),
    ),
    (
        "open-called-impossible",
        "any cell that is not known makes the grid impossible. Only a cell with no candidates does.",
        |_, it| yes_if(it, !is_full(it) || has_repeat(it)),
    ),
    (
        "looks-too-far",
        "a value with no place in a unit makes the grid impossible. That is checkpoint 3's work: here only empty cells and repeats count.",
        |_, it| {
            yes_if(it, has_repeat(it) || oracle::contradiction(&it.grid, Deduction::Both).is_some())
        },
    ),
];

pub(super) const IS_SOLVED: &[Imitation] = &[
    ("solved-only-counts", "every full grid is called solved, even one with a repeat.", |_, it| {
        yes_if(it, is_full(it))
    }),
    (
        "open-cells-ignored",
        "every grid that is not impossible is called solved, even one with open cells.",
        |_, it| yes_if(it, !has_empty(it) && !has_repeat(it)),
    ),
    (
        "open-cells-ignored",
        "every grid with no repeat is called solved, even if cells are not known.",
        |_, it| yes_if(it, !has_repeat(it)),
    ),
    (
        "either-is-enough",
        "a grid is called solved if it is full, or if it breaks no rule. It takes both.",
        |_, it| yes_if(it, is_full(it) || !has_empty(it) && !has_repeat(it)),
    ),
    (
        "any-for-all",
        "one known cell is enough. Every cell must be known, so use `all` and not `any`.",
        |_, it| {
            yes_if(
                it,
                it.grid.words.iter().any(|mask| mask.is_power_of_two())
                    && !has_empty(it)
                    && !has_repeat(it),
            )
        },
    ),
    (
        "empty-cell-ignored",
        "a cell with no candidates counts as a known one. A known cell has exactly one.",
        |_, it| yes_if(it, it.grid.open_cells().is_empty() && !has_repeat(it)),
    ),
    (
        "counted-in-total",
        "the candidates are counted in total, so an empty cell makes up for an open one. Ask of each cell whether it is known.",
        |_, it| {
            let total: u32 = it.grid.words.iter().map(|mask| mask.count_ones()).sum();
            yes_if(it, total as usize == it.grid.words.len() && !has_repeat(it))
        },
    ),
    (
        "solved-by-sums",
        "a unit passes if its values have the right sum. Wrong values can add up to that too.",
        |_, it| {
            let sum = |unit| {
                members(unit).iter().map(|&cell| it.grid[cell].trailing_zeros()).sum::<u32>()
            };
            yes_if(
                it,
                is_full(it)
                    && every_unit(it, &|unit| {
                        sum(unit) == it.grid.shape.values().map(u32::from).sum::<u32>()
                    }),
            )
        },
    ),
];
