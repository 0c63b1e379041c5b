//! Counts a lab's uses of the kit. That stops an endless loop after the same work on every
//! machine, and notices a lab that lets the kit apply the rules for it.

use std::cell::RefCell;
use std::panic::Location;

use sudoku_kit::usage::{self, LoopDetector, Use};

use crate::{Failure, sampler};

#[derive(Clone, Copy, PartialEq)]
enum Caller {
    Lab,
    Suite,
    /// The kit or std, on behalf of one of the others.
    Library,
}

struct State {
    detector: LoopDetector,
    uses: u64,
    stops_loops: bool,
    /// Whether the case is about the function that the kit's `only_candidate` would stand in for.
    tests_known_value: bool,
    in_lab: bool,
    /// Most uses come from the same file as the one before.
    last_file: (&'static str, Caller),
}

thread_local! {
    static STATE: RefCell<State> = const {
        RefCell::new(State {
            detector: LoopDetector::new(),
            uses: 0,
            stops_loops: false,
            tests_known_value: false,
            in_lab: false,
            last_file: ("", Caller::Library),
        })
    };
}

pub(crate) fn begin(task: &str) {
    usage::set_monitor(count);
    STATE.with_borrow_mut(|state| state.tests_known_value = task == "known_value");
}

/// From now on, a call on this thread fails once it has gone far too long without progress.
pub(crate) fn stop_loops() {
    STATE.with_borrow_mut(|state| state.stops_loops = true);
}

/// From now on, only the limit on time ends a loop on this thread.
pub(crate) fn allow_loops() {
    STATE.with_borrow_mut(|state| state.stops_loops = false);
}

/// How often the kit has been used on this thread.
pub(crate) fn uses() -> u64 {
    STATE.with_borrow(|state| state.uses)
}

/// Notes that the lab's code has returned.
pub(crate) fn leave_lab() {
    STATE.with_borrow_mut(|state| state.in_lab = false);
}

/// Runs `work` with the lab's prints switched off, since they are not about the failure shown.
pub(crate) fn muted(work: &mut dyn FnMut()) {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            sudoku_quiet::set_muted(self.0);
        }
    }
    let _restore = Restore(sudoku_quiet::set_muted(true));
    work();
}

/// It allocates nothing, because it also runs inside a search that must not.
fn caller_in(file: &str) -> Caller {
    let parts = || file.split(['/', '\\']);
    let package = parts().zip(parts().skip(1)).filter(|(_, next)| *next == "src").last();
    let is_numbered =
        |name: &str| name.split_once('-').is_some_and(|(number, _)| number.parse::<u8>().is_ok());
    match package {
        Some((name, _)) if is_numbered(name) => Caller::Lab,
        Some(("kit" | "core" | "alloc" | "std", _)) => Caller::Library,
        _ => Caller::Suite,
    }
}

fn count(what: Use, place: &'static Location<'static>) {
    let failure = STATE.try_with(|state| state.borrow_mut().count(what, place));
    if let Ok(Some(failure)) = failure {
        failure.raise();
    }
}

impl State {
    fn count(&mut self, what: Use, place: &'static Location<'static>) -> Option<Box<Failure>> {
        if !std::ptr::eq(self.last_file.0, place.file()) {
            self.last_file = (place.file(), caller_in(place.file()));
        }
        self.uses += 1;
        let caller = self.last_file.1;
        self.in_lab = caller == Caller::Lab || self.in_lab && caller == Caller::Library;
        if caller == Caller::Suite {
            self.detector.restart();
            sampler::note(None, true);
            return None;
        }
        let is_stuck = self.detector.is_stuck_after(what);
        sampler::note(
            (caller == Caller::Lab).then_some(place),
            self.detector.has_just_progressed(),
        );
        match what {
            Use::Rule(name)
                if self.in_lab && (name != "only_candidate" || self.tests_known_value) =>
            {
                Some(Box::new(borrowed_answer(name)))
            }
            _ if is_stuck && self.stops_loops => {
                self.detector.restart();
                Some(Box::new(Failure::endless_loop()))
            }
            _ => None,
        }
    }
}

fn borrowed_answer(name: &str) -> Failure {
    let module = if name.contains("::") { "proofs" } else { "steps" };
    let text = "that part of the kit is there for `trace` to check your work. Write the rule yourself, and take that call out.";
    Failure::new(format!("Your code calls the kit's `{module}::{name}`, which does the task for it. That earns no marks."))
        .pattern(true, "kit-answer", text)
}
