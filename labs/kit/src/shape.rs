use std::fmt;
use std::ops::RangeInclusive;

use crate::usage::{self, Use};
use crate::{Cell, Value};

/// How large a grid is, and how it is cut into rows, columns and boxes.
///
/// ```
/// use sudoku_kit::Shape;
///
/// assert_eq!(Shape::SIX.values(), 1..=6);
/// assert_eq!(Shape::SIX.cells().count(), 36);
/// assert_eq!(Shape::SIX.units().count(), 18);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    box_height: u8,
    box_width: u8,
    diagonals: bool,
}

impl Shape {
    /// The longest side that a grid can have.
    pub const MAX_SIZE: usize = 25;
    /// 4x4, with 2x2 boxes.
    pub const FOUR: Self = Self::new(2, 2).unwrap();
    /// 6x6, with boxes 2 cells high and 3 wide.
    pub const SIX: Self = Self::new(2, 3).unwrap();
    /// The usual 9x9.
    pub const NINE: Self = Self::new(3, 3).unwrap();
    /// 16x16, with 4x4 boxes.
    pub const SIXTEEN: Self = Self::new(4, 4).unwrap();
    /// 25x25, with 5x5 boxes.
    pub const TWENTY_FIVE: Self = Self::new(5, 5).unwrap();

    /// The shape with such boxes, if they are at least 2x2 and hold at most 25 cells.
    pub const fn new(box_height: usize, box_width: usize) -> Option<Self> {
        if box_height < 2 || box_width < 2 || box_height.saturating_mul(box_width) > Self::MAX_SIZE
        {
            return None;
        }
        Some(Self { box_height: box_height as u8, box_width: box_width as u8, diagonals: false })
    }

    /// The usual shape with `size` cells a side: boxes as square as can be, and wider than high.
    pub fn for_size(size: usize) -> Option<Self> {
        let tallest = size.min(Self::MAX_SIZE).isqrt();
        let height = (2..=tallest).rfind(|&height| size.is_multiple_of(height))?;
        Self::new(height, size / height)
    }

    /// The usual shape with `count` cells in all.
    pub(crate) fn for_cell_count(count: usize) -> Option<Self> {
        Self::for_size(count.isqrt()).filter(|shape| shape.cell_count() == count)
    }

    /// The same shape for diagonal (X) Sudoku, where the two diagonals are units too.
    pub const fn with_diagonals(self) -> Self {
        Self { diagonals: true, ..self }
    }

    /// Whether the two diagonals are units.
    pub const fn has_diagonals(self) -> bool {
        self.diagonals
    }

    /// How many rows a box spans.
    pub const fn box_height(self) -> usize {
        self.box_height as usize
    }

    /// How many columns a box spans.
    pub const fn box_width(self) -> usize {
        self.box_width as usize
    }

    /// The number of cells along a side. It is also the number of values.
    pub const fn size(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// The number of cells in the whole grid.
    pub const fn cell_count(self) -> usize {
        self.size() * self.size()
    }

    /// Every value, from 1 up.
    pub fn values(self) -> RangeInclusive<Value> {
        1..=self.box_height * self.box_width
    }

    /// Every cell, in reading order.
    #[track_caller]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.report_read();
        (0..self.cell_count()).map(move |index| Cell::new(index / self.size(), index % self.size()))
    }

    /// Whether `cell` lies inside the grid.
    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.size() && cell.column < self.size()
    }

    /// Where `cell` comes in reading order, from 0.
    ///
    /// # Panics
    /// If the cell lies outside the grid.
    #[track_caller]
    pub fn index_of(self, cell: Cell) -> usize {
        assert!(self.contains(cell), "{cell} is outside this {self} grid");
        cell.row * self.size() + cell.column
    }

    #[inline]
    #[track_caller]
    pub(crate) fn report_read(self) {
        usage::report(Use::Read { size: self.size() });
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.size())
    }
}
