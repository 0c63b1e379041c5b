//! Known slips, each as a function that makes it. The first that agrees with a lab is named.

use sudoku_kit::{Cell, Contradiction, Outcome, Unit, Value};

use super::gaps::Gap;
use crate::contract::{Answer, Input, Output, Progress, Task};
use crate::masks::{Mask, Masks, bit, cells, full, lowest, members, peers, units, values};
use crate::oracle::{self, Deduction};

/// A pattern's name, its text, and a function that has it.
type Imitation = (&'static str, &'static str, fn(Task, &Input) -> Output);

pub(super) fn of(task: Task) -> &'static [Imitation] {
    match task {
        Task::StartingCandidates | Task::NewGrid => STARTING,
        Task::KnownValue => KNOWN_VALUE,
        Task::HasRepeat => HAS_REPEAT,
        Task::IsImpossible => IS_IMPOSSIBLE,
        Task::IsSolved => IS_SOLVED,
        Task::Peers => PEERS,
        Task::Eliminate => ELIMINATE,
        Task::ClearPeers | Task::SweepCells => CLEARING,
        Task::Places => PLACES,
        Task::PlaceSingle => PLACE_SINGLE,
        Task::Propagate | Task::Deduce => DEDUCING,
        Task::ChooseCell => CHOOSE_CELL,
        Task::Assume => ASSUME,
        Task::SweepUnits => SWEEP_UNITS,
        Task::Search => &[],
    }
}

fn starting(task: Task, input: &Input, mask_of: &dyn Fn(Cell) -> Mask) -> Output {
    match task {
        Task::NewGrid => returning(Masks::from_fn(input.grid.shape, mask_of)),
        _ => input.answered(Answer::Values(mask_of(input.cell))),
    }
}

fn blanks_as(task: Task, input: &Input, blank: Mask) -> Output {
    starting(task, input, &|cell| input.grid.known(cell).map_or(blank, bit))
}

fn returning(grid: Masks) -> Output {
    Output { answer: Answer::Grid, grid }
}

fn yes_if(input: &Input, answer: bool) -> Output {
    input.answered(Answer::Bool(answer))
}

fn listing(input: &Input, is_listed: &dyn Fn(Cell) -> bool) -> Output {
    input.answered(Answer::Cells(input.grid.cells_where(is_listed)))
}

fn saying(input: &Input, answer: Progress) -> Output {
    input.answered(Answer::Progress(answer))
}

/// The output of a call that turns the grid into `after`, and reports that truthfully.
fn ending(input: &Input, after: Masks) -> Output {
    let emptied = after.empty_cell().map(Contradiction::NoCandidates);
    Output { answer: Answer::Progress(emptied.map_or(Ok(after != input.grid), Err)), grid: after }
}

const STARTING: &[Imitation] = &[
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
    (
        "removes-too-soon",
        "a blank lacks the values that are given in its row, column or box. That is checkpoint 2's work: here it starts with them all.",
        |task, it| {
            let cleared = oracle::step(&it.grid, Deduction::Propagation);
            starting(task, it, &|cell| cleared[cell])
        },
    ),
];

fn value_if(input: &Input, is_known: bool) -> Output {
    input.answered(Answer::Value(lowest(input.grid[input.cell]).filter(|_| is_known)))
}

const KNOWN_VALUE: &[Imitation] = &[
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

fn if_known(mask: Mask) -> Option<Mask> {
    mask.is_power_of_two().then_some(mask)
}

const NEIGHBOURS: &str = "a repeat is found only when the two cells come one after the other. Remember every value that you have passed. `dedup` needs a sorted list.";

const HAS_REPEAT: &[Imitation] = &[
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

const IS_IMPOSSIBLE: &[Imitation] = &[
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

const IS_SOLVED: &[Imitation] = &[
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

/// The peers if boxes were `height` by `width`.
fn boxes_of(input: &Input, height: usize, width: usize) -> Output {
    let Cell { row, column } = input.cell;
    let shares_box =
        |other: Cell| other.row / height == row / height && other.column / width == column / width;
    listing(input, &|other| {
        other != input.cell && (other.row == row || other.column == column || shares_box(other))
    })
}

fn is_peer(input: &Input, other: Cell) -> bool {
    crate::masks::are_peers(input.grid.shape, input.cell, other)
}

const PEERS: &[Imitation] = &[
    (
        "own-peer",
        "a cell lies in its own row, column and box, so it has to be left out on purpose.",
        |_, it| listing(it, &|other| other == it.cell || is_peer(it, other)),
    ),
    (
        "square-boxes",
        "the height and the width of a box have changed places. That shows only where boxes are not square.",
        |_, it| boxes_of(it, it.grid.shape.box_width(), it.grid.shape.box_height()),
    ),
    ("nine-by-nine", "every box is treated as 3x3. `units_of` knows the real boxes.", |_, it| {
        boxes_of(it, 3, 3)
    }),
    (
        "lines-left-out",
        "every cell of the same row or column is left out, where only the cell itself should be. Compare whole cells, or use `||` where you have `&&`.",
        |_, it| {
            listing(it, &|other| {
                is_peer(it, other) && other.row != it.cell.row && other.column != it.cell.column
            })
        },
    ),
    ("one-direction", "only the peers that come after the cell are listed.", |_, it| {
        listing(it, &|other| other > it.cell && is_peer(it, other))
    }),
];

fn without(input: &Input) -> Masks {
    input.grid.with(input.cell, input.grid[input.cell] & !bit(input.value))
}

fn refusing_if(input: &Input, refuses: bool) -> Output {
    if refuses {
        saying(input, Err(Contradiction::NoCandidates(input.cell)))
    } else {
        ending(input, without(input))
    }
}

const ELIMINATE: &[Imitation] = &[
    (
        "known-cell-refused",
        "a known cell gives an Err even when its value is another one. It is a contradiction only if the value that goes is the last.",
        |_, it| refusing_if(it, it.grid.count(it.cell) == 1),
    ),
    (
        "one-left-refused",
        "it returns Err when one candidate is left. That cell is known: only none left is a contradiction.",
        |_, it| refusing_if(it, without(it).count(it.cell) <= 1),
    ),
    (
        "one-left-refused",
        "it returns Err when a removal leaves one candidate. That cell is known: only none left is a contradiction.",
        |_, it| refusing_if(it, without(it) != it.grid && without(it).count(it.cell) <= 1),
    ),
    (
        "absent-value-refused",
        "a value that is not there gives an Err. That is just no change: Ok(false).",
        |_, it| refusing_if(it, !it.grid.allows(it.cell, it.value)),
    ),
    ("value-kept", "the value is kept and the others go. It is the one to remove.", |_, it| {
        ending(it, it.grid.with(it.cell, it.grid[it.cell] & bit(it.value)))
    }),
];

/// Clears the peers of the input's cell, or of each cell in turn, of whatever `read` makes of it.
fn clearing(task: Task, input: &Input, read: fn(Mask) -> Mask) -> Output {
    let mut after = input.grid.clone();
    for cell in if task == Task::ClearPeers { vec![input.cell] } else { cells(after.shape) } {
        let gone = read(after[cell]);
        peers(after.shape, cell).into_iter().for_each(|peer| after[peer] &= !gone);
    }
    ending(input, after)
}

/// A sweep that ends at the first cell which passes `is_last`.
fn sweep_until(task: Task, input: &Input, is_last: fn(Mask) -> bool) -> Output {
    let mut after = input.grid.clone();
    for cell in cells(after.shape).into_iter().filter(|_| task == Task::SweepCells) {
        let mask = after[cell];
        peers(after.shape, cell)
            .into_iter()
            .for_each(|peer| after[peer] &= !if_known(mask).unwrap_or(0));
        if is_last(mask) {
            return ending(input, after);
        }
    }
    Gap::None.imitate(task, input)
}

const CLEARING: &[Imitation] = &[
    (
        "open-cell-clears",
        "an open cell's first candidate is treated as its value. A cell that is not known clears nothing.",
        |task, it| clearing(task, it, |mask| mask & mask.wrapping_neg()),
    ),
    (
        "open-cell-clears",
        "all the candidates of an open cell leave its peers. A cell that is not known clears nothing.",
        |task, it| clearing(task, it, |mask| mask),
    ),
    (
        "stops-at-open-cell",
        "the sweep ends at the first cell that is not known. Skip such a cell, and go on.",
        |task, it| sweep_until(task, it, |mask| !mask.is_power_of_two()),
    ),
    (
        "first-only",
        "the sweep ends after the first known cell. Does the loop `return` on that turn?",
        |task, it| sweep_until(task, it, Mask::is_power_of_two),
    ),
];

fn is_place(input: &Input, cell: Cell) -> bool {
    input.unit.contains(cell) && input.grid.allows(cell, input.value)
}

fn places(input: &Input) -> Vec<Cell> {
    input.grid.places(input.unit, input.value)
}

const PLACES: &[Imitation] = &[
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

const PLACE_SINGLE: &[Imitation] = &[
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

const SWEEP_UNITS: &[Imitation] = &[(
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

const DEDUCING: &[Imitation] = &[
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

const CHOOSE_CELL: &[Imitation] = &[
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

const ASSUME: &[Imitation] = &[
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
