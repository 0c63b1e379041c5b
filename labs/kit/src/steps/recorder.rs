//! Turns what a solver does into [`Event`]s.

use super::Event;
use super::justify::known_value;
use crate::grid::{Observation, observe_with_reads};
use crate::{Cell, Grid, Unit};

/// Runs `solver`, which begins at `start`, and hands each event to `sink`.
///
/// Where several known cells could explain a removal, an event that changes nothing comes first.
/// It names the one that the solver looked at last, and `sink` is told that it is only a hint.
pub fn record<T>(
    start: &Grid,
    mut sink: impl FnMut(Event, bool) + 'static,
    solver: impl FnOnce() -> T,
) -> T {
    let mut last_seen = start.clone();
    let observer = move |observation: Observation<'_>, read_at: &[u64]| {
        let grid = observation.grid;
        // A copy that is being built cell by cell is not yet a step.
        if observation.guess.is_none() && !grid.is_built() {
            return;
        }
        let source = source(&last_seen, grid, read_at);
        let Some(event) = Event::since(&mut last_seen, observation) else { return };
        if let Some(cell) = source.filter(|_| event.changes.len() == 1) {
            sink(Event { changes: vec![(cell, grid.candidates(cell).clone())], guess: None }, true);
        }
        sink(event, false);
    };
    observe_with_reads(observer, solver)
}

fn source(before: &Grid, after: &Grid, read_at: &[u64]) -> Option<Cell> {
    let (shape, cell) = (after.shape(), after.last_written()?);
    if before.shape() != shape {
        return None;
    }
    let &lost = before.candidates(cell).difference(after.candidates(cell)).next()?;
    let peers = shape.units_of(cell).flat_map(Unit::cells).filter(|&peer| peer != cell);
    let sources: Vec<Cell> = peers.filter(|&peer| known_value(after, peer) == Some(lost)).collect();
    let latest = sources.iter().copied().max_by_key(|&peer| read_at[shape.index_of(peer)])?;
    let is_in_doubt = sources.iter().any(|&other| other != latest);
    (is_in_doubt && read_at[shape.index_of(latest)] > 0).then_some(latest)
}
