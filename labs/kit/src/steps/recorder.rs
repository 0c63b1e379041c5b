//! Turns what a solver does into [`Event`]s.

use super::Event;
use super::justify::known_value;
use crate::grid::{Observation, observe_with_reads};
use crate::{Cell, Grid, Unit};

/// Runs `solver`, which begins at `start`, and hands each event to `sink`.
///
/// Where several known cells could explain a removal, a hint comes first, and names the one that
/// the solver read last. The second argument of `sink` says whether the event is such a hint.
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
        let source = last_read_source(&last_seen, grid, read_at);
        let Some(event) = Event::since(&mut last_seen, observation) else { return };
        if let Some(cell) = source
            && event.changes.len() == 1
        {
            let hint = Event { changes: vec![(cell, grid.candidates(cell).clone())], guess: None };
            sink(hint, true);
        }
        sink(event, false);
    };
    observe_with_reads(observer, solver)
}

/// If several known peers could explain the latest removal, the one that the solver read last.
fn last_read_source(before: &Grid, after: &Grid, read_at: &[u64]) -> Option<Cell> {
    let shape = after.shape();
    let cell = after.last_written()?;
    if before.shape() != shape {
        return None;
    }
    let &lost = before.candidates(cell).difference(after.candidates(cell)).next()?;
    let peers = shape.units_of(cell).flat_map(Unit::cells).filter(|&peer| peer != cell);
    let sources: Vec<Cell> = peers.filter(|&peer| known_value(after, peer) == Some(lost)).collect();
    let latest = sources.iter().copied().max_by_key(|&peer| read_at[shape.index_of(peer)])?;
    let is_in_doubt = sources.iter().any(|&other| other != latest);
    let was_read = read_at[shape.index_of(latest)] > 0;
    if is_in_doubt && was_read { Some(latest) } else { None }
}
