//! A grid of values, and the rule that they must follow.

use std::fmt;

/// A 4x4 or a 9x9. A cell is named by its index in reading order, and `None` is a blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The number of cells along the side of a box.
    box_size: usize,
    cells: Vec<Option<u8>>,
}

impl Grid {
    /// A grid of `cell_count` blanks, or `None` if no grid has that many cells.
    pub fn blank(cell_count: usize) -> Option<Self> {
        let box_size = match cell_count {
            16 => 2,
            81 => 3,
            _ => return None,
        };
        Some(Self { box_size, cells: vec![None; cell_count] })
    }

    /// The number of cells along a side, which is also the largest value.
    pub fn size(&self) -> usize {
        self.box_size * self.box_size
    }

    /// Writes a value or a blank in `cell`.
    pub fn set(&mut self, cell: usize, value: Option<u8>) {
        self.cells[cell] = value;
    }

    /// The cells that have no value.
    pub fn blanks(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell].is_none())
    }

    /// The values that no other cell in the row, column or box of `cell` has.
    pub fn options(&self, cell: usize) -> Vec<u8> {
        let mut is_taken = vec![false; self.size() + 1];
        for peer in self.peers(cell) {
            if let Some(value) = self.cells[peer] {
                is_taken[usize::from(value)] = true;
            }
        }
        (1..=self.size() as u8).filter(|&value| !is_taken[usize::from(value)]).collect()
    }

    /// Whether some row, column or box has a value twice.
    pub fn has_repeat(&self) -> bool {
        self.cells.iter().enumerate().any(|(cell, value)| match value {
            Some(value) => !self.options(cell).contains(value),
            None => false,
        })
    }

    /// All the cells on one line, with a dot for a blank.
    pub fn to_line(&self) -> String {
        self.cells.iter().map(|&value| symbol(value)).collect()
    }

    /// The other cells in the row, column and box of `cell`. Some come twice.
    fn peers(&self, cell: usize) -> Vec<usize> {
        let size = self.size();
        let (row, column) = (cell / size, cell % size);
        let top = row - row % self.box_size;
        let left = column - column % self.box_size;
        let mut peers = Vec::with_capacity(3 * size);
        for step in 0..size {
            peers.push(row * size + step);
            peers.push(step * size + column);
            peers.push((top + step / self.box_size) * size + left + step % self.box_size);
        }
        peers.retain(|&peer| peer != cell);
        peers
    }
}

/// Draws each row on a line of its own, with a bar between boxes.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.cells.chunks(self.size()) {
            for (column, &value) in row.iter().enumerate() {
                if column > 0 {
                    f.write_str(if column % self.box_size == 0 { " | " } else { " " })?;
                }
                write!(f, "{}", symbol(value))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

fn symbol(value: Option<u8>) -> char {
    match value {
        Some(value) => char::from(b'0' + value),
        None => '.',
    }
}
