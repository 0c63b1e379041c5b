use sudoku_kit::steps::{Reason, Step, Trace};
use sudoku_kit::{Outcome, Puzzle};

use super::Rule;
use super::deduce::run;
use super::state::State;

/// Every step from `puzzle` to a solution, or to the proof that there is none.
///
/// Where the rules stall, it guesses in a cell with the fewest candidates. The outcome is
/// [`Outcome::Stalled`] only if that would take more than `max_guesses`.
pub fn explain(puzzle: &Puzzle, max_guesses: u64) -> (Trace, Outcome) {
    let state = State::of_puzzle(puzzle);
    let mut trace = Trace { start: state.to_grid(), steps: Vec::new() };
    let mut guesses_left = max_guesses;
    let outcome = search(state, &mut trace.steps, &mut guesses_left);
    (trace, outcome)
}

fn search(mut state: State, steps: &mut Vec<Step>, guesses_left: &mut u64) -> Outcome {
    loop {
        let outcome = run(&mut state, Rule::NakedPairs, |step| steps.push(step));
        if outcome != Outcome::Stalled || *guesses_left == 0 {
            return outcome;
        }
        let cell = state.narrowest_cells().next().expect("a stalled state has an open cell");
        let value = state.at(cell).first().expect("an open cell has candidates");

        *guesses_left -= 1;
        let mut copy = state.clone();
        let removed = copy.keep_only(cell, value);
        steps.push(Step { reason: Reason::Guess { cell, value }, removed });
        let outcome = search(copy, steps, guesses_left);
        if outcome != Outcome::Impossible {
            return outcome;
        }

        steps.push(Step::noting(Reason::Undo { cell, value }));
        steps.push(Step { reason: Reason::Refuted { cell, value }, removed: vec![(cell, value)] });
        state.remove(cell, value);
    }
}
