//! What a lab's program says of a panic.

use std::panic;
use std::process;

use sudoku_kit::panics::unfinished;

/// Replaces the panic of a `todo!` with one line that says what to write next.
pub(super) fn stop_at_todo() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match unfinished(panic) {
        Some(message) => {
            eprintln!("{message}");
            process::exit(1);
        }
        None => usual(panic),
    }));
}
