//! Inputs that differ from another in one thing. A cache that leaves that thing out of its key
//! gives the same answer for both.

use sudoku_kit::board::Order;
use sudoku_kit::proofs::Need;
use sudoku_kit::{Cell, Shape, Unit};

use super::input::Input;
use crate::reference::Masks;
use crate::reference::masks::{full, largest_value, units};

pub struct Neighbour {
    /// The thing that differs, in words that follow "differ only in".
    pub difference: &'static str,
    pub input: Input,
}

impl Input {
    /// The neighbours of this input, for a function whose call is written as `signature`.
    pub fn neighbours(&self, signature: &str) -> Vec<Neighbour> {
        let shape = self.grid.shape;
        let mut neighbours = Vec::new();
        let mut add = |difference, input: Input| {
            if input != *self {
                neighbours.push(Neighbour { difference, input });
            }
        };
        add("the height and width of their boxes", self.turned());
        let largest = largest_value(shape);
        add("the names of their values", self.renamed(&|value| value % largest + 1));

        let is_narrowed = |cell| self.grid.count(cell) > 1 && self.grid[cell] != full(shape);
        if let Some(widened) = self.with_one_opened(&is_narrowed) {
            add("the candidates of one open cell", widened);
        }
        let mut reopened = self.grid.clone();
        for cell in self.grid.open_cells() {
            reopened[cell] = full(shape);
        }
        add("the candidates of their open cells", self.with_grid(reopened));
        if let Some(blanked) = self.with_one_opened(&|cell| self.grid.count(cell) <= 1) {
            add("one cell", blanked);
        }
        if signature.contains("$limit") {
            add("their limit", Self { limit: self.limit % 2 + 1, ..self.clone() });
        }
        if signature.contains("$order") {
            for order in [Order::Plain, Order::FewestOptions] {
                add("their order", Self { order, ..self.clone() });
            }
        }
        neighbours
    }

    /// Gives every value to one cell that passes `test`: the input's own, or else the last.
    fn with_one_opened(&self, test: &dyn Fn(Cell) -> bool) -> Option<Self> {
        let cell = if test(self.cell) { self.cell } else { self.grid.cells_where(test).pop()? };
        Some(self.with_grid(self.grid.with(cell, full(self.grid.shape))))
    }

    /// The same cells, in boxes whose height and width have changed places.
    fn turned(&self) -> Self {
        let shape = self.grid.shape;
        let turned = Shape::new(shape.box_width(), shape.box_height()).unwrap_or(shape);
        let turn = |unit: Unit| units(turned)[unit.kind() as usize * shape.size() + unit.index()];
        let mut input = self.with_grid(Masks { shape: turned, words: self.grid.words.clone() });
        input.unit = turn(self.unit);
        for need in &mut input.needs {
            if let Need::Unit(unit, _) = need {
                *unit = turn(*unit);
            }
        }
        input
    }
}
