//! Reads a panic, for the harness and for the labs' programs.

use std::panic::PanicHookInfo;

/// The text of a panic.
pub fn panic_text<'a>(panic: &'a PanicHookInfo<'_>) -> &'a str {
    let payload = panic.payload();
    if let Some(formatted) = payload.downcast_ref::<String>() {
        return formatted;
    }
    payload.downcast_ref::<&str>().copied().unwrap_or("no message")
}

/// If `panic` comes from a `todo!`, a sentence that says what is unfinished and where.
pub fn unfinished(panic: &PanicHookInfo<'_>) -> Option<String> {
    let note = panic_text(panic).strip_prefix("not yet implemented")?;
    let what = note.strip_prefix(": ").map_or("A function".into(), |name| format!("`{name}`"));
    let place = panic.location()?;
    Some(format!("{what} is not written yet: {}:{}", place.file(), place.line()))
}
