//! `clear_peers` and `sweep_cells`. They make the same mistakes, around one cell or around all.

use sudoku_kit::steps::Rules;
use sudoku_kit::{Cell, Contradiction, Grid};

use crate::check::Call;
use crate::diagnose::{
    BuiltOn, Condition, Evidence, Mutant, Output, Progress, Samples, Task, Trial,
};
use crate::inputs::{Generator, Input};
use crate::reference::masks::{are_peers, bit, cells, largest_value, peers};
use crate::reference::rules::{self, Deduction};
use crate::reference::scope::{Axis, Scope};
use crate::reference::{Mask, Masks};
use crate::runtime::{Failure, Pattern};
use crate::tasks::common::conditions::{OF_A_CELL, OF_A_GRID, OF_A_SHAPE, OF_CANDIDATES};
use crate::tasks::common::narrowing::{self, Duty, ending_at, output_of};
use crate::tasks::common::narrowing_symptoms::{self as symptoms, End};
use crate::tasks::common::{gaps, settling};

const RULE: Deduction = Deduction::Propagation;

/// The task `clear_peers`.
pub struct ClearPeers {
    /// The student's function.
    pub function: fn(&mut Grid, Cell) -> Progress,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

/// The task `sweep_cells`.
pub struct SweepCells {
    /// The student's function.
    pub function: fn(&mut Grid) -> Progress,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

impl ClearPeers {
    /// A call with these arguments.
    pub fn on(&self, grid: &Grid, cell: Cell) -> Call<'_, Progress> {
        Call::new(self, Input { cell, ..Input::of_grid(grid) })
    }
}

impl SweepCells {
    /// A call with this argument.
    pub fn on(&self, grid: &Grid) -> Call<'_, Progress> {
        Call::new(self, Input::of_grid(grid))
    }
}

impl Task for ClearPeers {
    fn signature(&self) -> &'static str {
        "clear_peers(grid, $cell)"
    }

    fn call(&self, input: &Input) -> Output {
        narrowing::call(input, &|grid| (self.function)(grid, input.cell).into())
    }

    fn check(
        &self,
        input @ &Input { ref grid, cell, .. }: &Input,
        output: &Output,
    ) -> Option<Failure> {
        if let Some(end) = end_around_one(input) {
            return Duty::exactly(end).check(RULE, input, output);
        }
        let mut equal = peers(grid.shape, cell);
        equal.retain(|&peer| grid[peer] == grid[cell]);
        let errors = equal.iter().copied().map(Contradiction::NoCandidates).collect();
        Duty::equal_peers(grid, [cell, *equal.first()?], errors).check(RULE, input, output)
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = source.begin();
        if source.chance(60) {
            input.grid = source.arbitrary();
        }
        with_a_known_cell(source, input)
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    fn mutants(&self) -> Vec<Mutant> {
        let within: gaps::Within =
            |scope, it| output_of(it, &|grid| scope.clear_around(grid, it.cell));
        let mut mutants = open_cell_mutants(|it| vec![it.cell]);
        mutants.extend(gaps::along(&[Axis::Peers, Axis::Members, Axis::Values], within));
        mutants.extend(gaps::of_kinds(within));
        mutants
    }

    fn agrees(&self, trial: &Trial, output: &Output) -> Option<bool> {
        Some(narrowing::agrees(trial, output, &|| self.check(&trial.input, output).is_some()))
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        let is_known = |it: &Trial| it.input.grid.count(it.input.cell) == 1;
        if seen
            .all_wrong(&|it| !is_known(it) && (symptoms::refuses(it) || it.panic_text().is_some()))
        {
            let text = "$f is wrong only when the cell is not known. There is nothing to clear then, so return Ok(false).";
            return Some(Pattern::new("open-cell-refused", text));
        }
        if symptoms::drops_errors(seen, end_around_one, &|it| end_around_one(it).is_none()) {
            return Some(dropped_error(seen));
        }
        if symptoms::is_only_the_report(self, seen) {
            let changes_all =
                |it: &Trial| it.changed_cells().len() == peers(it.shape(), it.input.cell).len();
            if seen.any(&symptoms::says_yes) && symptoms::report_means(seen, &changes_all) {
                let text = "The grid is always right, but $f reports a change only when every peer changes. One is enough, so use `|=` and not `&=`.";
                return Some(Pattern::new("all-for-any", text));
            }
            return Some(symptoms::wrong_report(seen, true));
        }
        symptoms::wrong_error(seen, end_around_one)
            .or_else(|| symptoms::never_changes(seen))
            .or_else(|| {
                symptoms::stops_at_first_change(seen, end_around_one, |it| {
                    it.changed_cells().len() == 1
                })
            })
            .or_else(|| symptoms::change_hides_error(seen, end_around_one))
            .or_else(|| symptoms::does_too_much(seen, end_around_one))
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_PEERS, OF_CANDIDATES, OF_A_CELL, OF_A_SHAPE]
    }
}

impl Task for SweepCells {
    fn signature(&self) -> &'static str {
        "sweep_cells(grid)"
    }

    fn call(&self, input: &Input) -> Output {
        narrowing::call(input, &|grid| (self.function)(grid).into())
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        let duty = match rules::repeat(&input.grid) {
            Some((_, pair)) => Duty::equal_peers(&input.grid, pair, Vec::new()),
            None => Duty::sweep(&input.grid, RULE),
        };
        duty.check(RULE, input, output)
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = to_propagate(source);
        settling::vary(source, &mut input, false);
        input
    }

    fn samples(&self) -> Samples {
        Samples { four: 110, six: 30, medium: 4, large: 3 }
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    fn mutants(&self) -> Vec<Mutant> {
        let within: gaps::Within = |scope, it| output_of(it, &|grid| scope.clear_around_each(grid));
        let mut mutants = open_cell_mutants(|it| cells(it.grid.shape));
        mutants.push(Mutant::new(
            "stops-at-open-cell",
            "$f ends at the first cell that is not known. Skip such a cell, and go on.",
            |it| sweep_until(it, |mask| !mask.is_power_of_two()),
        ));
        mutants.push(Mutant::new(
            "first-only",
            "$f ends after the first known cell. Does the loop `return` on that turn?",
            |it| sweep_until(it, Mask::is_power_of_two),
        ));
        mutants.extend(gaps::along(gaps::OVER_CELLS, within));
        mutants.extend(gaps::along(&[Axis::Values], within));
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
        let end: End = |input| rules::closure(&input.grid, RULE);
        if symptoms::drops_errors(seen, end, &|it| rules::repeat(&it.grid).is_some()) {
            return Some(dropped_error(seen));
        }
        if symptoms::is_only_the_report(self, seen) {
            return Some(symptoms::wrong_report(seen, true));
        }
        symptoms::wrong_error(seen, end)
            .or_else(|| symptoms::never_changes(seen))
            .or_else(|| symptoms::stops_at_first_change(seen, end, cleared_around_one))
            .or_else(|| symptoms::change_hides_error(seen, end))
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_KNOWN_CELLS, OF_A_GRID, OF_A_SHAPE]
    }

    fn steps(&self, input: &Input) -> Vec<String> {
        settling::steps(input, Rules::Propagation, &|grid| _ = (self.function)(grid))
    }
}

fn end_around_one(input: &Input) -> Option<Masks> {
    let mut end = input.grid.clone();
    Scope::Everything.clear_around(&mut end, input.cell).ok()?;
    Some(end)
}

/// A grid with work for propagation. A large one has few known cells, to stay quick.
pub fn to_propagate(source: &mut Generator) -> Input {
    let input = source.begin();
    if source.shape.size() > 9 || source.chance(40) {
        return with_a_known_cell(source, input);
    }
    Input { grid: source.arbitrary(), ..input }
}

/// Gives the input's cell its value, with one thing to notice among its peers.
fn with_a_known_cell(source: &mut Generator, mut input: Input) -> Input {
    let own = bit(input.value);
    let peers = peers(source.shape, input.cell);
    let peer = peers[source.position(peers.len())];
    let grid = &mut input.grid;
    grid[input.cell] = own;
    match source.kind(7) {
        0 => grid[peer] = own | bit(source.value()),
        1 => grid[peer] = own,
        2 => grid[source.cell()] = bit(source.value()),
        3 => grid[input.cell] |= bit(source.value()),
        kind @ (4 | 5) => {
            let next = bit(input.value % largest_value(source.shape) + 1);
            for &other in &peers {
                grid[other] = grid[other] & !own | next;
            }
            if kind == 4 {
                grid[peer] |= own;
            }
        }
        _ => {}
    }
    input
}

/// Mutants that clear the peers of each of some `sources`, even if it is open.
fn open_cell_mutants(sources: fn(&Input) -> Vec<Cell>) -> Vec<Mutant> {
    let mutant = |text, removed_by: fn(Mask) -> Mask| {
        Mutant::new("open-cell-clears", text, move |input| {
            let mut after = input.grid.clone();
            for cell in sources(input) {
                let removed = removed_by(after[cell]);
                for peer in peers(after.shape, cell) {
                    after[peer] &= !removed;
                }
            }
            ending_at(input, after)
        })
    };
    vec![
        mutant(
            "$f treats the first candidate of an open cell as its value. A cell that is not known clears nothing.",
            |mask| mask & mask.wrapping_neg(),
        ),
        mutant(
            "$f removes all the candidates of an open cell from its peers. A cell that is not known clears nothing.",
            |mask| mask,
        ),
    ]
}

/// A sweep that ends at the first cell which passes `is_last`.
fn sweep_until(input: &Input, is_last: fn(Mask) -> bool) -> Output {
    output_of(input, &|grid| {
        for cell in cells(grid.shape) {
            Scope::Everything.clear_around(grid, cell)?;
            if is_last(grid[cell]) {
                break;
            }
        }
        Ok(())
    })
}

/// Whether one known cell explains every change.
fn cleared_around_one(trial: &Trial) -> bool {
    let before = &trial.input.grid;
    let changed = trial.changed_cells();
    known_cells(before).into_iter().any(|source| {
        changed.iter().all(|&cell| {
            are_peers(before.shape, source, cell)
                && before[cell] ^ trial.output.grid[cell] == before[source]
        })
    })
}

fn dropped_error(seen: &Evidence<'_>) -> Pattern {
    if seen.all_wrong(&|it| it.output.grid.has_empty_cell()) {
        let text = "$f is wrong only where there is a contradiction, and there it returns Ok. An Err from the function that it calls is thrown away. Return it with `?`.";
        return Pattern::new("error-dropped", text);
    }
    let text = "$f is wrong only where two peers have the same value, and both keep it. Are known peers skipped, or is the Err from `eliminate` thrown away?";
    Pattern::new("known-cell-spared", text)
}

/// Whether the cell is known, and the candidates of one of its peers pass `test`, given its own.
fn some_peer(Input { grid, cell, .. }: &Input, test: fn(Mask, Mask) -> bool) -> bool {
    grid.count(*cell) == 1
        && peers(grid.shape, *cell).iter().any(|&peer| test(grid[peer], grid[*cell]))
}

const OF_PEERS: &[Condition] = &[
    ("a peer is known to be the same value", |it| some_peer(it, |peer, own| peer == own)),
    ("a peer is left with one candidate", |it| {
        some_peer(it, |peer, own| peer & own != 0 && peer.count_ones() == 2)
    }),
    ("a peer is known to be another value", |it| {
        some_peer(it, |peer, own| peer != own && peer.is_power_of_two())
    }),
    ("no peer has the value any more", |it| {
        it.grid.count(it.cell) == 1 && !some_peer(it, |peer, own| peer & own != 0)
    }),
    ("some peers have lost the value already, and others have not", |it| {
        some_peer(it, |peer, own| peer & own == 0) && some_peer(it, |peer, own| peer & own != 0)
    }),
];

fn known_cells(grid: &Masks) -> Vec<Cell> {
    grid.cells_where(&|cell| grid.count(cell) == 1)
}

pub const OF_KNOWN_CELLS: &[Condition] = &[
    ("there is nothing to remove", |it| rules::step(&it.grid, RULE) == it.grid),
    ("two known cells that are not peers have the same value", |Input { grid, .. }| {
        let known = known_cells(grid);
        let are_twins = |one: Cell, other: Cell| {
            one < other && grid[one] == grid[other] && !are_peers(grid.shape, one, other)
        };
        known.iter().any(|&one| known.iter().any(|&other| are_twins(one, other)))
    }),
    ("a removal leaves a cell with one candidate", |it| {
        rules::step(&it.grid, RULE).known_count() > it.grid.known_count()
    }),
];
