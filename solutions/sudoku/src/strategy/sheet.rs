//! A grid that is filled in and rubbed out in place, as on paper.

use sudoku_kit::{Cell, Puzzle, Shape, UnitKind, Value};

use crate::value_set::ValueSet;

/// A row, a column, a box and two diagonals.
const MAX_UNITS_OF_A_CELL: usize = 5;

/// Cells and units go by their positions in [`Shape::cells`] and [`Shape::units`].
pub(crate) struct Sheet {
    shape: Shape,
    every_value: ValueSet,
    /// The cells of each unit.
    units: Vec<(UnitKind, Vec<usize>)>,
    /// The units of each cell. Spare slots repeat its row, which spares every lookup a branch.
    units_of: Vec<[u8; MAX_UNITS_OF_A_CELL]>,
    /// The values that each unit holds.
    held: [ValueSet; 256],
    /// With 0 for a blank.
    values: Vec<Value>,
    /// The filled cells, oldest first.
    trail: Vec<usize>,
}

impl Sheet {
    pub(crate) fn blank(shape: Shape) -> Self {
        let cells_of = |unit: sudoku_kit::Unit| unit.cells().map(|cell| shape.index_of(cell));
        let units: Vec<(UnitKind, Vec<usize>)> =
            shape.units().map(|unit| (unit.kind(), cells_of(unit).collect())).collect();
        let mut units_of: Vec<_> =
            shape.cells().map(|cell| [cell.row as u8; MAX_UNITS_OF_A_CELL]).collect();
        for (unit, (_, cells)) in units.iter().enumerate() {
            for &cell in cells {
                units_of[cell].rotate_right(1);
                units_of[cell][0] = unit as u8;
            }
        }
        Self {
            shape,
            every_value: ValueSet::full(shape),
            units,
            units_of,
            held: [ValueSet::EMPTY; 256],
            values: vec![0; shape.cell_count()],
            trail: Vec::new(),
        }
    }

    /// Starts again from the givens of `puzzle`. `false` if one of them is repeated.
    pub(crate) fn load(&mut self, puzzle: &Puzzle) -> bool {
        self.rub_out_to(0);
        let mut givens = puzzle.as_cells().iter().enumerate().filter(|&(_, &value)| value != 0);
        givens.all(|(cell, &value)| {
            let is_legal = self.options(cell).contains(value);
            if is_legal {
                self.write(cell, value);
            }
            is_legal
        })
    }

    pub(crate) fn to_puzzle(&self) -> Puzzle {
        Puzzle::from_cells(self.shape, self.values.clone()).expect("only options are written")
    }

    pub(crate) fn values(&self) -> &[Value] {
        &self.values
    }

    pub(super) fn cell(&self, position: usize) -> Cell {
        Cell::new(position / self.shape.size(), position % self.shape.size())
    }

    pub(super) fn unit_count(&self) -> usize {
        self.units.len()
    }

    pub(super) fn unit(&self, unit: usize) -> (UnitKind, &[usize]) {
        let (kind, cells) = &self.units[unit];
        (*kind, cells)
    }

    /// The values that `unit` still needs.
    pub(super) fn missing(&self, unit: usize) -> ValueSet {
        self.every_value - self.held[unit]
    }

    pub(super) fn blanks(&self) -> impl Iterator<Item = usize> {
        (0..self.values.len()).filter(|&cell| self.values[cell] == 0)
    }

    /// The values that none of the units of `cell` holds yet.
    pub(crate) fn options(&self, cell: usize) -> ValueSet {
        let held = self.units_of[cell].iter().map(|&unit| self.held[usize::from(unit)]);
        held.fold(self.every_value, |options, held| options - held)
    }

    /// Writes `value`, which must be one of the options of the blank `cell`.
    pub(crate) fn write(&mut self, cell: usize, value: Value) {
        self.values[cell] = value;
        self.trail.push(cell);
        self.units_of[cell]
            .iter()
            .for_each(|&unit| self.held[usize::from(unit)] |= ValueSet::single(value));
    }

    pub(crate) fn filled(&self) -> usize {
        self.trail.len()
    }

    /// Rubs out the newest values until `filled` are left.
    pub(crate) fn rub_out_to(&mut self, filled: usize) {
        for cell in self.trail.drain(filled..) {
            let value = std::mem::take(&mut self.values[cell]);
            for unit in self.units_of[cell] {
                self.held[usize::from(unit)] -= ValueSet::single(value);
            }
        }
    }
}
