//! Generated inputs. Most are grids of candidates that no puzzle leads to.
//!
//! Mistakes gather at the edges, so the first and the last of everything come up most often.

use fastrand::Rng;
use sudoku_kit::{Cell, Shape, Symmetry, Unit, Value};

use super::input::Input;
use crate::reference::masks::{bit, full, members, units};
use crate::reference::rules::{self, Deduction};
use crate::reference::{Mask, Masks};

pub struct Generator {
    rng: Rng,
    pub shape: Shape,
    /// How many inputs have been begun.
    turn: usize,
}

impl Generator {
    pub fn new(shape: Shape, seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), shape, turn: 0 }
    }

    /// Begins an input: an open grid, with any cell, unit, value and seed.
    pub fn begin(&mut self) -> Input {
        self.turn += 1;
        Input {
            cell: self.cell(),
            unit: self.unit(),
            value: self.value(),
            seed: self.below(1000) as u64,
            ..Input::new(Masks::open(self.shape))
        }
    }

    /// Which of `count` kinds of input is due. They take turns, so even a few inputs have each kind.
    pub fn kind(&self, count: usize) -> usize {
        (self.turn - 1) % count
    }

    /// Only fixed-width numbers are drawn, so a seed means the same on every machine.
    pub fn below(&mut self, bound: usize) -> usize {
        self.rng.u32(..bound as u32) as usize
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// Any of `items`, with equal chances.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Any position among `count` items, and often the first or the last.
    pub fn position(&mut self, count: usize) -> usize {
        match self.below(4) {
            0 => 0,
            1 => count - 1,
            _ => self.below(count),
        }
    }

    pub fn cell(&mut self) -> Cell {
        let size = self.shape.size();
        if self.chance(40) {
            return Cell::new(self.position(size), self.position(size));
        }
        let index = self.position(size * size);
        Cell::new(index / size, index % size)
    }

    pub fn value(&mut self) -> Value {
        let size = self.shape.size();
        // The largest grids are there for the values that do not fit in 16 bits.
        let skipped = if size > 16 && self.chance(70) { 16 } else { 0 };
        (skipped + self.position(size - skipped)) as Value + 1
    }

    pub fn unit(&mut self) -> Unit {
        let size = self.shape.size();
        units(self.shape)[self.below(3) * size + self.position(size)]
    }

    pub fn member(&mut self, unit: Unit) -> Cell {
        members(unit)[self.position(self.shape.size())]
    }

    /// One value, and about `percent` of the others.
    pub fn candidates(&mut self, percent: usize) -> Mask {
        let mut mask = bit(self.value());
        for value in self.shape.values() {
            if self.chance(percent) {
                mask |= bit(value);
            }
        }
        mask
    }

    pub fn solution(&mut self) -> Masks {
        self.shuffled(&plain_solution(self.shape))
    }

    /// `grid`, with its values renamed and its lines reordered.
    pub fn shuffled(&mut self, grid: &Masks) -> Masks {
        let symmetry = Symmetry::from_seed(self.shape, self.rng.u64(..));
        let renamed = grid.renamed(&|value| symmetry.value(value));
        let mut moved = renamed.clone();
        for cell in self.shape.cells() {
            moved[symmetry.cell(cell)] = renamed[cell];
        }
        moved
    }

    /// A solution in which all but `known` percent of the cells have `extra` percent of the values.
    pub fn blurred(&mut self, known: usize, extra: usize) -> Masks {
        let mut grid = self.solution();
        for index in 0..grid.words.len() {
            if !self.chance(known) {
                grid.words[index] |= self.candidates(extra);
            }
        }
        grid
    }

    /// Any grid with no empty cell. About a third have a wrong cell or two.
    pub fn arbitrary(&mut self) -> Masks {
        let known = self.pick(&[0, 15, 30, 60, 90]);
        let extra = self.pick(&[10, 30, 60, 100]);
        let mut grid = self.blurred(known, extra);
        for _ in 0..self.pick(&[0, 0, 0, 0, 1, 2]) {
            let percent = self.pick(&[0, 30]);
            let cell = self.cell();
            grid[cell] = self.candidates(percent);
        }
        grid
    }

    /// A puzzle with a solution, and any number of givens.
    pub fn puzzle(&mut self) -> Masks {
        let known = self.pick(&[3, 20, 50, 80, 95]);
        self.blurred(known, 100)
    }

    /// A puzzle with few enough blanks for any search, and no repeat. It may have any number of
    /// solutions.
    pub fn easy_puzzle(&mut self) -> Masks {
        let mut grid = self.solution();
        for _ in 0..self.below(25) {
            let index = self.below(grid.words.len());
            grid.words[index] = full(self.shape);
        }
        for cell in grid.open_cells() {
            let value = self.value();
            let is_free =
                self.shape.units_of(cell).all(|unit| grid.known_in(unit) & bit(value) == 0);
            if is_free && self.chance(15) {
                grid[cell] = bit(value);
            }
        }
        grid
    }

    /// Leaves `value` with up to `places` places in `unit`. No cell becomes empty.
    pub fn confine(&mut self, grid: &mut Masks, unit: Unit, value: Value, places: usize) {
        for cell in members(unit) {
            grid[cell] &= !bit(value);
            if grid[cell] == 0 {
                grid[cell] = full(self.shape) & !bit(value);
            }
        }
        for _ in 0..places {
            grid[self.member(unit)] |= bit(value);
        }
    }

    /// A small grid on which deduction stalls, before that deduction. It may have no solution.
    pub fn stalling(&mut self) -> Masks {
        loop {
            let mut grid = self.blurred(0, 120 / self.shape.size());
            for _ in 0..self.below(self.shape.size()) {
                let cell = self.cell();
                grid[cell] = self.candidates(30) | bit(self.value());
            }
            if rules::closure(&grid, Deduction::Both).is_some_and(|end| !end.is_full()) {
                return grid;
            }
        }
    }

    /// A puzzle of any size, where deduction stalls. It has a solution.
    pub fn stalled_puzzle(&mut self) -> Masks {
        let mut puzzle = self.blurred(60, 100);
        loop {
            let end = rules::closure(&puzzle, Deduction::Both).expect("it has a solution");
            if !end.is_full() && 5 * end.open_cells().len() > puzzle.words.len() {
                return end;
            }
            for _ in 0..self.shape.size() {
                let index = self.below(puzzle.words.len());
                puzzle.words[index] = full(self.shape);
            }
        }
    }
}

/// The solution in which each row is the first, moved along.
pub fn plain_solution(shape: Shape) -> Masks {
    Masks::from_fn(shape, &|cell| {
        let band = cell.row / shape.box_height();
        let shift = cell.row % shape.box_height() * shape.box_width() + band;
        bit(((shift + cell.column) % shape.size()) as Value + 1)
    })
}
