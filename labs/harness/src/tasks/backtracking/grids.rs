//! Grids that make a search guess, and take guesses back.

use sudoku_kit::{Cell, Grid, Shape, Value, grid};

use crate::inputs::{Example, Generator};
use crate::reference::masks::{bit, largest_value, members};
use crate::reference::{Masks, rules};

/// Grids on which deduction stalls and a search has to take a guess back, whether it tries the
/// smallest value first or the largest.
pub fn misleading(shape: Shape, pairs: usize) -> Vec<Grid> {
    let mut source = Generator::new(shape, 0);
    let grids = (0..pairs).map(|_| misleading_grid(&mut source));
    grids.flat_map(|grid| [grid.to_grid(), grid.reversed().to_grid()]).collect()
}

/// A 4x4 or a 6x6 with one solution, in which the smallest candidate of the first narrowest cell is
/// wrong. Other shapes get a grid in which only the largest candidate is right.
pub(super) fn misleading_grid(source: &mut Generator) -> Masks {
    let stalled = match source.shape {
        Shape::FOUR => grid("34 23 24 1 / 1 24 3 24 / 2 14 14 3 / 34 13 124 24"),
        Shape::SIX => Example::named("wall-6x6").deduced(),
        shape => return Masks::of(&one_candidate_works(shape, 3, 3)),
    };
    loop {
        let grid = source.shuffled(&Masks::of(&stalled));
        let cell = rules::narrowest(&grid)[0];
        let smallest = grid[cell] & grid[cell].wrapping_neg();
        if !rules::has_solution(&grid.with(cell, smallest)) {
            return grid;
        }
    }
}

/// A grid whose narrowest cell is r1c1, with 1 to `count`. Of those, only `right` leads to a solution.
///
/// Each wrong value is needed by another box, in the first row or column.
pub fn one_candidate_works(shape: Shape, count: Value, right: Value) -> Grid {
    let corner = Cell::new(0, 0);
    let mut grid = Masks::open(shape);
    let beside = (1..shape.box_height()).map(|index| Cell::new(0, index * shape.box_width()));
    let below = (1..shape.box_width()).map(|index| Cell::new(index * shape.box_height(), 0));
    let wrong = (1..=count).filter(|&value| value != right);
    for (value, first) in wrong.zip(beside.chain(below)) {
        for cell in members(shape.box_of(first)) {
            if cell.row != 0 && cell.column != 0 {
                grid[cell] &= !bit(value);
            }
        }
    }
    for value in count + 1..=largest_value(shape) {
        grid[corner] &= !bit(value);
    }
    grid.to_grid()
}

/// Small grids on which deduction stalls. Each has its own mix of pairs, triples and locked
/// candidates, so a rule of the student's own has work to do. Some have no solution.
pub fn stalling(shape: Shape, count: usize) -> Vec<Grid> {
    let mut source = Generator::new(shape, 0);
    (0..count).map(|_| source.stalling().to_grid()).collect()
}

/// 6x6s with one solution, in which a wrong guess fails only some guesses later, and far away.
/// A search that skips a branch without good reason loses that solution.
pub fn late_failures() -> Vec<Grid> {
    let mut source = Generator::new(Shape::SIX, 0);
    let mut grids = Vec::new();
    for text in LATE_FAILURES {
        let shuffled = source.shuffled(&Masks::of(&grid(text)));
        grids.push(shuffled.to_grid());
        grids.push(shuffled.reversed().to_grid());
    }
    grids
}

// Found by hill climbing on the number of guesses, in many orders. A search needs 10 to 50.
const LATE_FAILURES: [&str; 3] = [
    "124 12456 1356 45 356 2456
     23456 13456 2456 1456 1235 2345
     1246 123 234 2456 256 16
     2456 12356 12346 2345 12345 2456
     12345 146 15 13456 1236 236
     356 123456 2345 1234 3456 13456",
    "1456 1246 23456 346 123456 12456
     234 1456 16 1235 23 23456
     1234 123 23456 1245 56 156
     456 12346 156 1234 2345 2456
     23 2456 1235 1456 1234 12346
     12456 1345 1245 1356 1346 123456",
    "1346 123 12345 456 123456 136
     123456 125 126 12346 2345 356
     1256 134 1246 123456 1456 1345
     345 23456 1356 24 135 12456
     346 246 123456 23456 1246 2356
     1456 1345 26 123456 23456 23456",
];
