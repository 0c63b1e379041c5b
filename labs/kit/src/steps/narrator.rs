//! Turns a solver's raw changes into steps with reasons.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::justify::as_hidden_single;
use super::{Event, Reason, Replay, Rules, Step, find_contradiction, justify, only_candidate};
use crate::{Cell, Contradiction, Grid, Unit, Value};

/// The steps that explain `events`, which began at `start`.
pub(super) fn narrate(start: &Grid, events: &[Event], rules: Rules) -> Vec<Step> {
    let events = attach_hints(start, events);
    let mut narrator = Narrator {
        rules,
        replay: Replay::new(start.clone()),
        steps: Vec::new(),
        guesses: Vec::new(),
        refuted: Vec::new(),
        upcoming: &events,
        hint: None,
    };
    let mut seen = start.clone();
    let mut unexplained = BTreeSet::new();
    for (index, &HintedEvent { event, hint }) in events.iter().enumerate() {
        let only_restores =
            event.changes.iter().all(|(cell, now)| now.is_superset(seen.candidates(*cell)));
        event.apply(&mut seen);
        unexplained.extend(event.changes.iter().map(|&(cell, _)| cell));

        // An undo may come cell by cell, and a guess may be placed just before it is recorded.
        // Both can be explained only together with the next event.
        if event.guess.is_none()
            && let Some(next) = events.get(index + 1)
            && (only_restores || has_placed_guess_of(next.event, &seen))
        {
            continue;
        }

        narrator.upcoming = &events[index + 1..];
        narrator.hint = hint;
        narrator.catch_up(&seen, &unexplained);
        unexplained.clear();
        if let Some((cell, value)) = event.guess {
            narrator.guess(cell, value);
            // The solver has yet to place it, so the cell is looked at again with the next event.
            unexplained.insert(cell);
        }
    }
    narrator.note_contradiction();
    narrator.steps
}

/// Whether `grid` already holds the guess that the `next` event records.
fn has_placed_guess_of(next: &Event, grid: &Grid) -> bool {
    let Some((cell, value)) = next.guess else { return false };
    let [(changed, _)] = next.changes[..] else { return false };
    changed == cell && only_candidate(grid, cell) == Some(value)
}

/// An event that does something, with the cell that a hint just before it named.
struct HintedEvent<'a> {
    event: &'a Event,
    hint: Option<Cell>,
}

fn attach_hints<'a>(start: &Grid, events: &'a [Event]) -> Vec<HintedEvent<'a>> {
    let mut grid = start.clone();
    let mut hint = None;
    let mut hinted = Vec::new();
    for event in events {
        if event.guess.is_none()
            && let [(cell, candidates)] = &event.changes[..]
            && grid.candidates(*cell) == candidates
        {
            hint = Some(*cell);
        } else {
            hinted.push(HintedEvent { event, hint: hint.take() });
        }
        event.apply(&mut grid);
    }
    hinted
}

/// A guess that was taken back.
struct RefutedGuess {
    /// How many other guesses were in use when it was made.
    depth: usize,
    cell: Cell,
    value: Value,
}

struct Narrator<'a> {
    rules: Rules,
    replay: Replay,
    steps: Vec<Step>,
    /// The guesses that are in use, oldest first.
    guesses: Vec<(Cell, Value)>,
    refuted: Vec<RefutedGuess>,
    /// The events after the one being explained.
    upcoming: &'a [HintedEvent<'a>],
    /// The known cell that the solver looked at last before that event.
    hint: Option<Cell>,
}

impl Narrator<'_> {
    /// Adds the steps that lead to `seen`, which differs from the replay in `cells` at most.
    fn catch_up(&mut self, seen: &Grid, cells: &BTreeSet<Cell>) {
        let has_undone = self.undo_abandoned_guesses(seen);
        let has_resumed = self.resume_guess(seen);
        if has_undone || has_resumed {
            for cell in seen.shape().cells() {
                self.explain(cell, seen);
            }
        } else {
            for &cell in cells {
                self.explain(cell, seen);
            }
        }
    }

    /// Takes back the guesses that `seen` no longer holds, and says whether there were any.
    fn undo_abandoned_guesses(&mut self, seen: &Grid) -> bool {
        let is_abandoned = |&(cell, value): &(Cell, Value)| {
            let candidates = seen.candidates(cell);
            candidates.iter().any(|&other| other != value)
                && !self.is_being_placed(cell, value, candidates)
        };
        let Some(oldest) = self.guesses.iter().position(is_abandoned) else {
            return false;
        };
        self.note_contradiction();
        for (cell, value) in self.guesses.split_off(oldest).into_iter().rev() {
            self.push(Step::noting(Reason::Undo { cell, value }));
            let depth = self.replay.depth();
            self.refuted.retain(|guess| guess.depth <= depth);
            self.refuted.push(RefutedGuess { depth, cell, value });
        }
        true
    }

    /// Makes a refuted guess again if `seen` holds it, and says whether it did.
    ///
    /// A solver with a stack may record all of a cell's guesses first, and try them later.
    fn resume_guess(&mut self, seen: &Grid) -> bool {
        let is_resumed = |&RefutedGuess { depth, cell, value }: &RefutedGuess| {
            let candidates = self.replay.grid().candidates(cell);
            depth == self.replay.depth()
                && only_candidate(seen, cell) == Some(value)
                && candidates.len() > 1
                && candidates.contains(&value)
        };
        let Some(position) = self.refuted.iter().position(is_resumed) else { return false };
        let RefutedGuess { cell, value, .. } = self.refuted.remove(position);
        self.guess(cell, value);
        true
    }

    /// Whether the solver is part-way through removing the other candidates of a new guess.
    fn is_being_placed(&self, cell: Cell, value: Value, candidates: &BTreeSet<Value>) -> bool {
        self.steps.last().is_some_and(|last| {
            last.reason == Reason::Guess { cell, value }
                && candidates.contains(&value)
                && candidates.len() <= last.removed.len()
        })
    }

    /// Adds the steps that give `cell` the candidates that it has in `seen`.
    fn explain(&mut self, cell: Cell, seen: &Grid) {
        let before = self.replay.grid().candidates(cell).clone();
        let after = seen.candidates(cell);
        if let Some(&(guessed, value)) = self.guesses.last()
            && guessed == cell
            && self.is_being_placed(cell, value, after)
        {
            return;
        }
        for &value in after.difference(&before) {
            self.push(Step::noting(Reason::PutBack { cell, value }));
        }
        let lost: Vec<Value> = before.difference(after).copied().collect();
        let mut single = None;
        if self.rules == Rules::HiddenSingles
            && lost.len() > 1
            && let Some(value) = only_candidate(seen, cell)
        {
            single = as_hidden_single(self.replay.grid(), cell, value);
        }
        for value in lost {
            let reason = single.unwrap_or_else(|| self.reason_for(cell, value));
            self.remove(cell, value, reason);
        }
        if after.is_empty() && !before.is_empty() {
            self.push(Step::noting(Reason::Contradiction(Contradiction::NoCandidates(cell))));
        }
    }

    fn reason_for(&self, cell: Cell, value: Value) -> Reason {
        let grid = self.replay.grid();
        if self.refuted.iter().any(|guess| guess.cell == cell && guess.value == value) {
            return Reason::Refuted { cell, value };
        }
        // Several peers may rule a value out. Stay with the one that the solver is working from.
        if let Some(reason @ Reason::Known { cell: source, value: known }) =
            self.steps.last().map(|last| last.reason)
            && known == value
            && self.are_peers(source, cell)
        {
            return reason;
        }
        if let Some(source) = self.likeliest_source(cell, value) {
            return Reason::Known { cell: source, value };
        }
        if let Some(reason) = justify(grid, cell, value, self.rules) {
            return reason;
        }
        // Once there is a contradiction, any removal is allowed.
        match find_contradiction(grid, self.rules) {
            Some(contradiction) => Reason::Contradiction(contradiction),
            None => Reason::Unjustified,
        }
    }

    /// Of the peers known to be `value`, the one hinted at, or else the one that explains the most.
    fn likeliest_source(&self, cell: Cell, value: Value) -> Option<Cell> {
        let grid = self.replay.grid();
        let peers = grid.shape().units_of(cell).flat_map(Unit::cells).filter(|&peer| peer != cell);
        let sources: Vec<Cell> =
            peers.filter(|&peer| only_candidate(grid, peer) == Some(value)).collect();
        if let Some(hinted) = self.hint
            && sources.contains(&hinted)
        {
            return Some(hinted);
        }
        sources
            .into_iter()
            .min_by_key(|&source| (Reverse(self.count_explained(source, value)), source))
    }

    /// How many of the upcoming events in a row remove `value` from a peer of `source`.
    fn count_explained(&self, source: Cell, value: Value) -> usize {
        let is_explained = |upcoming: &&HintedEvent<'_>| {
            let [(cell, left)] = &upcoming.event.changes[..] else { return false };
            self.replay.grid().candidates(*cell).contains(&value)
                && !left.contains(&value)
                && self.are_peers(source, *cell)
        };
        self.upcoming.iter().take_while(is_explained).count()
    }

    fn are_peers(&self, one: Cell, other: Cell) -> bool {
        one != other && self.replay.grid().shape().units_of(one).any(|unit| unit.contains(other))
    }

    /// Adds the removal to the last step if it has the same reason, or else as a new step.
    fn remove(&mut self, cell: Cell, value: Value, reason: Reason) {
        let step = Step { reason, removed: vec![(cell, value)] };
        if let Some(last) = self.steps.last_mut()
            && last.reason == reason
            && (step.is_justified() || last.changed_cells() == [cell])
        {
            last.removed.push((cell, value));
            self.replay.apply(&step);
        } else {
            self.push(step);
        }
    }

    fn guess(&mut self, cell: Cell, value: Value) {
        if !self.replay.grid().candidates(cell).contains(&value) {
            self.push(Step::noting(Reason::NotACandidate { cell, value }));
        }
        let others = self.replay.grid().candidates(cell).iter().filter(|&&other| other != value);
        let removed = others.map(|&other| (cell, other)).collect();
        self.push(Step { reason: Reason::Guess { cell, value }, removed });
        self.guesses.push((cell, value));
    }

    /// Adds a step for a contradiction. No event reports a value that has no place left.
    fn note_contradiction(&mut self) {
        let noted =
            matches!(self.steps.last(), Some(Step { reason: Reason::Contradiction(_), .. }));
        if !noted && let Some(contradiction) = find_contradiction(self.replay.grid(), self.rules) {
            self.push(Step::noting(Reason::Contradiction(contradiction)));
        }
    }

    fn push(&mut self, step: Step) {
        self.replay.apply(&step);
        self.steps.push(step);
    }
}
