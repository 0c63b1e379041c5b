//! The `sudoku` command.

mod cli;
mod commands;
mod input;
mod options;
mod pipeline;
mod solver;
mod status;
mod tally;
mod terminal;
mod verdict;
mod words;

use std::process::ExitCode;

use clap::Parser;
use cli::{Cli, Command};

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Solve(arguments) => commands::solve::run(&arguments),
        Command::Count(arguments) => commands::count::run(&arguments),
        Command::Convert(arguments) => commands::convert::run(&arguments),
        Command::Rate(arguments) => commands::rate::run(&arguments),
        Command::Explain(arguments) => commands::explain::run(&arguments),
        Command::Generate(arguments) => commands::generate::run(&arguments),
        Command::Enter(arguments) => commands::enter::run(&arguments),
        Command::Bench(arguments) => commands::bench::run(&arguments),
        Command::Completions { shell } => cli::print_completions(shell),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| status::report(&error)) as u8)
}
