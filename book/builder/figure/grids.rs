//! A still figure of one grid.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use lab1_grid::new_grid;
use lab4_backtracking::assume;
use serde::Deserialize;
use sudoku_kit::{Cell, Grid, Puzzle, Shape, Unit, symbol};
use sudoku_tools::viewer::{Highlights, Picture};

use super::{claims, names};
use crate::Sources;
use crate::solver::{Method, count_solutions};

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
        claims::check(&self.claims, &grid, &[])?;
        let highlights = self.highlights(&grid)?;
        for &(cell, value) in &highlights.struck {
            let is_wrong = count_solutions(assume(&grid, cell, value), 1) == 0;
            ensure!(is_wrong, "{value} is struck from {cell}, but a solution has it there");
            grid.remove(cell, value);
        }
        let givens = &given_cells(&puzzle);
        let picture = Picture { grid: &grid, givens, highlights, pencil_marks: !self.bare };
        Ok(match self.explore {
            None => picture.to_string(),
            Some(Explore::Values) => {
                let symbols: String = grid.shape().values().map(symbol).collect();
                format!(r#"<div data-spotlight="{symbols}">{picture}</div>"#)
            }
            Some(Explore::Peers) => {
                let units = cell_indices_by_unit(grid.shape());
                format!(r#"<div data-units="{units:?}">{picture}</div>"#)
            }
        })
    }

    fn highlights(&self, grid: &Grid) -> Result<Highlights> {
        let shape = grid.shape();
        let mut ringed = names::candidates(grid, &self.ring)?;
        if let Some(method) = self.ring_survivors {
            let end = method.run(grid)?.trace.end();
            for cell in shape.cells() {
                ringed.extend(end.candidates(cell).iter().map(|&value| (cell, value)));
            }
        }
        Ok(Highlights {
            shaded: names::units(shape, &self.shade)?,
            evidence: names::cells(shape, &self.evidence)?,
            faults: names::cells(shape, &self.faults)?,
            guessed: Vec::new(),
            ringed,
            struck: names::candidates(grid, &self.strike)?,
        })
    }
}

fn cell_indices_by_unit(shape: Shape) -> Vec<Vec<usize>> {
    let indices = |unit: Unit| unit.cells().map(|cell| shape.index_of(cell)).collect();
    shape.units().map(indices).collect()
}

/// The grid at which `method` ends, or the puzzle's first grid if there is no method.
pub(super) fn grid_after(puzzle: &Puzzle, method: Option<Method>) -> Result<Grid> {
    let start = new_grid(puzzle);
    match method {
        Some(method) => Ok(method.run(&start)?.trace.end()),
        None => Ok(start),
    }
}

pub(super) fn given_cells(puzzle: &Puzzle) -> BTreeSet<Cell> {
    puzzle.givens().map(|(cell, _)| cell).collect()
}
