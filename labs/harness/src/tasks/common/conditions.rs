//! Kinds of input that matter to several tasks.

use sudoku_kit::{Unit, UnitKind};

use crate::diagnose::Condition;
use crate::inputs::Input;
use crate::reference::Masks;
use crate::reference::masks::{bit, full, highest, largest_value, lowest, members};
use crate::reference::rules::{self, Deduction};

pub fn is_known(grid: &Masks, unit: Unit) -> bool {
    members(unit).iter().all(|&cell| grid.count(cell) == 1)
}

fn count(input: &Input) -> u32 {
    input.grid.count(input.cell)
}

fn is_candidate(input: &Input) -> bool {
    input.grid.allows(input.cell, input.value)
}

pub const OF_A_SHAPE: &[Condition] = &[
    ("the boxes are higher than they are wide", |it| {
        it.grid.shape.box_height() > it.grid.shape.box_width()
    }),
    ("the boxes are not square", |it| it.grid.shape.box_height() != it.grid.shape.box_width()),
];

pub const OF_A_GRID: &[Condition] = &[
    ("the grid is solved already", |it| rules::is_solution(&it.grid)),
    ("every cell is known, but a unit has a repeat", |it| {
        it.grid.is_full() && rules::repeat(&it.grid).is_some()
    }),
    ("every cell is known", |it| it.grid.is_full()),
    ("a cell has no candidates", |it| it.grid.has_empty_cell()),
    ("a unit has a repeat, and some cells are still open", |it| {
        rules::repeat(&it.grid).is_some() && !it.grid.is_full()
    }),
    ("a unit has a repeat", |it| rules::repeat(&it.grid).is_some()),
    ("no cell is known", |it| it.grid.known_count() == 0),
    ("some value has no place in some unit", |it| {
        rules::contradiction(&it.grid, Deduction::Both).is_some()
    }),
];

pub const OF_A_CELL: &[Condition] = &[
    ("the cell is in the first row or column", |it| it.cell.row == 0 || it.cell.column == 0),
    ("the cell is in the last row or column", |it| {
        it.cell.row.max(it.cell.column) + 1 == it.grid.shape.size()
    }),
    ("the cell lies outside the first box", |it| it.grid.shape.box_of(it.cell).index() > 0),
    ("the cell's row and column are different numbers", |it| it.cell.row != it.cell.column),
];

pub const OF_CANDIDATES: &[Condition] = &[
    ("the cell has no candidates", |it| count(it) == 0),
    ("the cell is known to be the largest value", |it| {
        it.grid.known(it.cell) == Some(largest_value(it.grid.shape))
    }),
    ("the cell is known to be 1", |it| it.grid.known(it.cell) == Some(1)),
    ("the cell is known", |it| count(it) == 1),
    ("the cell has exactly two candidates", |it| count(it) == 2),
    ("the cell has 3, 5 or some larger odd number of candidates", |it| {
        count(it) > 1 && count(it) % 2 == 1
    }),
    ("the cell still has every value", |it| it.grid[it.cell] == full(it.grid.shape)),
    ("the cell has three candidates or more", |it| count(it) > 2),
    ("the cell is open", |it| count(it) > 1),
];

pub const OF_A_VALUE: &[Condition] = &[
    ("the value is the cell's last candidate", |it| it.grid[it.cell] == bit(it.value)),
    ("the cell is known to be another value", |it| count(it) == 1 && !is_candidate(it)),
    ("the value is not among the cell's candidates", |it| !is_candidate(it)),
    ("the value is one of just two candidates", |it| count(it) == 2 && is_candidate(it)),
    ("the cell has a candidate below the value", |it| {
        is_candidate(it) && lowest(it.grid[it.cell]) < Some(it.value)
    }),
    ("the cell has a candidate above the value", |it| {
        is_candidate(it) && highest(it.grid[it.cell]) > Some(it.value)
    }),
    ("the value is the largest", |it| it.value == largest_value(it.grid.shape)),
];

pub const OF_A_UNIT: &[Condition] = &[
    ("the unit is a box", |it| it.unit.kind() == UnitKind::Box),
    ("the unit is a column", |it| it.unit.kind() == UnitKind::Column),
    ("the unit is not a row", |it| it.unit.kind() != UnitKind::Row),
    ("every cell of the unit is known", |it| is_known(&it.grid, it.unit)),
    ("a cell of the unit has no candidates", |it| {
        members(it.unit).iter().any(|&cell| it.grid[cell] == 0)
    }),
    ("no cell of the unit is known", |it| it.grid.known_in(it.unit) == 0),
];
