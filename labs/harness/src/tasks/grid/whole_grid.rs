//! `is_impossible` and `is_solved`. Both look for one flaw anywhere in a grid.

use sudoku_kit::{Cell, Grid, Shape, Unit};

use super::broken_boxes::has_just_four_broken_boxes;
use crate::check::Call;
use crate::diagnose::{BuiltOn, Condition, Evidence, Mutant, Output, Task, run};
use crate::inputs::setup::pairs_only_in;
use crate::inputs::{Generator, Input};
use crate::reference::Masks;
use crate::reference::masks::{bit, members, units};
use crate::reference::rules::{self, Deduction};
use crate::reference::scope::{Axis, Scope};
use crate::runtime::{Failure, Pattern, spell};
use crate::tasks::common::conditions::{OF_A_GRID, OF_A_SHAPE};
use crate::tasks::common::gaps::{self, Within};

/// The task `is_impossible`.
pub struct IsImpossible {
    /// The student's function.
    pub function: fn(&Grid) -> bool,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

/// The task `is_solved`.
pub struct IsSolved {
    /// The student's function.
    pub function: fn(&Grid) -> bool,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

impl IsImpossible {
    /// A call with this argument.
    pub fn on(&self, grid: &Grid) -> Call<'_, bool> {
        Call::new(self, Input::of_grid(grid))
    }
}

impl IsSolved {
    /// A call with this argument.
    pub fn on(&self, grid: &Grid) -> Call<'_, bool> {
        Call::new(self, Input::of_grid(grid))
    }
}

impl Task for IsImpossible {
    fn signature(&self) -> &'static str {
        "is_impossible(grid)"
    }

    fn call(&self, input: &Input) -> Output {
        Output::answering(input, (self.function)(&input.grid.to_grid()))
    }

    fn check(&self, Input { grid, .. }: &Input, output: &Output) -> Option<Failure> {
        let flaw = flaw(grid, grid.empty_cell());
        if output.answer == flaw.is_some().into() {
            return None;
        }
        flaw.or_else(|| {
            Some(Failure::new("But every cell has a candidate, and no unit has a repeat."))
        })
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = source.begin();
        match source.below(5) {
            0 | 1 => input.grid = source.arbitrary(),
            2 => input.grid = source.solution(),
            _ => {}
        }
        spoil(source, input)
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    fn mutants(&self) -> Vec<Mutant> {
        let mut mutants = vec![
            mutant(
                "empty-cell-ignored",
                "$f finds a repeat, but never a cell with no candidates.",
                has_repeat,
            ),
            mutant(
                "repeats-ignored",
                "$f finds a cell with no candidates, but not a repeat. One unit with a repeat is enough.",
                Masks::has_empty_cell,
            ),
            mutant(
                "needs-both",
                "$f needs an empty cell and a repeat together. Either one is enough, so use `||`.",
                |grid| grid.has_empty_cell() && has_repeat(grid),
            ),
            mutant(
                "open-called-impossible",
                "$f calls a grid impossible if any cell is not known. Only a cell with no candidates makes it so.",
                |grid| !rules::is_solution(grid),
            ),
            mutant(
                "looks-too-far",
                "$f calls a grid impossible if a value has no place in a unit. That is the work of checkpoint 3. Here only empty cells and repeats count.",
                |grid| has_repeat(grid) || rules::contradiction(grid, Deduction::Both).is_some(),
            ),
        ];
        mutants.extend(with_gaps(|scope, it @ Input { grid, .. }| {
            let has_empty_cell = scope.cells(grid.shape).iter().any(|&cell| grid[cell] == 0);
            Output::answering(it, has_empty_cell || scope.has_repeat(grid))
        }));
        mutants
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        units_missed(self, seen.wrong[0].shape())
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_GRID, OF_A_SHAPE]
    }
}

impl Task for IsSolved {
    fn signature(&self) -> &'static str {
        "is_solved(grid)"
    }

    fn call(&self, input: &Input) -> Output {
        Output::answering(input, (self.function)(&input.grid.to_grid()))
    }

    fn check(&self, Input { grid, .. }: &Input, output: &Output) -> Option<Failure> {
        let flaw = flaw(grid, grid.shape.cells().find(|&cell| grid.count(cell) != 1));
        if output.answer == flaw.is_none().into() {
            return None;
        }
        if has_just_four_broken_boxes(grid) {
            let text = "`is_solved` accepts a grid whose only repeats are in four boxes. Does your \
                        loop reach every box? `shape.units()` does.";
            return flaw.map(|failure| failure.caused_by("places-missed", text));
        }
        flaw.or_else(|| Some(Failure::new("But every cell is known, and no unit has a repeat.")))
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = Input { grid: source.solution(), ..source.begin() };
        match source.below(10) {
            0 => input.grid = source.arbitrary(),
            1 => {
                // Two rows change places, which can break boxes and nothing else.
                let size = source.shape.size();
                let row = source.position(size - 1) + 1;
                let (above, below) = input.grid.words.split_at_mut(row * size);
                above[(row - 1) * size..].swap_with_slice(&mut below[..size]);
                return input;
            }
            _ => {}
        }
        spoil(source, input)
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    fn mutants(&self) -> Vec<Mutant> {
        let mut mutants = vec![
            mutant(
                "solved-only-counts",
                "$f calls every full grid solved, even one with a repeat.",
                Masks::is_full,
            ),
            mutant(
                "open-cells-ignored",
                "$f calls every grid that is not impossible solved, even one with open cells.",
                allows_open_cells,
            ),
            mutant(
                "open-cells-ignored",
                "$f calls every grid with no repeat solved, even if some cells are not known.",
                |grid| !has_repeat(grid),
            ),
            mutant(
                "either-is-enough",
                "$f calls a grid solved if it is full, or if it breaks no rule. Both must be true.",
                |grid| grid.is_full() || allows_open_cells(grid),
            ),
            mutant(
                "any-for-all",
                "$f needs only one known cell. Every cell must be known, so use `all` and not `any`.",
                |grid| grid.known_count() > 0 && allows_open_cells(grid),
            ),
            mutant(
                "empty-cell-ignored",
                "$f counts a cell with no candidates as known. A known cell has exactly one.",
                allows_empty_cells,
            ),
            mutant(
                "counted-in-total",
                "$f counts the candidates of all cells together, so an empty cell can hide an open one. Ask of each cell whether it is known.",
                |grid| {
                    let total: u32 = grid.words.iter().map(|mask| mask.count_ones()).sum();
                    total as usize == grid.words.len() && !has_repeat(grid)
                },
            ),
            mutant(
                "solved-by-sums",
                "$f accepts a unit if its values have the right sum. Wrong values can have that sum too.",
                |grid| {
                    let sum = |unit| {
                        members(unit).iter().map(|&cell| grid[cell].trailing_zeros()).sum::<u32>()
                    };
                    let total: u32 = grid.shape.values().map(u32::from).sum();
                    grid.is_full() && units(grid.shape).into_iter().all(|unit| sum(unit) == total)
                },
            ),
        ];
        mutants.extend(with_gaps(|scope, it| {
            Output::answering(it, is_solved_within(scope, &it.grid))
        }));
        mutants
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_GRID, OF_A_SHAPE]
    }
}

pub fn allows_open_cells(grid: &Masks) -> bool {
    !grid.has_empty_cell() && !has_repeat(grid)
}

pub fn allows_empty_cells(grid: &Masks) -> bool {
    grid.open_cells().is_empty() && !has_repeat(grid)
}

pub fn is_solved_within(scope: Scope, grid: &Masks) -> bool {
    let is_full = scope.cells(grid.shape).iter().all(|&cell| grid.count(cell) == 1);
    is_full && !grid.has_empty_cell() && !scope.has_repeat(grid)
}

fn has_repeat(grid: &Masks) -> bool {
    rules::repeat(grid).is_some()
}

fn mutant(name: &'static str, text: &str, answer: fn(&Masks) -> bool) -> Mutant {
    Mutant::new(name, text, move |it| Output::answering(it, answer(&it.grid)))
}

fn with_gaps(within: Within) -> Vec<Mutant> {
    let mut mutants = gaps::along(gaps::OVER_CELLS, within);
    mutants.extend(gaps::along(&[Axis::Units, Axis::UnitNumbers], within));
    mutants.extend(gaps::of_kinds(within));
    mutants
}

/// What is wrong with `grid`: this `cell`, or else a repeat.
fn flaw(grid: &Masks, cell: Option<Cell>) -> Option<Failure> {
    if let Some(cell) = cell {
        let count = if grid[cell] == 0 { "no".into() } else { grid.count(cell).to_string() };
        return Some(Failure::new(format!("But {cell} has {count} candidates.")).focus([cell]));
    }
    let (unit, [one, other]) = rules::repeat(grid)?;
    let value = spell(grid.known(one)?);
    Some(
        Failure::new(format!("But {one} and {other} in {unit} are both {value}."))
            .focus([one, other]),
    )
}

/// Makes one small change to the grid, or none.
fn spoil(source: &mut Generator, mut input: Input) -> Input {
    let one = source.member(input.unit);
    let other = source.member(input.unit);
    let grid = &mut input.grid;
    match source.kind(7) {
        0 => {}
        1 | 6 => {
            grid[one] = bit(input.value);
            grid[other] = bit(input.value);
        }
        2 => grid[input.cell] = 0,
        3 => grid.words.swap(source.shape.index_of(one), source.shape.index_of(other)),
        4 => grid[input.cell] |= bit(input.value),
        _ => {
            // The candidates move, so that any count or union of them stays the same.
            grid[other] |= grid[one];
            grid[one] = 0;
        }
    }
    input
}

/// Puts a repeat in each unit in turn, and lists where it is missed.
fn units_missed(task: &dyn Task, shape: Shape) -> Option<Pattern> {
    if shape.size() > 9 {
        return None;
    }
    let is_missed = |unit: &Unit, value| {
        let [one, other] = pairs_only_in(shape, *unit)[0];
        let grid = Masks::open(shape).with(one, bit(value)).with(other, bit(value));
        run(task, Input::new(grid)).is_wrong()
    };
    let missed: Vec<Unit> = shape.units().filter(|unit| is_missed(unit, 1)).collect();
    // If another value is found there, it is not the unit that decides.
    let is_by_unit = missed.iter().all(|unit| is_missed(unit, 2) && is_missed(unit, 3));
    if missed.is_empty() || missed.len() == units(shape).len() || !is_by_unit {
        return None;
    }
    let names: Vec<String> = missed.iter().map(Unit::to_string).collect();
    let text = format!(
        "At the size {shape}, $f misses a repeat in {}, and finds it in every other unit. Does your loop \
         reach every unit? `shape.units()` does.",
        names.join(", ")
    );
    Some(Pattern::new("places-missed", &text))
}
