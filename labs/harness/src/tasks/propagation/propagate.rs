//! `propagate`.

use sudoku_kit::steps::Rules;
use sudoku_kit::{Cell, Grid, Outcome, Shape, Value};

use super::clearing::{OF_KNOWN_CELLS, to_propagate};
use crate::check::Call;
use crate::diagnose::{BuiltOn, Condition, Evidence, Mutant, Output, Samples, Task, Trial};
use crate::inputs::setup::last_cell;
use crate::inputs::{Generator, Input};
use crate::reference::Masks;
use crate::reference::masks::{bit, full, largest_value, peers, values};
use crate::reference::rules::Deduction;
use crate::runtime::{Failure, Pattern};
use crate::tasks::common::conditions::{OF_A_GRID, OF_A_SHAPE};
use crate::tasks::common::narrowing;
use crate::tasks::common::settling::{self, Settler};
use crate::tasks::common::settling_symptoms::Settling;

/// The task `propagate`.
pub struct Propagate {
    /// The student's function.
    pub function: fn(&mut Grid) -> Outcome,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

impl Propagate {
    /// A call with this argument.
    pub fn on(&self, grid: &Grid) -> Call<'_, Outcome> {
        Call::new(self, Input::of_grid(grid))
    }
}

impl Task for Propagate {
    fn signature(&self) -> &'static str {
        "propagate(grid)"
    }

    fn call(&self, input: &Input) -> Output {
        narrowing::call(input, &|grid| (self.function)(grid).into())
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        settling::check(Deduction::Propagation, input, output)
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = to_propagate(source);
        settling::vary(source, &mut input, true);
        input
    }

    fn samples(&self) -> Samples {
        Samples { four: 90, six: 16, medium: 2, large: 2 }
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    fn mutants(&self) -> Vec<Mutant> {
        vec![
            Settler::DEDUCE.mutant(
                "looks-too-far",
                "$f places hidden singles too. That is the work of checkpoint 3. Here the right answer is to stall.",
            ),
            Settler { most_sweeps: 1, ..Settler::PROPAGATE }.mutant(
                "stops-early",
                "$f makes just one sweep. A sweep can make a cell known after it has passed that cell, so go on until a sweep changes nothing.",
            ),
        ]
    }

    fn agrees(&self, trial: &Trial, output: &Output) -> Option<bool> {
        settling::agrees(trial, output)
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        Settling { task: self, rules: Deduction::Propagation, seen }.symptom()
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_KNOWN_CELLS, OF_A_GRID, OF_A_SHAPE]
    }

    fn steps(&self, input: &Input) -> Vec<String> {
        settling::steps(input, Rules::Propagation, &|grid| _ = (self.function)(grid))
    }
}

/// A grid on which each known cell makes just one more known, about `length` times.
///
/// The chain runs against reading order, so a sweep in that order gains about one cell each time.
/// Its [`upside_down`](crate::setup::upside_down) twin is as slow for sweeps that go backward.
pub fn chain(shape: Shape, length: usize) -> Grid {
    // Cells off the chain hold the two largest values, which the chain never uses.
    let spare = bit(largest_value(shape) - 1) | bit(largest_value(shape));
    let mut grid = Masks::filled(shape, spare);
    // For each cell, the values of the earlier links among its peers.
    let mut seen = Masks::filled(shape, 0);
    let mut cell = last_cell(shape);
    let mut value = 1;
    grid[cell] = bit(value);
    for _ in 1..length {
        let mut next = peers(shape, cell);
        next.retain(|&peer| {
            let has_a_value_left = (seen[peer] | bit(value) | spare) != full(shape);
            grid[peer] == spare && !seen.allows(peer, value) && has_a_value_left
        });
        for peer in peers(shape, cell) {
            seen[peer] |= bit(value);
        }
        let Some(&link) = next.iter().rfind(|&&peer| peer < cell).or(next.last()) else { break };
        // The best value is the one that can go on to the nearest cell before the link.
        let link_peers = peers(shape, link);
        let room = |own: &Value| {
            let is_free = |peer: &&Cell| grid[**peer] == spare && !seen.allows(**peer, *own);
            let worth = |peer: &Cell| if *peer < link { 2 + shape.index_of(*peer) } else { 1 };
            link_peers.iter().filter(is_free).map(worth).max()
        };
        let Some(own) = values(full(shape) & !spare & !seen[link]).max_by_key(room) else { break };
        grid[link] = bit(value) | bit(own);
        cell = link;
        value = own;
    }
    grid.to_grid()
}
