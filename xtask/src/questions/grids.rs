//! The small grids that questions are asked about.

use std::collections::BTreeSet;

use fastrand::Rng;
use sudoku_kit::{Cell, Puzzle, Symmetry};
use sudoku_tools::program::probe::ProbeRequest;
use sudoku_tools::program::starting_grid;

const SOLVED_4X4: &str = "1243 3412 4321 2134";
/// Propagation stalls on this, and leaves several hidden singles.
pub(super) const STALLS: &str = "..21.. 1..5.3 6..... .....4 .5.... ...6..";
/// Hidden singles stall on this too, and one guess settles it.
pub(super) const NEEDS_A_GUESS: &str = "...... .14.6. 5..62. .6...1 .3.... .....4";
pub(super) const ITS_SOLUTION: &str = "653142 214365 541623 362451 435216 126534";

/// A 4x4 that is partly worked, with a cell, a value and one of the cell's units.
pub(super) fn partly_worked(rng: &mut Rng) -> ProbeRequest {
    let [solution, _] = shuffled(SOLVED_4X4, rng.u64(..));
    let mut grid = starting_grid(&solution);
    let shape = grid.shape();
    // About this many cells in every ten get more candidates.
    let open_in_ten = [0, 2, 6, 6, 6][rng.usize(..5)];
    for cell in shape.cells() {
        if rng.u8(..10) < open_in_ten {
            let extra = [rng.u8(shape.values()), rng.u8(shape.values())];
            grid.set(cell, grid.candidates(cell) | &BTreeSet::from(extra));
        }
    }
    let cell = Cell::new(rng.usize(..4), rng.usize(..4));
    let value = rng.u8(shape.values());
    // Now and then the cell is wrong, so that "no repeat" is not always the answer.
    if rng.u8(..3) == 0 {
        grid.set(cell, BTreeSet::from([rng.u8(shape.values())]));
    }
    let unit = shape.units_of(cell).nth(rng.usize(..3)).unwrap_or(shape.row_of(cell));
    ProbeRequest { grid, cell, value, unit }
}

/// One of our puzzles in a new form, and that form with its values reversed.
pub(super) fn shuffled(cells: &str, seed: u64) -> [Puzzle; 2] {
    let puzzle: Puzzle = cells.parse().expect("the puzzles above are well formed");
    let symmetry = Symmetry::from_seed(puzzle.shape(), seed);
    [symmetry.puzzle(&puzzle), symmetry.with_values_reversed().puzzle(&puzzle)]
}

/// The request for a function that takes only a grid.
pub(super) fn request_for(puzzle: &Puzzle) -> ProbeRequest {
    let cell = Cell::new(0, 0);
    ProbeRequest { grid: starting_grid(puzzle), cell, value: 1, unit: puzzle.shape().row_of(cell) }
}

/// Such as `2... ...4 ...1 4...`.
pub(super) fn in_rows(puzzle: &Puzzle) -> String {
    let cells = Vec::from_iter(puzzle.to_string().chars());
    Vec::from_iter(cells.chunks(puzzle.shape().size()).map(String::from_iter)).join(" ")
}

/// Such as `2, 3`, or `none`.
pub(super) fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { "none".into() } else { items.join(", ") }
}
