//! Checks a traced search: whether its guesses keep to the method, and whether they prove that
//! there is no solution.

use sudoku_kit::steps::{
    Reason, Replay, Rules, Step, Trace, find_contradiction, justify, only_candidate,
};
use sudoku_kit::{Cell, Grid, Value, symbol};

/// Something that is wrong in a trace.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Flaw {
    /// How many steps lead to it.
    pub(super) steps: usize,
    pub(super) sentence: String,
}

/// A step that `rules` still allow on `grid`.
pub(super) fn next_step(grid: &Grid, rules: Rules) -> Option<Step> {
    allowed_steps(grid, rules).next()
}

fn allowed_steps(grid: &Grid, rules: Rules) -> impl Iterator<Item = Step> {
    grid.shape().cells().flat_map(move |cell| {
        grid.candidates(cell).iter().filter_map(move |&value| {
            let reason = justify(grid, cell, value, rules)?;
            Some(Step { reason, removed: vec![(cell, value)] })
        })
    })
}

/// Whether `rules` lead from `grid` to a contradiction. A solver may stop before it gets there.
fn leads_to_contradiction(mut grid: Grid, rules: Rules) -> bool {
    while find_contradiction(&grid, rules).is_none() {
        let removals: Vec<_> = allowed_steps(&grid, rules).flat_map(|step| step.removed).collect();
        if removals.is_empty() {
            return false;
        }
        for (cell, value) in removals {
            grid.remove(cell, value);
        }
    }
    true
}

/// The first guess that is made before checkpoint 3's rules are done, or in a cell that does not
/// have the fewest candidates.
pub(super) fn bad_guess(trace: &Trace, rules: Rules) -> Option<Flaw> {
    if rules != Rules::HiddenSingles {
        return None;
    }
    let mut replay = Replay::new(trace.start.clone());
    // After a guess fails, the search tries the same cell again. That is not a new choice.
    let mut follows_a_failure = false;
    for (number, step) in (1..).zip(&trace.steps) {
        if let Reason::Guess { cell, .. } = step.reason
            && !follows_a_failure
            && let Some(sentence) = why_not_guess(replay.grid(), cell, number, rules)
        {
            return Some(Flaw { steps: number, sentence });
        }
        follows_a_failure = matches!(step.reason, Reason::Undo { .. } | Reason::Refuted { .. });
        replay.apply(step);
    }
    None
}

/// Why the step with this `number` should not guess in `cell`, if it should not.
fn why_not_guess(grid: &Grid, cell: Cell, number: usize, rules: Rules) -> Option<String> {
    if let Some(step) = next_step(grid, rules) {
        return Some(format!(
            "But the guess of step {number} is made while the rules still allow a step. {step}"
        ));
    }
    let count = |cell| grid.candidates(cell).len();
    if count(cell) == 1 {
        return Some(format!("But step {number} guesses in {cell}, which is known."));
    }
    let better = grid.shape().cells().find(|&other| (2..count(cell)).contains(&count(other)))?;
    Some(format!("But step {number} guesses in {cell}, and {better} has fewer candidates."))
}

/// Why `trace` does not prove that its grid has no solution, if it does not.
pub(super) fn unproved_impossibility(trace: &Trace, rules: Rules) -> Option<Flaw> {
    let mut replay = Replay::new(trace.start.clone());
    let mut node = Node::default();
    let mut parents = Vec::new();
    // The guesses that still stand at the end are taken back too.
    let undo = Step::noting(Reason::Undo { cell: Cell::new(0, 0), value: 0 });
    let steps = trace.steps.iter().chain(std::iter::repeat(&undo));
    for (index, step) in steps.enumerate() {
        match step.reason {
            Reason::Guess { cell, value } => {
                node.latest = Some(LatestGuess { number: index + 1, guess: (cell, value) });
                parents.push(std::mem::take(&mut node));
            }
            Reason::Undo { .. } => {
                let flaw = node.flaw(replay.grid().clone(), index.min(trace.steps.len()), rules);
                let Some(parent) = parents.pop() else { return flaw };
                node = parent;
                node.end_latest_guess(flaw);
            }
            Reason::Refuted { cell, value } => node.cross_out((cell, value)),
            _ => {}
        }
        replay.apply(step);
    }
    unreachable!("the last undo leaves the first node")
}

type Guess = (Cell, Value);

/// A grid in the search tree, and what the search has shown about the guesses made there.
#[derive(Default)]
struct Node {
    failed: Vec<Guess>,
    /// Guesses that the search left before they had failed, and why they may have a solution.
    abandoned: Vec<(Guess, Flaw)>,
    /// The search crossed out an abandoned guess, so its later steps here prove nothing.
    has_wrong_removal: bool,
    latest: Option<LatestGuess>,
}

#[derive(Clone, Copy)]
struct LatestGuess {
    /// The number of its step.
    number: usize,
    guess: Guess,
}

impl Node {
    /// The search has come back to this node. With no `flaw`, its latest guess has failed.
    fn end_latest_guess(&mut self, flaw: Option<Flaw>) {
        let Some(LatestGuess { guess, .. }) = self.latest else { return };
        match flaw {
            Some(flaw) => self.abandoned.push((guess, flaw)),
            None => self.failed.push(guess),
        }
    }

    fn cross_out(&mut self, guess: Guess) {
        let was_abandoned = self.abandoned.iter().any(|(abandoned, _)| *abandoned == guess);
        if was_abandoned && !self.failed.contains(&guess) {
            self.has_wrong_removal = true;
        }
    }

    /// Why `grid`, where the search left this node after `steps` steps, may have a solution.
    fn flaw(mut self, mut grid: Grid, steps: usize, rules: Rules) -> Option<Flaw> {
        let mut were_crossed_out = true;
        for &(cell, value) in &self.failed {
            if grid.remove(cell, value) {
                were_crossed_out = false;
            }
        }
        // A search that leaves its failed guesses in the grid has to try every candidate.
        let is_impossible = find_contradiction(&grid, rules).is_some()
            || were_crossed_out && leads_to_contradiction(grid.clone(), rules);
        if is_impossible && !self.has_wrong_removal {
            return None;
        }

        self.abandoned.retain(|(guess, _)| !self.failed.contains(guess));
        if let Some((_, flaw)) = self.abandoned.pop() {
            return Some(flaw);
        }
        if let Some(LatestGuess { number, guess: (cell, _) }) = self.latest {
            let value = grid.candidates(cell).first().map_or('?', |&value| symbol(value));
            let sentence =
                format!("But {value} was never tried in {cell}, where step {number} guesses.");
            return Some(Flaw { steps: number, sentence });
        }
        let is_solved = grid.shape().cells().all(|cell| only_candidate(&grid, cell).is_some());
        let sentence = if is_solved {
            format!("But after step {steps} the grid is solved.")
        } else {
            format!("But no step met a contradiction in the grid after step {steps}.")
        };
        Some(Flaw { steps, sentence })
    }
}
