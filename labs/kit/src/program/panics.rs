//! What a lab's program says of a panic.

use std::panic::{self, PanicHookInfo};
use std::process;

/// Replaces the panic of a `todo!` with one line that says what to write next.
pub(super) fn stop_kindly_at_todo() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match unfinished(panic) {
        Some(message) => {
            eprintln!("{message}");
            process::exit(1);
        }
        None => usual(panic),
    }));
}

/// The text of a panic.
pub fn panic_text<'a>(panic: &'a PanicHookInfo<'_>) -> &'a str {
    let payload = panic.payload();
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message")
}

/// If `panic` comes from a `todo!`, a sentence that says what is unfinished and where.
pub fn unfinished(panic: &PanicHookInfo<'_>) -> Option<String> {
    let note = panic_text(panic).strip_prefix("not yet implemented")?;
    let what = note.strip_prefix(": ").map_or("A function".into(), |name| format!("`{name}`"));
    let place = panic.location()?;
    Some(format!("{what} is not written yet: {}:{}", place.file(), place.line()))
}
