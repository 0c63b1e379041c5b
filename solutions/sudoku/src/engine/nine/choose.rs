//! Where to guess: in a cell with the fewest candidates and, of those, the most open peers.
//!
//! Every cell gets a score, and the highest wins. From the top bit down, a score holds how few
//! candidates the cell has, how many open cells it sees, and the cell's number to break ties.

use super::board::{
    Direction, Places, VectorGrid, all_but_lowest, is_empty, places, sum, three, transpose, union,
};
use crate::engine::lanes::{Lanes, Square};

const AT_MOST_TWO_CANDIDATES: u16 = 1 << 13;
const AT_MOST_THREE_CANDIDATES: u16 = 1 << 12;
const OPEN_PEER: u16 = 1 << 7;
const BOX_NUMBERS: Square = [[0, 1, 2, 0], [3, 4, 5, 3], [6, 7, 8, 6], [0, 1, 2, 0]];

/// Two boards that share out the solutions of `board`: one where the best cell holds its lowest
/// candidate, and one where it does not. `None` if every cell is settled.
#[inline(always)]
pub fn split<L: Lanes>(board: VectorGrid<L>) -> Option<[VectorGrid<L>; 2]> {
    let spare = places!(|row, column| all_but_lowest(board[row][column]));
    if !union(three!(|row| union(spare[row]))).any() {
        return None;
    }
    let scores = scores(spare);
    let best = highest(scores);
    let chosen = places!(|row, column| scores[row][column].equals(best));

    let with = places!(|row, column| {
        board[row][column].without(spare[row][column] & chosen[row][column])
    });
    let without = places!(|row, column| {
        board[row][column].without(with[row][column] & chosen[row][column])
    });
    Some([with, without])
}

/// `spare` is each cell's candidates beyond its first. A settled cell scores 0.
#[inline(always)]
fn scores<L: Lanes>(spare: VectorGrid<L>) -> Places<L> {
    let open = places!(|row, column| L::splat(OPEN_PEER).without(is_empty(spare[row][column])));
    let in_box = sum(three!(|row| sum(open[row])));
    let in_row = three!(|row| in_other_boxes(open[row], Direction::Across));
    let in_column = three!(|column| in_other_boxes(transpose(open)[column], Direction::Down));

    places!(|row, column| {
        let beyond_two = all_but_lowest(spare[row][column]);
        let few = (is_empty(beyond_two) & L::splat(AT_MOST_TWO_CANDIDATES))
            | (is_empty(all_but_lowest(beyond_two)) & L::splat(AT_MOST_THREE_CANDIDATES));
        let peers = sum([in_box, in_row[row], in_column[column]]);
        let number = L::from_square(BOX_NUMBERS).plus(L::splat(9 * (3 * row + column) as u16));
        (few | peers | number).without(is_empty(spare[row][column]))
    })
}

/// The sum over the six cells of a line that lie outside the box.
#[inline(always)]
fn in_other_boxes<L: Lanes>(triad: [L; 3], line: Direction) -> L {
    let [second, third] = line.other_boxes(sum(triad));
    second.plus(third)
}

/// The highest of all 81 scores, in every lane.
#[inline(always)]
fn highest<L: Lanes>(scores: Places<L>) -> L {
    let mut best = L::splat(0);
    for &score in scores.as_flattened() {
        best = best.max(score);
    }
    for direction in [Direction::Across, Direction::Down] {
        let [second, third] = direction.other_boxes(best);
        best = best.max(second).max(third);
    }
    best
}
