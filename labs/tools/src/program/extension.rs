//! The plumbing for a lab whose program has options and output of its own.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

pub use super::arguments::Arguments as Request;
use super::arguments::READING_HELP;
pub use super::moves::record_moves;
use super::panics::stop_kindly_at_todo;
use crate::read::Entry;

/// How a program's work ends. An error is shown to the user as it is.
pub type Done = Result<(), Box<dyn Error>>;

/// Runs `work` on a command line that may hold these `options`.
///
/// The exit status is 0 when the work is done, 1 at an unfinished function, and 2 for an error.
pub fn run(usage: &'static str, options: &[&str], work: impl FnOnce(&Request) -> Done) -> ExitCode {
    stop_kindly_at_todo();
    let done = match Request::parse(usage, options, std::env::args_os().skip(1)) {
        Ok(request) if request.has("--help") => {
            writeln!(io::stdout(), "{usage}\n\n{READING_HELP}").map_err(Into::into)
        }
        Ok(request) => work(&request),
        Err(problem) => Err(problem.into()),
    };
    // A reader such as `head` may leave early, and that is no fault.
    let reader_left = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    match done {
        Err(cause) if !cause.downcast_ref().is_some_and(reader_left) => {
            eprintln!("error: {cause}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Such as `Puzzle 7 (warm-up, 9x9)`.
pub fn heading(number: usize, entry: &Entry) -> String {
    let name = entry.name.as_ref().map_or(String::new(), |name| format!("{name}, "));
    format!("Puzzle {number} ({name}{})", entry.puzzle.shape())
}
