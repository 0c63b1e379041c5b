//! The student's command line. `sudoku-labs` adds the instructor's commands to it.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, Parser, Subcommand};

use crate::commands::ownership::Subject;
use crate::commands::{self, Workspace, forward};
use crate::model::{Course, Submission};
use crate::system::process::Interrupted;
use crate::system::terminal::{Style, note};

/// `sudoku-labs` reads the arguments of these commands, and runs them.
const INSTRUCTOR_COMMANDS: [&str; 5] = ["class", "handout", "gradescope", "verify", "starters"];

/// Sudoku Labs. With no command, shows your progress and what to do next.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", version, after_help = instructor_help())]
struct Cli {
    #[command(flatten)]
    global: GlobalOptions,
    #[command(subcommand)]
    command: Option<Command>,
}

/// The student's commands.
#[derive(Default, Subcommand)]
pub enum Command {
    /// Show your progress, and what to do next
    #[default]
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
    /// Answer questions about your own code, as practice for check-off
    Quiz(commands::quiz::Options),
    /// Time your own solver, beside a par and your best; never graded
    Bench(commands::bench::Options),
}

/// Where the course and the work are, and whether the work is confined.
#[derive(Args)]
#[command(next_help_heading = "Places")]
pub struct GlobalOptions {
    /// The course's folder [default: the one you are in]
    #[arg(long, global = true, value_name = "PATH")]
    pub course: Option<PathBuf>,
    /// The folder that holds the labs/ being worked on [default: the course]
    #[arg(long, global = true, value_name = "PATH")]
    pub work: Option<PathBuf>,
    /// Confine the code even if it is your own zip, or the solutions
    #[arg(long, global = true, conflicts_with = "unconfined", hide = !forward::is_possible())]
    confine: bool,
    /// Run someone else's code with all your rights
    #[arg(long, global = true)]
    unconfined: bool,
}

/// Runs `cargo xtask`.
pub fn main() -> ExitCode {
    exit_status(match Cli::try_parse() {
        Ok(cli) => run_or_forward(&cli.global, cli.command.unwrap_or_default()),
        Err(error) if names_an_instructors_command(&error) => forward::run(),
        Err(error) => refuse_arguments(error),
    })
}

fn run_or_forward(global: &GlobalOptions, command: Command) -> Result<ExitCode> {
    let course = Course::find(global.course.as_deref())?;
    let mut submitted = None;
    if let Command::Grade(options) = &command {
        if options.is_for_sudoku_labs(&course) {
            return forward::run();
        }
        submitted = options.submission.as_deref().map(|path| Submission::read(path, &course));
    }
    let submitted = submitted.transpose()?;
    if !global.must_confine(&course, &command, submitted.as_ref())? {
        return command.run(&course, global.work.as_deref(), submitted);
    }
    if !forward::is_possible() {
        bail!(
            "this work was not written in this folder, and a handout cannot confine it, so nothing \
             was run. Use an instructor's copy of the course. If you trust the work, add \
             --unconfined to run it with all your rights"
        );
    }
    forward::run()
}

impl Command {
    /// Runs the command on the labs in `work`, or else on those of `course`.
    /// `submitted` is what was read from the path that `grade --submission` names.
    pub fn run(
        self,
        course: &Course,
        work: Option<&Path>,
        submitted: Option<Submission>,
    ) -> Result<ExitCode> {
        let workspace = &Workspace::new(course, work)?;
        match self {
            Self::Status => commands::status::run(workspace),
            Self::Check(options) => commands::check::run(workspace, &options),
            Self::Watch(options) => commands::watch::run(workspace, &options),
            Self::Hint(options) => commands::hint::run(workspace, &options),
            Self::Trace(options) => commands::trace::run(workspace, &options),
            Self::Reset(options) => commands::reset::run(workspace, &options),
            Self::Grade(options) => commands::grade::run(workspace, &options, submitted),
            Self::Submit(options) => commands::submit::run(workspace, &options),
            Self::Update(options) => commands::update::run(workspace, &options),
            Self::Book(options) => commands::book::run(course, &options),
            Self::Quiz(options) => commands::quiz::run(workspace, &options),
            Self::Bench(options) => commands::bench::run(workspace, &options),
        }
    }
}

impl GlobalOptions {
    /// Whether `command` may run only with a confinement. It is an error if none could help.
    ///
    /// `submitted` is what was read from the path that `grade --submission` names.
    pub fn must_confine(
        &self,
        course: &Course,
        command: &Command,
        submitted: Option<&Submission>,
    ) -> Result<bool> {
        let labs = self.work.as_deref().map_or(Subject::LabsOfTheCourse, Subject::Workspace);
        let subject = match command {
            Command::Reset(_) | Command::Update(_) | Command::Book(_) => return Ok(false),
            Command::Grade(options) if options.solutions => Subject::Solutions,
            Command::Grade(options) => match options.submission.as_deref().zip(submitted) {
                Some((path, submission)) => Subject::Submission(path, submission),
                None => labs,
            },
            // A new command is taken to run the labs, which is the safe guess.
            _ => labs,
        };
        self.must_confine_subject(course, &subject)
    }

    /// Whether the code of `subject` may run only with a confinement.
    pub fn must_confine_subject(&self, course: &Course, subject: &Subject<'_>) -> Result<bool> {
        if self.unconfined {
            return Ok(false);
        }
        if !self.confine && subject.is_the_users_own(course)? {
            return Ok(false);
        }
        subject.refuse_its_own_course(course, self.course.is_some())?;
        Ok(true)
    }
}

fn names_an_instructors_command(error: &clap::Error) -> bool {
    match (error.kind(), error.get(ContextKind::InvalidSubcommand)) {
        (ErrorKind::InvalidSubcommand, Some(ContextValue::String(name))) => {
            INSTRUCTOR_COMMANDS.contains(&name.as_str())
        }
        _ => false,
    }
}

/// The last lines of `--help`. A handout has none.
fn instructor_help() -> String {
    if !forward::is_possible() {
        return String::new();
    }
    format!(
        "For instructors and maintainers: {}.\nEach of these has its own --help.",
        INSTRUCTOR_COMMANDS.join(", ")
    )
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

/// Reports an error as the tool's own: status 2 never means that a student's code is wrong.
pub fn exit_status(result: Result<ExitCode>) -> ExitCode {
    let error = match result {
        Ok(status) => return status,
        Err(error) => error,
    };
    if error.is::<Interrupted>() {
        return ExitCode::from(130);
    }
    let io_error = error.downcast_ref::<io::Error>();
    let output_is_closed = io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
    if !output_is_closed {
        note(&format!("{} {error:#}", Style::for_stderr().bad("error:")));
    }
    ExitCode::from(2)
}

#[test]
fn only_an_instructors_command_is_handed_on() {
    let is_handed_on = |line: &str| {
        let error = Cli::try_parse_from(line.split(' ')).err().unwrap();
        names_an_instructors_command(&error)
    };
    assert!(is_handed_on("xtask class in --out out"));
    assert!(is_handed_on("xtask --course . verify --help"));
    assert!(is_handed_on("xtask help starters"));
    assert!(!is_handed_on("xtask chek 1"));
    assert!(!is_handed_on("xtask check 1 class"));
}
