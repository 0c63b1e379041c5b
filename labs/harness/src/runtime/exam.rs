//! The fixture that begins and ends every case.

use std::cell::RefCell;
use std::io::{self, Write};
use std::panic::Location;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{env, thread};

use fastrand::Rng;
use sudoku_kit::text::wrap;
use sudoku_kit::{Cell, DEFAULT_SEED, Shape, Value};

use super::record::{self, Fault, Record, Status};
use super::stop::Stop;
use super::{allocator, monitor, panics, sampler};

/// Under plain `cargo test`, a case that runs this long gets a warning.
const LONG_WAIT: Duration = Duration::from_secs(10);

/// The fixture that every case takes. It draws numbers from the seed, and reports the case's end.
///
/// The grader trusts nothing that a case prints unless it carries a one-time token. The token is
/// read here before any lab code runs, and written only when the case returns or panics.
pub struct Exam {
    checkpoint: u32,
    seed: u64,
    suite: &'static str,
    rng: RefCell<Rng>,
    runner: Runner,
}

enum Runner {
    Grader,
    /// Plain `cargo test`. Dropping the sender cancels the warning about a long wait.
    Student {
        _still_running: Sender<()>,
    },
}

/// What the grader sends on standard input.
struct Ticket {
    token: String,
    seed: u64,
    memory_bytes: usize,
}

impl Exam {
    /// Begins a case of the checkpoint with this number.
    #[track_caller]
    pub fn begin(checkpoint: u32) -> Self {
        let seed;
        let runner;
        if env::var_os("SUDOKU_LABS_GRADER").is_some() {
            let ticket =
                read_ticket().expect("the grader sends a token, a seed and a memory limit");
            allocator::set_limit(ticket.memory_bytes);
            record::begin(ticket.token);
            sampler::start();
            seed = ticket.seed;
            runner = Runner::Grader;
        } else {
            seed = seed_from_environment();
            runner = warn_after_a_long_wait(checkpoint);
        }
        panics::begin_keeping();
        monitor::start();
        let rng = RefCell::new(Rng::with_seed(seed));
        Self { checkpoint, seed, suite: Location::caller().file(), rng, runner }
    }

    /// Any value of `shape`.
    pub fn value(&self, shape: Shape) -> Value {
        self.rng.borrow_mut().u8(shape.values())
    }

    /// Any cell of `shape`.
    pub fn cell(&self, shape: Shape) -> Cell {
        let line = || usize::from(self.value(shape)) - 1;
        Cell::new(line(), line())
    }

    /// The next number that the seed gives.
    pub fn number(&self) -> u64 {
        self.rng.borrow_mut().u64(..)
    }

    /// How the case ended, given why its thread last began to unwind.
    fn ending(&self, stop: Option<Stop>) -> Record {
        if !thread::panicking() {
            return Record::new(Status::Passed, String::new());
        }
        let failure = match stop {
            None => return Record::new(Status::Failed, "Your code panicked.".into()),
            Some(Stop::Todo { message, function, file }) => {
                let fault = function.map(|function| Fault { function, file });
                return Record { fault, ..Record::new(Status::Todo, message) };
            }
            Some(stop) => stop.to_failure(),
        };
        let lab_folder = Path::new(self.suite).ancestors().nth(2).unwrap_or(Path::new(""));
        let file = lab_folder.join("src/lib.rs").display().to_string();
        let fault = failure.blamed.map(|function| Fault { function: function.into(), file });
        Record { fault, ..Record::failed(&failure) }
    }

    fn rerun_command(&self) -> String {
        let Self { checkpoint, seed, .. } = self;
        let name = case_name();
        let name = name.trim_start_matches("suite::");
        // Without its task's module the name is still unique, and the command fits in 80 columns.
        let case = name.split_once("::").map_or(name, |(_, case)| case);
        format!("Run this case again:\ncargo xtask check {checkpoint} --seed {seed} --case {case}")
    }
}

/// A case passes by returning and fails by panicking, so only `drop` sees both ends. It does
/// nothing but report.
impl Drop for Exam {
    fn drop(&mut self) {
        let record = self.ending(panics::end_keeping());
        match (&self.runner, record.status) {
            (Runner::Grader, _) => record.report(),
            (Runner::Student { .. }, Status::Passed) => {}
            (Runner::Student { .. }, Status::Todo) => println!("{}", record.message),
            (Runner::Student { .. }, Status::Failed | Status::Timeout) => {
                println!("{}\n\n{}", record.message, self.rerun_command());
            }
        }
    }
}

/// libtest names each case's thread after the case.
fn case_name() -> String {
    thread::current().name().unwrap_or_default().to_owned()
}

fn read_ticket() -> Option<Ticket> {
    let ticket = io::read_to_string(io::stdin()).ok()?;
    let mut words = ticket.split_whitespace();
    let token = words.next()?.to_owned();
    let seed = words.next()?.parse().ok()?;
    let memory_bytes = words.next()?.parse().ok()?;
    Some(Ticket { token, seed, memory_bytes })
}

fn seed_from_environment() -> u64 {
    let Ok(seed) = env::var("SUDOKU_SEED") else {
        return DEFAULT_SEED;
    };
    seed.parse()
        .unwrap_or_else(|_| panic!("SUDOKU_SEED is `{seed}`; set it to a whole number such as 7"))
}

/// It only warns, because a debugger may have paused the case.
fn warn_after_a_long_wait(checkpoint: u32) -> Runner {
    let (sender, finished) = mpsc::channel();
    let case = case_name();
    thread::spawn(move || {
        if finished.recv_timeout(LONG_WAIT) == Err(RecvTimeoutError::Timeout) {
            // Not `eprintln!`, which libtest would hold back until the case ends.
            let _ = writeln!(io::stderr(), "\n{}", long_wait_warning(&case, checkpoint));
        }
    });
    Runner::Student { _still_running: sender }
}

fn long_wait_warning(case: &str, checkpoint: u32) -> String {
    let seconds = LONG_WAIT.as_secs();
    let warning = format!(
        "{case} has not finished after {seconds} s. If you paused it in a debugger, nothing is \
         wrong. If not, your code is slow or is in an endless loop. To find out which, press \
         Ctrl-C and run this command:"
    );
    format!("{}\ncargo xtask check {checkpoint}", wrap(&warning, ""))
}

#[test]
fn the_warning_about_a_long_wait_allows_for_a_debugger() {
    let warning = long_wait_warning("task_1_peers::a_case", 2).replace('\n', " ");
    assert!(warning.contains("If you paused it in a debugger, nothing is wrong."), "{warning}");
    assert!(warning.ends_with("cargo xtask check 2"), "{warning}");
}
