//! A 9x9 grid as nine vectors.

use sudoku_kit::Value;

use crate::engine::lanes::{Lanes, Square};

/// A lane has the bits of a [`ValueSet`](crate::value_set::ValueSet).
pub const EVERY_VALUE: u16 = 0b1_1111_1111;

/// Something for each of the nine places in a box, by row and then column.
pub type Places<T> = [[T; 3]; 3];

/// Every cell's candidates. `board[0][2]` holds the top right cell of all nine boxes.
pub type VectorGrid<L> = Places<L>;

/// Builds [`Places`] from an expression in `row` and `column`. It is a macro because a closure
/// might not be inlined, and would then lose the vector instructions.
macro_rules! places {
    (|$row:ident, $column:ident| $each:expr) => {
        three!(|$row| three!(|$column| $each))
    };
}

/// Builds an array of three from an expression in the index.
macro_rules! three {
    (|$index:ident| $each:expr) => {
        [
            {
                let $index = 0;
                $each
            },
            {
                let $index = 1;
                $each
            },
            {
                let $index = 2;
                $each
            },
        ]
    };
}

pub(super) use {places, three};

/// The way that a line runs.
#[derive(Clone, Copy)]
pub enum Direction {
    Across,
    Down,
}

impl Direction {
    /// Gives each box the numbers of the other two boxes that lie this way.
    #[inline(always)]
    pub fn other_boxes<L: Lanes>(self, lanes: L) -> [L; 2] {
        match self {
            Self::Across => lanes.beside(),
            Self::Down => lanes.above_and_below(),
        }
    }
}

#[inline(always)]
pub fn from_givens<L: Lanes>(givens: &[Value; 81]) -> VectorGrid<L> {
    let mut squares: Places<Square> = Default::default();
    for (row, givens) in givens.chunks_exact(9).enumerate() {
        for column in 0..3 {
            let set = |stack: usize| CANDIDATES[usize::from(givens[stack * 3 + column]) % 16];
            squares[row % 3][column][row / 3] = [set(0), set(1), set(2), set(0)];
        }
    }
    for square in squares.as_flattened_mut() {
        square[3] = square[0];
    }
    places!(|row, column| L::from_square(squares[row][column]))
}

/// A cell's candidates by its given, padded so that a lookup needs no bounds check.
const CANDIDATES: [u16; 16] = [EVERY_VALUE, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];

/// The candidates of each cell, in reading order.
#[inline(always)]
pub fn to_cells<L: Lanes>(board: VectorGrid<L>) -> [u16; 81] {
    let squares = places!(|row, column| board[row][column].to_square());
    let mut cells = [0; 81];
    for row in 0..9 {
        for column in 0..9 {
            cells[row * 9 + column] = squares[row % 3][column % 3][row / 3][column / 3];
        }
    }
    cells
}

/// The values of a solved board, in reading order.
#[inline(always)]
pub fn to_values<L: Lanes>(board: VectorGrid<L>) -> Vec<Value> {
    to_cells(board).iter().map(|set| set.trailing_zeros() as Value + 1).collect()
}

/// Each set without its lowest value.
#[inline(always)]
pub fn all_but_lowest<L: Lanes>(sets: L) -> L {
    sets & sets.minus(L::splat(1))
}

/// All ones in the lanes whose set is empty.
#[inline(always)]
pub fn is_empty<L: Lanes>(sets: L) -> L {
    sets.equals(L::splat(0))
}

#[inline(always)]
pub fn union<L: Lanes>([a, b, c]: [L; 3]) -> L {
    a | b | c
}

#[inline(always)]
pub fn sum<L: Lanes>([a, b, c]: [L; 3]) -> L {
    a.plus(b).plus(c)
}

#[inline(always)]
pub fn transpose<L: Lanes>(places: Places<L>) -> Places<L> {
    places!(|row, column| places[column][row])
}
