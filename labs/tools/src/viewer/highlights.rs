//! What a picture of a grid points out.

use sudoku_kit::proofs::Need;
use sudoku_kit::steps::{Reason, Step};
use sudoku_kit::{Cell, Contradiction, Grid, Unit, Value};

/// What a [`Picture`](super::Picture) points out. Each kind of highlight has a shape of its own, as well as a colour.
#[derive(Clone, Debug, Default)]
pub struct Highlights {
    /// Units that are shaded.
    pub shaded: Vec<Unit>,
    /// Cells that are the reason, in a solid frame.
    pub evidence: Vec<Cell>,
    /// Cells with a contradiction, in a frame of dots. A player draws a solid frame instead if the
    /// solver is to blame.
    pub faults: Vec<Cell>,
    /// Cells that hold a guess, in a frame of dashes.
    pub guessed: Vec<Cell>,
    /// Candidates that are the reason, in a ring.
    pub ringed: Vec<(Cell, Value)>,
    /// Candidates that have just left the grid, struck through.
    pub struck: Vec<(Cell, Value)>,
}

impl Highlights {
    /// The highlights that show why `step` is allowed, for `grid` as it is after the step.
    pub fn of(step: &Step, grid: &Grid) -> Self {
        let mut highlights = Self { struck: step.removed.clone(), ..Self::default() };
        let cells = step.evidence();
        let ring = |values: &[Value]| {
            cells.iter().flat_map(|&cell| values.iter().map(move |&value| (cell, value))).collect()
        };
        match step.reason {
            Reason::Known { cell, .. } => {
                highlights.shaded = grid.shape().units_of(cell).collect();
                highlights.evidence = cells;
            }
            Reason::HiddenSingle { unit, cell, value } => {
                highlights.shaded = vec![unit];
                highlights.evidence = vec![cell];
                highlights.ringed = vec![(cell, value)];
            }
            Reason::LockedCandidates { value, within, clears } => {
                highlights.ringed = ring(&[value]);
                highlights.shaded = vec![within, clears];
                highlights.evidence = cells;
                highlights.evidence.retain(|&cell| grid.candidates(cell).contains(&value));
            }
            Reason::NakedPair { unit, values, .. } => {
                highlights.ringed = ring(&values);
                highlights.shaded = vec![unit];
                highlights.evidence = cells;
            }
            Reason::Proved { needs } => {
                for need in needs.into_iter().flatten() {
                    highlights.ringed.extend(need.ways_in(grid));
                    match need {
                        Need::Cell(cell) => highlights.evidence.push(cell),
                        Need::Unit(unit, _) => highlights.shaded.push(unit),
                    }
                }
            }
            Reason::Overlooked { choice, .. } => {
                highlights.ringed = choice.into_iter().flatten().collect();
                highlights.evidence = cells;
                highlights.faults = step.changed_cells();
            }
            Reason::Guess { cell, value } => highlights.ringed = vec![(cell, value)],
            Reason::Undo { .. } | Reason::Refuted { .. } => highlights.evidence = cells,
            Reason::Contradiction(Contradiction::NoPlace(unit, _)) => {
                highlights.shaded = vec![unit];
                highlights.faults = cells;
            }
            Reason::Contradiction(Contradiction::NoCandidates(_)) => highlights.faults = cells,
            Reason::PutBack { cell, value } | Reason::NotACandidate { cell, value } => {
                highlights.faults = cells;
                highlights.ringed = vec![(cell, value)];
            }
            Reason::Unjustified => highlights.faults = step.changed_cells(),
        }
        highlights
    }
}
