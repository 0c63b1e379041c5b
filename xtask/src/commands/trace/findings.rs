//! What a trace shows about the solver: where it first went wrong, and whether its verdict holds.

use sudoku_kit::program::{Recording, Verdict};
use sudoku_kit::steps::{Reason, Rules, Step, Trace, find_contradiction, justify, only_candidate};
use sudoku_kit::{Cell, Grid, Puzzle};

use crate::system::text::printable;

pub(super) struct Findings {
    /// A sentence a line.
    pub(super) text: String,
    pub(super) all_is_well: bool,
}

/// Examines a run. `rules` are those that the solver should have followed to their end.
pub(super) fn examine(
    puzzle: &Puzzle,
    trace: &Trace,
    recording: &Recording,
    rules: Option<Rules>,
) -> Findings {
    let unjustified = || {
        trace
            .first_unjustified()
            .map(|index| format!("Step {} is the first that is not justified.", index + 1))
    };
    let unsupported = || unsupported_verdict(recording.verdict?, trace, rules?);
    let fault = wrong_start(puzzle, &trace.start).or_else(unjustified).or_else(unsupported);
    let steps = trace.steps.len();
    let ending = match (recording.verdict, &recording.stopped) {
        (Some(verdict), _) => format!("After {steps} steps, your verdict is: {verdict}."),
        (None, why) => format!(
            "Your solver stopped after {steps} steps. {}",
            printable(why.as_deref().unwrap_or_default())
        ),
    };
    let all_is_well = fault.is_none() && recording.verdict.is_some();
    Findings {
        text: format!("{ending}\n{}", fault.as_deref().unwrap_or("Every step is justified.")),
        all_is_well,
    }
}

fn wrong_start(puzzle: &Puzzle, start: &Grid) -> Option<String> {
    let shape = puzzle.shape();
    let is_right = |cell: Cell| match puzzle.given(cell) {
        Some(value) => only_candidate(start, cell) == Some(value),
        None => start.candidates(cell).iter().copied().eq(shape.values()),
    };
    let cell = shape.cells().find(|&cell| !is_right(cell))?;
    Some(format!(
        "{cell} has the wrong candidates before the first step. Run `cargo xtask check 1`."
    ))
}

fn unsupported_verdict(verdict: Verdict, trace: &Trace, rules: Rules) -> Option<String> {
    let end = trace.end();
    let contradiction = find_contradiction(&end, rules);
    let open_cell = end.shape().cells().find(|&cell| only_candidate(&end, cell).is_none());
    let step_left = end.shape().cells().find_map(|cell| {
        let step = |&value: &u8| {
            Some(Step { reason: justify(&end, cell, value, rules)?, removed: vec![(cell, value)] })
        };
        end.candidates(cell).iter().find_map(step)
    });
    let met_a_contradiction =
        trace.steps.iter().any(|step| matches!(step.reason, Reason::Contradiction(_)));
    let breaks_a_rule =
        step_left.as_ref().is_some_and(|step| only_candidate(&end, step.removed[0].0).is_some());
    match verdict {
        Verdict::Solved | Verdict::Stalled if contradiction.is_some() => {
            contradiction.map(|why| format!("But the grid is impossible: {why}."))
        }
        Verdict::Solved | Verdict::Stalled if step_left.is_some() => {
            step_left.map(|step| format!("But a step is still to be taken. {step}"))
        }
        Verdict::Solved => open_cell.map(|cell| format!("But {cell} is still open.")),
        Verdict::Stalled if open_cell.is_none() => Some("But the grid is solved.".into()),
        Verdict::Impossible | Verdict::NoSolution if !met_a_contradiction && !breaks_a_rule => {
            Some("But no step met a contradiction.".into())
        }
        Verdict::NoSolution => untried_candidate(trace),
        _ => None,
    }
}

/// "No solution" needs every candidate of the first guessed cell to have failed.
fn untried_candidate(trace: &Trace) -> Option<String> {
    let first = trace.steps.iter().find(|step| matches!(step.reason, Reason::Guess { .. }))?;
    let was_tried = |cell: Cell, value: u8| {
        trace.steps.iter().any(|step| {
            step.reason == Reason::Guess { cell, value }
                || matches!(step.reason, Reason::Refuted { .. })
        })
    };
    let &(cell, value) = first.removed.iter().find(|&&(cell, value)| !was_tried(cell, value))?;
    Some(format!("But {} was never tried in {cell}.", sudoku_kit::symbol(value)))
}
