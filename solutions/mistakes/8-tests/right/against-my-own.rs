//! Each version is held against the student's own function, on grids with random candidates.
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

/// Grids in which each cell keeps its value from a full grid, or not, and some others.
fn grids(shape: Shape, count: u64) -> impl Iterator<Item = Grid> {
    (0..count).map(move |seed| {
        let (mut grid, mut random) = (random_grid(shape, 0, seed).0, Random::from_seed(seed));
        let mut values: Vec<Value> = shape.values().collect();
        for at in shape.cells() {
            random.shuffle(&mut values);
            let own = grid.candidates(at).first().filter(|_| seed % 4 != 0).copied();
            let extra = usize::from(values[shape.size() - 1]).min(1 + seed as usize % 5);
            grid.set(at, values.iter().copied().take(extra).chain(own).collect());
        }
        grid
    })
}

fn agree(version: &dyn Fn(&mut Grid) -> Outcome, own: fn(&mut Grid) -> Outcome) {
    let mut homeless = grid_of("................");
    Shape::FOUR.row_of(Cell::new(3, 3)).cells().for_each(|at| _ = homeless.remove(at, 2));
    let hard = grid_of("45.... ...2.. ....2. 6.4... ....43 ..1...");
    let easy = grid_of("2... ...4 ...1 4...");
    let chosen = [homeless, hard, easy];
    for mut grid in chosen.into_iter().chain(grids(Shape::FOUR, 30)).chain(grids(Shape::SIX, 10)) {
        let mut mine = grid.clone();
        let outcome = own(&mut mine);
        assert!(version(&mut grid) == outcome && (outcome == Outcome::Impossible || grid == mine));
    }
}

/// On a solved grid, and on small changes to it.
pub fn test_is_solved(is_solved: &dyn Fn(&Grid) -> bool) {
    let (full, first) = (random_grid(Shape::SIX, 0, 3).0, Cell::new(0, 0));
    let mut all = vec![full.clone(), random_grid(Shape::SIX, 1, 3).0, Grid::empty(Shape::SIX)];
    for other in [Cell::new(0, 1), Cell::new(1, 0)] {
        let mut swapped = full.clone();
        swapped.set(first, full.candidates(other).clone());
        swapped.set(other, full.candidates(first).clone());
        all.push(swapped);
    }
    all.push(grid_of("1234 4123 3412 2341"));
    all.iter().for_each(|grid| assert_eq!(is_solved(grid), lab1_grid::is_solved(grid)));
}

/// Against checkpoint 2.
pub fn test_propagate(propagate: &dyn Fn(&mut Grid) -> Outcome) {
    agree(propagate, lab2_propagation::propagate);
}

/// Against checkpoint 3.
pub fn test_deduce(deduce: &dyn Fn(&mut Grid) -> Outcome) {
    agree(deduce, lab3_hidden_singles::deduce);
}

/// Against checkpoint 4, on whether there is a solution, and on which if there is only one.
pub fn test_search(search: &dyn Fn(Grid, &mut Guesses) -> Result<Option<Grid>, GaveUp>) {
    let mut start = grid_of(&".".repeat(36));
    assert!(search(start.clone(), &mut Guesses::with_budget(1)).is_err());
    // Three cells share two values, or have one more between them, which only a guess can tell.
    (0..3).for_each(|column| start.set(Cell::new(0, column), BTreeSet::from([2, 3])));
    for extra in 1..=4 {
        start.set(Cell::new(0, 0), BTreeSet::from([extra.max(2), if extra == 4 { 2 } else { 3 }]));
        let mine = lab4_backtracking::search(start.clone(), &mut Guesses::with_budget(500));
        let theirs = search(start.clone(), &mut Guesses::with_budget(500));
        assert_eq!(theirs.map(|it| it.is_some()), mine.map(|it| it.is_some()));
    }
    let easy = grid_of("2... ...4 ...1 4...");
    let mine = lab4_backtracking::search(easy.clone(), &mut Guesses::with_budget(0));
    assert_eq!(search(easy, &mut Guesses::with_budget(0)), mine);
}
