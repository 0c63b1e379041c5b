//! Figures whose steps a reader can play.

use anyhow::{Result, ensure};
use lab1_grid::new_grid;
use lab2_propagation::clear_peers;
use serde::Deserialize;
use sudoku_kit::steps::{Rules, Trace};
use sudoku_kit::{Cell, Grid, Outcome, Puzzle};
use sudoku_tools::viewer::{Lane, player};

use super::claims;
use super::grids::{given_cells, grid_after};
use crate::Sources;
use crate::solver::{Method, Run, count_candidates, count_guesses, count_known_cells};

/// A player takes any step number past its last to mean its end.
const END: usize = usize::MAX;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Steps {
    puzzle: String,
    after: Option<Method>,
    run: Method,
    #[serde(default)]
    claims: Vec<String>,
    #[serde(default)]
    opens_at: usize,
    /// The step shown in print and with scripts off. Without it, that is the end.
    still: Option<usize>,
}

impl Steps {
    pub(super) fn html(&self, sources: &Sources) -> Result<String> {
        let puzzle = sources.puzzle(&self.puzzle)?;
        let start = grid_after(&puzzle, self.after)?;
        let run = self.run.run(&start)?;
        claims::check(&self.claims, &start, &run.trace.steps)?;
        let furthest = self.opens_at.max(self.still.unwrap_or(0));
        ensure!(furthest <= run.trace.steps.len(), "there is no step {furthest}");
        let lanes = [lane(&run, &puzzle, "")?];
        Ok(player(&lanes, self.opens_at, self.still.unwrap_or(END)))
    }
}

/// `puzzle` under each set of rules. Each lane repeats the one before, and goes on where it stalls.
pub(super) fn race(puzzle: &Puzzle, claims: &[String]) -> Result<String> {
    let mut so_far = Trace { start: new_grid(puzzle), steps: Vec::new() };
    claims::check(claims, &so_far.start, &[])?;
    let mut runs = Vec::new();
    for method in Method::RULES {
        let further = method.run(&so_far.end())?;
        so_far.steps.extend(further.trace.steps);
        runs.push(Run { trace: so_far.clone(), outcome: further.outcome });
    }
    let mut lanes = Vec::new();
    for (run, method) in runs.iter().zip(Method::RULES) {
        lanes.push(lane(run, puzzle, &method.to_string())?);
    }
    Ok(player(&lanes, END, END))
}

/// Propagation from the first cell forward, and from the last cell back.
pub(super) fn two_orders(puzzle: &Puzzle, claims: &[String]) -> Result<String> {
    let start = new_grid(puzzle);
    claims::check(claims, &start, &[])?;
    let forward = Method::Propagation.run(&start)?;
    let (trace, ()) = Trace::record(&start, Rules::Propagation, propagate_backward);
    ensure!(forward.trace.end() == trace.end(), "the two orders end in different grids");
    let backward = Run { trace, outcome: forward.outcome };
    let lanes = [lane(&forward, puzzle, "forward")?, lane(&backward, puzzle, "backward")?];
    Ok(player(&lanes, 1, END))
}

fn propagate_backward(mut grid: Grid) {
    let cells: Vec<Cell> = grid.shape().cells().collect();
    let mut changed = true;
    while changed {
        changed = false;
        for &cell in cells.iter().rev() {
            changed |= clear_peers(&mut grid, cell) == Ok(true);
        }
    }
}

fn lane<'a>(run: &'a Run, puzzle: &Puzzle, title: &str) -> Result<Lane<'a>> {
    ensure!(run.trace.first_unjustified().is_none(), "the solver took a step that no rule allows");
    Ok(Lane {
        givens: given_cells(puzzle),
        title: title.into(),
        ending: ending(run),
        ..Lane::of(&run.trace)
    })
}

/// The sentence that a player shows after the last step.
fn ending(run: &Run) -> String {
    match (run.outcome, count_guesses(&run.trace)) {
        (Outcome::Solved, 0) => "Solved.".into(),
        (Outcome::Solved, 1) => "Solved, after 1 guess.".into(),
        (Outcome::Solved, guesses) => format!("Solved, after {guesses} guesses."),
        (Outcome::Impossible, 0) => "There is no solution.".into(),
        (Outcome::Impossible, _) => "Every guess failed, so there is no solution.".into(),
        (Outcome::Stalled, _) => {
            let end = run.trace.end();
            let known = count_known_cells(&end);
            let candidates = count_candidates(&end);
            format!("Stalled, with {known} cells known and {candidates} candidates in all.")
        }
    }
}
