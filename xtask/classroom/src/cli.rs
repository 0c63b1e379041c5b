//! The command line of `sudoku-labs`.

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use xtask::cli::{self, GlobalOptions};
use xtask::commands::Workspace;
use xtask::commands::ownership::Subject;
use xtask::model::Course;

use crate::commands::{class, grade, gradescope, handout, starters};
use crate::{confine, verify};

/// Sudoku Labs. With no command, shows your progress and what to do next.
#[derive(Parser)]
#[command(name = "sudoku-labs", version)]
struct Cli {
    #[command(flatten)]
    global: GlobalOptions,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Student(cli::Command),
    /// For instructors: grade a whole class, and fill in the gradebook
    Class(Box<class::Options>),
    /// For instructors: write the zip that students get
    Handout(handout::Options),
    /// For instructors: write an autograder for Gradescope
    Gradescope(gradescope::Options),
    /// For maintainers: prove the suites against solutions, right answers and known mistakes
    Verify(verify::Options),
    /// For maintainers: write the starters in labs/ from solutions/, keeping a backup
    Starters,
    /// What Gradescope's autograder runs
    #[command(hide = true)]
    Autograde(gradescope::RunOptions),
}

/// Runs `sudoku-labs`.
pub fn main() -> ExitCode {
    cli::exit_status(run(Cli::try_parse().unwrap_or_else(|error| cli::refuse_arguments(error))))
}

fn run(Cli { global, command }: Cli) -> Result<ExitCode> {
    let course = Course::find(global.course.as_deref())?;
    let work = global.work.as_deref();
    match command.unwrap_or(Command::Student(cli::Command::Status)) {
        Command::Class(options) => class::run(course, &options),
        Command::Handout(options) => handout::run(&course, &options),
        Command::Gradescope(options) => gradescope::pack(&course, &options),
        Command::Autograde(options) => gradescope::run(course, &options),
        Command::Starters => starters::run(&Workspace::new(&course, work)?),
        Command::Verify(options) => {
            let must_confine = global.must_confine_subject(&course, &Subject::Solutions)?;
            let course = confine_if(must_confine, course)?;
            verify::run(&course, Workspace::new(&course, work)?.folder, &options)
        }
        Command::Student(command) => run_students_command(course, &global, command),
    }
}

fn run_students_command(
    course: Course,
    global: &GlobalOptions,
    command: cli::Command,
) -> Result<ExitCode> {
    let submitted = match &command {
        cli::Command::Grade(options) => grade::find_submitted(&course, options)?,
        _ => None,
    };
    let must_confine = global.must_confine(&course, &command, submitted.as_ref())?;
    let course = confine_if(must_confine, course)?;
    let work = global.work.as_deref();
    match command {
        cli::Command::Grade(options) if options.fallback => {
            grade::run_with_fallback(&Workspace::new(&course, work)?, &options, submitted)
        }
        command => command.run(&course, work, submitted),
    }
}

fn confine_if(must_confine: bool, mut course: Course) -> Result<Course> {
    if must_confine {
        confine::apply(&mut course, &confine::Plan::default()).context(
            "this work cannot be confined, so nothing was run. To run it with all your rights, \
             best in a virtual machine, add --unconfined. The reason",
        )?;
    }
    Ok(course)
}
