//! What a trace shows about the solver: where it first went wrong, and whether its verdict holds.

use std::collections::BTreeSet;

use sudoku_kit::steps::{Reason, Rules, Trace, find_contradiction, only_candidate};
use sudoku_kit::{Cell, Grid, Puzzle, Unit};
use sudoku_tools::program::{Recording, Verdict};
use sudoku_tools::viewer::FaultyGuess;

use super::course::Checkpoint;
use super::handed_in_proofs;
use super::search_flaws::{self, Flaw, next_step};

/// Why a recording ends when the CPU time does. On a large puzzle, even right code may do that.
pub const OUT_OF_TIME: &str = "Your code ran out of time. Try a smaller puzzle: if it runs out of time there too, it has an endless loop.";

/// What a trace says of a solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// Its steps and its verdict are right.
    Right,
    /// Something is wrong.
    Wrong,
    /// It did nothing wrong before a limit stopped it.
    Unfinished,
}

/// A solver's steps, and what they show.
#[derive(Debug)]
pub struct TraceFindings {
    /// The steps.
    pub trace: Trace,
    /// One sentence on each line. It may quote the solver's panic.
    pub text: String,
    /// Whether the solver is right.
    pub judgement: Judgement,
    /// How many steps lead to the fault, if there is one.
    pub fault_at: Option<usize>,
    /// The fault, if it is in a guess. Such a step is justified, so the trace does not show it.
    pub faulty_guess: Option<FaultyGuess>,
}

impl TraceFindings {
    /// Examines a run of `checkpoint`. `None` if it has no trace, or the run built no grid.
    pub fn of(checkpoint: &Checkpoint, puzzle: &Puzzle, recording: &Recording) -> Option<Self> {
        let rules = checkpoint.trace.as_ref()?.rules;
        let mut trace = Trace::from_events(recording.start.as_ref()?, &recording.events, rules);
        handed_in_proofs::add_to_trace(&mut trace, &recording.proofs);
        let flaw = first_flaw(checkpoint, puzzle, recording.verdict, &trace, rules);

        let steps = trace.steps.len();
        let why_stopped = recording.stopped.as_deref().unwrap_or_default();
        let ending = match recording.verdict {
            Some(verdict) => format!("After {steps} steps, your verdict is: {verdict}."),
            None => format!("Your solver stopped after {steps} steps. {why_stopped}"),
        };
        if let Some(flaw) = flaw {
            return Some(Self {
                text: format!("{ending}\n{}", flaw.sentence),
                judgement: Judgement::Wrong,
                fault_at: Some(flaw.steps),
                faulty_guess: faulty_guess(flaw, &trace),
                trace,
            });
        }

        let judgement = match recording.verdict {
            Some(Verdict::GaveUp) => Judgement::Unfinished,
            Some(_) => Judgement::Right,
            None if [Recording::FULL, OUT_OF_TIME].contains(&why_stopped) => Judgement::Unfinished,
            None => Judgement::Wrong,
        };
        let text = match judgement {
            Judgement::Right => format!("{ending}\nEvery step is justified."),
            _ => format!("{ending}\nNone of those steps breaks a rule."),
        };
        let fault_at = (judgement == Judgement::Wrong).then_some(steps);
        Some(Self { trace, text, judgement, fault_at, faulty_guess: None })
    }

    /// Where a player should open: at the fault, or else at the first use of the strongest method.
    pub fn opens_at(&self) -> usize {
        let first = |is_wanted: fn(&Reason) -> bool| {
            self.trace.steps.iter().position(|step| is_wanted(&step.reason)).map(|index| index + 1)
        };
        self.fault_at
            .or_else(|| first(|reason| matches!(reason, Reason::Proved { .. })))
            .or_else(|| first(|reason| matches!(reason, Reason::Guess { .. })))
            .or_else(|| first(|reason| matches!(reason, Reason::HiddenSingle { .. })))
            .unwrap_or(0)
    }
}

/// Looks at the starting grid, then at the steps, and then at the verdict.
fn first_flaw(
    checkpoint: &Checkpoint,
    puzzle: &Puzzle,
    verdict: Option<Verdict>,
    trace: &Trace,
    rules: Rules,
) -> Option<Flaw> {
    if let Some(flaw) = wrong_start(puzzle, &trace.start) {
        return Some(flaw);
    }
    let in_the_steps = [unjustified_step(trace), search_flaws::bad_guess(trace, rules)];
    if let Some(earliest) = in_the_steps.into_iter().flatten().min() {
        return Some(earliest);
    }

    let verdict = verdict?;
    // Checkpoint 1 only builds the grid, so it is not blamed for the work that is left.
    let is_a_solver = !checkpoint.builds_on.is_empty() || checkpoint.task("search").is_some();
    let sentence = match verdict {
        _ if !is_a_solver => wrong_verdict_on_start(verdict, &trace.start)?,
        Verdict::GaveUp => return None,
        Verdict::Impossible | Verdict::NoSolution => {
            return search_flaws::unproved_impossibility(trace, rules);
        }
        Verdict::Solved | Verdict::Stalled => wrong_verdict_on_end(verdict, &trace.end(), rules)?,
    };
    Some(Flaw { steps: trace.steps.len(), sentence })
}

fn faulty_guess(flaw: Flaw, trace: &Trace) -> Option<FaultyGuess> {
    let step = trace.steps.get(flaw.steps.checked_sub(1)?)?;
    if !matches!(step.reason, Reason::Guess { .. }) {
        return None;
    }
    Some(FaultyGuess { position: flaw.steps, remark: flaw.sentence })
}

fn wrong_start(puzzle: &Puzzle, start: &Grid) -> Option<Flaw> {
    let shape = puzzle.shape();
    let is_right = |cell: Cell| match puzzle.given(cell) {
        Some(value) => only_candidate(start, cell) == Some(value),
        None => start.candidates(cell).iter().copied().eq(shape.values()),
    };
    let cell = shape.cells().find(|&cell| !is_right(cell))?;
    let sentence = format!(
        "{cell} has the wrong candidates before the first step. Run `cargo xtask check 1`."
    );
    Some(Flaw { steps: 0, sentence })
}

fn unjustified_step(trace: &Trace) -> Option<Flaw> {
    let number = trace.first_unjustified()? + 1;
    let sentence = format!("Step {number} is the first that is not justified.");
    Some(Flaw { steps: number, sentence })
}

/// Why `verdict` is not what checkpoint 1 should say of `grid`, if it is not.
fn wrong_verdict_on_start(verdict: Verdict, grid: &Grid) -> Option<String> {
    let (right_verdict, why) = if let Some(unit) = unit_with_repeat(grid) {
        (Verdict::Impossible, format!("{unit} has a repeat"))
    } else if let Some(cell) = open_cell(grid) {
        (Verdict::Stalled, format!("no unit has a repeat, and {cell} is still open"))
    } else {
        (Verdict::Solved, "the grid is solved".into())
    };
    (verdict != right_verdict).then(|| format!("But {why}."))
}

/// Why a solver that ends on `grid` should not call it solved or stalled, if it should not.
fn wrong_verdict_on_end(verdict: Verdict, grid: &Grid, rules: Rules) -> Option<String> {
    if let Some(why) = find_contradiction(grid, rules) {
        return Some(format!("But the grid is impossible: {why}."));
    }
    let open_cell = open_cell(grid);
    if verdict == Verdict::Solved
        && let Some(cell) = open_cell
    {
        return Some(format!("But {cell} is still open."));
    }
    if let Some(unit) = unit_with_repeat(grid) {
        return Some(format!("But {unit} has a repeat."));
    }
    if let Some(step) = next_step(grid, rules) {
        return Some(format!("But the rules allow another step. {step}"));
    }
    if verdict == Verdict::Stalled && open_cell.is_none() {
        return Some("But the grid is solved.".into());
    }
    None
}

fn open_cell(grid: &Grid) -> Option<Cell> {
    grid.shape().cells().find(|&cell| only_candidate(grid, cell).is_none())
}

fn unit_with_repeat(grid: &Grid) -> Option<Unit> {
    grid.shape().units().find(|unit| {
        let mut seen = BTreeSet::new();
        unit.cells().filter_map(|cell| only_candidate(grid, cell)).any(|value| !seen.insert(value))
    })
}
