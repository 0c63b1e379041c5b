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

use crate::contract::{self, Function};
use crate::diagnosis::{Diagnosis, diagnose};
use crate::example::Example;
use crate::failure::{Failure, pattern_paragraph};
use crate::record::{self, Record, Status};
use crate::{allocator, monitor, panics, sampler};

const PATIENCE: Duration = Duration::from_secs(10);

/// The fixture that every case takes. It shuffles puzzles from the seed, and reports the case's end.
///
/// The grader trusts nothing that a case prints unless it carries a one-time token. The token is
/// read here before any lab code runs, and written only when the case returns or panics.
pub struct Exam {
    checkpoint: u32,
    seed: u64,
    suite: &'static str,
    rng: RefCell<Rng>,
    runner: Runner,
    lab: &'static [Function],
}

enum Runner {
    Grader {
        token: String,
        /// A grader of format 1 takes the first record, and knows only three statuses.
        is_current: bool,
    },
    /// Plain `cargo test`. Dropping the sender calls off the warning about a long wait.
    Student { _still_running: Sender<()> },
}

impl Exam {
    /// Begins a case of the checkpoint with this number.
    #[track_caller]
    pub fn begin(checkpoint: u32) -> Self {
        // A grader gives the newest format of record that it reads.
        let format = env::var_os("SUDOKU_LABS_GRADER");
        let is_current = format.as_ref().is_some_and(|format| format != "1");
        let (seed, runner) = match format {
            Some(_) => read_ticket(is_current)
                .expect("the grader sends a token, a seed and a memory limit"),
            None => (seed_from_environment(), warn_after_a_long_wait(checkpoint)),
        };
        if is_current {
            record::print_begin();
            sampler::start();
        }
        panics::keep_for_report();
        monitor::begin(&task_name());
        let rng = RefCell::new(Rng::with_seed(seed));
        Self { checkpoint, seed, suite: Location::caller().file(), rng, runner, lab: &[] }
    }

    /// Gives the exam the lab's functions. It then stops a call that makes no progress, and after
    /// a failure it tries them on more grids, to name the cause.
    #[must_use]
    pub fn of(mut self, lab: &'static [Function]) -> Self {
        monitor::stop_loops();
        self.lab = lab;
        self
    }

    /// Marks the rest of the case as a stress test. A wrong answer there fails the case as usual,
    /// but running out of CPU time does not. So large grids cost slow code no marks.
    pub fn begin_stress_test(&self) {
        self.print_interim(&Record { status: Status::Passed, ..Record::default() });
    }

    /// Gives the message for running out of CPU time, where that seldom means an endless loop.
    pub(crate) fn explain_timeout(&self, text: &str) {
        let (message, pattern) = (wrap(text, ""), Some("out-of-time"));
        self.print_interim(&Record { status: Status::Timeout, message, pattern, fault: None });
    }

    /// For the rest of a stress test, if it takes so much work that slow code could look stuck.
    pub fn expect_long_work(&self) {
        monitor::allow_loops();
    }

    /// Reports `failure` in case the time runs out while a better message is being looked for.
    pub(crate) fn report_for_now(&self, failure: &Failure) {
        let status = if failure.is_loop() { Status::Timeout } else { Status::Failed };
        self.print_interim(&Record { status, message: failure.to_string(), ..Record::default() });
        panics::note(None, false);
    }

    fn print_interim(&self, record: &Record) {
        if let Runner::Grader { token, is_current: true } = &self.runner {
            record.print(token, true);
        }
    }

    /// Adds the cause to the record of a failure, if it can be found.
    fn add_diagnosis(&self, record: &mut Record) {
        self.print_interim(record);
        let (lab, task, failed) = (self.lab, task_name(), contract::take_failed_input());
        let own = task.clone();
        // This thread is unwinding, so the lab is called on another.
        let work = move || {
            panics::keep_for_report();
            monitor::stop_loops();
            let mut diagnosis = None;
            monitor::muted(&mut || diagnosis = diagnose(lab, &task, failed.as_ref()));
            diagnosis
        };
        let worker = thread::Builder::new().spawn(work).ok();
        let Some(Diagnosis { function, pattern, example }) =
            worker.and_then(|it| it.join().ok()?)
        else {
            return;
        };
        if let Some(example) = example.filter(|_| !record.message.contains("+--")) {
            record.message += &format!("\n\nAnother grid shows it too.\n{example}");
        }
        if function != own {
            let sentence = format!(
                "Your `{function}` is wrong too, and `{own}` is built on it. Fix `{function}` first."
            );
            record.message += &format!("\n\n{}", wrap(&sentence, ""));
            let lab_folder = Path::new(self.suite).ancestors().nth(2).unwrap_or(Path::new(""));
            record.fault =
                Some((function.into(), lab_folder.join("src/lib.rs").display().to_string()));
        }
        if let Some((name, text)) = pattern {
            let text = if function == own { text } else { format!("in `{function}`, {text}") };
            record.message += &format!("\n\n{}", pattern_paragraph(name, &text));
            record.pattern = Some(name);
        }
    }

    /// The named example of `examples.txt`, shuffled once.
    pub fn example(&self, name: &str) -> Example {
        Example::shuffled(name, self.number())
    }

    /// The named example in enough shuffles that a mistake cannot pass by a lucky order.
    ///
    /// Some follow the seed, each with a twin whose values run the other way: where a search's first
    /// guess is right in one, it is wrong in the other. The rest are the same on every seed, so that
    /// a mistake which shows only in some orders still costs the same marks.
    pub fn shuffles(&self, name: &str) -> Vec<Example> {
        self.some_shuffles(name, 3)
    }

    /// Like [`Self::shuffles`], with fewer of a 9x9: for work that would near the limit on CPU time.
    pub fn few_shuffles(&self, name: &str) -> Vec<Example> {
        self.some_shuffles(name, 1)
    }

    fn some_shuffles(&self, name: &str, fixed_of_a_9x9: u64) -> Vec<Example> {
        let mut shuffles = vec![self.example(name)];
        let (seeded, fixed) = match shuffles[0].puzzle.shape().size() {
            ..=6 => (3, 12),
            7..=9 => (1, fixed_of_a_9x9),
            _ => (1, 0),
        };
        shuffles.resize_with(seeded, || self.example(name));
        let twins: Vec<Example> = shuffles.iter().map(Example::twin).collect();
        shuffles
            .into_iter()
            .chain(twins)
            .chain((0..fixed).map(|seed| Example::shuffled(name, seed)))
            .collect()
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

    /// Every cell up to a 9x9. Of a larger grid, the first, the last and a sample.
    pub fn cells(&self, shape: Shape) -> Vec<Cell> {
        if shape.size() <= 9 {
            return shape.cells().collect();
        }
        let mut cells = vec![Cell::new(0, 0), Cell::new(shape.size() - 1, shape.size() - 1)];
        cells.resize_with(8, || self.cell(shape));
        cells
    }

    /// The next number that the seed gives.
    pub fn number(&self) -> u64 {
        self.rng.borrow_mut().u64(..)
    }

    fn rerun_command(&self) -> String {
        let (checkpoint, seed) = (self.checkpoint, self.seed);
        let name = case_name();
        // Without its task's module the name is still unique, and the command fits in 80 columns.
        let case =
            name.trim_start_matches("suite::").split_once("::").map_or(&*name, |(_, case)| case);
        format!("Run this case again:\ncargo xtask check {checkpoint} --seed {seed} --case {case}")
    }
}

impl Drop for Exam {
    fn drop(&mut self) {
        let mut record = match panics::take(self.suite) {
            _ if !thread::panicking() => Record { status: Status::Passed, ..Record::default() },
            Some(record) => record,
            None => Record { message: "Your code panicked.".into(), ..Record::default() },
        };
        let has_failed = matches!(record.status, Status::Failed | Status::Timeout);
        if has_failed && record.pattern.is_none() && !self.lab.is_empty() {
            self.add_diagnosis(&mut record);
        }
        match (&self.runner, record.status) {
            (Runner::Grader { token, is_current: false }, Status::Timeout) => {
                Record { status: Status::Failed, ..record }.print(token, false);
            }
            (Runner::Grader { token, .. }, _) => record.print(token, false),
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

/// The function that the case tests, from its module's name: `task_<number>_<function>`.
fn task_name() -> String {
    let name = case_name();
    let task = name.split("::").find_map(|module| module.strip_prefix("task_")?.split_once('_'));
    task.map_or(String::new(), |(_, function)| function.to_owned())
}

fn read_ticket(is_current: bool) -> Option<(u64, Runner)> {
    let ticket = io::read_to_string(io::stdin()).ok()?;
    let [token, seed, memory] = ticket.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    allocator::set_limit(memory.parse().ok()?);
    Some((seed.parse().ok()?, Runner::Grader { token: token.to_owned(), is_current }))
}

fn seed_from_environment() -> u64 {
    env::var("SUDOKU_SEED").map_or(DEFAULT_SEED, |seed| {
        seed.parse().unwrap_or_else(|_| {
            panic!("SUDOKU_SEED is `{seed}`; set it to a whole number such as 7")
        })
    })
}

/// It only warns, because the wait may be a debugger's.
fn warn_after_a_long_wait(checkpoint: u32) -> Runner {
    let (sender, finished) = mpsc::channel();
    let case = case_name();
    thread::spawn(move || {
        if finished.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            // Not `eprintln!`, which libtest would hold back until the case ends.
            let _ = writeln!(
                io::stderr(),
                "\n{case} seems to loop.\nPress Ctrl-C and run `cargo xtask check {checkpoint}`, which stops loops and shows the first failure."
            );
        }
    });
    Runner::Student { _still_running: sender }
}
