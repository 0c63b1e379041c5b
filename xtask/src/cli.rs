//! The command line.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, io};

use anyhow::{Result, bail};
use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::commands::ownership::Subject;
pub use crate::commands::ownership::refuse_course_inside;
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
    #[command(flatten)]
    confining: Confining,
    #[command(subcommand)]
    command: Option<AnyCommand>,
}

/// The instructor's commands are only named here. The `sudoku-labs` crate reads their arguments.
#[derive(Subcommand)]
enum AnyCommand {
    #[command(flatten)]
    Student(StudentCommand),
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

/// Whether the labs' code is confined. With neither flag, it is unless it is the user's own.
#[derive(Args)]
pub struct Confining {
    /// Confine the code even if it is your own zip, or the solutions
    #[arg(long, global = true, help_heading = "Places", conflicts_with = "unconfined")]
    confine: bool,
    /// Run someone else's code with all your rights
    #[arg(long, global = true, help_heading = "Places")]
    unconfined: bool,
}

impl Confining {
    /// Whether `command` may run only with a confinement. It is an error if none could help.
    pub fn is_needed(
        &self,
        course: &Course,
        places: &Places,
        command: &StudentCommand,
    ) -> Result<bool> {
        let Some(subject) = command.subject(places) else { return Ok(false) };
        if self.unconfined || !self.confine && subject.is_the_users_own(course)? {
            return Ok(false);
        }
        subject.refuse_its_own_course(course, places.course.is_some())?;
        Ok(true)
    }
}

/// Any of the commands that need nothing but this crate.
#[derive(Subcommand)]
pub enum StudentCommand {
    /// See [`Command`].
    #[command(flatten)]
    Own(Command),
    /// See [`ExtraCommand`].
    #[command(flatten)]
    Extra(ExtraCommand),
}

impl Default for StudentCommand {
    fn default() -> Self {
        Self::Own(Command::Status)
    }
}

impl StudentCommand {
    /// Like [`run_in`].
    pub fn run_in(self, course: &Course, work: Option<&Path>) -> Result<ExitCode> {
        match self {
            Self::Own(command) => run_in(course, work, Some(command)),
            Self::Extra(command) => command.run_in(course, work),
        }
    }

    /// The code that it runs, if it runs any. A new command is taken to run the labs.
    fn subject<'a>(&'a self, places: &'a Places) -> Option<Subject<'a>> {
        let labs = places.work.as_deref().map_or(Subject::LabsOfTheCourse, Subject::Workspace);
        let Self::Own(command) = self else { return Some(labs) };
        match command {
            Command::Reset(_) | Command::Starters | Command::Update(_) | Command::Book(_) => None,
            #[cfg(feature = "instructor")]
            Command::Verify(_) => Some(Subject::Solutions),
            Command::Grade(options) if options.solutions => Some(Subject::Solutions),
            Command::Grade(options) => {
                Some(options.submission.as_deref().map_or(labs, Subject::Submission))
            }
            _ => Some(labs),
        }
    }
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
        Some(_) => refuse_arguments(error),
        None => refuse_arguments(
            for_students().try_get_matches_from(env::args_os()).err().unwrap_or(error),
        ),
    });
    exit_status(run_or_forward(cli))
}

fn run_or_forward(Cli { places, confining, command }: Cli) -> Result<ExitCode> {
    let command = match command {
        Some(AnyCommand::Student(command)) => command,
        Some(_) => return forward::run(),
        None => StudentCommand::default(),
    };
    let course = Course::find(places.course.as_deref())?;
    if !confining.is_needed(&course, &places, &command)? {
        return command.run_in(&course, places.work.as_deref());
    }
    if forward::manifest().is_none() {
        bail!(
            "this work was not written in this folder, and a handout cannot confine it, so nothing \
             was run. Use an instructor's copy of the course. If you trust the work, add \
             --unconfined to run it with all your rights"
        );
    }
    forward::run()
}

/// Shows help or a mistake in the arguments, and exits.
pub fn refuse_arguments(error: clap::Error) -> ! {
    if !error.use_stderr() {
        error.exit();
    }
    // The message may quote an argument, which may be the name of a student's file.
    note(error.render().to_string().trim_end());
    std::process::exit(2)
}

/// The command line as a handout shows it. Clap would suggest a command that is only hidden.
fn for_students() -> clap::Command {
    let all = Cli::command();
    let commands = all.get_subcommands().filter(|it| !NOT_FOR_STUDENTS.contains(&it.get_name()));
    clap::Command::new("xtask")
        .bin_name("cargo xtask")
        .version(env!("CARGO_PKG_VERSION"))
        .about(all.get_about().cloned().unwrap_or_default())
        .args(all.get_arguments())
        .mut_arg("confine", |argument| argument.hide(true))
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
