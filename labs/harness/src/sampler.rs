//! A small profiler. If a case runs out of time, its last report tells the grader whether the code
//! was stuck or slow, and where. That chooses the message and never the marks, so it is not signed.

use std::io::{self, Write};
use std::panic::Location;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;
use std::time::Duration;

type Place = &'static Location<'static>;

const INTERVAL: Duration = Duration::from_millis(10);
const PLACES_REPORTED: usize = 6;
/// Slow code that is right does not use the kit this often with nothing to show for it.
const IDLE_USES: u64 = 20_000;

static IS_ON: AtomicBool = AtomicBool::new(false);
static USES: AtomicU64 = AtomicU64::new(0);
static USES_AT_PROGRESS: AtomicU64 = AtomicU64::new(0);
static PLACE: Mutex<Option<Place>> = Mutex::new(None);

/// Notes one use of the kit, with its place if that is in a lab.
pub(crate) fn note(place: Option<Place>, is_progress: bool) {
    if !IS_ON.load(Relaxed) {
        return;
    }
    // One thread at a time runs the lab, so the count needs no lock.
    let uses = USES.load(Relaxed) + 1;
    USES.store(uses, Relaxed);
    if is_progress {
        USES_AT_PROGRESS.store(uses, Relaxed);
    }
    if place.is_some()
        && let Ok(mut latest) = PLACE.try_lock()
    {
        *latest = place;
    }
}

pub(crate) fn start() {
    IS_ON.store(true, Relaxed);
    let _ = thread::Builder::new().stack_size(128 << 10).spawn(sample);
}

fn sample() {
    let (mut history, mut places, mut next_report) = (Vec::new(), Vec::<(Place, u32)>::new(), 4);
    loop {
        thread::sleep(INTERVAL);
        let uses = USES.load(Relaxed);
        history.push(uses);
        if let Some(place) = PLACE.lock().ok().and_then(|place| *place) {
            match places.iter_mut().find(|(known, _)| *known == place) {
                Some((_, count)) => *count += 1,
                None => places.push((place, 1)),
            }
        }
        if history.len() < next_report {
            continue;
        }
        next_report += next_report / 4;
        let (halfway, at_progress) = (history[history.len() / 2], USES_AT_PROGRESS.load(Relaxed));
        let is_stuck = uses == halfway || at_progress <= halfway && uses - at_progress > IDLE_USES;
        let mut line = format!("\u{1e}{}", if is_stuck { "stuck" } else { "moving" });
        places.sort_by_key(|&(_, count)| u32::MAX - count);
        for (place, count) in places.iter().take(PLACES_REPORTED) {
            line += &format!("\t{count} {} {}", place.line(), place.file());
        }
        let _ = io::stderr().write_all((line + "\n").as_bytes());
    }
}
