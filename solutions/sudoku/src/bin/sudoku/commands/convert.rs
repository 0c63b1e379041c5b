//! `sudoku convert`.

use anyhow::Result;
use clap::Args;

use crate::input::InputArguments;
use crate::options::{OutputFlags, Work};
use crate::pipeline;
use crate::status::Status;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    input: InputArguments,
}

pub fn run(Arguments { work, output, input }: &Arguments) -> Result<Status> {
    let printer = output.printer();
    let is_quick = |_: &_| true;
    pipeline::over_puzzles(input, work, is_quick, |puzzle, report| {
        printer.puzzle(&mut report.out, puzzle.name(), &puzzle.entry.puzzle, puzzle.entry.alphabet);
    })?;
    Ok(Status::Done)
}
