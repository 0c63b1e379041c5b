//! Propagation, locked candidates and hidden singles, for the whole grid at once.
//!
//! A *triad* is the three cells that a box shares with a row or a column.

use super::board::{
    Direction, EVERY_VALUE, Places, VectorGrid, all_but_lowest, is_empty, places, sum, three,
    transpose, union,
};
use crate::engine::lanes::Lanes;

/// Sweeps the rules over `board` until a sweep settles no more cells. `None` is a contradiction.
#[inline(always)]
pub fn deduce<L: Lanes>(mut board: VectorGrid<L>) -> Option<VectorGrid<L>> {
    let mut settled = singles(board);
    loop {
        let banned = banned_from_triads(board, settled, Direction::Across);
        board = places!(|row, column| board[row][column].without(banned[row]));

        let banned = banned_from_triads(transpose(board), transpose(settled), Direction::Down);
        board = places!(|row, column| board[row][column].without(banned[column]));

        board = place_hidden_singles(board)?;

        let before = total(settled);
        settled = singles(board);
        if !total(settled).minus(before).any() {
            return Some(board);
        }
    }
}

/// The values that each triad cannot hold, because another in its line or its box must.
#[inline(always)]
fn banned_from_triads<L: Lanes>(triads: Places<L>, settled: Places<L>, line: Direction) -> [L; 3] {
    let may = three!(|triad| union(triads[triad]));
    let must = three!(|triad| {
        let avoidable = rest_of_line(may[triad], line) & rest_of_box(may, triad);
        union(settled[triad]) | L::splat(EVERY_VALUE).without(avoidable)
    });
    three!(|triad| rest_of_line(must[triad], line) | rest_of_box(must, triad))
}

#[inline(always)]
fn rest_of_line<L: Lanes>(triad: L, line: Direction) -> L {
    let [second, third] = line.other_boxes(triad);
    second | third
}

#[inline(always)]
fn rest_of_box<L: Lanes>(triads: [L; 3], triad: usize) -> L {
    triads[(triad + 1) % 3] | triads[(triad + 2) % 3]
}

/// Looks in boxes only. A value with one place in a line has just been banned from the rest of
/// that place's box, so it is found here too.
#[inline(always)]
fn place_hidden_singles<L: Lanes>(board: VectorGrid<L>) -> Option<VectorGrid<L>> {
    let mut once = L::splat(0);
    let mut twice = L::splat(0);
    let mut empty_cells = L::splat(0);
    for &cell in board.as_flattened() {
        twice = twice | (once & cell);
        once = once | cell;
        empty_cells = empty_cells | is_empty(cell);
    }
    let homeless_values = L::splat(EVERY_VALUE).without(once);
    if (empty_cells | homeless_values).any() {
        return None;
    }
    Some(places!(|row, column| {
        let hidden = board[row][column].without(twice);
        hidden | (board[row][column] & is_empty(hidden))
    }))
}

/// The cells that have one candidate. The others come out empty.
#[inline(always)]
fn singles<L: Lanes>(board: VectorGrid<L>) -> VectorGrid<L> {
    places!(|row, column| board[row][column] & is_empty(all_but_lowest(board[row][column])))
}

/// A number for each box that grows whenever one of its cells is settled.
#[inline(always)]
fn total<L: Lanes>(settled: VectorGrid<L>) -> L {
    sum(three!(|row| sum(settled[row])))
}
