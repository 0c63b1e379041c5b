//! Figures of grids: still, or with steps to play.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use lab1_grid::new_grid;
use lab2_propagation::clear_peers;
use lab4_backtracking::assume;
use serde::Deserialize;
use sudoku_kit::steps::{Rules, Trace};
use sudoku_kit::{Cell, Grid, Outcome, Puzzle, Value};
use sudoku_tools::viewer::{Highlights, Lane, Picture, player};

use super::claims::{self, check};
use crate::Sources;
use crate::solver::{self, Method, solutions};

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Still {
    puzzle: String,
    after: Option<Method>,
    claims: Vec<String>,
    /// Leaves out the pencil marks.
    bare: bool,
    shade: Vec<String>,
    evidence: Vec<String>,
    faults: Vec<String>,
    ring: Vec<String>,
    strike: Vec<String>,
    /// Rings every candidate that this method would leave.
    ring_survivors: Option<Method>,
    /// What theme/course.js lets the reader do with it.
    explore: Option<Explore>,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "kebab-case")]
enum Explore {
    Peers,
    Values,
}

impl Still {
    pub(super) fn html(&self, sources: &Sources) -> Result<String> {
        let puzzle = sources.puzzle(&self.puzzle)?;
        let mut grid = grid_after(&puzzle, self.after)?;
        check(&self.claims, &grid, &[])?;
        let mut highlights = self.highlights(&grid)?;
        if let Some(method) = self.ring_survivors {
            let end = method.run(&grid)?.0.end();
            for cell in end.shape().cells() {
                highlights.ringed.extend(end.candidates(cell).iter().map(|&value| (cell, value)));
            }
        }
        for &(cell, value) in &highlights.struck {
            let is_wrong = solutions(assume(&grid, cell, value), 1) == 0;
            ensure!(is_wrong, "{value} is struck from {cell}, but a solution has it there");
            grid.remove(cell, value);
        }
        let givens = &givens(&puzzle);
        let picture = Picture { grid: &grid, givens, highlights, pencil_marks: !self.bare };
        let shape = grid.shape();
        Ok(match self.explore {
            None => picture.to_string(),
            Some(Explore::Values) => {
                let symbols: String = shape.values().map(sudoku_kit::symbol).collect();
                format!(r#"<div data-spotlight="{symbols}">{picture}</div>"#)
            }
            Some(Explore::Peers) => {
                let cells = |unit: sudoku_kit::Unit| {
                    unit.cells().map(|cell| shape.index_of(cell)).collect()
                };
                let units: Vec<Vec<usize>> = shape.units().map(cells).collect();
                format!(r#"<div data-units="{units:?}">{picture}</div>"#)
            }
        })
    }

    fn highlights(&self, grid: &Grid) -> Result<Highlights> {
        let shape = grid.shape();
        let cells = |names: &[String]| -> Result<Vec<Cell>> {
            names.iter().map(|name| claims::cell(shape, name)).collect()
        };
        let candidate = |name: &String| -> Result<(Cell, Value)> {
            let (cell, value) = name.split_once('=').context("write a candidate as r4c7=3")?;
            let (cell, value) = (claims::cell(shape, cell)?, claims::value(value)?);
            ensure!(grid.candidates(cell).contains(&value), "{cell} has no candidate {value}");
            Ok((cell, value))
        };
        Ok(Highlights {
            shaded: self
                .shade
                .iter()
                .map(|name| claims::unit(shape, name))
                .collect::<Result<_>>()?,
            evidence: cells(&self.evidence)?,
            faults: cells(&self.faults)?,
            guessed: Vec::new(),
            ringed: self.ring.iter().map(candidate).collect::<Result<_>>()?,
            struck: self.strike.iter().map(candidate).collect::<Result<_>>()?,
        })
    }
}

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
        let (trace, outcome) = self.run.run(&grid_after(&puzzle, self.after)?)?;
        check(&self.claims, &trace.start, &trace.steps)?;
        let furthest = self.opens_at.max(self.still.unwrap_or(0));
        ensure!(furthest <= trace.steps.len(), "there is no step {furthest}");
        Ok(player(&[lane(&trace, outcome, &puzzle, "")?], self.opens_at, self.still.unwrap_or(END)))
    }
}

const END: usize = usize::MAX;

/// `puzzle` under each set of rules. Each lane repeats the one before, and goes on where it stalls.
pub(super) fn race(puzzle: &Puzzle, claims: &[String]) -> Result<String> {
    let mut so_far = Trace { start: new_grid(puzzle), steps: Vec::new() };
    check(claims, &so_far.start, &[])?;
    let mut runs = Vec::new();
    for method in Method::RULES {
        let (further, outcome) = method.run(&so_far.end())?;
        so_far.steps.extend(further.steps);
        runs.push((so_far.clone(), outcome, method.to_string()));
    }
    let lanes = runs.iter().map(|(trace, outcome, title)| lane(trace, *outcome, puzzle, title));
    Ok(player(&lanes.collect::<Result<Vec<_>>>()?, END, END))
}

/// Propagation from the first cell forward, and from the last cell back.
pub(super) fn two_orders(puzzle: &Puzzle, claims: &[String]) -> Result<String> {
    let start = new_grid(puzzle);
    check(claims, &start, &[])?;
    let (forward, outcome) = Method::Propagation.run(&start)?;
    let cells: Vec<Cell> = start.shape().cells().collect();
    let (backward, ()) = Trace::record(&start, Rules::Propagation, |mut grid| {
        let mut changes = |&cell: &Cell| clear_peers(&mut grid, cell) == Ok(true);
        while cells.iter().rev().filter(|cell| changes(cell)).count() > 0 {}
    });
    ensure!(forward.end() == backward.end(), "the two orders end in different grids");
    let lanes = [
        lane(&forward, outcome, puzzle, "forward")?,
        lane(&backward, outcome, puzzle, "backward")?,
    ];
    Ok(player(&lanes, 1, END))
}

pub(super) fn grid_after(puzzle: &Puzzle, method: Option<Method>) -> Result<Grid> {
    let start = new_grid(puzzle);
    Ok(match method {
        Some(method) => method.run(&start)?.0.end(),
        None => start,
    })
}

pub(super) fn givens(puzzle: &Puzzle) -> BTreeSet<Cell> {
    puzzle.givens().map(|(cell, _)| cell).collect()
}

fn lane<'a>(trace: &'a Trace, outcome: Outcome, puzzle: &Puzzle, title: &str) -> Result<Lane<'a>> {
    ensure!(trace.first_unjustified().is_none(), "the solver took a step that no rule allows");
    let end = trace.end();
    let ending = match (outcome, solver::guesses(trace)) {
        (Outcome::Solved, 0) => "Solved.".into(),
        (Outcome::Solved, 1) => "Solved, after 1 guess.".into(),
        (Outcome::Solved, guesses) => format!("Solved, after {guesses} guesses."),
        (Outcome::Impossible, 0) => "There is no solution.".into(),
        (Outcome::Impossible, _) => "Every guess failed, so there is no solution.".into(),
        (Outcome::Stalled, _) => format!(
            "Stalled, with {} cells known and {} candidates in all.",
            solver::known_cells(&end),
            solver::candidates(&end)
        ),
    };
    Ok(Lane { givens: givens(puzzle), title: title.into(), ending, ..Lane::of(trace) })
}
