//! Slips in checkpoint 2.

use sudoku_kit::{Cell, Contradiction};

use super::outputs::{Imitation, ending, if_known, listing, saying, without};
use crate::contract::{Input, Output, Task};
use crate::diagnosis::gaps::Gap;
use crate::masks::{Mask, are_peers, bit, cells, peers};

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
    are_peers(input.grid.shape, input.cell, other)
}

pub(super) const PEERS: &[Imitation] = &[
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

fn refusing_if(input: &Input, refuses: bool) -> Output {
    if refuses {
        saying(input, Err(Contradiction::NoCandidates(input.cell)))
    } else {
        ending(input, without(input))
    }
}

pub(super) const ELIMINATE: &[Imitation] = &[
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

pub(super) const CLEARING: &[Imitation] = &[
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
