//! `ways`.

use sudoku_kit::Grid;
use sudoku_kit::proofs::{Candidate, Need};

use crate::check::Call;
use crate::diagnose::{Answer, Condition, Mutant, Output, Task};
use crate::inputs::{Generator, Input};
use crate::reference::Masks;
use crate::reference::masks::{bit, members, values};
use crate::reference::scope::{Axis, Scope};
use crate::runtime::Failure;
use crate::tasks::common::conditions::OF_A_SHAPE;
use crate::tasks::common::gaps;

/// The task `ways`.
pub struct Ways {
    /// The student's function.
    pub function: fn(&Grid, Need) -> Vec<Candidate>,
}

impl Ways {
    /// A call with these arguments. The order of the ways does not count.
    pub fn on(&self, grid: &Grid, need: Need) -> Call<'_, Vec<Candidate>> {
        Call::new(self, Input { needs: vec![need], ..Input::of_grid(grid) })
    }
}

impl Task for Ways {
    fn signature(&self) -> &'static str {
        "ways(grid, $needs)"
    }

    fn call(&self, input: &Input) -> Output {
        Output::answering(input, (self.function)(&input.grid.to_grid(), input.needs[0]))
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        let Answer::Candidates(answer) = &output.answer else { return None };
        let need = input.needs[0];
        let right = ways(&input.grid, need);
        if let Some((cell, value)) = answer.iter().find(|way| !right.contains(way)) {
            let sentence = format!(
                "But {need}, and ({cell}, {value}) is not a candidate that meets that need."
            );
            return Some(Failure::new(sentence).focus([*cell]));
        }
        if let Some((cell, value)) = right.iter().find(|way| !answer.contains(way)) {
            return Some(
                Failure::new(format!("But {need}, and the way ({cell}, {value}) is missing."))
                    .focus([*cell]),
            );
        }
        (*answer != right).then(|| Failure::new("A way is among them twice."))
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = source.begin();
        if source.chance(70) {
            input.grid = source.arbitrary();
        }
        let of_a_cell = source.kind(2) == 0;
        let cell = if of_a_cell { input.cell } else { source.member(input.unit) };
        match source.below(8) {
            0 | 1 => input.grid[cell] = bit(input.value),
            2 => input.grid[cell] = 0,
            3 => source.confine(&mut input.grid, input.unit, input.value, 0),
            _ => input.grid[cell] |= bit(input.value),
        }
        input.needs.push(if of_a_cell {
            Need::Cell(cell)
        } else {
            Need::Unit(input.unit, input.value)
        });
        input
    }

    fn mutants(&self) -> Vec<Mutant> {
        const KNOWN: &str =
            "$f leaves out known cells. The one candidate of a known cell counts like any other.";
        let keeping = |name, text, is_kept: fn(&Input, Candidate) -> bool| {
            Mutant::new(name, text, move |it| {
                let ways = ways(&it.grid, it.needs[0]).into_iter();
                Output::answering(it, Vec::from_iter(ways.filter(|&way| is_kept(it, way))))
            })
        };
        let mut mutants = vec![
            keeping("known-cell-skipped", KNOWN, |it, (cell, _)| it.grid.count(cell) > 1),
            keeping("known-cell-skipped", KNOWN, |it, (cell, _)| {
                is_of_a_cell(it) || it.grid.count(cell) > 1
            }),
            keeping("known-cell-skipped", KNOWN, |it, (cell, _)| {
                !is_of_a_cell(it) || it.grid.count(cell) > 1
            }),
            Mutant::new(
                "candidates-ignored",
                "$f lists ways that are no longer candidates. Keep only those that the grid still allows.",
                |it| Output::answering(it, ways(&Masks::open(it.grid.shape), it.needs[0])),
            ),
            Mutant::new(
                "candidates-ignored",
                "For a unit's need, $f lists every cell of the unit. Keep only the cells that allow the value.",
                |it| {
                    let grid =
                        if is_of_a_cell(it) { it.grid.clone() } else { Masks::open(it.grid.shape) };
                    Output::answering(it, ways(&grid, it.needs[0]))
                },
            ),
            Mutant::new(
                "value-ignored",
                "For a unit's need, $f lists every candidate of the unit's cells. Only those with the need's value are ways.",
                |it| match it.needs[0] {
                    Need::Unit(unit, _) => {
                        let of_cell = |cell| ways(&it.grid, Need::Cell(cell));
                        Output::answering(
                            it,
                            Vec::from_iter(members(unit).into_iter().flat_map(of_cell)),
                        )
                    }
                    need => Output::answering(it, ways(&it.grid, need)),
                },
            ),
        ];
        mutants.extend(gaps::along(&[Axis::Members, Axis::Values], |scope, it| {
            Output::answering(it, ways_within(scope, &it.grid, it.needs[0]))
        }));
        mutants
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_NEED, OF_A_SHAPE]
    }
}

pub fn ways(grid: &Masks, need: Need) -> Vec<Candidate> {
    ways_within(Scope::Everything, grid, need)
}

fn ways_within(scope: Scope, grid: &Masks, need: Need) -> Vec<Candidate> {
    match need {
        Need::Unit(unit, value) => {
            Vec::from_iter(scope.places(grid, unit, value).iter().map(|&it| (it, value)))
        }
        Need::Cell(cell) => {
            let values = values(grid[cell]).filter(|&value| scope.has_value(grid.shape, value));
            Vec::from_iter(values.map(|it| (cell, it)))
        }
    }
}

fn is_of_a_cell(input: &Input) -> bool {
    matches!(input.needs[0], Need::Cell(_))
}

fn has_a_known_way(input: &Input) -> bool {
    ways(&input.grid, input.needs[0]).iter().any(|&(cell, _)| input.grid.count(cell) == 1)
}

const OF_A_NEED: &[Condition] = &[
    ("the need has no way", |it| ways(&it.grid, it.needs[0]).is_empty()),
    ("a known cell is one of several ways", |it| {
        has_a_known_way(it) && ways(&it.grid, it.needs[0]).len() > 1
    }),
    ("a known cell meets the need", has_a_known_way),
    ("the need has several ways", |it| ways(&it.grid, it.needs[0]).len() > 1),
    ("the need is that of a cell", is_of_a_cell),
    ("the need is that of a unit", |it| !is_of_a_cell(it)),
];
