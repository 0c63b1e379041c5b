//! `sweep_units`.

use sudoku_kit::{Cell, Contradiction, Grid, Unit, Value};

use crate::check::Call;
use crate::diagnose::{
    BuiltOn, Condition, Evidence, Mutant, Output, Progress, Samples, Task, Trial,
};
use crate::inputs::{Generator, Input};
use crate::reference::Masks;
use crate::reference::masks::{bit, units, values};
use crate::reference::rules::{self, Deduction};
use crate::reference::scope::{Axis, Scope};
use crate::runtime::{Failure, Pattern, spell};
use crate::tasks::common::conditions::{OF_A_GRID, OF_A_SHAPE, is_known};
use crate::tasks::common::narrowing::{self, Duty, output_of};
use crate::tasks::common::narrowing_symptoms as symptoms;
use crate::tasks::common::{gaps, settling};

const RULE: Deduction = Deduction::HiddenSingles;

/// The task `sweep_units`.
pub struct SweepUnits {
    /// The student's function.
    pub function: fn(&mut Grid) -> Progress,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

impl SweepUnits {
    /// A call with this argument.
    pub fn on(&self, grid: &Grid) -> Call<'_, Progress> {
        Call::new(self, Input::of_grid(grid))
    }
}

impl Task for SweepUnits {
    fn signature(&self) -> &'static str {
        "sweep_units(grid)"
    }

    fn call(&self, input: &Input) -> Output {
        narrowing::call(input, &|grid| (self.function)(grid).into())
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        duty(&input.grid).check(RULE, input, output)
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = with_singles(source);
        settling::vary(source, &mut input, false);
        input
    }

    fn samples(&self) -> Samples {
        Samples { four: 110, six: 30, medium: 3, large: 1 }
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    fn mutants(&self) -> Vec<Mutant> {
        let mut mutants = vec![
            Mutant::new(
                "full-units-skipped",
                "$f skips a unit whose cells are all known. Such a unit may still lack a value, and that is a contradiction.",
                |it| sweep_unless(it, |grid, unit, _| is_known(grid, unit)),
            ),
            Mutant::new(
                "error-dropped",
                "$f returns Ok where a value has no place. Is the Err from `place_single` thrown away, or is a value never tried if no cell of the unit allows it?",
                |it| sweep_unless(it, |grid, unit, value| grid.places(unit, value).is_empty()),
            ),
            Mutant::new(
                "one-single-a-unit",
                "$f places one single in a unit, and misses the others there. Does the loop over the values `break` after a change?",
                |it| {
                    output_of(it, &|grid| {
                        units(grid.shape).into_iter().try_for_each(|unit| {
                            place_one(grid, &[unit], &Vec::from_iter(grid.shape.values()))
                        })
                    })
                },
            ),
            Mutant::new(
                "one-single-a-value",
                "$f places a value in one unit, and misses its singles in the others. Does the loop over the units stop after a change?",
                |it| {
                    output_of(it, &|grid| {
                        grid.shape
                            .values()
                            .try_for_each(|value| place_one(grid, &units(grid.shape), &[value]))
                    })
                },
            ),
        ];
        let within: gaps::Within = |scope, it| output_of(it, &|grid| scope.place_each(grid));
        mutants.extend(gaps::along(&[Axis::Values, Axis::Units, Axis::UnitNumbers], within));
        mutants.extend(gaps::of_kinds(within));
        mutants
    }

    fn agrees(&self, trial: &Trial, output: &Output) -> Option<bool> {
        if narrowing::agrees(trial, output, &|| self.check(&trial.input, output).is_some()) {
            return Some(true);
        }
        let is_open = trial.has_returned() && narrowing::depends_on_order(&trial.input.grid, RULE);
        (!is_open).then_some(false)
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        let has_no_place = |input: &Input| rules::contradiction(&input.grid, RULE).is_some();
        if symptoms::drops_errors(seen, end, &has_no_place) {
            let text = "$f is wrong only where a value has no place, and there it returns Ok. Is the Err from `place_single` thrown away?";
            return Some(Pattern::new("error-dropped", text));
        }
        if seen.all_wrong(&|it| !has_no_place(&it.input))
            && symptoms::drops_errors(seen, end, &|_| false)
        {
            let text = "$f notices a value that has no place at the start, but not one that loses its place to another single. Are the places listed once, and used after the grid has changed? Ask again for each value.";
            return Some(Pattern::new("stale-places", text));
        }
        if symptoms::is_only_the_report(self, seen) {
            return Some(symptoms::wrong_report(seen, true));
        }
        symptoms::wrong_error(seen, end)
            .or_else(|| symptoms::never_changes(seen))
            .or_else(|| {
                symptoms::stops_at_first_change(seen, end, |it| it.changed_cells().len() == 1)
            })
            .or_else(|| symptoms::change_hides_error(seen, end))
            .or_else(|| symptoms::does_too_much(seen, end))
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_SINGLES, OF_A_GRID, OF_A_SHAPE]
    }
}

fn duty(grid: &Masks) -> Duty {
    if let Some(Contradiction::NoPlace(unit, value)) = rules::contradiction(grid, RULE) {
        return Duty::no_place(unit, value, Vec::new());
    }
    let Some(cell) = rules::step(grid, RULE).empty_cell() else {
        return Duty::sweep(grid, RULE);
    };
    let describe =
        |value| Some(format!("{} in {}", spell(value), rules::single_in(grid, cell, value)?));
    let singles: Vec<String> = values(grid[cell]).filter_map(describe).take(2).collect();
    let why = format!(
        "{cell} is the only place for {}. Once it takes one of them, the other has no place",
        singles.join(" and for ")
    );
    Duty::Refuse { why, errors: Vec::new(), focus: vec![cell] }
}

fn end(input: &Input) -> Option<Masks> {
    rules::closure(&input.grid, RULE)
}

/// A grid with work for hidden singles. A large one has one or two, and is open elsewhere.
pub fn with_singles(source: &mut Generator) -> Input {
    let mut input = source.begin();
    if source.shape.size() <= 9 && source.chance(55) {
        input.grid = source.arbitrary();
        return input;
    }
    let count = [1, 0, 1, 2, 1, 4][source.kind(6)];
    source.confine(&mut input.grid, input.unit, input.value, count);
    if let Some(&place) = input.grid.places(input.unit, input.value).first()
        && source.shape.size() <= 9
        && source.chance(25)
    {
        input.grid[place] = bit(input.value);
    }
    if source.chance(50) {
        let unit = if source.chance(50) { input.unit } else { source.unit() };
        let value = if source.chance(30) { input.value } else { source.value() };
        source.confine(&mut input.grid, unit, value, 1);
    }
    input
}

fn sweep_unless(input: &Input, skips: fn(&Masks, Unit, Value) -> bool) -> Output {
    output_of(input, &|grid| {
        for unit in units(grid.shape) {
            let at_start = grid.clone();
            for value in grid.shape.values() {
                if !skips(&at_start, unit, value) {
                    Scope::Everything.place(grid, unit, value)?;
                }
            }
        }
        Ok(())
    })
}

/// Tries these `values` in these `units`, and stops at the first change.
fn place_one(grid: &mut Masks, units: &[Unit], values: &[Value]) -> Result<(), Contradiction> {
    let before = grid.clone();
    for &unit in units {
        for &value in values {
            Scope::Everything.place(grid, unit, value)?;
            if *grid != before {
                return Ok(());
            }
        }
    }
    Ok(())
}

struct Single {
    unit: Unit,
    cell: Cell,
    value: Value,
}

fn singles(grid: &Masks) -> Vec<Single> {
    let mut singles = Vec::new();
    for unit in units(grid.shape) {
        for value in grid.shape.values() {
            if let [cell] = grid.places(unit, value)[..]
                && grid.count(cell) > 1
            {
                singles.push(Single { unit, cell, value });
            }
        }
    }
    singles
}

fn any_two_singles(input: &Input, test: fn(&Single, &Single) -> bool) -> bool {
    let singles = singles(&input.grid);
    singles.iter().any(|one| singles.iter().any(|other| test(one, other)))
}

fn is_solved_by(input: &Input, rules: Deduction) -> bool {
    rules::closure(&input.grid, rules).is_some_and(|end| end.is_full())
}

pub const OF_SINGLES: &[Condition] = &[
    ("a value has no place in a unit whose cells are all known", |Input { grid, .. }| {
        units(grid.shape)
            .into_iter()
            .any(|unit| is_known(grid, unit) && rules::repeat_in(grid, unit).is_some())
    }),
    ("two values have the same only place", |it| {
        any_two_singles(it, |one, other| one.cell == other.cell && one.value != other.value)
    }),
    ("a unit has two hidden singles", |it| {
        any_two_singles(it, |one, other| one.unit == other.unit && one.value != other.value)
    }),
    ("a value is a hidden single in two different cells", |it| {
        any_two_singles(it, |one, other| one.value == other.value && one.cell != other.cell)
    }),
    ("a hidden single's value is known elsewhere in the grid", |it| {
        singles(&it.grid).iter().any(|single| it.grid.words.contains(&bit(single.value)))
    }),
    ("a hidden single lies in a unit with no known cell", |it| {
        singles(&it.grid).iter().any(|single| it.grid.known_in(single.unit) == 0)
    }),
    ("propagation has nothing to do at first, but there is a hidden single", |it| {
        rules::step(&it.grid, Deduction::Propagation) == it.grid && !singles(&it.grid).is_empty()
    }),
    ("propagation alone solves the grid", |it| is_solved_by(it, Deduction::Propagation)),
    ("it takes a hidden single to solve the grid", |it| {
        is_solved_by(it, Deduction::Both) && !is_solved_by(it, Deduction::Propagation)
    }),
];
