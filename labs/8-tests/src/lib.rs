//! Checkpoint 8: tests.
//!
//! Each of your functions is a test. It is handed one *version* of a function that you know, and
//! calls it. To accept the version, it returns. To reject it, it panics, as a failed `assert!` does.
//!
//! A test must accept every right version. It earns points for each faulty one that it rejects.
//! Each contract below lists all its faulty versions, and a test that rejects those gets full marks.
//! A faulty version has its bug in every call, but only some inputs make the bug show.
//!
//! Check your work with `cargo xtask check 8`.
#![allow(clippy::type_complexity, reason = "a version's type is that of your own function")]
#![allow(unused_imports, reason = "you will want these imports")]

use std::collections::BTreeSet;

use lab1_grid::new_grid;
use pretty_assertions::assert_eq;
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
///
/// ```
/// # use lab8_tests::random_grid;
/// # use sudoku_kit::Shape;
/// let (grid, solution) = random_grid(Shape::SIX, 20, 1);
/// assert!(!lab1_grid::is_solved(&grid) && lab1_grid::is_solved(&solution));
/// ```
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

/// Panics if this version of `is_solved` is faulty.
///
/// A right version says whether every cell is known and no rule is broken, for any grid.
///
/// The faulty versions:
/// 1. allows open cells, however many
/// 2. ignores columns
/// 3. ignores boxes
/// 4. allows cells with no candidates
/// 5. swaps a box's height and width
/// 6. ignores rows
/// 7. never returns `true`
pub fn test_is_solved(is_solved: &dyn Fn(&Grid) -> bool) {
    let _ = &is_solved; // Replace these two lines with your code.
    todo!("test_is_solved")
}

/// Panics if this version of `propagate` is faulty.
///
/// A right version takes each known value from its cell's peers, until there is none left to take.
/// It changes nothing else, and returns the outcome. It may leave an impossible grid in any state.
///
/// The faulty versions:
/// 1. returns `Stalled` in place of `Impossible`
/// 2. clears only around the cells that are known at the start
/// 3. ignores boxes
/// 4. never clears the largest value
/// 5. places hidden singles too
/// 6. works on a copy of the grid
/// 7. ignores rows
/// 8. ignores columns
/// 9. returns `Solved` in place of `Stalled`
/// 10. returns `Stalled` in place of `Solved`
pub fn test_propagate(propagate: &dyn Fn(&mut Grid) -> Outcome) {
    let _ = &propagate; // Replace these two lines with your code.
    todo!("test_propagate")
}

/// Panics if this version of `deduce` is faulty.
///
/// A right version uses propagation and hidden singles until neither can change the grid, and
/// returns the outcome. A contradiction from either rule makes the grid impossible, and then it
/// may leave the grid in any state.
///
/// The faulty versions:
/// 1. works on a copy of the grid
/// 2. looks for hidden singles only once
/// 3. finds no hidden single in a box
/// 4. overlooks a value that has no place
/// 5. finds no hidden single in a row
/// 6. finds no hidden single in a column
/// 7. never propagates
/// 8. returns `Solved` in place of `Stalled`
/// 9. returns `Stalled` in place of `Solved`
/// 10. fills in a guess where the rules stall
pub fn test_deduce(deduce: &dyn Fn(&mut Grid) -> Outcome) {
    let _ = &deduce; // Replace these two lines with your code.
    todo!("test_deduce")
}

/// Panics if this version of `search` is faulty.
///
/// A right version returns a solved grid in which each cell has one of the candidates that it had,
/// or `Ok(None)` if there is no such grid. It deduces all that it can before each guess, records
/// each guess first, and returns `Err(GaveUp)` if a guess is refused. It guesses in any cell
/// with the fewest candidates, and tries those in any order, so it may find any solution.
///
/// It deduces with the two rules of `deduce` and no others, so it guesses wherever those stall. On
/// the same grid, one version makes the same guesses every time.
///
/// The faulty versions:
/// 1. tries only one candidate of each cell
/// 2. returns a dead end as its solution
/// 3. returns `Ok(None)` in place of `Err(GaveUp)`
/// 4. records no guess
/// 5. gives each open cell all its values back
/// 6. returns a solved grid with other givens
/// 7. returns the grid unsolved
/// 8. returns the given grid whenever there is no solution
/// 9. guesses before it has deduced anything
pub fn test_search(search: &dyn Fn(Grid, &mut Guesses) -> Result<Option<Grid>, GaveUp>) {
    let _ = &search; // Replace these two lines with your code.
    todo!("test_search")
}
