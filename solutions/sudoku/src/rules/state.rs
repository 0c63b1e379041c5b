//! Candidates as bits, so that whole collections of puzzles can be rated in seconds.

use std::collections::VecDeque;
use std::sync::Arc;

use sudoku_kit::{Cell, Grid, Puzzle, Shape, Unit, Value};

use crate::value_set::ValueSet;

#[derive(Clone)]
pub(super) struct State {
    pub(super) shape: Shape,
    /// Every unit with its cells, worked out once and shared by the state's copies.
    pub(super) units: Arc<[(Unit, Vec<Cell>)]>,
    /// Known cells whose peers have yet to be cleared, oldest first.
    pub(super) newly_known: VecDeque<Cell>,
    /// The first cell to lose all its candidates.
    pub(super) emptied: Option<Cell>,
    candidates: Vec<ValueSet>,
}

impl State {
    pub(super) fn of_puzzle(puzzle: &Puzzle) -> Self {
        let every_value = ValueSet::full(puzzle.shape());
        Self::new(puzzle.shape(), |cell| puzzle.given(cell).map_or(every_value, ValueSet::single))
    }

    pub(super) fn of_grid(grid: &Grid) -> Self {
        let shape = grid.shape();
        Self::new(shape, |cell| grid.candidates(cell).range(shape.values()).copied().collect())
    }

    fn new(shape: Shape, candidates_of: impl Fn(Cell) -> ValueSet) -> Self {
        let mut state = Self {
            shape,
            units: shape.units().map(|unit| (unit, unit.cells().collect())).collect(),
            newly_known: VecDeque::new(),
            emptied: None,
            candidates: shape.cells().map(candidates_of).collect(),
        };
        for cell in shape.cells() {
            state.notice(cell);
        }
        state
    }

    pub(super) fn to_grid(&self) -> Grid {
        let mut grid = Grid::empty(self.shape);
        for cell in self.shape.cells() {
            grid.set(cell, self.at(cell).iter().collect());
        }
        grid
    }

    pub(super) fn at(&self, cell: Cell) -> ValueSet {
        self.candidates[self.shape.index_of(cell)]
    }

    pub(super) fn is_all_known(&self) -> bool {
        self.candidates.iter().all(|set| set.is_single())
    }

    /// Removes `value`, which must be a candidate of `cell`.
    pub(super) fn remove(&mut self, cell: Cell, value: Value) {
        self.candidates[self.shape.index_of(cell)] -= ValueSet::single(value);
        self.notice(cell);
    }

    /// The open cells that tie for the fewest candidates, in reading order.
    pub(super) fn narrowest_cells(&self) -> impl Iterator<Item = Cell> {
        let fewest = self.candidates.iter().map(|set| set.len()).filter(|&n| n > 1).min();
        self.shape.cells().filter(move |&cell| Some(self.at(cell).len()) == fewest)
    }

    /// Removes every candidate of `cell` but `value`, and lists what went.
    pub(super) fn keep_only(&mut self, cell: Cell, value: Value) -> Vec<(Cell, Value)> {
        let others = self.at(cell).iter().filter(|&other| other != value);
        let removed: Vec<_> = others.map(|other| (cell, other)).collect();
        for &(cell, other) in &removed {
            self.remove(cell, other);
        }
        removed
    }

    fn notice(&mut self, cell: Cell) {
        match self.at(cell).len() {
            0 => self.emptied = self.emptied.or(Some(cell)),
            1 => self.newly_known.push_back(cell),
            _ => {}
        }
    }
}
