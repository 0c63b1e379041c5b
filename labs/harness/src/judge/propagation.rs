//! Judges for checkpoint 2.

use std::collections::BTreeSet;

use sudoku_kit::{Cell, Grid, Outcome, Shape, UnitKind, Value};

use crate::Example;
use crate::contract::{self, Answer, Function, Input, Output, Progress, Task, expect};
use crate::masks::{Masks, members};

type Peers = fn(Shape, Cell) -> BTreeSet<Cell>;
type Sweep = fn(&mut Grid) -> Progress;

/// Expects the peers of `cell` to leave out the cell itself, and not to be empty.
pub fn not_own_peer(peers: Peers, shape: Shape, cell: Cell) {
    let answer = peers(shape, cell);
    if answer.contains(&cell) || answer.is_empty() {
        exact_peers(peers, shape, cell);
    }
}

/// Expects the peers of `cell` to include the rest of its unit of this `kind`.
pub fn peers_include(peers: Peers, shape: Shape, cell: Cell, kind: UnitKind) {
    let answer = peers(shape, cell);
    let mut others = shape.units_of(cell).filter(|unit| unit.kind() == kind).flat_map(members);
    if others.any(|other| other != cell && !answer.contains(&other)) {
        exact_peers(peers, shape, cell);
    }
}

/// Expects exactly the peers of `cell`.
pub fn exact_peers(peers: Peers, shape: Shape, cell: Cell) {
    expect(Function::Peers(peers), Input::new(Masks::open(shape)).at(cell, 1));
}

/// Expects `eliminate` to keep its contract on `start`.
pub fn eliminate(
    eliminate: fn(&mut Grid, Cell, Value) -> Progress,
    start: &Grid,
    cell: Cell,
    value: Value,
) {
    expect(Function::Eliminate(eliminate), Input::of(start).at(cell, value));
}

/// Expects `clear_peers` to keep its contract on `start`.
pub fn clear_peers(clear_peers: fn(&mut Grid, Cell) -> Progress, start: &Grid, cell: Cell) {
    expect(Function::ClearPeers(clear_peers), Input::of(start).at(cell, 1));
}

/// Expects `sweep_cells` to keep its contract on `start`.
pub fn sweep(sweep_cells: Sweep, start: &Grid) {
    expect(Function::SweepCells(sweep_cells), Input::of(start));
}

/// Expects an `Err` from `function`, because both cells of `pair` have the same value in `start`.
pub fn clash(
    name: &str,
    function: &dyn Fn(&mut Grid) -> Progress,
    start: &Grid,
    [one, _]: [Cell; 2],
) {
    let answer = function(&mut start.clone());
    if answer.is_ok() {
        let task = if name == "clear_peers" { Task::ClearPeers } else { Task::SweepCells };
        let output = Output { answer: Answer::Progress(answer), grid: Masks::of(start) };
        contract::explain(task, &Input::of(start).at(one, 1), &output).raise();
    }
}

/// Expects one sweep to clear the peers of every given, and to go no further than propagation can.
pub fn sweep_of_example(sweep_cells: Sweep, example: &Example) {
    sweep(sweep_cells, &example.start());
}

/// Like [`sweep`], which works the two bounds out for itself.
#[doc(hidden)]
pub fn sweep_between(sweep_cells: Sweep, start: &Grid, _upper: &Grid, _lower: &Grid) {
    sweep(sweep_cells, start);
}

/// The two functions of checkpoint 2 that take a whole grid.
#[derive(Clone, Copy)]
pub struct Propagation {
    /// The function under test.
    pub propagate: fn(&mut Grid) -> Outcome,
    /// The sweep that it is built on.
    pub sweep_cells: Sweep,
}

impl Propagation {
    /// Expects `propagate` to take `start` to exactly `end`, and to name that outcome.
    pub fn ends_at(self, start: &Grid, end: &Grid) {
        contract::expect_end(Function::Propagate(self.propagate), start, Some(end));
    }

    /// Expects `propagate` to find `start` impossible.
    pub fn refutes(self, start: &Grid) {
        contract::expect_end(Function::Propagate(self.propagate), start, None);
    }
}
