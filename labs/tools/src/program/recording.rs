//! How a lab's program tells `cargo xtask trace` what the solver did.
//!
//! Each event is sent as it happens, so the recording survives a solver that loops or crashes.

use std::cell::RefCell;
use std::panic::{self, Location, PanicHookInfo};
use std::process;

use sudoku_kit::message::{self, Message};
use sudoku_kit::panics::{panic_text, unfinished};
use sudoku_kit::proofs::{MAX_NEEDS, Need, Proof};
use sudoku_kit::steps::{Event, Observation, notify, recorder};
use sudoku_kit::usage::{self, LoopDetector, Use};
use sudoku_kit::{Cell, Grid, Guesses, Puzzle, Shape};

use super::Verdict;

const MAX_EVENTS: usize = 50_000;

/// The kinds of message in a recording.
const BEGIN: &str = "begin";
const START: &str = "start";
const EVENT: &str = "event";
const PROOF: &str = "proof";
const VERDICT: &str = "verdict";
const STOPPED: &str = "stopped";

/// What a lab's program printed under `--record`.
#[derive(Clone, Debug, Default)]
pub struct Recording {
    /// The grid that was built from the puzzle, if the program got that far.
    pub start: Option<Grid>,
    /// What the solver did to it.
    pub events: Vec<Event>,
    /// The proofs of checkpoint 7, in the order of their use.
    pub proofs: Vec<Proof>,
    /// The solver's verdict, if it returned.
    pub verdict: Option<Verdict>,
    /// Why the solver did not return, if the program could still report that.
    pub stopped: Option<String>,
    /// Everything else that was printed.
    pub prints: String,
}

impl Recording {
    /// The reason for stopping when the recording is full. The solver may have done nothing wrong.
    pub const FULL: &str =
        "Your code was still running after 50000 changes, and a trace holds no more.";

    /// Reads the output of a program that was given a puzzle of this shape.
    pub fn parse(output: &str, shape: Shape) -> Self {
        let separated = message::separate(output, &[BEGIN, START, EVENT, PROOF, VERDICT, STOPPED]);
        let mut recording = Self { prints: separated.prints, ..Self::default() };
        for Message { kind, body } in separated.messages {
            match kind {
                START => {
                    let mut start = Grid::empty(shape);
                    if let Some(event) = Event::parse(body, shape) {
                        event.apply(&mut start);
                    }
                    recording.start = Some(start);
                }
                EVENT => recording.events.extend(Event::parse(body, shape)),
                PROOF => recording.proofs.extend(parse_proof(body, shape)),
                VERDICT => recording.verdict = Verdict::parse(body),
                STOPPED => recording.stopped = Some(body.to_owned()),
                _ => {}
            }
        }
        recording
    }
}

/// Runs `solve` on the grid that `build` makes of `puzzle`, and sends everything that it does.
pub(super) fn record(
    puzzle: &Puzzle,
    mut guesses: Guesses,
    build: &dyn Fn(&Puzzle) -> Grid,
    solve: &dyn Fn(&mut Grid, &mut Guesses) -> Verdict,
) {
    panic::set_hook(Box::new(|panic| stop(&describe(panic))));
    // The grader's clock for a sleeping solver starts at the first line of output.
    message::send(BEGIN, &"");
    let mut grid = build(puzzle);
    let mut start = Grid::empty(puzzle.shape());
    match Event::since(&mut start, Observation { grid: &grid, guess: None }) {
        Some(event) => message::send(START, &event),
        None => message::send(START, &""),
    }

    usage::set_monitor(stop_endless_loop);
    let mut count = 0;
    let send_event = move |event: Event, is_hint: bool| {
        message::send(EVENT, &event);
        if !is_hint {
            count += 1;
        }
        if count == MAX_EVENTS {
            stop(Recording::FULL);
        }
    };
    let verdict = recorder::record(&start, send_event, || {
        let verdict = solve(&mut grid, &mut guesses);
        // The grid that is handed back need not be the one that was changed last.
        if matches!(verdict, Verdict::Solved | Verdict::Stalled) {
            notify(Observation { grid: &grid, guess: None });
        }
        verdict
    });
    if verdict == Verdict::GaveUp && !guesses.ran_out() {
        stop("Your search gave up, although no guess had been refused.");
    }
    if verdict != Verdict::GaveUp && guesses.ran_out() {
        stop("A guess was refused, but your search did not return Err(GaveUp).");
    }
    message::send(VERDICT, &verdict);
}

/// Ends the recording and the program.
pub(super) fn stop(why: &str) -> ! {
    message::send(STOPPED, &why);
    process::exit(1);
}

fn describe(panic: &PanicHookInfo<'_>) -> String {
    if let Some(sentence) = unfinished(panic) {
        return sentence;
    }
    let text = panic_text(panic);
    match panic.location() {
        Some(place) => format!("It panicked at {}:{}: {text}", place.file(), place.line()),
        None => format!("It panicked: {text}"),
    }
}

fn stop_endless_loop(what: Use, _: &Location<'_>) {
    thread_local! {
        static DETECTOR: RefCell<LoopDetector> = const { RefCell::new(LoopDetector::new()) };
    }
    if DETECTOR.with_borrow_mut(|detector| detector.is_stuck_after(what)) {
        stop("Endless loop: your code kept reading the grid, and made no progress.");
    }
}

/// Sends a proof as pairs of words, such as `r1c2 3 r1c1 0 20 3`.
///
/// The first pair is the candidate that it removes. Each need is then a cell and 0, or the index
/// of a unit and a value.
pub(super) fn send_proof(proof: &Proof, shape: Shape) {
    let (cell, value) = proof.removes;
    let mut body = format!("{cell} {value}");
    for &need in &proof.needs {
        match need {
            Need::Cell(cell) => body += &format!(" {cell} 0"),
            Need::Unit(unit, value) => {
                let index = shape.units().take_while(|&other| other != unit).count();
                body += &format!(" {index} {value}");
            }
        }
    }
    message::send(PROOF, &body);
}

fn parse_proof(body: &str, shape: Shape) -> Option<Proof> {
    let parse_cell = |name: &str| name.parse::<Cell>().ok().filter(|&cell| shape.contains(cell));
    let mut words = body.split_whitespace();
    let cell = parse_cell(words.next()?)?;
    let value = words.next()?.parse().ok()?;
    let mut needs = Vec::new();
    while let Some(place) = words.next() {
        let need = match words.next()?.parse().ok()? {
            0 => Need::Cell(parse_cell(place)?),
            value => Need::Unit(shape.units().nth(place.parse().ok()?)?, value),
        };
        needs.push(need);
    }
    if needs.len() > MAX_NEEDS {
        return None;
    }
    Some(Proof { removes: (cell, value), needs })
}
