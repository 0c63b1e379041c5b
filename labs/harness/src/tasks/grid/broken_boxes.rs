//! Full grids in which as few boxes as possible are wrong.

use sudoku_kit::{Cell, Grid, Shape, UnitKind, Value};

use crate::reference::masks::bit;
use crate::reference::{Masks, rules};

/// The side of a box, and the number of boxes along a side of the grid.
const SIDE: usize = 4;

/// Full 16x16s whose rows and columns are right, and in which just four boxes have a repeat.
///
/// No fewer can have one. The four lie at the corners of a rectangle, and there is a grid for
/// every such rectangle. So an `is_solved` that leaves out too many boxes accepts one of these.
pub fn with_four_broken_boxes() -> Vec<Grid> {
    let mut grids = Vec::new();
    for bands in pairs() {
        for stacks in pairs() {
            grids.push(broken_where_they_cross(bands, stacks));
        }
    }
    grids
}

/// Whether `grid` is of that kind.
pub(super) fn has_just_four_broken_boxes(grid: &Masks) -> bool {
    if grid.shape != Shape::SIXTEEN || !grid.is_full() {
        return false;
    }
    let mut broken = Vec::new();
    for unit in grid.shape.units() {
        if rules::repeat_in(grid, unit).is_some() {
            broken.push(unit.kind());
        }
    }
    broken == [UnitKind::Box; 4]
}

fn pairs() -> impl Iterator<Item = [usize; 2]> {
    (0..SIDE).flat_map(|second| (0..second).map(move |first| [first, second]))
}

/// Two values trade places at the corners of a rectangle, which keeps every row and column right.
fn broken_where_they_cross(bands: [usize; 2], stacks: [usize; 2]) -> Grid {
    let mut grid = Masks::from_fn(Shape::SIXTEEN, &|cell| bit(value_in(cell)));
    // With these offsets, the opposite corners have equal values.
    let rows = [bands[0] * SIDE, bands[1] * SIDE + (stacks[0] ^ stacks[1])];
    let left = stacks[0] * SIDE;
    let right = stacks[1] * SIDE + (bands[0] ^ bands[1]);
    for row in rows {
        grid[Cell::new(row, left)] = bit(value_in(Cell::new(row, right)));
        grid[Cell::new(row, right)] = bit(value_in(Cell::new(row, left)));
    }
    grid.to_grid()
}

/// A solution in which any two cells of a row are two corners of such a rectangle.
fn value_in(cell: Cell) -> Value {
    let row_with_digits_swapped = cell.row % SIDE * SIDE + cell.row / SIDE;
    (row_with_digits_swapped ^ cell.column) as Value + 1
}

#[test]
fn each_grid_has_repeats_in_just_four_boxes() {
    let grids = with_four_broken_boxes();
    assert_eq!(grids.len(), 36);
    assert!(grids.iter().all(|grid| has_just_four_broken_boxes(&Masks::of(grid))));
}
