use std::fmt;

use crate::{Cell, Shape};

/// The kinds of [`Unit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum UnitKind {
    /// Numbered from the top.
    Row,
    /// Numbered from the left.
    Column,
    /// Numbered in reading order.
    Box,
    /// Only in diagonal (X) Sudoku, which no lab asks for. The first begins at r1c1.
    Diagonal,
}

/// A group of cells that must hold every value exactly once: a row, a column or a box.
///
/// Get one from [`Shape::units`] or [`Shape::units_of`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit {
    kind: UnitKind,
    index: usize,
    shape: Shape,
}

impl Unit {
    /// Whether this is a row, a column or a box.
    pub fn kind(self) -> UnitKind {
        self.kind
    }

    /// Which one of its kind this is, counted from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// The unit's cells, in reading order.
    #[track_caller]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.shape.report_read();
        (0..self.shape.size()).map(move |position| self.cell_at(position))
    }

    /// Whether `cell` is one of the unit's cells.
    pub fn contains(self, cell: Cell) -> bool {
        match self.kind {
            UnitKind::Row => cell.row == self.index,
            UnitKind::Column => cell.column == self.index,
            UnitKind::Box => self.shape.box_of(cell) == self,
            UnitKind::Diagonal => self.cell_at(cell.row) == cell,
        }
    }

    fn cell_at(self, position: usize) -> Cell {
        let height = self.shape.box_height();
        let width = self.shape.box_width();
        match self.kind {
            UnitKind::Row => Cell::new(self.index, position),
            UnitKind::Column => Cell::new(position, self.index),
            UnitKind::Box => {
                let boxes_across = height;
                let top = self.index / boxes_across * height;
                let left = self.index % boxes_across * width;
                Cell::new(top + position / width, left + position % width)
            }
            UnitKind::Diagonal if self.index == 0 => Cell::new(position, position),
            UnitKind::Diagonal => Cell::new(position, self.shape.size() - 1 - position),
        }
    }
}

impl Shape {
    /// Every unit: the rows, then the columns, then the boxes.
    pub fn units(self) -> impl Iterator<Item = Unit> + Clone {
        [UnitKind::Row, UnitKind::Column, UnitKind::Box]
            .into_iter()
            .flat_map(move |kind| (0..self.size()).map(move |index| self.unit(kind, index)))
            .chain(self.diagonals())
    }

    /// The units that hold `cell`: its row, its column and its box.
    #[track_caller]
    pub fn units_of(self, cell: Cell) -> impl Iterator<Item = Unit> + Clone {
        self.report_read();
        [self.row_of(cell), self.column_of(cell), self.box_of(cell)]
            .into_iter()
            .chain(self.diagonals().filter(move |diagonal| diagonal.contains(cell)))
    }

    /// The row that holds `cell`.
    pub fn row_of(self, cell: Cell) -> Unit {
        self.unit(UnitKind::Row, cell.row)
    }

    /// The column that holds `cell`.
    pub fn column_of(self, cell: Cell) -> Unit {
        self.unit(UnitKind::Column, cell.column)
    }

    /// The box that holds `cell`.
    pub fn box_of(self, cell: Cell) -> Unit {
        let boxes_across = self.box_height();
        let band = cell.row / self.box_height();
        let stack = cell.column / self.box_width();
        self.unit(UnitKind::Box, band * boxes_across + stack)
    }

    fn diagonals(self) -> impl Iterator<Item = Unit> + Clone {
        let count = if self.has_diagonals() { 2 } else { 0 };
        (0..count).map(move |index| self.unit(UnitKind::Diagonal, index))
    }

    fn unit(self, kind: UnitKind, index: usize) -> Unit {
        Unit { kind, index, shape: self }
    }
}

impl fmt::Display for UnitKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Diagonal => "diagonal",
        })
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.index + 1)
    }
}

impl fmt::Debug for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
