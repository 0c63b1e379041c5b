//! Generated inputs. Most are grids of candidates that no puzzle leads to.
//!
//! Slips gather at the edges, so the first and the last of everything come up most often.

use fastrand::Rng;
use sudoku_kit::{Cell, Puzzle, Shape, Symmetry, Unit, Value};

use crate::contract::{Input, Task};
use crate::masks::{Mask, Masks, bit, full, lowest, members, peers, units, values};
use crate::oracle::{self, Deduction};

pub(crate) struct Inputs {
    rng: Rng,
    shape: Shape,
    made: usize,
}

impl Inputs {
    pub(crate) fn new(shape: Shape, seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), shape, made: 0 }
    }

    /// Only fixed-width numbers are drawn, so a seed means the same on every machine.
    fn below(&mut self, bound: usize) -> usize {
        self.rng.u32(..bound as u32) as usize
    }

    fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    fn position(&mut self, count: usize) -> usize {
        [0, count - 1, self.below(count), self.below(count)][self.below(4)]
    }

    fn cell(&mut self) -> Cell {
        let size = self.shape.size();
        let index = self.position(size * size);
        let on_edges = Cell::new(self.position(size), self.position(size));
        if self.chance(60) { Cell::new(index / size, index % size) } else { on_edges }
    }

    fn value(&mut self) -> Value {
        let size = self.shape.size();
        // The largest grids are there for the values that do not fit in 16 bits.
        let skipped = if size > 16 { 16 } else { 0 };
        (skipped + self.position(size - skipped)) as Value + 1
    }

    fn unit(&mut self) -> Unit {
        let size = self.shape.size();
        units(self.shape)[self.below(3) * size + self.position(size)]
    }

    fn member(&mut self, unit: Unit) -> Cell {
        members(unit)[self.position(self.shape.size())]
    }

    fn subset(&mut self, percent: usize) -> Mask {
        self.shape
            .values()
            .fold(0, |mask, value| mask | if self.chance(percent) { bit(value) } else { 0 })
    }

    fn solution(&mut self) -> Masks {
        let (shape, symmetry) = (self.shape, Symmetry::from_seed(self.shape, self.rng.u64(..)));
        let mut grid = Masks::open(shape);
        for cell in shape.cells() {
            let shift =
                cell.row % shape.box_height() * shape.box_width() + cell.row / shape.box_height();
            let value = ((shift + cell.column) % shape.size()) as Value + 1;
            grid[symmetry.cell(cell)] = bit(symmetry.value(value));
        }
        grid
    }

    /// A solution in which all but `known` percent of the cells have more candidates.
    fn blurred(&mut self, known: usize, extra: usize) -> Masks {
        let mut grid = self.solution();
        for index in 0..grid.words.len() {
            if !self.chance(known) {
                grid.words[index] |= self.subset(extra) | bit(self.value());
            }
        }
        grid
    }

    /// Any grid with no empty cell. About a third have a wrong cell or two.
    fn arbitrary(&mut self) -> Masks {
        let (known, extra) = ([0, 15, 30, 60, 90][self.below(5)], [10, 30, 60, 100][self.below(4)]);
        let mut grid = self.blurred(known, extra);
        for _ in 0..[0, 0, 0, 0, 1, 2][self.below(6)] {
            let percent = [0, 30][self.below(2)];
            let cell = self.cell();
            grid[cell] = self.subset(percent) | bit(self.value());
        }
        grid
    }

    fn confine(&mut self, grid: &mut Masks, unit: Unit, value: Value, places: usize) {
        members(unit).into_iter().for_each(|cell| grid[cell] &= !bit(value));
        for _ in 0..places {
            grid[self.member(unit)] |= bit(value);
        }
    }

    /// An input for `task`. A `sparse` one has one or two things to notice, and is open elsewhere.
    pub(crate) fn input(&mut self, task: Task, sparse: bool) -> Input {
        let shape = self.shape;
        let (mut cell, unit, mut value) = (self.cell(), self.unit(), self.value());
        let mut grid = if sparse { Masks::open(shape) } else { self.arbitrary() };
        let (pair, kind) = ([self.member(unit), self.member(unit)], self.below(6));
        match task {
            Task::StartingCandidates | Task::NewGrid => {
                grid = Masks::of_puzzle(&self.blurred(40, 50).to_puzzle())
            }
            Task::KnownValue | Task::Eliminate | Task::Assume => {
                grid[cell] =
                    [0, 0, bit(self.value()), bit(self.value()), self.subset(50), full(shape)]
                        [kind]
                        | bit(self.value());
                if task == Task::KnownValue && self.chance(20) {
                    grid[cell] = 0;
                } else if task == Task::Assume || self.chance(40) {
                    let count = grid.count(cell) as usize;
                    value = values(grid[cell]).nth(self.position(count)).unwrap_or(value);
                }
            }
            Task::HasRepeat | Task::IsImpossible | Task::IsSolved => {
                if task == Task::IsSolved && (sparse || self.chance(70))
                    || !sparse && self.chance(30)
                {
                    grid = self.solution();
                }
                let (one, other) = (grid[pair[0]], grid[pair[1]]);
                match kind {
                    0 | 1 => pair.iter().for_each(|&cell| grid[cell] = bit(value)),
                    2 if task == Task::HasRepeat => pair.iter().for_each(|&cell| grid[cell] = 0),
                    2 => grid[cell] = 0,
                    3 => (grid[pair[0]], grid[pair[1]]) = (other, one),
                    4 if task == Task::IsSolved => grid[cell] |= bit(value),
                    4 => grid[pair[0]] = bit(value),
                    _ => {}
                }
            }
            Task::ClearPeers | Task::SweepCells | Task::Propagate
                if sparse || task == Task::ClearPeers =>
            {
                grid[cell] = bit(value);
                let others = peers(shape, cell);
                let peer = others[self.position(others.len())];
                match kind {
                    0 => grid[peer] = bit(value),
                    1 => grid[cell] |= bit(self.value()),
                    2 | 3 => {
                        others.iter().for_each(|&other| {
                            grid[other] = (grid[other] & !bit(value))
                                .max(bit(value % shape.size() as Value + 1))
                        });
                        grid[peer] |= if kind == 2 { bit(value) } else { 0 };
                    }
                    4 => grid[self.cell()] = bit(self.value()),
                    _ => {}
                }
            }
            Task::Places | Task::PlaceSingle | Task::SweepUnits | Task::Deduce => {
                if sparse || matches!(task, Task::Places | Task::PlaceSingle) {
                    self.confine(&mut grid, unit, value, [0, 1, 1, 1, 2, 4][kind]);
                    if let Some(&place) =
                        grid.places(unit, value).first().filter(|_| self.chance(25))
                    {
                        grid[place] = bit(value);
                    }
                }
                if sparse && self.chance(40) {
                    let (unit, value) =
                        (if self.chance(50) { unit } else { self.unit() }, self.value());
                    self.confine(&mut grid, unit, value, 1);
                }
                grid.words
                    .iter_mut()
                    .filter(|mask| **mask == 0)
                    .for_each(|mask| *mask = full(shape) & !bit(value));
            }
            Task::ChooseCell if sparse => {
                grid = if kind < 2 { self.solution() } else { grid };
                for _ in 0..self.below(4) {
                    cell = self.cell();
                    grid[cell] = self.subset(60) | bit(self.value());
                }
            }
            Task::Search if !sparse => grid = self.stalled(),
            Task::Search => grid = self.arbitrary(),
            _ => {}
        }
        let takes_a_whole_grid = matches!(
            task,
            Task::SweepCells | Task::SweepUnits | Task::Propagate | Task::Deduce | Task::Search
        );
        if takes_a_whole_grid && shape.size() <= 6 && self.chance(12) {
            grid = self.solution();
            grid[cell] = [grid[cell], bit(value), bit(value) | grid[cell]][kind % 3];
        }
        if matches!(task, Task::Propagate | Task::Deduce | Task::Search) && self.chance(6) {
            grid[self.cell()] = 0;
        }
        self.made += 1;
        if self.made % 6 == 5 {
            add_empty_cell(task, &mut grid, cell, unit, self.made / 6);
        }
        Input { grid, cell, unit, value }
    }

    /// A puzzle with at most 20 blanks and no repeat. It may have any number of solutions.
    pub(crate) fn puzzle(&mut self) -> Puzzle {
        let (mut grid, count) = (self.solution(), self.shape.cell_count());
        for _ in 0..self.below(21) {
            grid.words[self.below(count)] = full(self.shape);
        }
        for cell in grid.open_cells() {
            let changed = grid.with(cell, bit(self.value()));
            if self.chance(15) && oracle::repeat(&changed).is_none() {
                grid = changed;
            }
        }
        grid.to_puzzle()
    }

    /// A grid on which deduction stalls, before that deduction. It may have no solution.
    pub(crate) fn stalled(&mut self) -> Masks {
        loop {
            let mut grid = self.blurred(0, 120 / self.shape.size());
            for _ in 0..self.below(self.shape.size()) {
                let cell = self.cell();
                grid[cell] = self.subset(30) | bit(self.value()) | bit(self.value());
            }
            if oracle::closure(&grid, Deduction::Both)
                .is_some_and(|end| !end.open_cells().is_empty())
            {
                return grid;
            }
        }
    }

    /// A grid with a solution, in which the smallest candidate of the first narrowest cell is wrong.
    pub(crate) fn misleading(&mut self) -> Masks {
        loop {
            let Some(grid) = oracle::closure(&self.stalled(), Deduction::Both) else { continue };
            if let Some(grid) = mislead(grid) {
                return grid;
            }
        }
    }
}

/// Empties a cell of `unit` on top of whatever else is wrong, if `task` must cope with that.
fn add_empty_cell(task: Task, grid: &mut Masks, spared: Cell, unit: Unit, turn: usize) {
    let cells = members(unit);
    let (emptied, next) = (cells[turn % cells.len()], cells[(turn + 1) % cells.len()]);
    match task {
        // Its candidates move, so that any count or union of them stays the same.
        Task::IsImpossible | Task::IsSolved => grid[next] |= grid[emptied],
        Task::HasRepeat | Task::Places | Task::PlaceSingle | Task::ChooseCell => {}
        Task::Assume if emptied != spared => {}
        _ => return,
    }
    grid[emptied] = 0;
}

/// `grid` with its values renamed so that a search from the smallest up begins with a wrong guess.
fn mislead(grid: Masks) -> Option<Masks> {
    let &cell = oracle::narrowest(&grid).first().filter(|_| oracle::has_solution(&grid))?;
    let wrong =
        values(grid[cell]).find(|&value| !oracle::has_solution(&grid.with(cell, bit(value))))?;
    let low = lowest(grid[cell])?;
    Some(grid.renamed(&|value| {
        if value == wrong {
            low
        } else if value == low {
            wrong
        } else {
            value
        }
    }))
}

/// A chain of cells, each of which becomes known only after the one before. It runs against
/// reading order, so a sweep in that order gains about one cell each time.
pub(crate) fn chain(shape: Shape, length: usize) -> Masks {
    let size = shape.size() as Value;
    // Cells off the chain hold the two largest values, which the chain never uses.
    let spare = bit(size - 1) | bit(size);
    let (mut grid, mut seen) = (Masks::filled(shape, spare), Masks::filled(shape, 0));
    let (mut cell, mut value) = (Cell::new(shape.size() - 1, shape.size() - 1), 1);
    grid[cell] = bit(value);
    for _ in 1..length {
        let mut next = peers(shape, cell);
        // The next cell must not see this value in any earlier link.
        next.retain(|&peer| {
            grid[peer] == spare
                && !seen.allows(peer, value)
                && (seen[peer] | bit(value) | spare) != full(shape)
        });
        peers(shape, cell).into_iter().for_each(|peer| seen[peer] |= bit(value));
        let Some(&link) = next.iter().rfind(|&&peer| peer < cell).or(next.last()) else { break };
        // The best value is the one that the cells still to come see least.
        let room = |own: &Value| {
            peers(shape, link)
                .iter()
                .filter(|&&peer| grid[peer] == spare && !seen.allows(peer, *own))
                .map(|peer| if *peer < link { 1000 + shape.index_of(*peer) } else { 1 })
                .max()
        };
        let Some(own) = values(full(shape) & !spare & !seen[link]).max_by_key(room) else { break };
        grid[link] = bit(value) | bit(own);
        (cell, value) = (link, own);
    }
    grid
}
