//! A grid as plain words, so that judging it is quick and shares no code with a lab.

use std::ops::{Index, IndexMut};

use sudoku_kit::{Cell, Grid, Puzzle, Shape, Unit, Value};

/// A set of values, with bit `v` for the value `v`. A wrong answer may hold 0, so 0 has a bit too.
pub type Mask = u32;

pub fn bit(value: Value) -> Mask {
    1 << value.min(31)
}

pub fn full(shape: Shape) -> Mask {
    (2 << shape.size()) - 2
}

pub fn largest_value(shape: Shape) -> Value {
    *shape.values().end()
}

pub fn values(mask: Mask) -> impl Iterator<Item = Value> + Clone {
    let mut left = mask;
    std::iter::from_fn(move || {
        let value = lowest(left)?;
        left &= left - 1;
        Some(value)
    })
}

pub fn lowest(mask: Mask) -> Option<Value> {
    (mask != 0).then_some(mask.trailing_zeros() as Value)
}

pub fn highest(mask: Mask) -> Option<Value> {
    mask.checked_ilog2().map(|value| value as Value)
}

/// Such as `{1, 3}`.
pub fn show(mask: Mask) -> String {
    let values: Vec<String> = values(mask).map(|value| value.to_string()).collect();
    format!("{{{}}}", values.join(", "))
}

// The lists below are plain vectors, because every use of an iterator's type costs a first build.

pub fn cells(shape: Shape) -> Vec<Cell> {
    shape.cells().collect()
}

pub fn units(shape: Shape) -> Vec<Unit> {
    shape.units().collect()
}

pub fn members(unit: Unit) -> Vec<Cell> {
    unit.cells().collect()
}

pub fn are_peers(shape: Shape, one: Cell, other: Cell) -> bool {
    let share_a_line = one.row == other.row || one.column == other.column;
    one != other && (share_a_line || shape.box_of(one) == shape.box_of(other))
}

/// The first unit that holds both cells.
pub fn shared_unit(shape: Shape, one: Cell, other: Cell) -> Option<Unit> {
    shape.units_of(one).find(|unit| unit.contains(other))
}

pub fn peers(shape: Shape, cell: Cell) -> Vec<Cell> {
    let mut peers: Vec<Cell> = shape.units_of(cell).flat_map(members).collect();
    peers.retain(|&other| other != cell);
    peers.sort();
    peers.dedup();
    peers
}

/// A grid of candidates. It also stands for a puzzle or a board, whose blanks have every value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Masks {
    pub shape: Shape,
    pub words: Vec<Mask>,
}

impl Masks {
    pub fn filled(shape: Shape, mask: Mask) -> Self {
        Self { shape, words: vec![mask; shape.cell_count()] }
    }

    pub fn open(shape: Shape) -> Self {
        Self::filled(shape, full(shape))
    }

    pub fn from_fn(shape: Shape, mask_of: &dyn Fn(Cell) -> Mask) -> Self {
        Self { shape, words: shape.cells().map(mask_of).collect() }
    }

    pub fn of(grid: &Grid) -> Self {
        let mask_of = |cell| grid.candidates(cell).iter().fold(0, |mask, &value| mask | bit(value));
        Self::from_fn(grid.shape(), &mask_of)
    }

    pub fn of_puzzle(puzzle: &Puzzle) -> Self {
        Self::from_fn(puzzle.shape(), &|cell| puzzle.given(cell).map_or(full(puzzle.shape()), bit))
    }

    pub fn to_grid(&self) -> Grid {
        let mut grid = Grid::empty(self.shape);
        self.shape.cells().for_each(|cell| grid.set(cell, values(self[cell]).collect()));
        grid
    }

    /// The puzzle whose givens are the known cells.
    pub fn to_puzzle(&self) -> Puzzle {
        let mut puzzle = Puzzle::blank(self.shape);
        self.shape.cells().for_each(|cell| puzzle.set(cell, self.known(cell)));
        puzzle
    }

    pub fn count(&self, cell: Cell) -> u32 {
        self[cell].count_ones()
    }

    pub fn known(&self, cell: Cell) -> Option<Value> {
        if self[cell].is_power_of_two() { lowest(self[cell]) } else { None }
    }

    pub fn allows(&self, cell: Cell, value: Value) -> bool {
        self[cell] & bit(value) != 0
    }

    /// The values of the known cells of `unit`.
    pub fn known_in(&self, unit: Unit) -> Mask {
        let masks = unit.cells().map(|cell| self[cell]);
        masks.filter(|mask| mask.is_power_of_two()).fold(0, |all, mask| all | mask)
    }

    pub fn with(&self, cell: Cell, mask: Mask) -> Self {
        let mut copy = self.clone();
        copy[cell] = mask;
        copy
    }

    /// The cells that pass `test`, in reading order.
    pub fn cells_where(&self, test: &dyn Fn(Cell) -> bool) -> Vec<Cell> {
        self.shape.cells().filter(|&cell| test(cell)).collect()
    }

    pub fn open_cells(&self) -> Vec<Cell> {
        self.cells_where(&|cell| self.count(cell) > 1)
    }

    pub fn empty_cell(&self) -> Option<Cell> {
        self.cells_where(&|cell| self[cell] == 0).first().copied()
    }

    pub fn places(&self, unit: Unit, value: Value) -> Vec<Cell> {
        unit.cells().filter(|&cell| self.allows(cell, value)).collect()
    }

    /// The first candidate that `other` lacks.
    pub fn first_not_in(&self, other: &Self) -> Option<(Cell, Value)> {
        self.shape.cells().find_map(|cell| Some((cell, lowest(self[cell] & !other[cell])?)))
    }

    pub fn is_full(&self) -> bool {
        self.words.iter().all(|mask| mask.is_power_of_two())
    }

    pub fn known_count(&self) -> usize {
        self.words.iter().filter(|mask| mask.is_power_of_two()).count()
    }

    pub fn has_empty_cell(&self) -> bool {
        self.words.contains(&0)
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.shape == other.shape && self.first_not_in(other).is_none()
    }

    pub fn renamed(&self, rename: &dyn Fn(Value) -> Value) -> Self {
        let mask_of = |cell| values(self[cell]).fold(0, |mask, value| mask | bit(rename(value)));
        Self::from_fn(self.shape, &mask_of)
    }

    /// The same grid with its values running the other way.
    pub fn reversed(&self) -> Self {
        self.renamed(&|value| self.shape.size() as Value + 1 - value)
    }
}

impl Index<Cell> for Masks {
    type Output = Mask;

    fn index(&self, cell: Cell) -> &Mask {
        &self.words[self.shape.index_of(cell)]
    }
}

impl IndexMut<Cell> for Masks {
    fn index_mut(&mut self, cell: Cell) -> &mut Mask {
        &mut self.words[self.shape.index_of(cell)]
    }
}
