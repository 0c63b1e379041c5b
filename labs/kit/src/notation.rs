//! A short way to write a grid in a test.

use std::collections::BTreeSet;

use crate::{Grid, Shape, Value, value_of};

/// The grid that `text` spells out, with one word for each cell.
///
/// A word is the cell's candidates, or `.` for every value, or `!` for none. A `/` may stand
/// between rows.
///
/// ```
/// use std::collections::BTreeSet;
/// use sudoku_kit::{Cell, grid};
///
/// let grid = grid("24 3 . ! / . . . . / . . . . / . . . .");
/// assert_eq!(grid.candidates(Cell::new(0, 0)), &BTreeSet::from([2, 4]));
/// assert_eq!(grid.candidates(Cell::new(0, 2)), &BTreeSet::from([1, 2, 3, 4]));
/// assert!(grid.candidates(Cell::new(0, 3)).is_empty());
/// ```
///
/// # Panics
/// If no grid has that many cells, or if a word has something that is not a value of the grid.
#[track_caller]
pub fn grid(text: &str) -> Grid {
    let words: Vec<&str> =
        text.split(['/', ' ', '\n', '\r', '\t']).filter(|word| !word.is_empty()).collect();
    let Some(shape) = Shape::for_cell_count(words.len()) else {
        panic!("{} cells do not make a grid; a 4x4 has 16, with spaces between them", words.len());
    };
    let mut grid = Grid::empty(shape);
    for (cell, word) in shape.cells().zip(words) {
        let Some(candidates) = candidates(shape, word) else {
            panic!("`{word}` in {cell} is not `.`, `!` or a list of the values of a {shape} grid");
        };
        grid.set(cell, candidates);
    }
    grid
}

fn candidates(shape: Shape, word: &str) -> Option<BTreeSet<Value>> {
    let read = |symbol| value_of(symbol).filter(|value| shape.values().contains(value));
    match word {
        "." => Some(shape.values().collect()),
        "!" => Some(BTreeSet::new()),
        _ => word.chars().map(read).collect(),
    }
}

#[test]
#[should_panic(expected = "`15` in r1c2 is not")]
fn a_value_that_the_grid_does_not_have_is_refused() {
    grid(". 15 . . / . . . . / . . . . / . . . .");
}

#[test]
#[should_panic(expected = "4 cells do not make a grid")]
fn a_puzzle_without_spaces_is_refused() {
    grid("12.. .... .... ....");
}
