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

/// Grids with about half of their candidates left. Deduction stalls on most of them, with many
/// pairs and locked candidates, so a rule of the student's own has work to do.
pub fn half_open(shape: Shape, count: usize) -> Vec<Grid> {
    let mut source = Generator::new(shape, 0);
    (0..count).map(|_| source.blurred(0, 45).to_grid()).collect()
}

/// 6x6s with one solution, in which a wrong guess fails only some guesses later, and far away.
/// A search that skips a branch without good reason loses that solution.
pub fn late_failures() -> Vec<Grid> {
    let mut grids = Vec::new();
    for text in LATE_FAILURES {
        grids.push(grid(text));
        grids.push(Masks::of(&grid(text)).reversed().to_grid());
    }
    grids
}

// Found by hill climbing on the number of guesses, in many orders. A search needs up to 60.
const LATE_FAILURES: [&str; 3] = [
    "1245 12356 1345 1456 123456 156
     1246 35 126 156 23456 1345
     12356 134 12345 1456 1256 1356
     245 1246 156 1235 135 23456
     13456 456 45 12356 136 12356
     2456 1235 123 3456 45 123456",
    "123 12456 2345 345 12456 346
     123456 3456 46 145 236 123456
     12346 2356 2456 125 356 126
     1456 346 1235 123456 2345 23456
     1356 123456 2456 1456 1256 124
     2346 136 12345 13456 1346 123456",
    "1356 1234 1234 1456 123456 2456
     12346 15 2346 13456 234 123456
     125 1234 34 23456 12356 16
     145 6 1345 12345 123 245
     345 245 1256 56 1234 2346
     1456 1235 1234 346 13456 12356",
];
