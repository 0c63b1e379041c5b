//! `sudoku count`.

use std::time::Instant;

use anyhow::Result;
use clap::Args;
use sudoku_solver::search;

use crate::input::{InputArguments, Sourced};
use crate::options::{AlwaysOneLine, Timeout, Work};
use crate::pipeline;
use crate::solver::is_quick;
use crate::status::{Status, note};
use crate::verdict::Verdict;
use crate::words::{counted, number};

const DEFAULT_LIMIT: u64 = 1000;

#[derive(Args)]
pub struct Arguments {
    /// Stop counting here, so that N means "at least N"
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    #[command(flatten)]
    _format: AlwaysOneLine,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    input: InputArguments,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { limit, ref timeout, ref work, ref input, .. } = *arguments;
    let is_quick = |puzzle: &Sourced<'_>| limit <= DEFAULT_LIMIT && is_quick(&puzzle.entry.puzzle);
    let tally = pipeline::over_puzzles(input, work, is_quick, |puzzle, report| {
        let start = Instant::now();
        let verdict = match search(&puzzle.entry.puzzle, limit, start + timeout.each) {
            Ok(found) => {
                report.line(found.count);
                if found.count == 0
                    && let Some(conflict) = puzzle.conflict()
                {
                    report.note(conflict);
                }
                if found.count == limit { Verdict::AtTheLimit } else { Verdict::Counted }
            }
            Err(stopped) => {
                report.line(Verdict::GaveUp);
                report.note(format!(
                    "{puzzle}: gave up with {} found; lower --limit, or allow more with --timeout",
                    counted(stopped.found, "solution")
                ));
                Verdict::GaveUp
            }
        };
        report.tally.record(verdict, start.elapsed());
    })?;
    let capped = tally.count_of(Verdict::AtTheLimit);
    if capped > 0 && !work.quiet {
        let capped = counted(capped, "puzzle");
        let limit = number(limit);
        note(format_args!("{capped} reached --limit {limit}, and may have more solutions."));
    }
    Ok(tally.status(false))
}
