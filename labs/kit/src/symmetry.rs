use fastrand::Rng;

use crate::{Cell, Puzzle, Shape, Value};

/// A way to rename values and reorder rows and columns that turns a Sudoku into an equivalent one.
///
/// It never swaps rows with columns. That would break a grid with rectangular boxes, and would
/// let a solver that looks only at rows pass on some seeds and fail on others.
#[derive(Clone, Debug)]
pub struct Symmetry {
    rows: Vec<usize>,
    columns: Vec<usize>,
    values: Vec<Value>,
}

impl Symmetry {
    /// The symmetry of `shape` that `seed` picks.
    pub fn from_seed(shape: Shape, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let order = shuffled(shape.size(), &mut rng);
        let values = order.into_iter().map(|index| index as Value + 1).collect();
        if shape.has_diagonals() {
            // Moving a line would take its cells off the diagonals.
            let unmoved: Vec<usize> = (0..shape.size()).collect();
            return Self { rows: unmoved.clone(), columns: unmoved, values };
        }
        let rows = shuffled_lines(shape.size(), shape.box_height(), &mut rng);
        let columns = shuffled_lines(shape.size(), shape.box_width(), &mut rng);
        Self { rows, columns, values }
    }

    /// The same symmetry, followed by swapping the smallest value with the largest, and so on.
    pub fn with_values_reversed(&self) -> Self {
        let largest = self.values.len() as Value;
        Self {
            values: self.values.iter().map(|value| largest + 1 - value).collect(),
            ..self.clone()
        }
    }

    /// Where `cell` goes.
    pub fn cell(&self, cell: Cell) -> Cell {
        Cell::new(self.rows[cell.row], self.columns[cell.column])
    }

    /// What `value` is renamed to.
    pub fn value(&self, value: Value) -> Value {
        self.values[usize::from(value) - 1]
    }

    /// `puzzle` with every given moved and renamed.
    pub fn puzzle(&self, puzzle: &Puzzle) -> Puzzle {
        let mut moved = Puzzle::blank(puzzle.shape());
        for (cell, value) in puzzle.givens() {
            moved.set(self.cell(cell), Some(self.value(value)));
        }
        moved
    }
}

/// Reorders rows or columns so that those which shared a box still do.
fn shuffled_lines(size: usize, lines_in_a_box: usize, rng: &mut Rng) -> Vec<usize> {
    let mut lines = Vec::new();
    for group in shuffled(size / lines_in_a_box, rng) {
        for line in shuffled(lines_in_a_box, rng) {
            lines.push(group * lines_in_a_box + line);
        }
    }
    lines
}

/// The numbers below `count`, in a random order.
fn shuffled(count: usize, rng: &mut Rng) -> Vec<usize> {
    // Sorting by random keys gives the same order on every machine. Any other way to shuffle would
    // change the puzzles of every seed.
    let mut keyed: Vec<(u64, usize)> = (0..count).map(|index| (rng.u64(..), index)).collect();
    keyed.sort_unstable();
    keyed.into_iter().map(|(_, index)| index).collect()
}
