//! `naked_pairs`.

use sudoku_kit::Grid;
use sudoku_kit::proofs::{Need, Proof};

use super::flaws;
use super::removals::{self, Removal, is_within, keeping, mutant};
use crate::check::Call;
use crate::diagnose::{Answer, BuiltOn, Clue, Condition, Mutant, Output, Samples, Task, Trial};
use crate::inputs::{Generator, Input};
use crate::reference::masks::{bit, lowest, members, shared_unit, units, values};
use crate::reference::{Masks, rules};
use crate::runtime::Failure;
use crate::tasks::common::conditions::OF_A_SHAPE;

/// The task `naked_pairs`.
pub struct NakedPairs {
    /// The student's function.
    pub function: fn(&Grid) -> Vec<Proof>,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

impl NakedPairs {
    /// A call with this argument.
    pub fn on(&self, grid: &Grid) -> Call<'_, Vec<Proof>> {
        Call::new(self, Input::of_grid(grid))
    }
}

impl Task for NakedPairs {
    fn signature(&self) -> &'static str {
        "naked_pairs(grid)"
    }

    fn call(&self, input: &Input) -> Output {
        Output::answering(input, Answer::Proofs((self.function)(&input.grid.to_grid())))
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        removals::check(pairs, 2, input, output)
    }

    fn generate(&self, source: &mut Generator) -> Input {
        removals::generate(source, with_a_pair)
    }

    fn accepts(&self, input: &Input) -> bool {
        rules::is_stalled(&input.grid)
    }

    fn samples(&self) -> Samples {
        Samples { four: 60, six: 60, medium: 8, large: 3 }
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    fn mutants(&self) -> Vec<Mutant> {
        let filtering = |name, text, keeps: fn(&Masks, &Removal) -> bool| {
            Mutant::new(name, text, move |it| {
                keeping(pairs, it, &|removal, _| keeps(&it.grid, removal))
            })
        };
        let mut mutants = vec![
            filtering(
                "one-value-only",
                "$f removes only the smaller of the pair's two values. Each needs a proof of its own.",
                |grid, it| lowest(grid[it.pattern[0]]) == Some(it.value),
            ),
            filtering(
                "one-value-only",
                "$f removes only the larger of the pair's two values. Each needs a proof of its own.",
                |grid, it| lowest(grid[it.pattern[0]]) != Some(it.value),
            ),
            mutant(
                pairs,
                "one-value-only",
                "$f removes only one value from a cell that allows both. Each needs a proof of its own.",
                |it, earlier| {
                    !earlier.iter().any(|other| other.cell == it.cell && other.needs == it.needs)
                },
            ),
            filtering(
                "needs-both-values",
                "$f clears only cells that allow both values of the pair. A cell that allows one of them loses that one.",
                |grid, it| grid[it.cell] & grid[it.pattern[0]] == grid[it.pattern[0]],
            ),
            filtering(
                "small-cells-skipped",
                "$f never clears a cell that has just two candidates. Leave out only the pair's own two cells.",
                |grid, it| grid.count(it.cell) > 2,
            ),
            mutant(
                pairs,
                "neighbours-only",
                "$f finds a pair only if its cells come one after the other in the unit.",
                |it, _| members(it.unit).windows(2).any(|two| two == it.pattern),
            ),
            filtering(
                "neighbours-only",
                "$f compares each cell that has two candidates only with the next such cell. Compare it with all of them.",
                |grid, it| {
                    let is_between = |cell: &&_| {
                        (it.pattern[0]..it.pattern[1]).contains(*cell) && grid.count(**cell) == 2
                    };
                    members(it.unit).iter().filter(is_between).count() == 1
                },
            ),
            mutant(
                pairs,
                "later-cells-only",
                "$f clears only the cells that come after the pair. The other cells of the unit lose the values too.",
                |it, _| it.cell > it.pattern[1],
            ),
            mutant(
                pairs,
                "one-unit-a-pair",
                "$f clears only one unit of a pair. Two cells may share both a line and a box, and then both are cleared.",
                |it, earlier| {
                    earlier.iter().all(|other| other.pattern != it.pattern || other.unit == it.unit)
                },
            ),
            filtering(
                "one-unit-a-pair",
                "$f clears only the line of a pair that also shares a box. Is a pair skipped once it has been seen? Both units are cleared.",
                |grid, it| shared_unit(grid.shape, it.pattern[0], it.pattern[1]) == Some(it.unit),
            ),
        ];
        mutants.extend(removals::common_mutants(pairs, |scope, it| {
            keeping(pairs, it, &|removal, _| is_within(scope, it, removal))
        }));
        mutants
    }

    fn agrees(&self, trial: &Trial, output: &Output) -> Option<bool> {
        removals::agrees(pairs, trial, output)
    }

    fn clues(&self) -> Vec<Clue> {
        let own = [
            (
                "pattern-cleared",
                "$f removes the values from the pair's own cells, or pairs a cell with itself. Only the other cells of the unit lose them.",
            ),
            (
                "wrong-needs",
                "$f removes the right candidates, but names the wrong needs. The needs are those of the pair's two cells, and a proof must have both.",
            ),
            (
                "false-pattern",
                "$f removes candidates that no naked pair forbids. Both cells must have the same two candidates and no others, and only a unit that holds both is cleared.",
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

/// It sorts each unit's cells by their candidates, so that equal ones come together.
pub fn pairs(grid: &Masks) -> Vec<Removal> {
    let mut removals = Vec::new();
    for unit in units(grid.shape) {
        let mut small = members(unit);
        small.retain(|&cell| grid.count(cell) == 2);
        small.sort_by_key(|&cell| grid[cell]);
        let mut patterns: Vec<Vec<_>> = Vec::new();
        for equal in small.chunk_by(|&one, &next| grid[one] == grid[next]) {
            for late in 1..equal.len() {
                patterns.extend(equal[..late].iter().map(|&early| vec![early, equal[late]]));
            }
        }
        patterns.sort();
        for pattern in patterns {
            let needs = vec![Need::Cell(pattern[0]), Need::Cell(pattern[1])];
            // The contract leaves it open whether a third cell with the same candidates is cleared.
            for cell in unit.cells().filter(|&cell| grid[cell] != grid[pattern[0]]) {
                for value in values(grid[cell] & grid[pattern[0]]) {
                    removals.push(Removal {
                        cell,
                        value,
                        unit,
                        cleared: unit,
                        pattern: pattern.clone(),
                        needs: needs.clone(),
                    });
                }
            }
        }
    }
    removals
}

/// The grid of `input`, with a pair in it, or with two cells that are nearly one.
fn with_a_pair(source: &mut Generator, input: &Input) -> Masks {
    let mut grid = input.grid.clone();
    let unit = if source.chance(60) { input.unit } else { source.unit() };
    let mut candidates = bit(source.value()) | bit(source.below(source.shape.size()) as u8 + 1);
    // Sometimes a cell has a third candidate or another second one, and then there is no pair.
    for _ in 0..2 {
        match source.below(10) {
            0 => candidates |= bit(source.value()),
            1 => candidates = candidates & candidates.wrapping_neg() | bit(source.value()),
            _ => {}
        }
        grid[source.member(unit)] = candidates;
    }
    if source.chance(40) {
        grid[source.member(unit)] &= !bit(lowest(candidates).unwrap_or(1));
    }
    grid
}
