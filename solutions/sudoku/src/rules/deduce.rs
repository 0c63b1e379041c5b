use sudoku_kit::steps::{Reason, Step, Trace};
use sudoku_kit::{Grid, Outcome, Puzzle};

use super::state::State;
use super::{Rule, find};

/// The grid in which a given is its cell's only candidate, and a blank may be anything.
pub fn starting_grid(puzzle: &Puzzle) -> Grid {
    State::of_puzzle(puzzle).to_grid()
}

/// Applies the rules up to `strongest` until none has anything to add.
///
/// Each step uses the simplest rule that makes progress. A candidate that is no value of the
/// grid's shape is ignored.
pub fn deduce(start: &Grid, strongest: Rule) -> (Trace, Outcome) {
    let mut steps = Vec::new();
    let outcome = run(&mut State::of_grid(start), strongest, |step| steps.push(step));
    (Trace { start: start.clone(), steps }, outcome)
}

/// The simplest rule that solves `puzzle`, with the help of those before it.
///
/// `None` if the rules stall or find a contradiction.
pub fn rate(puzzle: &Puzzle) -> Option<Rule> {
    let mut hardest = Rule::Propagation;
    let note = |step: Step| hardest = hardest.max(Rule::of(&step).unwrap_or(hardest));
    let outcome = run(&mut State::of_puzzle(puzzle), Rule::NakedPairs, note);
    (outcome == Outcome::Solved).then_some(hardest)
}

/// Whether the rules solve `puzzle` if, where they stall, they are told the value that `solution`
/// has in one cell, chosen well among those with the fewest candidates.
pub(crate) fn one_guess_is_enough(puzzle: &Puzzle, solution: &Puzzle) -> bool {
    let mut stalled = State::of_puzzle(puzzle);
    run(&mut stalled, Rule::NakedPairs, drop);
    let mut right_guesses =
        stalled.narrowest_cells().filter_map(|cell| Some((cell, solution.given(cell)?)));
    right_guesses.any(|(cell, value)| {
        let mut state = stalled.clone();
        state.keep_only(cell, value);
        run(&mut state, Rule::NakedPairs, drop) == Outcome::Solved
    })
}

pub(super) fn run(state: &mut State, strongest: Rule, mut report: impl FnMut(Step)) -> Outcome {
    while let Some(step) = find::next_step(state, strongest) {
        for &(cell, value) in &step.removed {
            state.remove(cell, value);
        }
        let is_contradiction = matches!(step.reason, Reason::Contradiction(_));
        report(step);
        if is_contradiction {
            return Outcome::Impossible;
        }
    }
    if state.is_all_known() { Outcome::Solved } else { Outcome::Stalled }
}
