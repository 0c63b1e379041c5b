//! A program with one bug, for the chapter "Finding a bug without the grader".
//!
//! It is not graded, so change it as you like. The book shows the parts between `ANCHOR` comments.

use std::collections::VecDeque;

use sudoku_kit::{Cell, Grid, Shape};

// ANCHOR: island
/// The open cells that can be reached from the open cell `start`, each once.
fn island(grid: &Grid, start: Cell) -> Vec<Cell> {
    let mut found = Vec::new();
    let mut waiting = VecDeque::from([start]);
    while let Some(cell) = waiting.pop_front() {
        found.push(cell);
        for next in neighbours(grid.shape(), cell) {
            if is_open(grid, next) && is_new(&found, next) {
                waiting.push_back(next);
            }
        }
    }
    found
}
// ANCHOR_END: island

/// The cells above, to the left of, to the right of and below `cell`.
fn neighbours(shape: Shape, cell: Cell) -> Vec<Cell> {
    let distance = |other: &Cell| cell.row.abs_diff(other.row) + cell.column.abs_diff(other.column);
    shape.cells().filter(|other| distance(other) == 1).collect()
}

fn is_open(grid: &Grid, cell: Cell) -> bool {
    grid.candidates(cell).len() >= 2
}

// With this attribute, a profiler can show the function by its name.
#[inline(never)]
fn is_new(found: &[Cell], cell: Cell) -> bool {
    !found.contains(&cell)
}

fn main() {
    let empty = sudoku_kit::grid(&". ".repeat(81));
    let cells = island(&empty, Cell::new(0, 0));
    println!("The island of an empty 9x9 has {} cells.", cells.len());
}

// ANCHOR: tests
#[cfg(test)]
mod tests {
    use super::*;

    pub const EXAMPLE: &str = "
        . . . 4 5 .
        . . 6 1 2 .
        2 . . . 6 4
        5 6 . . 3 1
        . 1 2 6 . .
        . 4 5 3 . 2";

    #[test]
    fn the_example_has_ten_cells() {
        let grid = sudoku_kit::grid(EXAMPLE);
        assert_eq!(island(&grid, Cell::new(0, 0)).len(), 10);
    }
}
// ANCHOR_END: tests

#[cfg(test)]
mod smaller {
    use std::collections::BTreeSet;

    use super::tests::EXAMPLE;
    use super::*;

    // ANCHOR: fails
    /// Whether `island` returns some cell twice.
    fn fails(grid: &Grid) -> bool {
        let cells = island(grid, Cell::new(0, 0));
        let different = BTreeSet::from_iter(&cells);
        different.len() < cells.len()
    }
    // ANCHOR_END: fails

    // ANCHOR: shrink
    #[test]
    fn shrink() {
        let mut words: Vec<&str> = EXAMPLE.split_whitespace().collect();
        // Every cell but the start, from the last to the first.
        for index in (1..words.len()).rev() {
            let mut simpler = words.clone();
            simpler[index] = "1";
            if fails(&sudoku_kit::grid(&simpler.join(" "))) {
                words = simpler;
            }
        }
        let grid = sudoku_kit::grid(&words.join(" "));
        println!("{grid}");
        assert!(!fails(&grid), "a cell was found twice");
    }
    // ANCHOR_END: shrink

    // ANCHOR: square
    #[test]
    fn a_square_has_four_cells() {
        let grid = sudoku_kit::grid(". . 1 1 / . . 1 1 / 1 1 1 1 / 1 1 1 1");
        let cells = island(&grid, Cell::new(0, 0));
        assert_eq!(cells.len(), 4, "the cells are {cells:?}");
    }
    // ANCHOR_END: square
}
