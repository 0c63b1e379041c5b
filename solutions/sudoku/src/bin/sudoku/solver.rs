//! One timed search, by the engine or by a slow strategy, and what to call its result.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use sudoku_solver::strategy::{Moves, Run, Strategy};
use sudoku_solver::{Puzzle, search};

use crate::verdict::Verdict;
use crate::words::{counted, number};

/// Reading the clock costs as much as a move, so a strategy does it only this often.
pub const MOVES_BETWEEN_CLOCKS: u64 = 256;

pub const STRATEGIES: &[(&str, Strategy)] = &[
    ("plain-order", Strategy::PlainOrder),
    ("fewest-options", Strategy::FewestOptions),
    ("course-rules", Strategy::CourseRules),
];

#[derive(Clone, Copy)]
pub struct Solver {
    /// `None` is the engine.
    pub strategy: Option<Strategy>,
    /// Whether to go on looking for a second solution.
    pub check_unique: bool,
    pub timeout: Duration,
}

pub struct Attempt {
    /// The solution, or the verdict that stands in its place.
    pub answer: Result<Puzzle, Verdict>,
    pub time: Duration,
    pub guesses: u64,
    /// Only a strategy counts these.
    pub moves: Option<Moves>,
}

impl Solver {
    pub fn limit(self) -> u64 {
        if self.check_unique { 2 } else { 1 }
    }

    pub fn attempt(self, puzzle: &Puzzle) -> Attempt {
        let start = Instant::now();
        let deadline = start + self.timeout;
        if let Some(strategy) = self.strategy {
            let run = strategy.run(puzzle, self.limit(), |frame| {
                let is_due = frame.moves.total().is_multiple_of(MOVES_BETWEEN_CLOCKS);
                let is_late = is_due && Instant::now() > deadline;
                if is_late { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            return Attempt::of(run, start.elapsed());
        }
        let (answer, guesses) = match search(puzzle, self.limit(), deadline) {
            Ok(found) => (answer(found.count, found.first), found.guesses),
            Err(_) => (Err(Verdict::GaveUp), 0),
        };
        Attempt { answer, time: start.elapsed(), guesses, moves: None }
    }
}

fn answer(count: u64, first: Option<Puzzle>) -> Result<Puzzle, Verdict> {
    if count > 1 { Err(Verdict::SeveralSolutions) } else { first.ok_or(Verdict::NoSolution) }
}

impl Attempt {
    pub fn of(run: Run, time: Duration) -> Self {
        let answer =
            if run.interrupted { Err(Verdict::GaveUp) } else { answer(run.count, run.first) };
        Self { answer, time, guesses: run.moves.guesses, moves: Some(run.moves) }
    }

    pub fn verdict(&self) -> Verdict {
        self.answer.as_ref().map_or_else(|&verdict| verdict, |_| Verdict::Solved)
    }
}

pub fn describe(moves: Moves) -> String {
    format!(
        "{}: {} deduced, {} guessed, {} undone",
        counted(moves.total(), "move"),
        number(moves.deduced),
        number(moves.guesses),
        number(moves.undone)
    )
}

/// Whether the engine is sure to settle `puzzle` before anyone could notice the wait.
pub fn is_quick(puzzle: &Puzzle) -> bool {
    puzzle.shape().size() <= 9
}
