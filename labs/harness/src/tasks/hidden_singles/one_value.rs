//! `places` and `place_single`. Both are about one value in one unit.

use sudoku_kit::{Cell, Contradiction, Grid, Unit, Value};

use crate::check::Call;
use crate::diagnose::{
    Answer, BuiltOn, Condition, Evidence, Mutant, Output, Progress, Task, Trial,
};
use crate::inputs::{Generator, Input};
use crate::reference::Masks;
use crate::reference::masks::{bit, highest, largest_value, lowest, members};
use crate::reference::rules::Deduction;
use crate::reference::scope::{Axis, Scope};
use crate::runtime::{Failure, Pattern, spell};
use crate::tasks::common::conditions::{OF_A_SHAPE, OF_A_UNIT, is_known};
use crate::tasks::common::gaps;
use crate::tasks::common::narrowing::{self, Duty, output_of};
use crate::tasks::common::narrowing_symptoms as symptoms;

const GUESS: &str = "$f puts a value in one of its several places. That is a guess. The rule needs \
                     exactly one place.";

/// The task `places`.
pub struct Places {
    /// The student's function.
    pub function: fn(&Grid, Unit, Value) -> Vec<Cell>,
}

/// The task `place_single`.
pub struct PlaceSingle {
    /// The student's function.
    pub function: fn(&mut Grid, Unit, Value) -> Progress,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

impl Places {
    /// A call with these arguments. The order of the cells does not count.
    pub fn on(&self, grid: &Grid, unit: Unit, value: Value) -> Call<'_, Vec<Cell>> {
        Call::new(self, Input { unit, value, ..Input::of_grid(grid) })
    }
}

impl PlaceSingle {
    /// A call with these arguments.
    pub fn on(&self, grid: &Grid, unit: Unit, value: Value) -> Call<'_, Progress> {
        Call::new(self, Input { unit, value, ..Input::of_grid(grid) })
    }
}

impl Task for Places {
    fn signature(&self) -> &'static str {
        "places(grid, $unit, $value)"
    }

    fn call(&self, input: &Input) -> Output {
        Output::answering(input, (self.function)(&input.grid.to_grid(), input.unit, input.value))
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        let Answer::Cells(answer) = &output.answer else { return None };
        let right = places(input);
        if *answer == right {
            return None;
        }
        let extra = answer.iter().copied().find(|cell| !right.contains(cell));
        let missing = right.iter().copied().find(|cell| !answer.contains(cell));
        let value = spell(input.value);
        let sentence = match (extra, missing) {
            (Some(cell), _) if !members(input.unit).contains(&cell) => {
                format!("{cell} is among them, but it is not in {}.", input.unit)
            }
            (Some(cell), _) => format!("{cell} is among them, but it does not allow {value}."),
            (_, Some(cell)) => format!("{cell} is not among them, but it allows {value}."),
            _ => "A cell is among them twice.".to_owned(),
        };
        Some(Failure::new(sentence).focus(extra.or(missing)))
    }

    fn generate(&self, source: &mut Generator) -> Input {
        generate(source)
    }

    fn mutants(&self) -> Vec<Mutant> {
        let mutant = |name, text, is_listed: fn(&Input, Cell) -> bool| {
            Mutant::new(name, text, move |it| {
                Output::answering(it, it.grid.cells_where(&|cell| is_listed(it, cell)))
            })
        };
        let mut mutants = vec![
            mutant(
                "known-place-skipped",
                "$f leaves out known cells. A value that is already placed has a place.",
                |it, cell| is_place(it, cell) && it.grid.count(cell) > 1,
            ),
            mutant(
                "open-places-skipped",
                "$f lists only cells that are known to be the value. An open cell that allows it is a place too.",
                |it, cell| is_place(it, cell) && it.grid.count(cell) == 1,
            ),
            mutant(
                "known-place-only",
                "If a cell is known to be the value, $f lists only that cell. The other cells that allow the value are places too.",
                |it, cell| {
                    is_place(it, cell) && (it.grid.count(cell) == 1 || !counts(it).contains(&1))
                },
            ),
            mutant(
                "stops-at-empty-cell",
                "$f looks no further than the first cell with no candidates. Skip such a cell, and go on.",
                |it, cell| {
                    is_place(it, cell)
                        && members(it.unit).iter().all(|&other| other > cell || it.grid[other] != 0)
                },
            ),
            mutant("first-only", "$f stops at the first place that it finds.", |it, cell| {
                is_place(it, cell) && places(it)[0] == cell
            }),
            mutant(
                "first-candidate-only",
                "$f lists a cell only if the value is its first candidate. Ask whether the set `contains` the value.",
                |it, cell| it.unit.contains(cell) && lowest(it.grid[cell]) == Some(it.value),
            ),
            mutant(
                "range-for-set",
                "$f lists every cell that has a candidate below the value and one above it. Ask whether the set `contains` the value.",
                |it, cell| {
                    let mask = it.grid[cell];
                    it.unit.contains(cell)
                        && (lowest(mask)..=highest(mask)).contains(&Some(it.value))
                },
            ),
            mutant(
                "answer-inverted",
                "$f lists exactly the cells that do not allow the value.",
                |it, cell| it.unit.contains(cell) && !is_place(it, cell),
            ),
            mutant(
                "unit-ignored",
                "$f lists cells from the whole grid. Look only at `unit.cells()`.",
                |it, cell| it.grid.allows(cell, it.value),
            ),
        ];
        mutants.extend(gaps::along(&[Axis::Members], |scope, it| {
            Output::answering(it, scope.places(&it.grid, it.unit, it.value))
        }));
        mutants
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        let all_lists = |test: &dyn Fn(&Input, &[Cell]) -> bool| {
            seen.all_wrong(
                &|it| matches!(&it.output.answer, Answer::Cells(cells) if test(&it.input, cells)),
            )
        };
        if all_lists(&|_, cells| cells.windows(2).any(|two| two[0] == two[1])) {
            return Some(Pattern::new("listed-twice", "$f lists a cell more than once."));
        }
        let text = "$f always lists the first places, and misses only later ones. Does the loop stop \
                    before the unit's last cell, by `break`, `return`, `take` or `take_while`?";
        let is_cut_short =
            all_lists(&|input, cells| !cells.is_empty() && places(input).starts_with(cells));
        is_cut_short.then(|| Pattern::new("list-cut-short", text))
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_PLACES, OF_A_UNIT, OF_A_SHAPE]
    }
}

impl Task for PlaceSingle {
    fn signature(&self) -> &'static str {
        "place_single(grid, $unit, $value)"
    }

    fn call(&self, input: &Input) -> Output {
        narrowing::call(input, &|grid| (self.function)(grid, input.unit, input.value).into())
    }

    fn check(
        &self,
        input @ &Input { unit, value, .. }: &Input,
        output: &Output,
    ) -> Option<Failure> {
        let duty = match end(input) {
            Some(end) => Duty::exactly(end),
            None => Duty::no_place(unit, value, vec![Contradiction::NoPlace(unit, value)]),
        };
        duty.check(Deduction::HiddenSingles, input, output)
    }

    fn generate(&self, source: &mut Generator) -> Input {
        generate(source)
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    fn mutants(&self) -> Vec<Mutant> {
        // Each is right, except about which cells are the places.
        let mutant = |name, text, places: fn(&Input) -> Vec<Cell>| {
            Mutant::new(name, text, move |it| {
                output_of(it, &|grid| match places(it)[..] {
                    [] => Err(Contradiction::NoPlace(it.unit, it.value)),
                    [cell] => {
                        grid[cell] = bit(it.value);
                        Ok(())
                    }
                    _ => Ok(()),
                })
            })
        };
        let mut mutants = vec![
            mutant("first-place-taken", GUESS, |it| Vec::from_iter(places(it).first().copied())),
            mutant("first-place-taken", GUESS, |it| Vec::from_iter(places(it).pop())),
            mutant(
                "full-units-skipped",
                "$f returns Ok(false) for every unit whose cells are all known. Such a unit may still lack the value, and that is a contradiction.",
                |it| if is_known(&it.grid, it.unit) { members(it.unit) } else { places(it) },
            ),
            mutant(
                "known-place-skipped",
                "$f does not count a known cell as a place. A value that is already placed has its place.",
                open_places,
            ),
            mutant(
                "known-place-skipped",
                "$f puts the value in its only open place, even if a known cell of the unit has it already. That known cell is a place too.",
                |it| if open_places(it).is_empty() { places(it) } else { open_places(it) },
            ),
            mutant(
                "several-places-refused",
                "$f returns Err for several places. They just decide nothing, so return Ok(false).",
                |it| if places(it).len() == 1 { places(it) } else { Vec::new() },
            ),
        ];
        mutants.extend(gaps::along(&[Axis::Members], |scope, it| {
            output_of(it, &|grid| scope.place(grid, it.unit, it.value))
        }));
        mutants
    }

    fn agrees(&self, trial: &Trial, output: &Output) -> Option<bool> {
        Some(narrowing::agrees(trial, output, &|| self.check(&trial.input, output).is_some()))
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        let removes_the_value = |it: &Trial| matches!(it.changed_cells()[..], [cell] if !it.output.grid.allows(cell, it.input.value));
        let has_nothing_to_do = |it: &Trial| end(&it.input).as_ref() == Some(&it.input.grid);
        let (name, text) = if symptoms::drops_errors(seen, end, &|it| end(it).is_none()) {
            (
                "no-place-ignored",
                "$f treats no place at all like several places. No place is a contradiction.",
            )
        } else if seen.all_wrong(&|it| symptoms::refuses(it) && has_nothing_to_do(it)) {
            (
                "nothing-to-do-refused",
                "$f returns Err where there is just nothing to do. Only a value with no place at all is a contradiction.",
            )
        } else if symptoms::is_only_the_report(self, seen) {
            if !seen.all_wrong(&|it| symptoms::says_yes(it) && places(&it.input).len() == 1) {
                return Some(symptoms::wrong_report(seen, false));
            }
            (
                "placed-again",
                "$f reports a change for a value that was already in its place. A loop that waits for no change would then never end.",
            )
        } else if seen.all_wrong(&removes_the_value) {
            (
                "single-removed",
                "$f removes the hidden single itself. That is the candidate to keep.",
            )
        } else if seen.all_wrong(&|it| places(&it.input).len() > 1 && !it.is_unchanged()) {
            ("first-place-taken", GUESS)
        } else {
            return symptoms::wrong_error(seen, end)
                .or_else(|| symptoms::never_changes(seen))
                .or_else(|| symptoms::does_too_much(seen, end));
        };
        Some(Pattern::new(name, text))
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_PLACES, OF_A_UNIT, OF_A_SHAPE]
    }
}

fn generate(source: &mut Generator) -> Input {
    let mut input = source.begin();
    if source.kind(9) == 8 {
        // Every cell is known, and often the value's own cell has another value.
        input.grid = source.solution();
        let own = places(&input)[0];
        input.grid[own] = bit(source.value());
        return input;
    }
    if source.chance(60) {
        input.grid = source.arbitrary();
    }
    let count = [1, 0, 2, 1, source.shape.size(), 1, 4][source.kind(7)];
    source.confine(&mut input.grid, input.unit, input.value, count);
    let places = places(&input);
    if !places.is_empty() && source.chance(30) {
        input.grid[source.pick(&places)] = bit(input.value);
    }
    if source.chance(15) {
        input.grid[source.member(input.unit)] = 0;
    }
    input
}

fn end(input: &Input) -> Option<Masks> {
    let mut end = input.grid.clone();
    Scope::Everything.place(&mut end, input.unit, input.value).ok()?;
    Some(end)
}

fn is_place(input: &Input, cell: Cell) -> bool {
    input.unit.contains(cell) && input.grid.allows(cell, input.value)
}

fn places(input: &Input) -> Vec<Cell> {
    input.grid.places(input.unit, input.value)
}

fn open_places(input: &Input) -> Vec<Cell> {
    places(input).into_iter().filter(|&cell| input.grid.count(cell) > 1).collect()
}

/// How many candidates each place has.
fn counts(input: &Input) -> Vec<u32> {
    places(input).into_iter().map(|cell| input.grid.count(cell)).collect()
}

const OF_PLACES: &[Condition] = &[
    ("the value has no place", |it| counts(it).is_empty()),
    ("the value's only place is known already", |it| counts(it) == [1]),
    ("a cell is known to be the value, and others in the unit still allow it", |it| {
        counts(it).len() > 1 && counts(it).contains(&1)
    }),
    ("a cell of the unit is known to be the value", |it| counts(it).contains(&1)),
    ("the only place has exactly two candidates", |it| counts(it) == [2]),
    (
        "the only place has three candidates or more",
        |it| matches!(counts(it)[..], [count] if count > 2),
    ),
    ("the only place has a candidate below the value", |it| {
        counts(it).len() == 1 && lowest(it.grid[places(it)[0]]) < Some(it.value)
    }),
    ("the only place has a candidate above the value", |it| {
        counts(it).len() == 1 && highest(it.grid[places(it)[0]]) > Some(it.value)
    }),
    ("the value has exactly two places", |it| counts(it).len() == 2),
    ("the value has three places or more", |it| counts(it).len() > 2),
    ("the value has several places", |it| counts(it).len() > 1),
    ("a place still has every value", |it| {
        counts(it).contains(&largest_value(it.grid.shape).into())
    }),
    ("the value is the largest", |it| it.value == largest_value(it.grid.shape)),
];
