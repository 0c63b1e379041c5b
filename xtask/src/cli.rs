//! The command line.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, io};

use anyhow::Result;
use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::commands::{self, Workspace, forward};
use crate::model::Course;
use crate::system::process::Interrupted;
use crate::system::terminal::{Style, note};

/// A handout neither lists nor suggests these.
const NOT_FOR_STUDENTS: [&str; 5] = ["verify", "starters", "class", "handout", "gradescope"];

/// Sudoku Labs. With no command, shows your progress and what to do next.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", version)]
struct Cli {
    #[command(flatten)]
    places: Places,
    /// Confine the lab's code as `class` does: for running someone else's
    #[arg(long, global = true, help_heading = "Places")]
    confine: bool,
    #[command(subcommand)]
    command: Option<AnyCommand>,
}

/// The instructor's commands are only named here. The `sudoku-labs` crate reads their arguments.
#[derive(Subcommand)]
enum AnyCommand {
    #[command(flatten)]
    Own(Command),
    #[command(flatten)]
    Extra(ExtraCommand),
    /// For maintainers: prove the suites against solutions, right answers and known mistakes
    #[cfg(not(feature = "instructor"))]
    Verify(Forwarded),
    /// For instructors: grade a whole class, and fill in the gradebook
    Class(Forwarded),
    /// For instructors: write the zip that students get
    Handout(Forwarded),
    /// For instructors: write an autograder for Gradescope
    Gradescope(Forwarded),
}

#[derive(Args)]
#[command(disable_help_flag = true)]
struct Forwarded {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

/// Where the course and the student's work are.
#[derive(Args)]
pub struct Places {
    /// The course's folder [default: the one you are in]
    #[arg(long, global = true, value_name = "PATH", help_heading = "Places")]
    pub course: Option<PathBuf>,
    /// The folder that holds the labs/ being worked on [default: the course]
    #[arg(long, global = true, value_name = "PATH", help_heading = "Places")]
    pub work: Option<PathBuf>,
}

/// The commands that need nothing but this crate.
#[derive(Subcommand)]
#[allow(private_interfaces, reason = "other binaries only parse these and pass them back")]
pub enum Command {
    /// Show your progress, and what to do next
    Status,
    /// Run one checkpoint, and explain its first failure
    Check(commands::check::Options),
    /// Check again whenever you save
    Watch(commands::watch::Options),
    /// Get a hint for the function that is failing; ask again for a stronger one
    Hint(commands::hint::Options),
    /// Replay your own solver on a puzzle, step by step
    Trace(commands::trace::Options),
    /// Put a checkpoint back to its starter, keeping a backup
    Reset(commands::reset::Options),
    /// Print a score card for every checkpoint
    Grade(commands::grade::Options),
    /// Write the zip to hand in
    Submit(commands::submit::Options),
    /// Install a newer handout, keeping your code
    Update(commands::update::Options),
    /// Build the book
    Book(commands::book::Options),
    /// For maintainers: prove the suites against solutions, right answers and known mistakes
    #[cfg(feature = "instructor")]
    Verify(crate::verify::Options),
    /// For maintainers: write the starters in labs/ from solutions/, keeping a backup
    Starters,
}

/// More of those. Programs may match on every [`Command`], so a new one goes here.
#[derive(Subcommand)]
#[non_exhaustive]
#[allow(private_interfaces, reason = "other binaries only parse these and pass them back")]
pub enum ExtraCommand {
    /// Answer questions about your own code, as practice for check-off
    Quiz(commands::quiz::Options),
    /// Time your own solver, beside a par and your best; never graded
    Bench(commands::bench::Options),
}

impl ExtraCommand {
    /// Like [`run_in`].
    pub fn run_in(self, course: &Course, work: Option<&Path>) -> Result<ExitCode> {
        let workspace = &Workspace::new(course, work)?;
        match self {
            Self::Quiz(options) => commands::quiz::run(workspace, &options),
            Self::Bench(options) => commands::bench::run(workspace, &options),
        }
    }
}

/// Runs `cargo xtask`.
pub fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| match forward::manifest() {
        Some(_) => error.exit(),
        None => for_students().try_get_matches_from(env::args_os()).err().unwrap_or(error).exit(),
    });
    exit_status(match cli.command {
        None if !cli.confine => run(&cli.places, None),
        Some(AnyCommand::Own(command)) if !cli.confine => run(&cli.places, Some(command)),
        Some(AnyCommand::Extra(command)) if !cli.confine => {
            Course::find(cli.places.course.as_deref())
                .and_then(|course| command.run_in(&course, cli.places.work.as_deref()))
        }
        _ => forward::run(),
    })
}

/// The command line as a handout shows it. Clap would suggest a command that is only hidden.
fn for_students() -> clap::Command {
    let all = Cli::command();
    let commands = all.get_subcommands().filter(|it| !NOT_FOR_STUDENTS.contains(&it.get_name()));
    clap::Command::new("xtask")
        .bin_name("cargo xtask")
        .version(env!("CARGO_PKG_VERSION"))
        .about(all.get_about().cloned().unwrap_or_default())
        .args(all.get_arguments().filter(|argument| argument.get_id() != "confine"))
        .subcommands(commands)
}

/// Runs one command, or shows progress if there is none.
pub fn run(places: &Places, command: Option<Command>) -> Result<ExitCode> {
    run_in(&Course::find(places.course.as_deref())?, places.work.as_deref(), command)
}

/// Like [`run`], for a course that is loaded already.
pub fn run_in(course: &Course, work: Option<&Path>, command: Option<Command>) -> Result<ExitCode> {
    let workspace = &Workspace::new(course, work)?;
    match command.unwrap_or(Command::Status) {
        Command::Status => commands::status::run(workspace),
        Command::Check(options) => commands::check::run(workspace, &options),
        Command::Watch(options) => commands::watch::run(workspace, &options),
        Command::Hint(options) => commands::hint::run(workspace, &options),
        Command::Trace(options) => commands::trace::run(workspace, &options),
        Command::Reset(options) => commands::reset::run(workspace, &options),
        Command::Grade(options) => commands::grade::run(workspace, &options),
        Command::Submit(options) => commands::submit::run(workspace, &options),
        Command::Update(options) => commands::update::run(workspace, &options),
        Command::Book(options) => commands::book::run(course, &options),
        #[cfg(feature = "instructor")]
        Command::Verify(options) => crate::verify::run(course, workspace.folder, &options),
        Command::Starters => commands::reset::run_for_all(workspace),
    }
}

/// Reports an error as the tool's own: status 2 never means that a student's code is wrong.
pub fn exit_status(result: Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        if error.is::<Interrupted>() {
            return ExitCode::from(130);
        }
        let reader_left = error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
        if !reader_left {
            note(&format!("{} {error:#}", Style::for_stderr().bad("error:")));
        }
        ExitCode::from(2)
    })
}

#[test]
fn a_handout_offers_only_a_students_commands() {
    let said = |word| for_students().try_get_matches_from(["xtask", word]).unwrap_err().to_string();
    assert!(said("--help").contains("status") && !said("--help").contains("For "));
    assert!(said("start").contains("'status'") && !said("start").contains("starters"));
}
