//! `has_repeat`.

use sudoku_kit::{Grid, Unit};

use crate::check::Call;
use crate::diagnose::{BuiltOn, Condition, Mutant, Output, Task};
use crate::inputs::{Generator, Input};
use crate::reference::masks::{bit, lowest, members};
use crate::reference::scope::Axis;
use crate::reference::{Mask, rules};
use crate::runtime::{Failure, spell};
use crate::tasks::common::conditions::{OF_A_SHAPE, OF_A_UNIT, is_known};
use crate::tasks::common::gaps;

/// The task `has_repeat`.
pub struct HasRepeat {
    /// The student's function.
    pub function: fn(&Grid, Unit) -> bool,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

impl HasRepeat {
    /// A call with these arguments.
    pub fn on(&self, grid: &Grid, unit: Unit) -> Call<'_, bool> {
        Call::new(self, Input { unit, ..Input::of_grid(grid) })
    }
}

impl Task for HasRepeat {
    fn signature(&self) -> &'static str {
        "has_repeat(grid, $unit)"
    }

    fn call(&self, input: &Input) -> Output {
        Output::answering(input, (self.function)(&input.grid.to_grid(), input.unit))
    }

    fn check(&self, &Input { ref grid, unit, .. }: &Input, output: &Output) -> Option<Failure> {
        let repeat = rules::repeat_in(grid, unit);
        if output.answer == repeat.is_some().into() {
            return None;
        }
        let Some([one, other]) = repeat else {
            let sentence = format!("But no two known cells of {unit} have the same value.");
            return Some(Failure::new(sentence).focus(members(unit)));
        };
        let value = spell(grid.known(one)?);
        Some(Failure::new(format!("But {one} and {other} are both {value}.")).focus([one, other]))
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = source.begin();
        match source.below(5) {
            0 | 1 => input.grid = source.arbitrary(),
            2 => input.grid = source.solution(),
            _ => {}
        }
        let (count, mask) = match source.kind(6) {
            0 | 2 => (2, bit(input.value)),
            1 => (1, bit(input.value)),
            3 => (2, source.pick(&[0, bit(1) | bit(2)])),
            4 => (4, bit(input.value)),
            _ => (0, 0),
        };
        if source.chance(30) {
            input.grid[source.member(input.unit)] = 0;
        }
        for _ in 0..count {
            input.grid[source.member(input.unit)] = mask;
        }
        input
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    fn mutants(&self) -> Vec<Mutant> {
        let mut mutants = mutants();
        mutants.extend(gaps::along(&[Axis::Members, Axis::Values], |scope, it| {
            Output::answering(it, scope.has_repeat_in(&it.grid, it.unit))
        }));
        mutants
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_REPEAT, OF_A_UNIT, OF_A_SHAPE]
    }
}

fn sets(input: &Input) -> Vec<Mask> {
    members(input.unit).into_iter().map(|cell| input.grid[cell]).collect()
}

fn known(input: &Input) -> Vec<Mask> {
    sets(input).into_iter().filter(|mask| mask.is_power_of_two()).collect()
}

/// How often each value is known in the input's unit.
fn times(input: &Input) -> Vec<usize> {
    let known = known(input);
    let times = |value| known.iter().filter(|&&mask| mask == bit(value)).count();
    input.grid.shape.values().map(times).collect()
}

fn any_two(sets: &[Mask], is_repeat: fn(Mask, Mask) -> bool) -> bool {
    (0..sets.len()).any(|late| sets[..late].iter().any(|&early| is_repeat(early, sets[late])))
}

fn has_repeat(input: &Input) -> bool {
    rules::repeat_in(&input.grid, input.unit).is_some()
}

fn mutants() -> Vec<Mutant> {
    const NEIGHBOURS: &str = "$f finds a repeat only when the two cells come one after the other. \
        Remember every value that you have passed. `dedup` needs a sorted list.";
    let mutant = |name, text, answer: fn(&Input) -> bool| {
        Mutant::new(name, text, move |it| Output::answering(it, answer(it)))
    };
    vec![
        mutant("neighbours-only", NEIGHBOURS, |it| {
            known(it).windows(2).any(|two| two[0] == two[1])
        }),
        mutant("neighbours-only", NEIGHBOURS, |it| {
            sets(it).windows(2).any(|two| two[0] == two[1] && two[0].is_power_of_two())
        }),
        mutant("first-only", "$f compares only the first known value with the others.", |it| {
            known(it).split_first().is_some_and(|(first, rest)| rest.contains(first))
        }),
        mutant(
            "unknowns-repeat",
            "$f counts two cells that are not known as a repeat. Is `None`, or a replacement such as 0, compared with itself?",
            |it| has_repeat(it) || sets(it).len() - known(it).len() > 1,
        ),
        mutant(
            "empty-cells-repeat",
            "$f counts two cells with no candidates as a repeat. Only known cells count, and they have exactly one.",
            |it| any_two(&sets(it), |one, other| one == other && one.count_ones() < 2),
        ),
        mutant(
            "open-cells-count",
            "$f uses the first candidate of an open cell as its value. Only known cells count.",
            |it| any_two(&sets(it), |one, other| one != 0 && lowest(one) == lowest(other)),
        ),
        mutant(
            "open-cells-count",
            "$f counts any candidate that two cells share as a repeat. Only known cells count.",
            |it| any_two(&sets(it), |one, other| one & other != 0),
        ),
        mutant(
            "open-cells-count",
            "$f counts two open cells with the same candidates as a repeat. Only known cells count.",
            |it| any_two(&sets(it), |one, other| one == other),
        ),
        mutant(
            "open-cells-count",
            "$f counts a cell that is not known as a repeat. Do you compare the number of values with the size of the unit, and not with the number of known cells?",
            |it| has_repeat(it) || !is_known(&it.grid, it.unit),
        ),
        mutant(
            "compared-with-itself",
            "$f finds a repeat in any unit with one known cell. Is a cell compared with itself, or is the answer of `insert` reversed?",
            |it| !known(it).is_empty(),
        ),
        mutant(
            "stops-at-open-cell",
            "$f looks no further than the first cell that is not known. Skip such a cell, and go on.",
            |it| {
                let first: Vec<Mask> =
                    sets(it).into_iter().take_while(|mask| mask.is_power_of_two()).collect();
                any_two(&first, |one, other| one == other)
            },
        ),
        mutant(
            "stops-at-empty-cell",
            "$f looks no further than the first cell with no candidates. Skip such a cell, and go on.",
            |it| {
                let first = sets(it).into_iter().take_while(|&mask| mask != 0);
                let known: Vec<Mask> = first.filter(|mask| mask.is_power_of_two()).collect();
                any_two(&known, |one, other| one == other)
            },
        ),
        mutant(
            "exactly-two",
            "$f finds a value that is known exactly twice, but not one that is known three times or more.",
            |it| times(it).contains(&2),
        ),
        mutant(
            "needs-three",
            "$f finds a value only if it comes three times. Twice is a repeat.",
            |it| times(it).iter().any(|&times| times > 2),
        ),
    ]
}

const OF_A_REPEAT: &[Condition] = &[
    ("a value is known three times or more in the unit", |it| {
        times(it).iter().any(|&times| times > 2)
    }),
    ("two different values are repeated", |it| {
        times(it).iter().filter(|&&times| times > 1).count() > 1
    }),
    ("the repeated value is the largest", |it| times(it).last() > Some(&1)),
    ("the repeated value is 1", |it| times(it)[0] > 1),
    ("the repeated value is the largest that is known in the unit", |it| {
        times(it).into_iter().rfind(|&times| times > 0) > Some(1)
    }),
    ("the repeated value is the smallest that is known in the unit", |it| {
        times(it).into_iter().find(|&times| times > 0) > Some(1)
    }),
    ("the unit has a repeat, and also a cell that is not known", |it| {
        has_repeat(it) && !is_known(&it.grid, it.unit)
    }),
    ("the repeat is in another unit", |it| !has_repeat(it) && rules::repeat(&it.grid).is_some()),
    ("an open cell of the unit still allows the value of a known one", |it| {
        let known = it.grid.known_in(it.unit);
        sets(it).iter().any(|mask| mask.count_ones() > 1 && mask & known != 0)
    }),
];
