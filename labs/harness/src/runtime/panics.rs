//! Catches panics, so that a case can report them in plain words.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;

use sudoku_kit::panics::{panic_text, unfinished};

use super::failure::Failure;
use super::stop::Stop;

thread_local! {
    static IS_IN_A_CASE: Cell<bool> = const { Cell::new(false) };
    static LATEST: RefCell<Option<Stop>> = const { RefCell::new(None) };
}

/// From now on, a panic on this thread is kept and not printed.
pub fn begin_keeping() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if IS_IN_A_CASE.get() {
                LATEST.set(describe(panic));
            } else {
                usual(panic);
            }
        }));
    });
    IS_IN_A_CASE.set(true);
}

/// Returns the reason why this thread last began to unwind.
pub fn end_keeping() -> Option<Stop> {
    IS_IN_A_CASE.set(false);
    LATEST.take()
}

fn describe(panic: &PanicHookInfo<'_>) -> Option<Stop> {
    let place = panic.location()?;
    let file = place.file().to_owned();
    let text = panic_text(panic).to_owned();
    let Some(message) = unfinished(panic) else {
        return Some(Stop::Panic { text, file, line: place.line() });
    };
    let function = text.split_once(": ").map(|(_, function)| function.to_owned());
    Some(Stop::Todo { message, function, file })
}

/// Unwinds to the nearest [`catch`], or to the end of the case.
pub fn unwind(stop: Stop) -> ! {
    LATEST.set(Some(stop));
    panic::resume_unwind(Box::new(()))
}

impl Failure {
    /// Fails the case.
    pub fn raise(self) -> ! {
        unwind(Stop::Failure(Box::new(self)))
    }
}

/// Runs `work`, and says why if it does not return.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Stop> {
    LATEST.set(None);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    match (result, LATEST.take()) {
        // A lab may catch its own panics, but not a failure that the harness raised.
        (Ok(_), Some(stop @ Stop::Failure(_))) | (Err(_), Some(stop)) => Err(stop),
        (Ok(value), _) => Ok(value),
        (Err(_), None) => Err(Stop::Failure(Box::new(Failure::new("Your code panicked.")))),
    }
}
