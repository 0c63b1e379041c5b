//! How a lab's program times its solver for `cargo xtask bench`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use sudoku_kit::Puzzle;
use sudoku_kit::yardstick::fixed_job;

use crate::read::Entry;

/// Sets our line apart from the student's own prints.
const MARK: &str = "\u{1e}timing ";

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
    /// Passes over `puzzles` for `milliseconds`, and prints the result.
    ///
    /// `solve` returns its number of guesses, and the full grid if it found one.
    pub fn print(
        puzzles: &[Entry],
        milliseconds: u64,
        solve: &dyn Fn(&Puzzle) -> (u64, Option<Puzzle>),
    ) {
        // Taking turns, the two are slowed alike by whatever else the machine is doing.
        let (mut solving, mut measuring) = (Stopwatch::default(), Stopwatch::default());
        let (mut passes, mut answers) = (0, Vec::new());
        while passes == 0
            || solving.total < Duration::from_millis(milliseconds) && !puzzles.is_empty()
        {
            answers.clear();
            for entry in puzzles {
                solving.time(&mut || answers.push(solve(black_box(&entry.puzzle))));
                while measuring.total <= solving.total / 2 {
                    measuring.time(&mut fixed_job);
                }
            }
            passes += 1;
        }
        let (time, yardstick) = (solving.total / passes, measuring.total / measuring.runs.max(1));
        let [mut solved, mut wrong, mut guesses] = [0; 3];
        for (entry, (count, answer)) in puzzles.iter().zip(answers) {
            guesses += count;
            match answer {
                Some(answer) if completes(&answer, &entry.puzzle) => solved += 1,
                Some(_) => wrong += 1,
                None => {}
            }
        }
        println!("{MARK}{solved} {wrong} {guesses} {} {}", time.as_nanos(), yardstick.as_nanos());
    }

    /// Reads a program's output. `None` if it did not get to the end.
    pub fn parse(output: &str) -> Option<Self> {
        let mut words = output.rsplit_once(MARK)?.1.split_whitespace();
        let mut next = || words.next()?.parse().ok();
        let (solved, wrong, guesses) = (next()?, next()?, next()?);
        let (time, yardstick) = (Duration::from_nanos(next()?), Duration::from_nanos(next()?));
        Some(Self { solved, wrong, guesses, time, yardstick })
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

fn completes(answer: &Puzzle, puzzle: &Puzzle) -> bool {
    let shape = puzzle.shape();
    let held = |bits: u32, cell| bits | 1 << answer.given(cell).unwrap_or(0);
    answer.shape() == shape
        && puzzle.givens().all(|(cell, value)| answer.given(cell) == Some(value))
        && shape.units().all(|unit| unit.cells().fold(0, held) == (2 << shape.size()) - 2)
}
