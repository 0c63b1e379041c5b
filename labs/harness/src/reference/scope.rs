//! The rules in reading order, over all of a grid or only a part of it.
//!
//! A loop that misses something is the most common mistake. Each such mutant is these rules with a
//! smaller [`Scope`].

use sudoku_kit::{Cell, Contradiction, Shape, Unit, UnitKind, Value};

use super::masks::{self, Masks, bit};
use super::rules;

/// What a loop runs over.
#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    Cells,
    Rows,
    Columns,
    RowsAndColumns,
    /// The cells of one unit.
    Members,
    Peers,
    Units,
    /// The units of one kind, by their number.
    UnitNumbers,
    Values,
}

/// Which of its items a loop reaches.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    AllButFirst,
    AllButLast,
    OnlyFirst,
    OnlyLast,
    /// This many from the start.
    Fixed(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Everything,
    Part(Axis, Reach),
    /// Only the units of these kinds.
    Kinds(&'static [UnitKind]),
}

impl Scope {
    fn reaches(self, axis: Axis, index: usize, count: usize) -> bool {
        match self {
            Self::Part(own, reach) if own == axis => match reach {
                Reach::AllButFirst => index != 0,
                Reach::AllButLast => index + 1 != count,
                Reach::OnlyFirst => index == 0,
                Reach::OnlyLast => index + 1 == count,
                Reach::Fixed(length) => index < length,
            },
            _ => true,
        }
    }

    fn part_of<T>(self, axis: Axis, mut items: Vec<T>) -> Vec<T> {
        let count = items.len();
        let mut indices = 0..;
        items.retain(|_| indices.next().is_some_and(|index| self.reaches(axis, index, count)));
        items
    }

    pub fn has_cell(self, shape: Shape, cell: Cell) -> bool {
        let has_line = |axis, line| {
            self.reaches(axis, line, shape.size())
                && self.reaches(Axis::RowsAndColumns, line, shape.size())
        };
        self.reaches(Axis::Cells, shape.index_of(cell), shape.cell_count())
            && has_line(Axis::Rows, cell.row)
            && has_line(Axis::Columns, cell.column)
    }

    pub fn cells(self, shape: Shape) -> Vec<Cell> {
        shape.cells().filter(|&cell| self.has_cell(shape, cell)).collect()
    }

    pub fn members(self, unit: Unit) -> Vec<Cell> {
        self.part_of(Axis::Members, masks::members(unit))
    }

    pub fn has_unit(self, shape: Shape, unit: Unit) -> bool {
        if let Self::Kinds(kinds) = self {
            return kinds.contains(&unit.kind());
        }
        let size = shape.size();
        self.reaches(Axis::Units, unit.kind() as usize * size + unit.index(), 3 * size)
            && self.reaches(Axis::UnitNumbers, unit.index(), size)
    }

    pub fn units(self, shape: Shape) -> Vec<Unit> {
        shape.units().filter(|&unit| self.has_unit(shape, unit)).collect()
    }

    pub fn has_value(self, shape: Shape, value: Value) -> bool {
        self.reaches(Axis::Values, usize::from(value) - 1, shape.size())
    }

    pub fn values(self, shape: Shape) -> Vec<Value> {
        shape.values().filter(|&value| self.has_value(shape, value)).collect()
    }

    pub fn peers(self, shape: Shape, cell: Cell) -> Vec<Cell> {
        let mut peers = Vec::new();
        for unit in shape.units_of(cell) {
            if self.has_unit(shape, unit) {
                peers.append(&mut self.members(unit));
            }
        }
        peers.retain(|&peer| peer != cell);
        peers.sort();
        peers.dedup();
        self.part_of(Axis::Peers, peers)
    }

    pub fn places(self, grid: &Masks, unit: Unit, value: Value) -> Vec<Cell> {
        let mut places = self.members(unit);
        places.retain(|&cell| grid.allows(cell, value));
        places
    }

    pub fn has_repeat_in(self, grid: &Masks, unit: Unit) -> bool {
        let mut known: Vec<_> = self.members(unit).iter().map(|&cell| grid.known(cell)).collect();
        known.retain(|&value| value.is_some_and(|value| self.has_value(grid.shape, value)));
        (1..known.len()).any(|index| known[..index].contains(&known[index]))
    }

    pub fn has_repeat(self, grid: &Masks) -> bool {
        if self == Self::Everything {
            return rules::repeat(grid).is_some();
        }
        self.units(grid.shape).into_iter().any(|unit| self.has_repeat_in(grid, unit))
    }

    /// Takes the value of `cell` from its peers, if it has one.
    pub fn clear_around(self, grid: &mut Masks, cell: Cell) -> Result<(), Contradiction> {
        let Some(value) = grid.known(cell) else { return Ok(()) };
        if !self.has_value(grid.shape, value) {
            return Ok(());
        }
        for peer in self.peers(grid.shape, cell) {
            grid[peer] &= !bit(value);
            if grid[peer] == 0 {
                return Err(Contradiction::NoCandidates(peer));
            }
        }
        Ok(())
    }

    pub fn clear_around_each(self, grid: &mut Masks) -> Result<(), Contradiction> {
        self.cells(grid.shape).into_iter().try_for_each(|cell| self.clear_around(grid, cell))
    }

    /// Puts `value` in its place in `unit`, if it has only one.
    pub fn place(self, grid: &mut Masks, unit: Unit, value: Value) -> Result<(), Contradiction> {
        match self.places(grid, unit, value)[..] {
            [] => return Err(Contradiction::NoPlace(unit, value)),
            [cell] => grid[cell] = bit(value),
            _ => {}
        }
        Ok(())
    }

    pub fn place_each(self, grid: &mut Masks) -> Result<(), Contradiction> {
        let values = self.values(grid.shape);
        for unit in self.units(grid.shape) {
            values.iter().try_for_each(|&value| self.place(grid, unit, value))?;
        }
        Ok(())
    }
}
