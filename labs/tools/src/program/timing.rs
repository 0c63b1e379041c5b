//! How a lab's program times its solver for `cargo xtask bench`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use sudoku_kit::yardstick::fixed_job;
use sudoku_kit::{Puzzle, Unit, message};

use crate::read::Entry;

/// The kind of the message that holds the result.
const TIMING: &str = "timing";

/// What a lab's program printed under `--bench`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Timing {
    /// How many puzzles were solved.
    pub solved: u64,
    /// How many were called solved, and were not.
    pub wrong: u64,
    /// The guesses or moves for all of them.
    pub guesses: u64,
    /// The mean time of a pass over all of them.
    pub time: Duration,
    /// The mean time of a fixed job that ran between the puzzles. It stands for the machine's speed.
    pub yardstick: Duration,
}

impl Timing {
    /// Passes over `puzzles` for `milliseconds`, and sends the result.
    ///
    /// `solve` returns its number of guesses, and the full grid if it found one.
    pub fn send(
        puzzles: &[Entry],
        milliseconds: u64,
        solve: &dyn Fn(&Puzzle) -> (u64, Option<Puzzle>),
    ) {
        let mut solving = Stopwatch::default();
        let mut measuring = Stopwatch::default();
        let mut answers = Vec::new();
        let mut passes = 0;
        loop {
            answers.clear();
            // The solver and the fixed job take turns, so that a busy machine slows both alike.
            for entry in puzzles {
                solving.time(&mut || answers.push(solve(black_box(&entry.puzzle))));
                while measuring.total <= solving.total / 2 {
                    measuring.time(&mut fixed_job);
                }
            }
            passes += 1;
            if puzzles.is_empty() || solving.total >= Duration::from_millis(milliseconds) {
                break;
            }
        }

        let time = solving.total / passes;
        let yardstick = measuring.total / measuring.runs.max(1);
        let mut timing = Self { time, yardstick, ..Self::default() };
        for (entry, (guesses, answer)) in puzzles.iter().zip(answers) {
            timing.guesses += guesses;
            match answer {
                Some(answer) if is_solution(&answer, &entry.puzzle) => timing.solved += 1,
                Some(_) => timing.wrong += 1,
                None => {}
            }
        }
        message::send(TIMING, &timing.encode());
    }

    fn encode(&self) -> String {
        let Self { solved, wrong, guesses, time, yardstick } = self;
        format!("{solved} {wrong} {guesses} {} {}", time.as_nanos(), yardstick.as_nanos())
    }

    /// Reads a program's output. `None` if it did not get to the end.
    pub fn parse(output: &str) -> Option<Self> {
        let message = message::separate(output, &[TIMING]).messages.pop()?;
        let mut words = message.body.split_whitespace();
        let mut next_number = || words.next()?.parse().ok();
        Some(Self {
            solved: next_number()?,
            wrong: next_number()?,
            guesses: next_number()?,
            time: Duration::from_nanos(next_number()?),
            yardstick: Duration::from_nanos(next_number()?),
        })
    }
}

#[derive(Default)]
struct Stopwatch {
    total: Duration,
    runs: u32,
}

impl Stopwatch {
    fn time(&mut self, work: &mut dyn FnMut()) {
        let began = Instant::now();
        work();
        self.total += began.elapsed();
        self.runs += 1;
    }
}

fn is_solution(answer: &Puzzle, puzzle: &Puzzle) -> bool {
    let shape = puzzle.shape();
    let has_every_value = |unit: Unit| {
        shape.values().all(|value| unit.cells().any(|cell| answer.given(cell) == Some(value)))
    };
    answer.shape() == shape
        && puzzle.givens().all(|(cell, value)| answer.given(cell) == Some(value))
        && shape.units().all(has_every_value)
}
