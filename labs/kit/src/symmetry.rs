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
        let mut values: Vec<Value> = shape.values().collect();
        // Sorting by drawn keys is what fixes the meaning of a seed, on every machine.
        values.sort_by_cached_key(|_| rng.u64(..));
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
    let lines: Vec<usize> = (0..size).collect();
    let mut groups: Vec<Vec<usize>> = lines.chunks(lines_in_a_box).map(<[usize]>::to_vec).collect();
    groups.sort_by_cached_key(|_| rng.u64(..));
    groups.iter_mut().for_each(|group| group.sort_by_cached_key(|_| rng.u64(..)));
    groups.concat()
}
