use std::collections::BTreeSet;

use crate::steps::{Trace, only_candidate};
use crate::{Cell, Grid};

/// One trace in a [`player`](super::player()), with the plain text that goes around it.
#[derive(Clone, Debug)]
pub struct Lane<'a> {
    /// The steps to replay.
    pub trace: &'a Trace,
    /// The cells to draw in bold.
    pub givens: BTreeSet<Cell>,
    /// A heading, which may be empty.
    pub title: String,
    /// What is said before the first step.
    pub opening: String,
    /// What is said after the last.
    pub ending: String,
}

impl<'a> Lane<'a> {
    /// A lane with no heading, whose givens are the cells that are known at the start.
    pub fn of(trace: &'a Trace) -> Self {
        let givens = known_cells(&trace.start);
        let all = trace.start.shape().cell_count();
        let opening = format!("At the start, {} of {all} cells are known.", givens.len());
        let known = known_cells(&trace.end()).len();
        let ending = format!("At the end, {known} of {all} cells are known.");
        Self { trace, givens, title: String::new(), opening, ending }
    }
}

fn known_cells(grid: &Grid) -> BTreeSet<Cell> {
    grid.shape().cells().filter(|&cell| only_candidate(grid, cell).is_some()).collect()
}
