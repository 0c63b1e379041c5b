//! A few grids made by hand for each function, with no chance and no solver of its own.
#![allow(clippy::type_complexity, reason = "a version's type is that of your own function")]

use std::collections::BTreeSet;

use lab1_grid::new_grid;
use sudoku_kit::generating::Random;
use sudoku_kit::{Cell, GaveUp, Grid, Guesses, Outcome, Puzzle, Shape, Symmetry, Value};

/// Given: the starting grid of a puzzle, such as `"12.. .... .... ...."`. Spaces do not count.
///
/// # Panics
/// If `cells` is not a puzzle.
#[track_caller]
pub fn grid_of(cells: &str) -> Grid {
    new_grid(&cells.parse().unwrap())
}

/// Given: the starting grid of a random puzzle with this many `blanks`, and one of its solutions.
///
/// The same seed gives the same pair. With many blanks, the puzzle has other solutions too.
pub fn random_grid(shape: Shape, blanks: usize, seed: u64) -> (Grid, Grid) {
    // Each row is the one above, moved along by the width of a box, and by one more in a new box.
    let mut full = Puzzle::blank(shape);
    for cell in shape.cells() {
        let shift = cell.row * shape.box_width() + cell.row / shape.box_height();
        full.set(cell, Some(((shift + cell.column) % shape.size() + 1) as Value));
    }
    let solution = Symmetry::from_seed(shape, seed).puzzle(&full);
    let mut puzzle = solution.clone();
    let mut cells: Vec<Cell> = shape.cells().collect();
    Random::from_seed(seed).shuffle(&mut cells);
    cells.iter().take(blanks).for_each(|&cell| puzzle.set(cell, None));
    (new_grid(&puzzle), new_grid(&solution))
}

fn blank_without(value: Value, cells: &[(usize, usize)]) -> Grid {
    let mut grid = grid_of("................");
    cells.iter().for_each(|&(row, column)| _ = grid.remove(Cell::new(row, column), value));
    grid
}

/// One grid for each way of being wrong.
pub fn test_is_solved(is_solved: &dyn Fn(&Grid) -> bool) {
    assert!(is_solved(&grid_of("532146164523643251215364356412421635")));
    for wrong in ["................", "1234341212343412", "1234214334124321", "3234141221434321"] {
        assert!(!is_solved(&grid_of(wrong)));
    }
    assert!(!is_solved(&Grid::empty(Shape::FOUR)));
}

/// One known cell, a long chain, a wall and a contradiction.
pub fn test_propagate(propagate: &dyn Fn(&mut Grid) -> Outcome) {
    let mut grid = grid_of("4...............");
    propagate(&mut grid);
    for peer in [Cell::new(1, 1), Cell::new(0, 3), Cell::new(3, 0)] {
        assert_eq!(grid.candidates(peer), &BTreeSet::from([1, 2, 3]));
    }
    for (cells, outcome) in [
        (".523.....4.....13.12.....15...2...5.", Outcome::Solved),
        ("..21..1..5.36..........4.5.......6..", Outcome::Stalled),
        ("11..............", Outcome::Impossible),
    ] {
        assert_eq!(propagate(&mut grid_of(cells)), outcome);
    }
}

/// A single in each kind of unit, a value with no place, and a puzzle that takes turns.
pub fn test_deduce(deduce: &dyn Fn(&mut Grid) -> Outcome) {
    let expected = sudoku_kit::grid(". . . 124 / . . . 124 / . . 124 124 / 124 124 124 3");
    for others in [[(2, 2), (2, 3), (3, 2)], [(3, 0), (3, 1), (3, 2)], [(0, 3), (1, 3), (2, 3)]] {
        let mut grid = blank_without(3, &others);
        assert_eq!(deduce(&mut grid), Outcome::Stalled);
        assert_eq!(grid, expected);
    }
    let column = [(0, 1), (1, 1), (2, 1), (3, 1)];
    assert_eq!(deduce(&mut blank_without(2, &column)), Outcome::Impossible);
    let crowd = ".9.1......4..69....2153.....8....7.167.....244.2....6.....2854....91..7......7.1.";
    assert_eq!(deduce(&mut grid_of(crowd)), Outcome::Solved);
}

/// A hard puzzle, a grid with no solution, and no budget.
pub fn test_search(search: &dyn Fn(Grid, &mut Guesses) -> Result<Option<Grid>, GaveUp>) {
    let run = |grid, budget| search(grid, &mut Guesses::with_budget(budget));
    let hard = "2....4..3....2..5..8.9.......9..56.2..63.17..8.32..4.......9.6..6..7....4..6....1";
    let solution = run(grid_of(hard), 5000).unwrap().unwrap();
    assert!(lab1_grid::is_solved(&solution));
    assert_eq!(solution.candidates(Cell::new(0, 0)), &BTreeSet::from([2]));
    assert!(run(grid_of(".234341221434321"), 0).is_ok());
    let mut crowded = grid_of(&".".repeat(36));
    (0..3).for_each(|row| crowded.set(Cell::new(row, 0), BTreeSet::from([1, 2])));
    assert_eq!(run(crowded, 5000), Ok(None));
    assert_eq!(run(blank_without(1, &[]), 0), Err(GaveUp));
}
