//! Why some code did not return, and how that is said to a student.

use std::io::{self, IsTerminal};

use super::failure::Failure;

/// A panic's message is cut after this many characters.
const LONGEST_MESSAGE: usize = 2000;

#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    Panic {
        text: String,
        file: String,
        line: u32,
    },
    /// It reached a `todo!`. A starter's `todo!` gives the name of its function.
    Todo {
        message: String,
        function: Option<String>,
        file: String,
    },
    /// The harness stopped it.
    Failure(Box<Failure>),
}

impl Stop {
    pub fn is_loop(&self) -> bool {
        matches!(self, Self::Failure(failure) if failure.is_loop)
    }

    pub fn to_failure(&self) -> Failure {
        match self {
            Self::Failure(failure) => (**failure).clone(),
            Self::Todo { message, .. } => Failure::default().quoting(message),
            Self::Panic { text, file, line } if is_suite(file) => failed_assertion(text, *line),
            Self::Panic { text, file, line } => {
                let text: String =
                    with_allowed_colours(text).chars().take(LONGEST_MESSAGE).collect();
                let mut failure = Failure::default();
                failure.is_panic = true;
                if is_standard_library(file) {
                    let opening = "Your code called Rust's standard library, which panicked";
                    return failure.quoting(&format!("{opening}:\n{text}"));
                }
                failure.quoting(&format!("Your code panicked at {file}:{line}:\n{text}"))
            }
        }
    }
}

/// A line of the standard library means nothing to a student.
fn is_standard_library(file: &str) -> bool {
    let file = file.replace('\\', "/");
    ["core", "alloc", "std"].iter().any(|name| file.contains(&format!("library/{name}/src/")))
}

fn is_suite(file: &str) -> bool {
    file.rsplit(['/', '\\']).nth(1) == Some("tests")
}

/// A suite's assertion has the lab's answer on the left. A student's own may have it on either side.
fn failed_assertion(text: &str, line: u32) -> Failure {
    let text = with_allowed_colours(text);
    let text = text.strip_prefix("assertion failed: `(left == right)`: ").unwrap_or(&text);
    let place = format!("The assertion is on line {line} of the suite.");
    let Some((sentence, difference)) = text.split_once("\n\n") else {
        return Failure::new(place).quoting(text);
    };
    let difference = difference.replacen("< left", "< yours", 1);
    let difference = difference.replacen("right >", "expected >", 1);
    Failure::new(format!("{sentence} {place}")).quoting(&difference)
}

/// pretty_assertions always writes colours, even to a file.
fn with_allowed_colours(text: &str) -> String {
    let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if io::stdout().is_terminal() && !is_refused {
        return text.to_owned();
    }
    anstream::adapter::strip_str(text).to_string()
}
