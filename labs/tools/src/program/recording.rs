//! How a lab's program tells `cargo xtask trace` what the solver did.
//!
//! Each event is printed as it happens, so the record survives a solver that loops or crashes.

use std::cell::RefCell;
use std::panic::{self, Location};
use std::process;

use sudoku_kit::panics::{panic_text, unfinished};
use sudoku_kit::steps::{Event, Observation, notify, recorder};
use sudoku_kit::usage::{self, LoopDetector, Use};
use sudoku_kit::{Grid, Guesses, Puzzle, Shape};

use super::Verdict;

/// Sets our lines apart from the student's own prints.
const MARK: char = '\u{1e}';
const MAX_EVENTS: usize = 50_000;

/// What a lab's program printed under `--record`.
#[derive(Clone, Debug, Default)]
pub struct Recording {
    /// The grid that was built from the puzzle, if the program got that far.
    pub start: Option<Grid>,
    /// What the solver did to it.
    pub events: Vec<Event>,
    /// The solver's verdict, if it returned.
    pub verdict: Option<Verdict>,
    /// Why it did not return, if the program lived to say.
    pub stopped: Option<String>,
    /// Everything else that was printed.
    pub prints: String,
}

impl Recording {
    /// Why a solver is stopped that may have done nothing wrong.
    pub const FULL: &str =
        "Your code was still running after 50000 changes, and a trace holds no more.";

    /// Reads the output of a program that was given a puzzle of this shape.
    pub fn parse(output: &str, shape: Shape) -> Self {
        let mut recording = Self::default();
        for line in output.split_inclusive('\n') {
            let Some((prints, ours)) = line.split_once(MARK) else {
                recording.prints += line;
                continue;
            };
            recording.prints += prints;
            // A line with no end was cut short when the program was stopped.
            match ours.strip_suffix('\n').and_then(|ours| ours.split_once(' ')) {
                Some(("start", cells)) => {
                    let start = recording.start.insert(Grid::empty(shape));
                    Event::parse(cells, shape).inspect(|event| event.apply(start));
                }
                Some(("event", event)) => recording.events.extend(Event::parse(event, shape)),
                Some(("verdict", verdict)) => recording.verdict = Verdict::parse(verdict),
                Some(("stopped", why)) => recording.stopped = Some(why.to_owned()),
                _ => {}
            }
        }
        recording
    }
}

pub(super) fn write(
    puzzle: &Puzzle,
    mut guesses: Guesses,
    build: impl Fn(&Puzzle) -> Grid,
    solve: impl Fn(&mut Grid, &mut Guesses) -> Verdict,
) {
    panic::set_hook(Box::new(|panic| {
        let place = panic
            .location()
            .map_or(String::new(), |place| format!(" at {}:{}", place.file(), place.line()));
        stop(
            &unfinished(panic)
                .unwrap_or_else(|| format!("It panicked{place}: {}", panic_text(panic))),
        );
    }));
    // The grader's clock for a sleeping solver starts at the first line.
    println!("{MARK}begin");
    let mut grid = build(puzzle);
    let mut last_seen = Grid::empty(puzzle.shape());
    let start = Event::since(&mut last_seen, Observation { grid: &grid, guess: None });
    println!("{MARK}start {}", start.map_or(String::new(), |event| event.to_string()));

    usage::set_monitor(stop_a_loop);
    let mut count = 0;
    let print = move |event: Event, is_hint: bool| {
        println!("{MARK}event {event}");
        count += usize::from(!is_hint);
        if count == MAX_EVENTS {
            stop(Recording::FULL);
        }
    };
    let verdict = recorder::record(&last_seen, print, || {
        let verdict = solve(&mut grid, &mut guesses);
        // The grid that is handed back need not be the one that was changed last.
        if matches!(verdict, Verdict::Solved | Verdict::Stalled) {
            notify(Observation { grid: &grid, guess: None });
        }
        verdict
    });
    if verdict == Verdict::GaveUp && !guesses.ran_out() {
        stop("Your search gave up, although no guess had been refused.");
    } else if verdict != Verdict::GaveUp && guesses.ran_out() {
        stop("A guess was refused, but your search did not return Err(GaveUp).");
    }
    println!("{MARK}verdict {verdict}");
}

fn stop_a_loop(what: Use, _: &Location<'_>) {
    thread_local! {
        static DETECTOR: RefCell<LoopDetector> = const { RefCell::new(LoopDetector::new()) };
    }
    if DETECTOR.with_borrow_mut(|detector| detector.is_stuck_after(what)) {
        stop("Endless loop: your code kept reading the grid, and made no progress.");
    }
}

pub(super) fn stop(why: &str) -> ! {
    println!("{MARK}stopped {}", why.replace('\n', " "));
    process::exit(1);
}
