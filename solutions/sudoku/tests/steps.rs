//! The kit's narrator follows right solvers, however they are written, and catches wrong ones.
//! These tests live here because the kit may not depend on an answer.

use std::collections::BTreeSet;

use solution2_propagation::{clear_peers, propagate};
use solution3_hidden_singles::deduce;
use solution4_backtracking::{assume, choose_cell, search};
use sudoku_kit::steps::{Reason, Rules, Trace};
use sudoku_kit::{Cell, GaveUp, Grid, Guesses, Outcome, Puzzle, Symmetry};
use sudoku_solver::rules::starting_grid;
use sudoku_tools::read::read_all;

type Answer = Result<Option<Grid>, GaveUp>;

fn named(name: &str) -> Puzzle {
    let entries = read_all(&include_bytes!("../../../puzzles.txt")[..]).unwrap();
    entries.into_iter().find(|entry| entry.name.as_deref() == Some(name)).unwrap().puzzle
}

/// Deduces, and then hands the choice of a guess to `branch`.
fn deduce_then(grid: &mut Grid, branch: impl FnOnce(&mut Grid, Cell) -> Answer) -> Answer {
    match (deduce(grid), choose_cell(grid)) {
        (Outcome::Impossible, _) => Ok(None),
        (_, None) => Ok(Some(grid.clone())),
        (_, Some(cell)) => branch(grid, cell),
    }
}

fn undoing_in_place(grid: &mut Grid, guesses: &mut Guesses) -> Answer {
    deduce_then(grid, |grid, cell| {
        let saved = grid.clone();
        for &value in saved.candidates(cell) {
            guesses.record(grid, cell, value)?;
            grid.set(cell, BTreeSet::from([value]));
            if let Some(solution) = undoing_in_place(grid, guesses)? {
                return Ok(Some(solution));
            }
            saved.shape().cells().for_each(|cell| grid.set(cell, saved.candidates(cell).clone()));
        }
        Ok(None)
    })
}

fn crossing_out(grid: &mut Grid, guesses: &mut Guesses) -> Answer {
    deduce_then(grid, |grid, cell| {
        let value = *grid.candidates(cell).first().unwrap();
        guesses.record(grid, cell, value)?;
        if let Some(solution) = crossing_out(&mut assume(grid, cell, value), guesses)? {
            return Ok(Some(solution));
        }
        grid.remove(cell, value);
        crossing_out(grid, guesses)
    })
}

fn placing_first(grid: &mut Grid, guesses: &mut Guesses) -> Answer {
    deduce_then(grid, |grid, cell| {
        for &value in grid.candidates(cell) {
            let mut copy = assume(grid, cell, value);
            guesses.record(grid, cell, value)?;
            if let Some(solution) = placing_first(&mut copy, guesses)? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    })
}

fn follows(solver: fn(&mut Grid, &mut Guesses) -> Answer) {
    for name in ["six-at-a-loss", "second-wall", "thicket", "hopeless"] {
        for seed in 0..3 {
            let puzzle = named(name);
            let start = starting_grid(&Symmetry::from_seed(puzzle.shape(), seed).puzzle(&puzzle));
            let mut guesses = Guesses::with_budget(1000);
            let (trace, found) = Trace::record(&start, Rules::HiddenSingles, |mut grid| {
                solver(&mut grid, &mut guesses)
            });
            let fault = trace.first_unjustified().map(|index| trace.steps[index].to_string());
            assert_eq!(fault, None, "{name}, seed {seed}");
            let told =
                trace.steps.iter().filter(|step| matches!(step.reason, Reason::Guess { .. }));
            assert_eq!(told.count() as u64, guesses.count(), "{name}, seed {seed}");
            assert!(found.unwrap().is_none_or(|grid| grid == trace.end()), "{name}, seed {seed}");
        }
    }
}

#[test]
fn follows_the_reference_search() {
    follows(|grid, guesses| search(grid.clone(), guesses));
}

#[test]
fn follows_a_search_that_undoes_in_place() {
    follows(undoing_in_place);
}

#[test]
fn follows_a_search_that_crosses_out_a_failed_guess() {
    follows(crossing_out);
}

#[test]
fn follows_a_search_that_places_a_guess_before_recording_it() {
    follows(placing_first);
}

#[test]
fn credits_a_removal_to_the_cell_being_cleared() {
    // Both r2c2 and r3c1 rule 4 out of r1c1, and the solver comes to r2c2 first.
    let start = starting_grid(&named("first-steps"));
    let (trace, _) = Trace::record(&start, Rules::Propagation, |mut grid| propagate(&mut grid));
    assert_eq!(trace.steps[2].to_string(), "r2c2 is 4, so no peer can be: remove 4 from 4 cells.");
}

#[test]
fn credits_the_true_source_in_either_order_of_sweeping() {
    for (name, is_backward) in [("four-clues", false), ("first-wall", false), ("first-wall", true)]
    {
        let start = starting_grid(&named(name));
        let mut cells: Vec<Cell> = start.shape().cells().collect();
        if is_backward {
            cells.reverse();
        }
        let (trace, sources) = Trace::record(&start, Rules::Propagation, |mut grid| {
            let sweeps = cells.iter().cycle().take(10 * cells.len());
            sweeps.filter(|&&cell| clear_peers(&mut grid, cell).unwrap()).collect::<Vec<_>>()
        });
        let credited: Vec<Cell> = trace.steps.iter().flat_map(|step| step.evidence()).collect();
        assert_eq!(credited.iter().collect::<Vec<_>>(), sources, "{name}");
    }
}

#[test]
fn catches_a_removal_that_no_rule_allows() {
    let (trace, _) =
        Trace::record(&starting_grid(&named("first-wall")), Rules::Propagation, |mut grid| {
            propagate(&mut grid);
            grid.remove(Cell::new(0, 2), 6)
        });
    assert_eq!(trace.first_unjustified(), Some(trace.steps.len() - 1));
}
