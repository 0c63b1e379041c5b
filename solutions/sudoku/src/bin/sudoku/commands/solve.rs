//! `sudoku solve`.

use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use sudoku_solver::strategy::Strategy;

use super::animate::{self, Animation};
use super::answer::{reason, write_answer};
use crate::input::{InputArguments, Sourced};
use crate::options::{OutputFlags, Timeout, Work, duration, one_of};
use crate::solver::{Attempt, STRATEGIES, Solver, is_quick};
use crate::status::{Status, note};
use crate::{pipeline, terminal, words};

#[derive(Args)]
pub struct Arguments {
    /// Look for a second solution, and print `several solutions` if there is one
    #[arg(long)]
    check_unique: bool,
    /// List on standard error the puzzles that take longer than this, such as 1ms
    #[arg(long, value_name = "TIME", value_parser = duration, conflicts_with = "animate")]
    slow: Option<Duration>,
    /// Solve in one of the slow ways, and count the moves [default with --animate: course-rules]
    #[arg(long, value_parser = one_of(STRATEGIES))]
    strategy: Option<Strategy>,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    animation: Animation,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    input: InputArguments,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { check_unique, slow, strategy, ref animation, ref input, ref work, .. } =
        *arguments;
    let strategy = strategy.or(animation.animate.then_some(Strategy::CourseRules));
    let solver = Solver { strategy, check_unique, timeout: arguments.timeout.each };
    let printer = arguments.output.printer();
    if animation.animate
        && let Some(strategy) = strategy
    {
        if terminal::is_present() {
            return animate::run(input, animation, strategy, solver, printer);
        }
        note("There is no terminal to animate in, so only the results follow.");
    }

    let start = Instant::now();
    let is_quick = |puzzle: &Sourced<'_>| strategy.is_none() && is_quick(&puzzle.entry.puzzle);
    let tally = pipeline::over_puzzles(input, work, is_quick, |puzzle, report| {
        let attempt = solver.attempt(&puzzle.entry.puzzle);
        write_answer(&mut report.out, printer, puzzle, &attempt);
        report.tally.record(attempt.verdict(), attempt.time);
        report.tally.moves += attempt.moves.map_or(0, |moves| moves.total());
        if let Some(reason) = reason(puzzle, &attempt) {
            report.note(reason);
        }
        if slow.is_some_and(|threshold| attempt.time > threshold) {
            report.note(slow_line(puzzle, &attempt));
        }
    })?;
    if !work.quiet {
        note(tally.summary(start.elapsed()));
    }
    Ok(tally.status(check_unique))
}

fn slow_line(puzzle: &Sourced<'_>, attempt: &Attempt) -> String {
    let mut cells = Vec::new();
    sudoku_solver::write::Format::Line.write(
        &mut cells,
        &puzzle.entry.puzzle,
        puzzle.entry.alphabet,
    );
    let cells = String::from_utf8_lossy(&cells);
    format!("{puzzle}: took {}: {}", words::time(attempt.time), cells.trim_end())
}
