//! Judges for checkpoint 2.

use std::collections::BTreeSet;

use sudoku_kit::steps::{Reason, Rules, only_candidate};
use sudoku_kit::{Cell, Contradiction, Grid, Outcome, Shape, Unit, UnitKind, Value};

use super::candidates::{
    expect_nothing_gained, expect_nothing_lost, first_wrong_removal, leftovers, only_in, strayed,
    too_little,
};
use super::deduction::Deduction;
use super::progress::{Progress, wrong_flag};
use crate::failure::spell;
use crate::panics::holds;
use crate::setup::{open, pencil_marks, shared_units, with};
use crate::{Example, Failure};

type Peers = fn(Shape, Cell) -> BTreeSet<Cell>;
type Sweep = fn(&mut Grid) -> Progress;

const RULES: Rules = Rules::Propagation;

fn in_sight(shape: Shape, cell: Cell, other: Cell) -> bool {
    other != cell && shape.units_of(cell).any(|unit| unit.contains(other))
}

/// Expects the peers of `cell` to leave out the cell itself, and not to be empty.
pub fn not_own_peer(peers: Peers, shape: Shape, cell: Cell) {
    let answer = peers(shape, cell);
    if answer.contains(&cell) {
        Failure::new(format!(
            "{cell} is among its own peers. If it were known, it would remove its own value."
        ))
        .pattern(
            true,
            "own-peer",
            "a cell lies in its own row, column and box, so it has to be left out on purpose.",
        )
        .raise();
    }
    if answer.is_empty() {
        Failure::new(format!("`peers` found no peers at all for {cell}.")).raise();
    }
}

/// Expects the peers of `cell` to include the rest of its unit of this `kind`.
pub fn peers_include(peers: Peers, shape: Shape, cell: Cell, kind: UnitKind) {
    let answer = peers(shape, cell);
    let unit = shape.units_of(cell).filter(|unit| unit.kind() == kind);
    if let Some(missing) =
        unit.flat_map(Unit::cells).find(|other| *other != cell && !answer.contains(other))
    {
        wrong_peers(peers, shape, cell, missing).raise();
    }
}

/// Expects exactly the peers of `cell`.
pub fn exact_peers(peers: Peers, shape: Shape, cell: Cell) {
    not_own_peer(peers, shape, cell);
    if let Some(wrong) = first_wrong_peer(peers, shape, cell) {
        wrong_peers(peers, shape, cell, wrong).raise();
    }
}

fn first_wrong_peer(peers: Peers, shape: Shape, cell: Cell) -> Option<Cell> {
    let answer = peers(shape, cell);
    let outside = answer.iter().copied().find(|&other| !shape.contains(other));
    outside.or_else(|| {
        shape.cells().find(|&other| answer.contains(&other) != in_sight(shape, cell, other))
    })
}

fn wrong_peers(peers: Peers, shape: Shape, cell: Cell, wrong: Cell) -> Failure {
    let answer = peers(shape, cell);
    let sentence = match shared_units(shape, cell, wrong).first() {
        _ if !shape.contains(wrong) => {
            format!("{wrong} is among the peers of {cell}, but it is outside this {shape} grid.")
        }
        Some(unit) => {
            format!("{wrong} shares {unit} with {cell}, but it is missing from its peers.")
        }
        None => {
            format!("{wrong} is among the peers of {cell}, but they share no row, column or box.")
        }
    };
    let mut picture = open(shape);
    for other in shape.cells().filter(|&other| other == cell || answer.contains(&other)) {
        picture
            .set(other, shape.values().filter(|&value| (value == 1) == (other == cell)).collect());
    }
    let right_on = |shape: Shape| {
        holds(|| shape.cells().all(|cell| first_wrong_peer(peers, shape, cell).is_none()))
    };
    let failure = Failure::new(sentence)
        .showing(&format!("If {cell} cleared a 1 from your peers"), &picture)
        .focus([wrong])
        .evidence([cell])
        .pattern(
            shape.box_height() != shape.box_width()
                && right_on(Shape::FOUR)
                && right_on(Shape::NINE),
            "square-boxes",
            format!(
                "peers are right where boxes are square. These are {} high and {} wide.",
                shape.box_height(),
                shape.box_width()
            ),
        )
        .pattern(
            !right_on(Shape::FOUR) && right_on(Shape::NINE),
            "nine-by-nine",
            "peers are right on a 9x9, and wrong on other sizes.",
        );
    let forgets = |unit: Unit| {
        let seen_otherwise = |other: Cell| {
            other != cell && shared_units(shape, cell, other).iter().any(|&shared| shared != unit)
        };
        shape.cells().all(|other| answer.contains(&other) == seen_otherwise(other))
    };
    let forgotten = shape.units_of(cell).find(|&unit| forgets(unit)).map(Unit::kind);
    forgotten.into_iter().fold(failure, |failure, kind| {
        failure.pattern(
            true,
            forgotten_name(kind),
            format!("the missing peers are exactly those that share only the {kind}."),
        )
    })
}

fn forgotten_name(kind: UnitKind) -> &'static str {
    match kind {
        UnitKind::Row => "row-forgotten",
        UnitKind::Column => "column-forgotten",
        _ => "box-forgotten",
    }
}

/// Expects `eliminate` to keep its contract on `start`.
pub fn eliminate(
    eliminate: fn(&mut Grid, Cell, Value) -> Progress,
    start: &Grid,
    cell: Cell,
    value: Value,
) {
    let mut grid = start.clone();
    let answer = eliminate(&mut grid, cell, value);
    let asked = format!("`eliminate` was asked to take {} from {cell}", spell(value));
    if only_candidate(start, cell) == Some(value) {
        if answer != Err(Contradiction::NoCandidates(cell)) {
            Failure::new(format!("{asked}. That is its last candidate, so the answer is Err(NoCandidates({cell})), not {answer:?}."))
                .showing("The grid before", start)
                .focus([cell])
                .pattern(answer == Ok(true), "emptied-cell-ignored", "the candidate goes, but nothing checks whether any is left.")
                .pattern(answer == Ok(false) && grid == *start, "known-cell-spared", "a known cell keeps its value, so two equal values in a unit never clash.")
                .raise();
        }
        return;
    }
    expect_nothing_gained(start, &grid);
    if let Some(&(other, lost)) =
        only_in(start, &grid).iter().find(|&&removed| removed != (cell, value))
    {
        strayed(&grid, other, lost).raise();
    }
    if grid.candidates(cell).contains(&value) {
        Failure::new(format!("Too little was removed: {asked}, and it is still there."))
            .showing("Your grid", &grid)
            .focus([cell])
            .raise();
    }
    if answer != Ok(grid != *start) {
        wrong_flag(&format!("eliminate(grid, {cell}, {value})"), start, &grid, answer)
            .pattern(answer == Ok(true), "always-changed", "a change is reported for a value that was not there. A loop that waits for no change would never end.")
            .raise();
    }
}

/// Expects `clear_peers` to keep its contract on `start`, where no peer of `cell` has its value.
pub fn clear_peers(clear_peers: fn(&mut Grid, Cell) -> Progress, start: &Grid, cell: Cell) {
    let (shape, known) = (start.shape(), only_candidate(start, cell));
    let mut grid = start.clone();
    let answer = clear_peers(&mut grid, cell);
    expect_nothing_gained(start, &grid);
    let removed = only_in(start, &grid);
    let is_due =
        |&(other, value): &(Cell, Value)| Some(value) == known && in_sight(shape, cell, other);
    if let Some(&(other, value)) = removed.iter().find(|removal| !is_due(removal)) {
        let wrong = first_wrong_removal(start, RULES, &|grid| _ = clear_peers(grid, cell));
        wrong
            .unwrap_or_else(|| strayed(&grid, other, value))
            .pattern(
                known.is_none(),
                "open-cell-clears",
                format!("{cell} is not known, yet a value left other cells on its account."),
            )
            .raise();
    }
    if let Some(value) = known {
        let still_allows =
            |&other: &Cell| in_sight(shape, cell, other) && grid.candidates(other).contains(&value);
        if let Some(other) = shape.cells().find(still_allows) {
            let failure = too_little(&grid, (other, value, Reason::Known { cell, value })).pattern(
                removed.len() == 1 && only_in(&open(shape), start).len() < shape.size(),
                "stops-at-first-change",
                "one peer changed, and the rest were skipped. Look for an early `return`, or for `a || b`, which skips `b` once `a` is true.",
            );
            forgotten_unit(failure, &grid, &|grid| clear_peers(grid, Cell::new(0, 0))).raise();
        }
    }
    if answer != Ok(!removed.is_empty()) {
        let fresh = with(&open(shape), cell, &[known.unwrap_or(1)]);
        let overwritten =
            answer == Ok(false) && holds(|| clear_peers(&mut fresh.clone(), cell) == Ok(true));
        wrong_flag("clear_peers", start, &grid, answer)
            .pattern(overwritten, "flag-overwritten", "a change is reported when every peer changes, but not when only one does. Does each peer overwrite the flag?")
            .raise();
    }
}

/// Expects an `Err` from `function`, because both cells of `pair` have the same value in `start`.
pub fn clash(
    name: &str,
    function: &dyn Fn(&mut Grid) -> Progress,
    start: &Grid,
    [one, other]: [Cell; 2],
) {
    let answer = function(&mut start.clone());
    if answer.is_ok() {
        let value = only_candidate(start, one).map(spell).unwrap_or_default();
        Failure::new(format!("{one} and {other} are peers and both {value}, so one takes the other's last candidate. `{name}` should return Err, not {answer:?}."))
            .showing("The grid before", start)
            .focus([other])
            .evidence([one])
            .raise();
    }
}

/// Expects one sweep to clear the peers of every given, and to go no further than propagation can.
pub fn sweep_of_example(sweep: Sweep, example: &Example) {
    sweep_between(sweep, &example.start(), &pencil_marks(&example.puzzle), &example.propagated());
}

/// Expects one sweep of `start` to leave no more than `upper`, and no less than `lower`.
pub fn sweep_between(sweep: Sweep, start: &Grid, upper: &Grid, lower: &Grid) {
    let shape = start.shape();
    let mut grid = start.clone();
    let answer = sweep(&mut grid);
    expect_nothing_gained(start, &grid);
    expect_nothing_lost(start, &grid, lower, RULES, &|grid| _ = sweep(grid));
    let left = only_in(&grid, upper);
    if let Some(leftover) =
        leftovers(start, RULES).find(|&(cell, value, _)| left.contains(&(cell, value)))
    {
        let (first, last) = (Cell::new(0, 0), Cell::new(shape.size() - 1, shape.size() - 1));
        let removals = |known: &[(Cell, Value)]| {
            let start =
                known.iter().fold(open(shape), |grid, &(cell, value)| with(&grid, cell, &[value]));
            let mut grid = start.clone();
            holds(|| sweep(&mut grid).is_ok());
            only_in(&start, &grid).len()
        };
        let alone = removals(&[(first, 1)]);
        let stops = alone > 1
            && removals(&[(last, 2)]) == alone
            && removals(&[(first, 1), (last, 2)]) == alone;
        let text = "of two known cells, only one has its peers cleared. Look for an early `return`, or for `a || b`, which skips `b` once `a` is true.";
        too_little(&grid, leftover).pattern(stops, "stops-at-first-change", text).raise();
    }
    if answer != Ok(grid != *start) {
        let reports = |cell: Cell| holds(|| sweep(&mut with(&open(shape), cell, &[1])) == Ok(true));
        let only_last =
            !reports(Cell::new(0, 0)) && reports(Cell::new(shape.size() - 1, shape.size() - 1));
        wrong_flag("sweep_cells", start, &grid, answer)
            .pattern(only_last, "flag-overwritten", "a change is reported only if the last cell made it. Does each cell overwrite the flag?")
            .raise();
    }
}

/// The two functions of checkpoint 2 that take a whole grid.
#[derive(Clone, Copy)]
pub struct Propagation {
    /// The function under test.
    pub propagate: fn(&mut Grid) -> Outcome,
    /// Called only to tell a faulty loop from a faulty sweep.
    pub sweep_cells: Sweep,
}

impl Propagation {
    /// Expects `propagate` to take `start` to exactly `end`, and to name that outcome.
    pub fn ends_at(self, start: &Grid, end: &Grid) {
        self.judge(start, |deduction| deduction.expect_end(start, end));
    }

    /// Expects `propagate` to find `start` impossible.
    pub fn refutes(self, start: &Grid) {
        self.judge(start, |deduction| deduction.expect_impossible(start));
    }

    fn judge(self, start: &Grid, expect: impl FnOnce(Deduction<'_>)) {
        let diagnose = |failure: Failure, end: &Grid| {
            let mut again = end.clone();
            if holds(|| matches!((self.sweep_cells)(&mut again), Ok(false)) && again == *end) {
                return forgotten_unit(failure, end, &self.sweep_cells);
            }
            let text = "your own `sweep_cells` finishes the job if it is repeated, so `propagate` stops too soon.";
            failure.pattern(holds(|| self.sweeps_finish(start)), "stops-early", text)
        };
        expect(Deduction {
            name: "propagate",
            function: self.propagate,
            rules: RULES,
            diagnose: &diagnose,
        });
    }

    /// Whether repeating the sweep reports each change honestly and leaves nothing to do.
    fn sweeps_finish(self, start: &Grid) -> bool {
        let mut grid = start.clone();
        loop {
            let before = grid.clone();
            match (self.sweep_cells)(&mut grid) {
                Ok(true) if !only_in(&before, &grid).is_empty() => {}
                Ok(false) => return grid == before && leftovers(&grid, RULES).next().is_none(),
                answer => return answer.is_err(),
            }
        }
    }
}

/// Adds the pattern in which `clear` never looks at one kind of unit, and that explains `grid`.
fn forgotten_unit(failure: Failure, grid: &Grid, clear: &dyn Fn(&mut Grid) -> Progress) -> Failure {
    let [kind] = kinds_with_leftovers(grid)[..] else { return failure };
    // A box of the wrong size would leave the same traces here, but not on a 9x9.
    let mut usual = with(&open(Shape::NINE), Cell::new(0, 0), &[1]);
    let is_forgotten =
        holds(|| clear(&mut usual).is_ok()) && kinds_with_leftovers(&usual) == [kind];
    failure.pattern(
        is_forgotten,
        forgotten_name(kind),
        format!("every leftover candidate comes from a {kind}."),
    )
}

/// The kinds of unit in which a cell of `grid` still allows the value of a known cell.
fn kinds_with_leftovers(grid: &Grid) -> Vec<UnitKind> {
    let rules_out = |unit: Unit, cell: Cell, value: Value| {
        unit.cells().any(|other| other != cell && only_candidate(grid, other) == Some(value))
    };
    let kinds: BTreeSet<UnitKind> = leftovers(grid, RULES)
        .flat_map(|(cell, value, _)| {
            grid.shape().units_of(cell).filter(move |&unit| rules_out(unit, cell, value))
        })
        .map(Unit::kind)
        .collect();
    kinds.into_iter().collect()
}
