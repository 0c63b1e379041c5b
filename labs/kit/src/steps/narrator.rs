//! Turns a solver's raw changes into steps with reasons.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::justify::as_hidden_single;
use super::{Event, Reason, Replay, Rules, Step, find_contradiction, justify, only_candidate};
use crate::{Cell, Contradiction, Grid, Unit, Value};

pub(super) fn narrate(start: &Grid, events: &[Event], rules: Rules) -> Vec<Step> {
    let (events, hints) = without_hints(start, events);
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
    for (position, event) in events.iter().enumerate() {
        let restores =
            event.changes.iter().all(|(cell, now)| now.is_superset(seen.candidates(*cell)));
        event.apply(&mut seen);
        unexplained.extend(event.changes.iter().map(|&(cell, _)| cell));

        // An undo may come cell by cell, and a guess may be placed just before it is recorded.
        // Both make sense only once the next event is in.
        let next = events.get(position + 1);
        let places_next_guess = next.is_some_and(|next| match (next.guess, &next.changes[..]) {
            (Some((cell, value)), [(reverted, _)]) => {
                cell == *reverted && only_candidate(&seen, cell) == Some(value)
            }
            _ => false,
        });
        if event.guess.is_none() && next.is_some() && (restores || places_next_guess) {
            continue;
        }

        narrator.upcoming = &events[position + 1..];
        narrator.hint = hints[position];
        narrator.catch_up(&seen, &std::mem::take(&mut unexplained));
        if let Some((cell, value)) = event.guess {
            narrator.guess(cell, value);
            // The solver has yet to place it, so the cell is looked at again with the next event.
            unexplained.insert(cell);
        }
    }
    narrator.note_contradiction();
    narrator.steps
}

/// The events that do something, each with the cell that a hint just before it named.
fn without_hints<'a>(start: &Grid, events: &'a [Event]) -> (Vec<&'a Event>, Vec<Option<Cell>>) {
    let (mut grid, mut hint, mut kept) = (start.clone(), None, Vec::new());
    for event in events {
        match (event.guess, &event.changes[..]) {
            (None, [(cell, candidates)]) if grid.candidates(*cell) == candidates => {
                hint = Some(*cell)
            }
            _ => kept.push((event, hint.take())),
        }
        event.apply(&mut grid);
    }
    kept.into_iter().unzip()
}

struct Narrator<'a> {
    rules: Rules,
    replay: Replay,
    steps: Vec<Step>,
    /// The guesses that stand, oldest first.
    guesses: Vec<(Cell, Value)>,
    /// Guesses that were taken back, each with how many others stood when it was made.
    refuted: Vec<(usize, Cell, Value)>,
    /// The events after the one being explained.
    upcoming: &'a [&'a Event],
    /// The known cell that the solver looked at last before that event.
    hint: Option<Cell>,
}

impl Narrator<'_> {
    /// Adds the steps that lead to `seen`, which differs from the replay in `cells` at most.
    fn catch_up(&mut self, seen: &Grid, cells: &BTreeSet<Cell>) {
        let has_undone = self.undo_abandoned_guesses(seen);
        if self.resume_guess(seen) || has_undone {
            seen.shape().cells().for_each(|cell| self.explain(cell, seen));
        } else {
            cells.iter().for_each(|&cell| self.explain(cell, seen));
        }
    }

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
            self.refuted.retain(|&(made_at, ..)| made_at <= depth);
            self.refuted.push((depth, cell, value));
        }
        true
    }

    /// A solver with a stack may record all of a cell's guesses first, and follow them up later.
    fn resume_guess(&mut self, seen: &Grid) -> bool {
        let is_resumed = |&(depth, cell, value): &(usize, Cell, Value)| {
            let candidates = self.replay.grid().candidates(cell);
            depth == self.replay.depth()
                && only_candidate(seen, cell) == Some(value)
                && candidates.len() > 1
                && candidates.contains(&value)
        };
        let Some(position) = self.refuted.iter().position(is_resumed) else { return false };
        let (_, cell, value) = self.refuted.remove(position);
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

    fn explain(&mut self, cell: Cell, seen: &Grid) {
        let (before, after) = (self.replay.grid().candidates(cell).clone(), seen.candidates(cell));
        if self.guesses.last().is_some_and(|&(guessed, value)| {
            guessed == cell && self.is_being_placed(cell, value, after)
        }) {
            return;
        }
        for &value in after.difference(&before) {
            self.push(Step::noting(Reason::PutBack { cell, value }));
        }
        let lost: Vec<Value> = before.difference(after).copied().collect();
        let placed = only_candidate(seen, cell)
            .filter(|_| lost.len() > 1 && self.rules == Rules::HiddenSingles);
        let single = placed.and_then(|value| as_hidden_single(self.replay.grid(), cell, value));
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
        if self.refuted.iter().any(|&(_, tried_in, tried)| (tried_in, tried) == (cell, value)) {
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
        match self.likeliest_source(cell, value) {
            Some(cell) => Reason::Known { cell, value },
            // Once there is a contradiction, the state of the grid does not matter.
            None => justify(grid, cell, value, self.rules)
                .or_else(|| find_contradiction(grid, self.rules).map(Reason::Contradiction))
                .unwrap_or(Reason::Unjustified),
        }
    }

    /// Of the peers known to be `value`, the one hinted at, or else the one that explains the most.
    fn likeliest_source(&self, cell: Cell, value: Value) -> Option<Cell> {
        let grid = self.replay.grid();
        let explains = |source: Cell, event: &Event| match &event.changes[..] {
            [(next, left)] => {
                grid.candidates(*next).contains(&value)
                    && !left.contains(&value)
                    && self.are_peers(source, *next)
            }
            _ => false,
        };
        let run = |source| self.upcoming.iter().take_while(|event| explains(source, event)).count();
        let peers = grid.shape().units_of(cell).flat_map(Unit::cells).filter(|&peer| peer != cell);
        let sources = peers.filter(|&peer| only_candidate(grid, peer) == Some(value));
        if let Some(hinted) = sources.clone().find(|&source| Some(source) == self.hint) {
            return Some(hinted);
        }
        sources.min_by_key(|&source| (Reverse(run(source)), source))
    }

    fn are_peers(&self, one: Cell, other: Cell) -> bool {
        one != other && self.replay.grid().shape().units_of(one).any(|unit| unit.contains(other))
    }

    /// Adds the removal to the last step if it has the same reason, or else as a new step.
    fn remove(&mut self, cell: Cell, value: Value, reason: Reason) {
        let step = Step { reason, removed: vec![(cell, value)] };
        match self.steps.last_mut() {
            Some(last)
                if last.reason == reason
                    && (step.is_justified() || last.changed_cells() == [cell]) =>
            {
                last.removed.push((cell, value));
                self.replay.apply(&step);
            }
            _ => self.push(step),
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

    /// A value with no place changes nothing in the grid, so it has to be looked for.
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
