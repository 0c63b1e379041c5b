//! Counts a lab's uses of the kit. That stops an endless loop after the same work on every
//! machine, and notices a lab that lets the kit apply the rules for it.

use std::cell::RefCell;
use std::panic::Location;

use sudoku_kit::usage::{self, LoopDetector, Use};

use super::failure::Failure;
use super::sampler::{self, Activity};

/// What the monitor must know about a call of a lab's function.
#[derive(Clone, Copy)]
pub struct Watch {
    pub function: &'static str,
    /// The side of the grid, or 0 if that is not known.
    pub size: usize,
    /// Whether right code keeps removing candidates or recording guesses as it works.
    pub shows_progress: bool,
    /// Whether the kit's `only_candidate` would do the whole task.
    pub bars_only_candidate: bool,
}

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
    watch: Option<Watch>,
    is_in_lab: bool,
    /// The latest files that the kit was used from, since a path takes long to take apart.
    recent_files: [(&'static str, Caller); 8],
    last_place_in_lab: Option<&'static Location<'static>>,
}

thread_local! {
    static STATE: RefCell<State> = const {
        RefCell::new(State {
            detector: LoopDetector::new(),
            uses: 0,
            watch: None,
            is_in_lab: false,
            recent_files: [("", Caller::Library); 8],
            last_place_in_lab: None,
        })
    };
}

pub(super) fn start() {
    usage::set_monitor(on_use);
}

/// Notes that a lab's function is about to be called.
pub fn begin_call(watch: Watch) {
    STATE.with_borrow_mut(|state| {
        state.watch = Some(watch);
        state.detector.restart();
    });
    let Watch { function, size, shows_progress, .. } = watch;
    sampler::begin_call(Activity { function, size, shows_progress });
}

/// Notes that the lab's code has returned.
pub fn leave_lab() {
    STATE.with_borrow_mut(|state| state.is_in_lab = false);
}

/// How often the kit has been used on this thread.
pub fn uses() -> u64 {
    STATE.with_borrow(|state| state.uses)
}

/// While this exists, the lab's prints are off, because they are not about the failure shown.
pub struct Muted {
    was_muted: bool,
}

pub fn mute() -> Muted {
    Muted { was_muted: sudoku_quiet::set_muted(true) }
}

impl Drop for Muted {
    fn drop(&mut self) {
        sudoku_quiet::set_muted(self.was_muted);
    }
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

fn on_use(what: Use, place: &'static Location<'static>) {
    let failure = STATE.try_with(|state| state.borrow_mut().count(what, place));
    if let Ok(Some(failure)) = failure {
        failure.raise();
    }
}

impl State {
    fn count(&mut self, what: Use, place: &'static Location<'static>) -> Option<Box<Failure>> {
        self.uses += 1;
        sampler::note_work(self.last_place_in_lab);
        match self.caller(place.file()) {
            Caller::Suite => {
                self.is_in_lab = false;
                self.last_place_in_lab = None;
                self.detector.restart();
                return None;
            }
            Caller::Lab => {
                self.is_in_lab = true;
                self.last_place_in_lab = Some(place);
            }
            Caller::Library => {}
        }
        if let Use::Rule(name) = what {
            return self.is_barred(name).then(|| Box::new(borrowed_answer(name)));
        }
        if !self.detector.is_stuck_after(what) {
            return None;
        }
        let watch = self.watch.filter(|watch| watch.shows_progress)?;
        self.detector.restart();
        Some(Box::new(endless_loop(watch.function)))
    }

    fn caller(&mut self, file: &'static str) -> Caller {
        for &(recent, caller) in &self.recent_files {
            if std::ptr::eq(recent, file) {
                return caller;
            }
        }
        let caller = caller_in(file);
        self.recent_files.rotate_right(1);
        self.recent_files[0] = (file, caller);
        caller
    }

    fn is_barred(&self, rule: &str) -> bool {
        let bars_only_candidate = self.watch.is_some_and(|watch| watch.bars_only_candidate);
        self.is_in_lab && (rule != "only_candidate" || bars_only_candidate)
    }
}

fn endless_loop(function: &str) -> Failure {
    let mut failure = Failure::new(format!(
        "Endless loop: `{function}` kept running without making progress, so it was stopped. For \
         each loop, ask what ends it, and whether that is sure to happen."
    ));
    failure.is_loop = true;
    failure
}

fn borrowed_answer(name: &str) -> Failure {
    let module = if name.contains("::") { "proofs" } else { "steps" };
    let sentence = format!(
        "Your code calls the kit's `{module}::{name}`, which does the task for you. That earns no \
         marks."
    );
    let text = "That part of the kit is there so that `trace` can check your work. Remove the \
                call, and write the rule yourself.";
    Failure::new(sentence).caused_by("kit-answer", text)
}
