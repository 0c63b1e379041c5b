//! Holds back a case's panic, so that [`Exam`](crate::Exam) can report it in plain words.

use std::cell::{Cell, RefCell};
use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Once;

use sudoku_kit::program::{panic_text, unfinished};
use sudoku_kit::text::wrap;

use crate::record::{Record, Status};

struct Panic {
    text: String,
    file: String,
    line: u32,
    todo: Option<String>,
    pattern: Option<&'static str>,
    is_loop: bool,
}

/// Why a call did not return.
#[derive(Clone, PartialEq)]
pub(crate) struct Caught {
    pub(crate) message: String,
    pub(crate) is_loop: bool,
}

thread_local! {
    static IN_A_CASE: Cell<bool> = const { Cell::new(false) };
    static PATTERN: Cell<Option<&'static str>> = const { Cell::new(None) };
    static IS_LOOP: Cell<bool> = const { Cell::new(false) };
    static LATEST: RefCell<Option<Panic>> = const { RefCell::new(None) };
}

pub(crate) fn keep_for_report() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match panic.location() {
            Some(place) if IN_A_CASE.get() => LATEST.set(Some(Panic {
                text: panic_text(panic).to_owned(),
                file: place.file().to_owned(),
                line: place.line(),
                todo: unfinished(panic),
                pattern: PATTERN.take(),
                is_loop: IS_LOOP.take(),
            })),
            _ => usual(panic),
        }));
    });
    IN_A_CASE.set(true);
}

/// Keeps what is known of the failure that the next panic is about.
pub(crate) fn note(pattern: Option<&'static str>, is_loop: bool) {
    PATTERN.set(pattern);
    IS_LOOP.set(is_loop);
}

/// How the latest panic on this thread ends a case of the suite in the file `suite`.
pub(crate) fn take(suite: &str) -> Option<Record> {
    IN_A_CASE.set(false);
    let Panic { text, file, line, todo, pattern, is_loop } = LATEST.take()?;
    let in_harness =
        Path::new(file!()).parent().is_some_and(|harness| Path::new(&file).starts_with(harness));
    Some(match todo {
        Some(message) => {
            // A starter's `todo!` gives its function's name.
            let fault = text.split_once(": ").map(|(_, function)| (function.to_owned(), file));
            Record { status: Status::Todo, message, pattern: None, fault }
        }
        None if file == suite || in_harness => {
            let status = if is_loop { Status::Timeout } else { Status::Failed };
            let mut message = in_plain_words(&text);
            // An example's sentence is one long line, and speaks of grids in the suite's file.
            if let Some((sentence, diff)) = message.split_once("\n\nDiff")
                && !sentence.contains('\n')
            {
                let sentence = format!("{sentence} The assertion is on line {line} of the suite.");
                message = format!("{}\n\nDiff{diff}", wrap(&sentence, ""));
            }
            Record { status, message, pattern, ..Record::default() }
        }
        None => Record { message: lab_panic(&text, &file, line), ..Record::default() },
    })
}

fn lab_panic(text: &str, file: &str, line: u32) -> String {
    let text: String = text.chars().take(2000).collect();
    format!("Your code panicked at {file}:{line}:\n{text}")
}

/// Runs lab code, and says why if it does not return. A `todo!`, or a failure that has its pattern
/// already, needs no more explaining and goes on to end the case.
pub(crate) fn catch(work: &mut dyn FnMut()) -> Option<Caught> {
    LATEST.set(None);
    let payload = panic::catch_unwind(AssertUnwindSafe(work)).err()?;
    match LATEST.take() {
        Some(panic) if panic.todo.is_some() || panic.pattern.is_some() => {
            LATEST.set(Some(panic));
            panic::resume_unwind(payload)
        }
        Some(Panic { is_loop: true, .. }) => Some(Caught { message: String::new(), is_loop: true }),
        Some(Panic { text, file, line, .. }) => {
            Some(Caught { message: lab_panic(&text, &file, line), is_loop: false })
        }
        None => Some(Caught { message: "Your code panicked.".into(), is_loop: false }),
    }
}

/// Tries lab code on a side question, where a panic is just a "no".
pub(crate) fn holds(question: impl FnOnce() -> bool) -> bool {
    panic::catch_unwind(AssertUnwindSafe(question)).unwrap_or(false)
}

/// Rewords the frame that pretty_assertions puts around our message.
fn in_plain_words(text: &str) -> String {
    let text = text.strip_prefix("assertion failed: `(left == right)`: ").unwrap_or(text);
    let text = text.replace("< left", "< yours").replace("right >", "expected >");
    let colour = io::stdout().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    if colour {
        return text.trim_end().to_owned();
    }
    let mut pieces = text.split('\u{1b}');
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, text)| text));
    std::iter::once(first).chain(rest).collect::<String>().trim_end().to_owned()
}
