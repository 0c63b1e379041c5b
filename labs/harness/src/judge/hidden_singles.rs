//! Judges for checkpoint 3.

use sudoku_kit::steps::{Reason, Rules, find_contradiction, only_candidate};
use sudoku_kit::{Cell, Contradiction, Grid, Outcome, Shape, Unit, UnitKind, Value};

use super::candidates::{expect_nothing_gained, leftovers, only_in, strayed, too_little};
use super::deduction::Deduction;
use super::grid::skipped_units;
use super::progress::{Progress, wrong_flag};
use crate::Failure;
use crate::failure::spell;
use crate::panics::holds;
use crate::setup::{confined, open, units, with};

type PlaceSingle = fn(&mut Grid, Unit, Value) -> Progress;
type Sweep = fn(&mut Grid) -> Progress;

/// Why `answer` is not the places of `value` in `unit`.
pub fn places(grid: &Grid, unit: Unit, value: Value, answer: &[Cell]) -> Failure {
    let allows = |cell: Cell| grid.candidates(cell).contains(&value);
    let missing: Vec<Cell> =
        unit.cells().filter(|cell| allows(*cell) && !answer.contains(cell)).collect();
    let extra = answer.iter().copied().find(|&cell| !unit.contains(cell) || !allows(cell));
    let value = spell(value);
    let sentence = match (extra, missing.first()) {
        (Some(cell), _) if !unit.contains(cell) => {
            format!("{cell} is among your places for {value} in {unit}, but it is not in {unit}.")
        }
        (Some(cell), _) => format!(
            "{cell} is among your places for {value} in {unit}, but it does not allow {value}."
        ),
        (None, Some(cell)) => {
            format!("{cell} allows {value}, but it is missing from your places in {unit}.")
        }
        (None, None) => format!("A cell comes twice among your places for {value} in {unit}."),
    };
    let only_known = extra.is_none()
        && !missing.is_empty()
        && missing.iter().all(|&cell| only_candidate(grid, cell).is_some());
    Failure::new(sentence)
        .showing("The grid", grid)
        .focus(extra.or(missing.first().copied()))
        .pattern(
            only_known && !answer.is_empty(),
            "known-place-skipped",
            "only the known cell is missing. A value that is already placed has a place.",
        )
}

/// Expects `place_single` to make `value` the only candidate of `cell`, and to do nothing else.
pub fn places_single(
    place_single: PlaceSingle,
    start: &Grid,
    unit: Unit,
    cell: Cell,
    value: Value,
) {
    let mut grid = start.clone();
    let answer = place_single(&mut grid, unit, value);
    if let Some(failure) = not_placed(start, &grid, unit, cell, value) {
        failure.raise();
    }
    if answer != Ok(true) {
        wrong_flag("place_single", start, &grid, answer).raise();
    }
}

fn not_placed(start: &Grid, grid: &Grid, unit: Unit, cell: Cell, value: Value) -> Option<Failure> {
    expect_nothing_gained(start, grid);
    if let Some(&(other, lost)) = only_in(&with(start, cell, &[value]), grid).first() {
        return Some(strayed(grid, other, lost).pattern(
            only_in(start, grid) == [(cell, value)],
            "single-removed",
            "the hidden single itself was removed. It is the candidate to keep.",
        ));
    }
    let &extra = grid.candidates(cell).iter().find(|&&other| other != value)?;
    Some(too_little(grid, (cell, extra, Reason::HiddenSingle { unit, cell, value })))
}

/// Expects `place_single` to change nothing, and to say so.
pub fn leaves_alone(place_single: PlaceSingle, start: &Grid, unit: Unit, value: Value) {
    let mut grid = start.clone();
    let answer = place_single(&mut grid, unit, value);
    expect_nothing_gained(start, &grid);
    let places: Vec<Cell> =
        unit.cells().filter(|&cell| start.candidates(cell).contains(&value)).collect();
    if let Some(&(cell, lost)) = only_in(start, &grid).first() {
        Failure::new(format!(
            "Too much was removed: {cell} lost {}, but {} has {} places in {unit}.",
            spell(lost),
            spell(value),
            places.len()
        ))
        .showing("The grid before", start)
        .focus([cell])
        .evidence(places.clone())
        .pattern(
            places.len() > 1 && only_candidate(&grid, cell) == Some(value),
            "first-place-taken",
            "a value was put in one of its several places. That is a guess.",
        )
        .raise();
    }
    if answer != Ok(false) {
        wrong_flag("place_single", start, &grid, answer)
            .evidence(places.clone())
            .pattern(
                answer == Ok(true) && places.len() == 1,
                "placed-again",
                "a value that was already in its place counts as a change. A loop that waits for no change would never end.",
            )
            .raise();
    }
}

/// Expects `function` to report that `value` has no place in `unit`.
pub fn no_place(
    name: &str,
    function: &dyn Fn(&mut Grid) -> Progress,
    start: &Grid,
    unit: Unit,
    value: Value,
) {
    let answer = function(&mut start.clone());
    if answer != Err(Contradiction::NoPlace(unit, value)) {
        Failure::new(format!("No cell of {unit} allows {}, so `{name}` should return Err(NoPlace({unit}, {value})), not {answer:?}.", spell(value)))
            .showing("The grid", start)
            .evidence(unit.cells())
            .pattern(name == "place_single" && answer == Ok(false), "no-place-ignored", "no place at all is treated like several places.")
            .raise();
    }
}

/// Expects a sweep to place `value` in `cell`, its only place in `unit`, in an otherwise open grid.
pub fn sweep_finds(sweep: Sweep, shape: Shape, unit: Unit, cell: Cell, value: Value) {
    let start = confined(shape, unit, value, &[cell]);
    let mut grid = start.clone();
    let answer = sweep(&mut grid);
    let finds = |unit: Unit, value: Value| {
        let first: Vec<Cell> = unit.cells().take(1).collect();
        let mut grid = confined(shape, unit, value, &first);
        holds(|| sweep(&mut grid).is_ok()) && only_candidate(&grid, first[0]) == Some(value)
    };
    if let Some(failure) = not_placed(&start, &grid, unit, cell, value) {
        let up_to_nine = value > 9 && finds(unit, 9) && !finds(unit, 10);
        let failure = failure.pattern(
            up_to_nine,
            "nine-values",
            "a single of 9 is found, but not a single of 10.",
        );
        // The first and last of each kind: more would take too long on a large grid.
        let trials = |kind: UnitKind| {
            units(shape, kind)
                .into_iter()
                .step_by(shape.size() - 1)
                .map(|unit| finds(unit, 1))
                .collect()
        };
        skipped_units(failure, "hidden singles", trials).raise();
    }
    if answer != Ok(true) {
        wrong_flag("sweep_units", &start, &grid, answer).raise();
    }
}

/// Expects one sweep to place both of two singles, which lie in different rows of an open grid.
pub fn sweep_finds_both(sweep: Sweep, shape: Shape, singles: [(Cell, Value); 2]) {
    let mut start = open(shape);
    for (cell, value) in singles {
        shape
            .row_of(cell)
            .cells()
            .filter(|&other| other != cell)
            .for_each(|other| _ = start.remove(other, value));
    }
    let mut grid = start.clone();
    let _ = sweep(&mut grid);
    expect_nothing_gained(&start, &grid);
    let (placed, missed): (Vec<_>, Vec<_>) =
        singles.into_iter().partition(|&(cell, value)| only_candidate(&grid, cell) == Some(value));
    if let Some(&(cell, value)) = missed.first() {
        let unit = shape.row_of(cell);
        let finds_it_alone =
            holds(|| sweep(&mut confined(shape, unit, value, &[cell])) == Ok(true));
        Failure::new(format!("Too little was removed: {cell} is the only place for {} in {unit}, but it did not become that.", spell(value)))
            .showing("Your grid", &grid)
            .focus([cell])
            .pattern(!placed.is_empty() && finds_it_alone, "stops-at-first-change", "one single was placed, and the other skipped. Look for an early `return`, or for `a || b`, which skips `b` once `a` is true.")
            .raise();
    }
}

/// Expects a sweep of `start`, which has no hidden single, to change nothing and to say so.
pub fn sweep_finds_nothing(sweep: Sweep, start: &Grid) {
    let mut grid = start.clone();
    let answer = sweep(&mut grid);
    expect_nothing_gained(start, &grid);
    if let Some(&(cell, value)) = only_in(start, &grid).first() {
        strayed(&grid, cell, value).raise();
    }
    if answer != Ok(false) {
        wrong_flag("sweep_units", start, &grid, answer).raise();
    }
}

/// The two functions of checkpoint 3 that take a whole grid.
#[derive(Clone, Copy)]
pub struct Singles {
    /// The function under test.
    pub deduce: fn(&mut Grid) -> Outcome,
    /// Called only to tell a faulty loop from a faulty sweep.
    pub sweep_units: Sweep,
}

impl Singles {
    /// Expects `deduce` to take `start` to exactly `end`, and to name that outcome.
    pub fn ends_at(self, start: &Grid, end: &Grid) {
        self.judge(|deduction| deduction.expect_end(start, end));
    }

    /// Expects `deduce` to find `start` impossible.
    pub fn refutes(self, start: &Grid) {
        let stalls_with_no_place = |grid: &mut Grid| {
            let stalled = (self.deduce)(grid) == Outcome::Stalled;
            stalled
                && matches!(
                    find_contradiction(grid, Rules::HiddenSingles),
                    Some(Contradiction::NoPlace(..))
                )
        };
        let mut grid = start.clone();
        if stalls_with_no_place(&mut grid)
            && let Err(contradiction) = (self.sweep_units)(&mut grid.clone())
        {
            Failure::new(format!(
                "`deduce` returned Stalled, but the grid is impossible: {contradiction}."
            ))
            .showing("Your grid", &grid)
            .pattern(
                self.sweep_is_sound(),
                "error-dropped",
                "your own `sweep_units` returns Err on this grid, and `deduce` does not act on it.",
            )
            .raise();
        }
        self.judge(|deduction| deduction.expect_impossible(start));
    }

    fn judge(self, expect: impl FnOnce(Deduction<'_>)) {
        let diagnose = |failure: Failure, end: &Grid| {
            let mut again = end.clone();
            let goes_further = self.sweep_is_sound()
                && holds(|| (self.deduce)(&mut again) == Outcome::Impossible || again != *end);
            let work_is_left = leftovers(end, Rules::HiddenSingles).next().is_some();
            failure.pattern(
                goes_further && work_is_left,
                "stops-early",
                "calling your `deduce` a second time gets further, so it stops too soon.",
            )
        };
        expect(Deduction {
            name: "deduce",
            function: self.deduce,
            rules: Rules::HiddenSingles,
            diagnose: &diagnose,
        });
    }

    /// Whether the sweep reports a single wherever it lies, so that `deduce` has no excuse.
    fn sweep_is_sound(self) -> bool {
        let shape = Shape::FOUR;
        shape.units().all(|unit| {
            let place: Vec<Cell> = unit.cells().take(1).collect();
            holds(|| (self.sweep_units)(&mut confined(shape, unit, 1, &place)) == Ok(true))
        })
    }
}
