//! A small profiler. If a case runs out of time, its last report tells the grader whether the code
//! was still working, and where. `xtask/src/grading/samples.rs` reads the reports.
//!
//! A report can win a case more time, but never a mark, so it is not signed.

use std::io::{self, Write};
use std::panic::Location;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use sudoku_kit::message;

type Place = &'static Location<'static>;

const TICK: Duration = Duration::from_millis(10);
const PLACES_REPORTED: usize = 6;

/// The call that is running.
#[derive(Clone, Copy)]
pub struct Activity {
    pub function: &'static str,
    pub size: usize,
    pub shows_progress: bool,
}

struct Samples {
    activity: Activity,
    /// How many ticks were spent at each place in a lab.
    places: Vec<(Place, u32)>,
}

/// How many ticks have passed since the kit was last used, or a call began.
static IDLE_TICKS: AtomicU32 = AtomicU32::new(0);
static IS_ON: AtomicBool = AtomicBool::new(false);
static SAMPLES: Mutex<Samples> = Mutex::new(Samples {
    // A private suite calls the lab itself, and then no endless loop is stopped by the count.
    activity: Activity { function: "", size: 0, shows_progress: false },
    places: Vec::new(),
});

fn samples() -> MutexGuard<'static, Samples> {
    SAMPLES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn start() {
    // With room reserved, `note_work` never allocates inside a search that must not.
    samples().places.reserve(256);
    IS_ON.store(true, Relaxed);
    let _ = thread::Builder::new().stack_size(128 << 10).spawn(keep_sampling);
}

pub fn begin_call(activity: Activity) {
    if IS_ON.load(Relaxed) {
        samples().activity = activity;
        IDLE_TICKS.store(0, Relaxed);
    }
}

/// Notes a use of the kit. The time since the use before is charged to that one's `place`.
pub fn note_work(place: Option<Place>) {
    if IDLE_TICKS.load(Relaxed) == 0 {
        return;
    }
    let ticks = IDLE_TICKS.swap(0, Relaxed);
    let Some(place) = place else {
        return;
    };
    let places = &mut samples().places;
    if let Some((_, count)) = places.iter_mut().find(|(known, _)| *known == place) {
        *count += ticks;
    } else if places.len() < places.capacity() {
        places.push((place, ticks));
    }
}

fn keep_sampling() {
    let mut next_report = 4;
    for tick in 1.. {
        thread::sleep(TICK);
        let idle_ticks = IDLE_TICKS.fetch_add(1, Relaxed);
        if tick == next_report {
            next_report += next_report / 4;
            let _ = io::stderr().write_all(report(idle_ticks > tick / 2).as_bytes());
        }
    }
}

fn report(is_idle: bool) -> String {
    let mut samples = samples();
    let Activity { function, size, shows_progress } = samples.activity;
    // A loop that uses the kit and makes no progress is stopped by the monitor's count.
    let state = match (shows_progress, is_idle) {
        (false, _) => "unknown",
        (true, true) => "stuck",
        (true, false) => "moving",
    };
    let mut line = format!("{size} {function}");
    samples.places.sort_by_key(|&(_, count)| u32::MAX - count);
    for (place, count) in samples.places.iter().take(PLACES_REPORTED) {
        line += &format!("\t{count} {} {}", place.line(), place.file());
    }
    message::encode(state, &line)
}
