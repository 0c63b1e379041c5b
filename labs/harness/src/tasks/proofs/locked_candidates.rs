//! `locked_candidates`.

use sudoku_kit::proofs::{Need, Proof};
use sudoku_kit::{Cell, Grid, Unit, UnitKind};

use super::flaws;
use super::removals::{self, Removal, is_within, keeping, mutant};
use crate::check::Call;
use crate::diagnose::{Answer, BuiltOn, Clue, Condition, Mutant, Output, Samples, Task, Trial};
use crate::inputs::{Generator, Input};
use crate::reference::masks::{bit, members, units, values};
use crate::reference::{Mask, Masks, rules};
use crate::runtime::Failure;
use crate::tasks::common::conditions::OF_A_SHAPE;

/// The task `locked_candidates`.
pub struct LockedCandidates {
    /// The student's function.
    pub function: fn(&Grid) -> Vec<Proof>,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

impl LockedCandidates {
    /// A call with this argument.
    pub fn on(&self, grid: &Grid) -> Call<'_, Vec<Proof>> {
        Call::new(self, Input::of_grid(grid))
    }
}

impl Task for LockedCandidates {
    fn signature(&self) -> &'static str {
        "locked_candidates(grid)"
    }

    fn call(&self, input: &Input) -> Output {
        Output::answering(input, Answer::Proofs((self.function)(&input.grid.to_grid())))
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        removals::check(locked, 1, input, output)
    }

    fn generate(&self, source: &mut Generator) -> Input {
        removals::generate(source, with_a_locked_value)
    }

    fn accepts(&self, input: &Input) -> bool {
        rules::is_stalled(&input.grid)
    }

    fn samples(&self) -> Samples {
        Samples { four: 40, six: 48, medium: 6, large: 1 }
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    fn mutants(&self) -> Vec<Mutant> {
        let mut mutants = vec![
            mutant(
                locked,
                "box-to-line-only",
                "$f lets a box clear a line, but never lets a line clear a box. The rule works in both directions.",
                |it, _| it.unit.kind() == UnitKind::Box,
            ),
            mutant(
                locked,
                "line-to-box-only",
                "$f lets a line clear a box, but never lets a box clear a line. The rule works in both directions.",
                |it, _| it.unit.kind() != UnitKind::Box,
            ),
            mutant(
                locked,
                "units-skipped",
                "$f finds the pattern between a box and a row, but never between a box and a column.",
                |it, _| has_kind(it, UnitKind::Row),
            ),
            mutant(
                locked,
                "units-skipped",
                "$f finds the pattern between a box and a column, but never between a box and a row.",
                |it, _| has_kind(it, UnitKind::Column),
            ),
            mutant(locked, "units-skipped", "$f never lets a box clear a column.", |it, _| {
                it.cleared.kind() != UnitKind::Column
            }),
            mutant(locked, "units-skipped", "$f never lets a box clear a row.", |it, _| {
                it.cleared.kind() != UnitKind::Row
            }),
            mutant(
                locked,
                "places-counted",
                "$f finds the pattern only if the value has exactly two places. It may have any number.",
                |it, _| it.pattern.len() == 2,
            ),
            mutant(
                locked,
                "places-counted",
                "$f finds the pattern only if the value has three places or fewer. A larger box has room for more.",
                |it, _| it.pattern.len() <= 3,
            ),
            mutant(
                locked,
                "places-counted",
                "$f finds the pattern only if the value has four places or fewer. A larger box has room for more.",
                |it, _| it.pattern.len() <= 4,
            ),
            mutant(
                locked,
                "places-counted",
                "$f finds the pattern only if the value has three places or more. Two are enough.",
                |it, _| it.pattern.len() > 2,
            ),
        ];
        mutants.extend(removals::common_mutants(locked, |scope, it| {
            keeping(locked, it, &|removal, _| is_within(scope, it, removal))
        }));
        mutants
    }

    fn agrees(&self, trial: &Trial, output: &Output) -> Option<bool> {
        removals::agrees(locked, trial, output)
    }

    fn clues(&self) -> Vec<Clue> {
        let own = [
            (
                "pattern-cleared",
                "$f removes the value from the places in the first unit too. Only the other cells of the second unit lose it.",
            ),
            (
                "wrong-needs",
                "$f removes the right candidates, but names the wrong need. The need is that of the first unit, in which the value has few places.",
            ),
            (
                "false-pattern",
                "$f removes a value although not all its places in the first unit lie in the second. Test every place, and not just the first two.",
            ),
        ];
        [&flaws::CLUES[..2], &own].concat()
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_SHAPE]
    }

    fn shows_progress(&self) -> bool {
        false
    }
}

fn has_kind(removal: &Removal, kind: UnitKind) -> bool {
    removal.unit.kind() == kind || removal.cleared.kind() == kind
}

/// The units that share more than one cell with `unit`.
fn crossing(grid: &Masks, unit: Unit) -> Vec<Unit> {
    let mut all: Vec<Unit> =
        members(unit).into_iter().flat_map(|cell| grid.shape.units_of(cell)).collect();
    all.retain(|other| (other.kind() == UnitKind::Box) != (unit.kind() == UnitKind::Box));
    all.sort();
    all.dedup();
    all
}

/// It splits each unit where another crosses it, and compares the values on the two sides.
pub fn locked(grid: &Masks) -> Vec<Removal> {
    let allowed = |cells: &[Cell]| cells.iter().fold(0, |all: Mask, &cell| all | grid[cell]);
    let mut removals = Vec::new();
    for unit in units(grid.shape) {
        for cleared in crossing(grid, unit) {
            let (shared, rest): (Vec<Cell>, Vec<Cell>) =
                unit.cells().partition(|&cell| cleared.contains(cell));
            for value in values(allowed(&shared) & !allowed(&rest)) {
                for cell in
                    grid.places(cleared, value).into_iter().filter(|cell| !shared.contains(cell))
                {
                    let pattern = grid.places(unit, value);
                    removals.push(Removal {
                        cell,
                        value,
                        unit,
                        cleared,
                        pattern,
                        needs: vec![Need::Unit(unit, value)],
                    });
                }
            }
        }
    }
    removals.sort_by_key(|removal| (removal.unit, removal.value));
    removals
}

/// The grid of `input`, with a value confined to where two units cross, or to there and one cell more.
fn with_a_locked_value(source: &mut Generator, input: &Input) -> Masks {
    let mut grid = input.grid.clone();
    let unit = source.unit();
    let value = source.value();
    let crossing = crossing(&grid, unit);
    let second = crossing[source.position(crossing.len())];
    let spared = source.chance(20).then(|| source.member(unit));
    let thins = source.chance(40);
    for cell in members(unit).into_iter().filter(|&cell| Some(cell) != spared) {
        if !second.contains(cell) || thins && source.chance(30) {
            grid[cell] &= !bit(value);
        }
    }
    grid
}
