//! Finds places in what the compiler says. They choose what is shown, and never change a score.

use std::fmt;

/// The compiler notices some mistakes far from where they are, and puts these labels on the mistake.
const MISTAKE_LABELS: [&str; 4] = [
    "might not be properly closed",
    "- unclosed delimiter",
    "remove this semicolon",
    "missing open `",
];

/// A line in one of the student's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place<'a> {
    /// From the top of the course, with either kind of slash.
    pub(crate) file: &'a str,
    pub(crate) line: usize,
}

impl<'a> Place<'a> {
    /// The first place in a lab's `src/` that `message` names.
    pub(crate) fn first_in(message: &'a str) -> Option<Self> {
        message.match_indices("labs").find_map(|(start, _)| Self::at_start_of(&message[start..]))
    }

    /// The line to change, for the first error in `message`.
    pub(crate) fn to_fix_in(message: &'a str) -> Option<Self> {
        let place = Self::first_in(message)?;
        let error = message.split("\n\n").nth(1).unwrap_or_default();
        // Our own advice may name another place before the compiler's error does.
        if Self::first_in(error) != Some(place) {
            return Some(place);
        }
        Some(Self { line: line_of_mistake(error).unwrap_or(place.line), ..place })
    }

    /// Whether it is in `file`, which is written with `/`.
    pub(crate) fn is_in(&self, file: &str) -> bool {
        self.file.replace('\\', "/") == file
    }

    fn at_start_of(text: &'a str) -> Option<Self> {
        let (file, rest) = text.split_whitespace().next()?.split_once(':')?;
        let digits = rest.split(|character: char| !character.is_ascii_digit()).next()?;
        let line = digits.parse().ok()?;
        let is_a_source = file.split(['/', '\\']).nth(2) == Some("src");
        is_a_source.then_some(Self { file, line })
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// The line that `error` labels as the mistake, if that is not the line at which it was noticed.
pub(crate) fn line_of_mistake(error: &str) -> Option<usize> {
    MISTAKE_LABELS.iter().find_map(|label| line_labelled(error, label))
}

/// The number of the last line of code that is quoted above `label`.
fn line_labelled(error: &str, label: &str) -> Option<usize> {
    let (above, _) = error.rsplit_once(label)?;
    above.lines().rev().find_map(|line| {
        let (margin, _) = line.split_once('|')?;
        margin.trim().parse().ok()
    })
}

#[test]
fn only_a_line_of_the_students_is_a_place() {
    let message = "labs/1-grid/src/lib.rs fails.\n--> labs/1-grid/tests/suite.rs:3:1\n--> labs/1-grid/src\\a.rs:12:5";
    let place = Place::first_in(message).unwrap();
    assert!(place.is_in("labs/1-grid/src/a.rs") && place.line == 12);
}
