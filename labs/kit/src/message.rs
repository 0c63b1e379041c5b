//! How a process that runs a student's code sends a message to `cargo xtask`.
//!
//! Messages share one stream with the student's own prints. Each is one line: the marker, a word
//! for its kind, a space and a body. The student's text may come before the marker on that line.
//!
//! Any code in the process can write a message, so none of them earns marks. The harness's record
//! does, and so it is signed with a one-time token.

use std::fmt::Display;

/// The ASCII record separator, which nobody prints by accident.
const MARKER: char = '\u{1e}';

/// One message that was found in a process's output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Message<'a> {
    /// The word that says what it is about.
    pub kind: &'a str,
    /// The rest of its line.
    pub body: &'a str,
}

/// A process's output, with the messages taken out of it.
#[derive(Debug, Default)]
pub struct Separated<'a> {
    /// The messages, in order.
    pub messages: Vec<Message<'a>>,
    /// Everything else.
    pub prints: String,
}

/// The line for a message. A line end or a marker in `body` becomes a space.
pub fn encode(kind: &str, body: &dyn Display) -> String {
    let body = body.to_string().replace(['\n', MARKER], " ");
    format!("{MARKER}{kind} {body}\n")
}

/// Prints a message on standard output.
pub fn send(kind: &str, body: &dyn Display) {
    print!("{}", encode(kind, body));
}

/// Takes the messages of these `kinds` out of `output`.
///
/// A last message with no line end is dropped, because its process was stopped while writing it.
pub fn separate<'a>(output: &'a str, kinds: &[&str]) -> Separated<'a> {
    let mut pieces = output.split(MARKER).peekable();
    let mut prints = pieces.next().unwrap_or_default().to_owned();
    let mut messages = Vec::new();
    while let Some(piece) = pieces.next() {
        if let Some((kind, rest)) = piece.split_once(' ')
            && kinds.contains(&kind)
        {
            if let Some((body, printed_after)) = rest.split_once('\n') {
                messages.push(Message { kind, body });
                prints += printed_after;
                continue;
            }
            if pieces.peek().is_none() {
                break;
            }
        }
        prints.push(MARKER);
        prints += piece;
    }
    Separated { messages, prints }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_students_prints_do_not_break_a_message() {
        for printed in ["", "no line end", "a line\n", "\u{1e}", "\u{1e}other a\n", "\u{1e}note "] {
            let output = format!("{printed}{}{printed}.", encode("note", &"a\nb\u{1e}note c"));
            let output = output + &encode("note", &"");
            let Separated { messages, prints } = separate(&output, &["note"]);
            let bodies: Vec<&str> = messages.iter().map(|message| message.body).collect();
            assert_eq!(bodies, ["a b note c", ""]);
            assert_eq!(prints, format!("{printed}{printed}."));
        }
    }

    #[test]
    fn a_message_that_was_cut_short_is_dropped() {
        let separated = separate("before\u{1e}note 12", &["note"]);
        assert_eq!(separated.messages, []);
        assert_eq!(separated.prints, "before");
    }
}
