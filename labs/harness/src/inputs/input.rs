//! The arguments of one call.

use sudoku_kit::board::Order;
use sudoku_kit::proofs::{Candidate, Need};
use sudoku_kit::{Cell, Grid, Puzzle, Unit, Value};

use crate::reference::Masks;
use crate::reference::masks::largest_value;

/// A long list is cut after this many items.
pub const LISTED: usize = 8;

/// The arguments of one call. Each function takes those that it needs.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    /// The grid, or the puzzle or board whose values are its known cells, or just the shape.
    pub grid: Masks,
    pub cell: Cell,
    pub unit: Unit,
    pub value: Value,
    /// A second cell and value.
    pub other: Candidate,
    pub needs: Vec<Need>,
    pub order: Order,
    pub limit: usize,
    pub seed: u64,
    /// A small number of guesses or moves to allow. With `None`, the call gets plenty.
    pub budget: Option<u64>,
    /// How many moves were recorded before the call. The budget is in addition to those.
    pub earlier_moves: u64,
}

impl Input {
    pub fn new(grid: Masks) -> Self {
        let cell = Cell::new(0, 0);
        Self {
            unit: grid.shape.row_of(cell),
            grid,
            cell,
            value: 1,
            other: (cell, 1),
            needs: Vec::new(),
            order: Order::Plain,
            limit: 1,
            seed: 1,
            budget: None,
            earlier_moves: 0,
        }
    }

    pub fn of_grid(grid: &Grid) -> Self {
        Self::new(Masks::of(grid))
    }

    pub fn of_puzzle(puzzle: &Puzzle) -> Self {
        Self::new(Masks::of_puzzle(puzzle))
    }

    pub fn with_grid(&self, grid: Masks) -> Self {
        Self { grid, ..self.clone() }
    }

    /// `text`, with each argument in place of its name, such as `$cell`.
    pub fn fill_in(&self, text: &str) -> String {
        let (other_cell, other_value) = self.other;
        let mut needs: Vec<String> =
            self.needs.iter().take(LISTED).map(|need| format!("{need:?}")).collect();
        if self.needs.len() > LISTED {
            needs.push(format!("and {} more", self.needs.len() - LISTED));
        }
        text.replace("$shape", &self.grid.shape.to_string())
            .replace("$cell", &self.cell.to_string())
            .replace("$unit", &self.unit.to_string())
            .replace("$value", &self.value.to_string())
            .replace("$other", &format!("({other_cell}, {other_value})"))
            .replace("$needs", &needs.join(", "))
            .replace("$order", &format!("Order::{:?}", self.order))
            .replace("$limit", &self.limit.to_string())
            .replace("$seed", &self.seed.to_string())
    }

    /// The same input with its values running the other way.
    pub fn reversed(&self) -> Self {
        let largest = largest_value(self.grid.shape);
        self.renamed(&|value| largest + 1 - value)
    }

    /// Inputs that ask the same question with other values and seeds.
    pub fn twins(&self) -> Vec<Self> {
        let largest = largest_value(self.grid.shape);
        let mut twins = vec![
            self.renamed(&|value| value % largest + 1),
            self.renamed(&|value| (value + 1) % largest + 1),
            self.reversed(),
        ];
        for (twin, step) in twins.iter_mut().zip(1..) {
            twin.seed = self.seed.wrapping_add(step);
        }
        twins
    }

    pub(super) fn renamed(&self, rename: &dyn Fn(Value) -> Value) -> Self {
        let rename_need = |need: &Need| match *need {
            Need::Unit(unit, value) => Need::Unit(unit, rename(value)),
            Need::Cell(_) => *need,
        };
        Self {
            grid: self.grid.renamed(rename),
            value: rename(self.value),
            other: (self.other.0, rename(self.other.1)),
            needs: self.needs.iter().map(rename_need).collect(),
            ..self.clone()
        }
    }
}
