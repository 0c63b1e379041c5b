//! `sudoku-labs`: the instructor's commands, and the student's too.
//!
//! It is a crate apart from `xtask` so that no student builds what only instructors use.
//! Each of `model`, `lms`, `marking`, `similarity`, `export` and `commands` imports only those
//! before it.

mod bundle;
mod commands;
mod confine;
mod export;
mod lms;
mod marking;
mod model;
mod similarity;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use xtask::cli::{self, Confining, Places, StudentCommand};
use xtask::model::Course;

use commands::{class, gradescope, handout};

/// Sudoku Labs. With no command, shows your progress and what to do next.
#[derive(Parser)]
#[command(name = "sudoku-labs", version)]
struct Cli {
    #[command(flatten)]
    places: Places,
    #[command(flatten)]
    confining: Confining,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Student(StudentCommand),
    /// For instructors: grade a whole class, and fill in the gradebook
    Class(Box<class::Options>),
    /// For instructors: write the zip that students get
    Handout(handout::Options),
    /// For instructors: write an autograder for Gradescope
    Gradescope(gradescope::Options),
    /// What that autograder runs
    #[command(hide = true)]
    Autograde(gradescope::RunOptions),
}

fn main() -> ExitCode {
    cli::exit_status(run(Cli::try_parse().unwrap_or_else(|error| cli::refuse_arguments(error))))
}

fn run(Cli { places, confining, command }: Cli) -> Result<ExitCode> {
    let mut course = Course::find(places.course.as_deref())?;
    let command = match command {
        Some(Command::Class(options)) => return class::run(course, &options),
        Some(Command::Handout(options)) => return handout::run(&course, &options),
        Some(Command::Gradescope(options)) => return gradescope::pack(&course, &options),
        Some(Command::Autograde(options)) => return gradescope::run(course, &options),
        Some(Command::Student(command)) => command,
        None => StudentCommand::default(),
    };
    if confining.is_needed(&course, &places, &command)? {
        confine::apply(&mut course, &confine::Plan::default()).context(
            "this work cannot be confined, so nothing was run. To run it with all your rights, \
             best in a virtual machine, add --unconfined. The reason",
        )?;
    }
    command.run_in(&course, places.work.as_deref())
}
