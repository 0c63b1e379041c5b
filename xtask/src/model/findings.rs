//! What a trace shows about the solver: where it first went wrong, and whether its verdict holds.

use sudoku_kit::steps::{Reason, Rules, Trace, find_contradiction, only_candidate};
use sudoku_kit::{Cell, Grid, Puzzle};
use sudoku_tools::program::{Recording, Verdict};
use sudoku_tools::viewer::FaultyGuess;

use super::course::Checkpoint;
use super::credit::credit;
use super::proof::{self, Flaw, has_repeat, next_step};

/// Why a recording ends when the CPU time does. On a large puzzle, that may be nobody's fault.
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
pub struct Findings {
    /// The steps.
    pub trace: Trace,
    /// A sentence a line. It may quote the solver's panic.
    pub text: String,
    /// What it comes to.
    pub judgement: Judgement,
    /// How many steps lead to the fault, if there is one.
    pub fault_at: Option<usize>,
    /// The fault, if it is in a guess. Such a step is justified, so the trace does not show it.
    pub faulty_guess: Option<FaultyGuess>,
}

impl Findings {
    /// Examines a run of `checkpoint`. `None` if it has no trace, or the run built no grid.
    pub fn of(checkpoint: &Checkpoint, puzzle: &Puzzle, recording: &Recording) -> Option<Self> {
        let &(_, rules) = checkpoint.trace.as_ref()?;
        let mut trace = Trace::from_events(recording.start.as_ref()?, &recording.events, rules);
        credit(&mut trace, &recording.proofs);
        let steps = trace.steps.len();
        // Checkpoint 1 only builds the grid, so it is not blamed for the work that is left.
        let solves = !checkpoint.builds_on.is_empty()
            || checkpoint.tasks.iter().any(|task| task.name == "search");
        let unjustified = trace.first_unjustified().map(|index| {
            (index + 1, format!("Step {} is the first that is not justified.", index + 1))
        });
        let in_the_steps =
            [unjustified, proof::bad_guess(&trace, rules)].into_iter().flatten().min();
        let of_the_verdict = || match recording.verdict? {
            verdict if solves => unsupported(verdict, &trace, rules),
            verdict => Some((steps, misjudged(verdict, &trace.start)?)),
        };
        let flaw = wrong_start(puzzle, &trace.start).or(in_the_steps).or_else(of_the_verdict);

        let why = recording.stopped.as_deref().unwrap_or_default();
        let ending = match recording.verdict {
            Some(verdict) => format!("After {steps} steps, your verdict is: {verdict}."),
            None => format!("Your solver stopped after {steps} steps. {why}"),
        };
        let so_far = "None of those steps breaks a rule.";
        let (judgement, fault_at, remark) = match (&flaw, recording.verdict) {
            (Some((step, remark)), _) => (Judgement::Wrong, Some(*step), remark.as_str()),
            (None, Some(Verdict::GaveUp)) => (Judgement::Unfinished, None, so_far),
            (None, Some(_)) => (Judgement::Right, None, "Every step is justified."),
            (None, None) if [Recording::FULL, OUT_OF_TIME].contains(&why) => {
                (Judgement::Unfinished, None, so_far)
            }
            (None, None) => (Judgement::Wrong, Some(steps), so_far),
        };
        let text = format!("{ending}\n{remark}");
        let faulty_guess = flaw.and_then(|flaw| in_a_guess(flaw, &trace));
        Some(Self { trace, text, judgement, fault_at, faulty_guess })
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

fn in_a_guess((position, remark): Flaw, trace: &Trace) -> Option<FaultyGuess> {
    let step = trace.steps.get(position.checked_sub(1)?)?;
    matches!(step.reason, Reason::Guess { .. }).then_some(FaultyGuess { position, remark })
}

fn wrong_start(puzzle: &Puzzle, start: &Grid) -> Option<Flaw> {
    let shape = puzzle.shape();
    let is_right = |cell: Cell| match puzzle.given(cell) {
        Some(value) => only_candidate(start, cell) == Some(value),
        None => start.candidates(cell).iter().copied().eq(shape.values()),
    };
    let cell = shape.cells().find(|&cell| !is_right(cell))?;
    Some((
        0,
        format!(
            "{cell} has the wrong candidates before the first step. Run `cargo xtask check 1`."
        ),
    ))
}

fn open_cell(grid: &Grid) -> Option<Cell> {
    grid.shape().cells().find(|&cell| only_candidate(grid, cell).is_none())
}

/// Why `verdict` is not what checkpoint 1 should say of `grid`.
fn misjudged(verdict: Verdict, grid: &Grid) -> Option<String> {
    let (right, why) = match (has_repeat(grid), open_cell(grid)) {
        (Some(unit), _) => (Verdict::Impossible, format!("{unit} has a repeat")),
        (None, Some(cell)) => {
            (Verdict::Stalled, format!("no unit has a repeat, and {cell} is still open"))
        }
        (None, None) => (Verdict::Solved, "the grid is solved".into()),
    };
    (verdict != right).then(|| format!("But {why}."))
}

fn unsupported(verdict: Verdict, trace: &Trace, rules: Rules) -> Option<Flaw> {
    let end = trace.end();
    let why = match verdict {
        Verdict::GaveUp => return None,
        Verdict::Impossible | Verdict::NoSolution => return proof::gap(trace, rules),
        Verdict::Solved | Verdict::Stalled => {
            match (find_contradiction(&end, rules), open_cell(&end)) {
                (Some(why), _) => format!("But the grid is impossible: {why}."),
                (_, Some(cell)) if verdict == Verdict::Solved => {
                    format!("But {cell} is still open.")
                }
                (_, open) => match (has_repeat(&end), next_step(&end, rules)) {
                    (Some(unit), _) => format!("But {unit} has a repeat."),
                    (_, Some(step)) => format!("But the rules allow another step. {step}"),
                    _ if verdict == Verdict::Stalled && open.is_none() => {
                        "But the grid is solved.".into()
                    }
                    _ => return None,
                },
            }
        }
    };
    Some((trace.steps.len(), why))
}
