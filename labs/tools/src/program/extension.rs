//! The `main` of a lab whose program has options and output of its own.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

pub use super::arguments::Arguments;
use super::arguments::READING_HELP;
pub use super::moves::record_moves;
use super::panics::stop_at_todo;
use crate::read::Entry;

/// How a program's work ends. An error is shown to the user as it is.
pub type Done = Result<(), Box<dyn Error>>;

/// Runs `work` on a command line that may hold these `options`.
///
/// `--record` and `--brief` take no value, `--only` takes a name, and any other takes a number.
/// The exit status is 0 when the work is done, 1 at an unfinished function, and 2 for an error.
pub fn run(
    usage: &'static str,
    options: &[&str],
    work: impl FnOnce(&Arguments) -> Done,
) -> ExitCode {
    stop_at_todo();
    let Err(error) = parse_and_run(usage, options, work) else {
        return ExitCode::SUCCESS;
    };
    // A reader such as `head` may close the pipe early, and that is not an error.
    if let Some(cause) = error.downcast_ref::<io::Error>()
        && cause.kind() == io::ErrorKind::BrokenPipe
    {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error}");
    ExitCode::from(2)
}

fn parse_and_run(
    usage: &'static str,
    options: &[&str],
    work: impl FnOnce(&Arguments) -> Done,
) -> Done {
    let arguments = Arguments::parse(usage, options, std::env::args_os().skip(1).collect())?;
    if arguments.has("--help") {
        writeln!(io::stdout(), "{usage}\n\n{READING_HELP}")?;
        return Ok(());
    }
    work(&arguments)
}

/// Such as `Puzzle 7 (warm-up, 9x9)`.
pub fn heading(number: usize, entry: &Entry) -> String {
    let name = entry.name.as_ref().map_or(String::new(), |name| format!("{name}, "));
    format!("Puzzle {number} ({name}{})", entry.puzzle.shape())
}
