//! Whether a trace's guesses keep to the method, and whether they prove "no solution".

use std::collections::BTreeSet;

use sudoku_kit::steps::{
    Reason, Replay, Rules, Step, Trace, find_contradiction, justify, only_candidate,
};
use sudoku_kit::{Cell, Grid, Unit, Value, symbol};

/// How many steps lead to something that is wrong, and a sentence about it.
pub(super) type Flaw = (usize, String);

pub(super) fn has_repeat(grid: &Grid) -> Option<Unit> {
    grid.shape().units().find(|unit| {
        let mut seen = BTreeSet::new();
        unit.cells().filter_map(|cell| only_candidate(grid, cell)).any(|value| !seen.insert(value))
    })
}

fn steps_left(grid: &Grid, rules: Rules) -> impl Iterator<Item = Step> {
    grid.shape().cells().flat_map(move |cell| {
        grid.candidates(cell).iter().filter_map(move |&value| {
            Some(Step { reason: justify(grid, cell, value, rules)?, removed: vec![(cell, value)] })
        })
    })
}

pub(super) fn next_step(grid: &Grid, rules: Rules) -> Option<Step> {
    steps_left(grid, rules).next()
}

/// Whether `rules` lead from `grid` to a contradiction. A solver may see one coming, and stop.
fn is_hopeless(mut grid: Grid, rules: Rules) -> bool {
    while find_contradiction(&grid, rules).is_none() {
        let removals: Vec<_> = steps_left(&grid, rules).flat_map(|step| step.removed).collect();
        if removals.is_empty() {
            return false;
        }
        removals.into_iter().for_each(|(cell, value)| _ = grid.remove(cell, value));
    }
    true
}

/// The first guess that comes before checkpoint 3's rules are done, or not in a narrowest cell.
pub(super) fn bad_guess(trace: &Trace, rules: Rules) -> Option<Flaw> {
    let mut replay = Replay::new(trace.start.clone());
    // The next candidate of a cell needs no fresh choice.
    let mut is_retry = false;
    for (number, step) in (1..).zip(&trace.steps).filter(|_| rules == Rules::HiddenSingles) {
        let grid = replay.grid();
        if let (Reason::Guess { cell, .. }, false) = (step.reason, is_retry) {
            if let Some(left) = next_step(grid, rules) {
                return Some((
                    number,
                    format!(
                        "But the guess of step {number} is made while the rules still allow a step. {left}"
                    ),
                ));
            }
            let count = |cell| grid.candidates(cell).len();
            let better =
                grid.shape().cells().find(|&other| (2..count(cell)).contains(&count(other)));
            if count(cell) == 1 {
                return Some((
                    number,
                    format!("But step {number} guesses in {cell}, which is known."),
                ));
            } else if let Some(better) = better {
                return Some((
                    number,
                    format!(
                        "But step {number} guesses in {cell}, and {better} has fewer candidates."
                    ),
                ));
            }
        }
        is_retry = matches!(step.reason, Reason::Undo { .. } | Reason::Refuted { .. });
        replay.apply(step);
    }
    None
}

/// A grid that the search came to, and what it has shown about the guesses made there.
#[derive(Default)]
struct Node {
    failed: Vec<(Cell, Value)>,
    /// Guesses that were left before they had failed.
    unfinished: Vec<((Cell, Value), Flaw)>,
    /// One of those was crossed out, so nothing that follows is proof.
    is_spoiled: bool,
    /// The number of the step that made the latest guess here, with that guess.
    latest: Option<(usize, Cell, Value)>,
}

impl Node {
    /// Why `grid`, where the search left this node after `steps` steps, may have a solution.
    fn gap(mut self, mut grid: Grid, steps: usize, rules: Rules) -> Option<Flaw> {
        let mut has_crossed_out = true;
        self.failed.iter().for_each(|&(cell, value)| has_crossed_out &= !grid.remove(cell, value));
        // A search that leaves its failed guesses in the grid has to try every candidate.
        let is_done = find_contradiction(&grid, rules).is_some()
            || has_crossed_out && is_hopeless(grid.clone(), rules);
        if is_done && !self.is_spoiled {
            return None;
        }
        self.unfinished.retain(|(guess, _)| !self.failed.contains(guess));
        Some(match (self.unfinished.pop(), self.latest) {
            (Some((_, flaw)), _) => flaw,
            (None, Some((number, cell, _))) => {
                let value = grid.candidates(cell).first().map_or('?', |&value| symbol(value));
                (
                    number,
                    format!("But {value} was never tried in {cell}, where step {number} guesses."),
                )
            }
            (None, None)
                if grid.shape().cells().all(|cell| only_candidate(&grid, cell).is_some()) =>
            {
                (steps, format!("But after step {steps} the grid is solved."))
            }
            (None, None) => {
                (steps, format!("But no step met a contradiction in the grid after step {steps}."))
            }
        })
    }

    fn note(&mut self, gap: Option<Flaw>) {
        let Some((_, cell, value)) = self.latest else { return };
        match gap {
            Some(flaw) => self.unfinished.push(((cell, value), flaw)),
            None => self.failed.push((cell, value)),
        }
    }
}

/// Why `trace` does not prove that its grid has no solution.
pub(super) fn gap(trace: &Trace, rules: Rules) -> Option<Flaw> {
    let (mut replay, mut node, mut above) =
        (Replay::new(trace.start.clone()), Node::default(), Vec::new());
    // The guesses that still stand at the end are taken back too.
    let standing =
        std::iter::repeat(Step::noting(Reason::Undo { cell: Cell::new(0, 0), value: 0 }));
    for (index, step) in trace.steps.iter().cloned().chain(standing).enumerate() {
        let steps = index.min(trace.steps.len());
        match step.reason {
            Reason::Guess { cell, value } => {
                node.latest = Some((index + 1, cell, value));
                above.push(std::mem::take(&mut node));
            }
            Reason::Undo { .. } => {
                let gap = node.gap(replay.grid().clone(), steps, rules);
                let Some(parent) = above.pop() else { return gap };
                node = parent;
                node.note(gap);
            }
            Reason::Refuted { cell, value } => {
                let was_left = node.unfinished.iter().any(|(guess, _)| *guess == (cell, value));
                node.is_spoiled |= was_left && !node.failed.contains(&(cell, value));
            }
            _ => {}
        }
        replay.apply(&step);
    }
    unreachable!("the last undo leaves the first node")
}
