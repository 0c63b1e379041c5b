//! `sudoku rate`.

use std::time::Instant;

use anyhow::Result;
use clap::Args;
use sudoku_solver::{Difficulty, Rating, Unrated, rate};

use crate::input::{InputArguments, Sourced};
use crate::options::{AlwaysOneLine, Timeout, Work};
use crate::pipeline;
use crate::solver::is_quick;
use crate::status::{Status, note};
use crate::verdict::Verdict;

#[derive(Args)]
pub struct Arguments {
    /// Print the difficulty alone, without the reason
    #[arg(long)]
    brief: bool,
    #[command(flatten)]
    _format: AlwaysOneLine,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    input: InputArguments,
}

pub fn run(Arguments { brief, timeout, work, input, .. }: &Arguments) -> Result<Status> {
    let is_quick = |puzzle: &Sourced<'_>| is_quick(&puzzle.entry.puzzle);
    let tally = pipeline::over_puzzles(input, work, is_quick, |puzzle, report| {
        let start = Instant::now();
        let rating = rate(&puzzle.entry.puzzle, Some(start + timeout.each));
        let verdict = match rating {
            Ok(rating) => Verdict::Rated(rating.difficulty),
            Err(Unrated::NoSolution) => Verdict::NoSolution,
            Err(Unrated::SeveralSolutions) => Verdict::SeveralSolutions,
            Err(Unrated::TimedOut) => Verdict::GaveUp,
        };
        match rating {
            Ok(rating) if !brief => report.line(format_args!("{verdict} ({})", needs(rating))),
            _ => report.line(verdict),
        }
        let reason = match rating {
            Err(Unrated::NoSolution) => puzzle.conflict(),
            Err(Unrated::TimedOut) => Some(format!("{puzzle}: gave up; allow more with --timeout")),
            _ => None,
        };
        if let Some(reason) = reason {
            report.note(reason);
        }
        report.tally.record(verdict, start.elapsed());
    })?;
    if !work.quiet && tally.puzzles() > 1 {
        note(format_args!("{}.", tally.verdicts()));
    }
    Ok(tally.status(false))
}

fn needs(rating: Rating) -> String {
    match (rating.rule, rating.difficulty) {
        (Some(rule), _) => rule.to_string(),
        (None, Difficulty::Expert) => "one guess".into(),
        (None, _) => "several guesses".into(),
    }
}
