//! Runs one case in a process of its own, and says how it ended.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Error, Result, anyhow};

use super::executable::Suite;
use super::launch::{Launch, StudentRun};
use super::record::{self, Blame, Record};
use super::runaway;
use super::samples::{self, Activity, Samples};
use crate::model::{Case, CaseReport, Checkpoint, Course, Limits, Status, Submission};
use crate::system::process::{self, End, Finished};
use crate::system::text::{printable, wrap};

const KEPT_PRINT_BYTES: usize = 4 << 10;
/// With this variable set, the harness reports a failure without looking for its cause.
const NO_CAUSE: &str = "SUDOKU_LABS_NO_CAUSE";

/// One run of one case.
pub(super) struct CaseRun<'a> {
    pub(super) course: &'a Course,
    pub(super) submission: &'a Submission,
    pub(super) checkpoint: &'a Checkpoint,
    pub(super) case: &'a Case,
    pub(super) seed: u64,
    pub(super) limits: Limits,
    pub(super) which_try: Try,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Try {
    First,
    /// On optimised labs, with a longer limit.
    Longer,
    /// The case has failed, and the harness looks for the cause.
    ForTheCause,
}

pub(super) struct CaseResult {
    pub(super) report: CaseReport,
    pub(super) blame: Option<Blame>,
    /// The harness failed the case, and was not asked for the cause.
    pub(super) lacks_its_cause: bool,
    /// Whether the code was making progress, if the time ran out before the case had a result.
    pub(super) activity_at_timeout: Option<Activity>,
    /// The time ran out while the code was making progress, before or after the case had failed.
    pub(super) was_stopped_while_moving: bool,
}

impl CaseResult {
    fn new(case: &Case, status: Status, message: String) -> Self {
        Self {
            report: CaseReport::new(case, status, message),
            blame: None,
            lacks_its_cause: false,
            activity_at_timeout: None,
            was_stopped_while_moving: false,
        }
    }

    pub(super) fn not_compiled(case: &Case, message: String) -> Self {
        Self::new(case, Status::NotCompiled, message)
    }
}

impl CaseRun<'_> {
    pub(super) fn run(&self, suite: &Suite) -> Result<CaseResult> {
        let token = random_token();
        let run = self.launch(suite, &token)?;
        let (output, samples) = samples::split(&run.finished.output);
        let output = printable(&output);
        let Some(output) = record::after_begin(&output) else {
            return Err(self.why_not_begun(&run.finished, &output));
        };
        let (prints, record) = record::split(output, &token)?;

        let is_flooded = matches!(run.finished.end, End::Flooded);
        let mut result = match record {
            Some(record) if !is_flooded => self.recorded_result(record),
            _ => self.unfinished_result(&run, &samples),
        };
        result.was_stopped_while_moving =
            is_out_of_time(&run.finished, &samples) && samples.activity == Activity::Moving;
        if !matches!(result.report.status, Status::Passed | Status::Todo) {
            result.report.message += &format!("\n\nRun this case again:\n{}", self.command_line());
        }
        if result.report.status != Status::Passed {
            result.report.output = shorten(prints.trim_end());
        }
        Ok(result)
    }

    fn launch(&self, suite: &Suite, token: &str) -> Result<StudentRun> {
        let name = format!("{}{}", suite.prefix, self.case.name);
        let launch = Launch {
            arguments: &["--exact", &name, "--no-capture", "--quiet", "--test-threads=1"],
            variables: if self.which_try == Try::ForTheCause { &[] } else { &[NO_CAUSE] },
            input: &format!("{token} {} {}", self.seed, self.limits.memory_bytes),
            ..Launch::new(&suite.program, self.limits)
        };
        launch.run(self.course)
    }

    /// No student code has run at this point, so the fault is the suite's or the machine's.
    fn why_not_begun(&self, finished: &Finished, output: &str) -> Error {
        let lab = &self.checkpoint.name;
        if finished.succeeded() {
            let case = &self.case.name;
            return anyhow!(
                "the suite of {lab} has no case `{case}`; is it switched off by a #[cfg]?"
            );
        }
        let end = finished.end;
        anyhow!("the suite of {lab} did not start ({end:?}), so nothing was graded:\n{output}")
    }

    fn recorded_result(&self, record: Record<'_>) -> CaseResult {
        let mut result = CaseResult::new(self.case, record.status, record.message.to_owned());
        result.report.pattern = record.pattern.map(str::to_owned);
        result.blame = record.blame;
        let has_failed = matches!(record.status, Status::Failed | Status::Timeout);
        result.lacks_its_cause = has_failed && self.which_try != Try::ForTheCause;
        result
    }

    /// The result of a case that was stopped, or that crashed.
    fn unfinished_result(&self, run: &StudentRun, samples: &Samples<'_>) -> CaseResult {
        if !is_out_of_time(&run.finished, samples)
            || run.failure_if_unfinished.status != Status::Timeout
        {
            let message = self.with_note(&run.failure_if_unfinished.message);
            return CaseResult::new(self.case, run.failure_if_unfinished.status, message);
        }

        let busiest = samples.busiest(self.submission);
        let why = self.why_out_of_time(&run.finished, samples, busiest.as_ref());
        let mut result = CaseResult::new(self.case, Status::Timeout, self.with_note(&why));
        result.activity_at_timeout = Some(samples.activity);
        if samples.activity == Activity::Moving {
            result.blame = busiest;
        }
        result
    }

    /// A loop is called endless only after a longer try has seen no progress.
    fn why_out_of_time(
        &self,
        finished: &Finished,
        samples: &Samples<'_>,
        busiest: Option<&Blame>,
    ) -> String {
        let code = match samples.function {
            Some(function) => format!("`{function}`"),
            None => "your code".to_owned(),
        };
        let on_grid = match samples.size {
            Some(size) => format!(" on a {size}x{size} grid"),
            None => String::new(),
        };
        let place = match busiest {
            Some(Blame { item, file }) => {
                format!(" Most of the time was spent in `{item}`, in {}.", printable(file))
            }
            None => String::new(),
        };
        let seconds = self.limits.cpu.as_secs_f64();
        match (self.which_try, samples.activity) {
            (Try::Longer, Activity::Stuck) => format!(
                "Endless {}: {code} never ends{on_grid}. It made no progress, and was stopped after {seconds} s of CPU time. For each loop, ask what ends it, and whether that is sure to happen.",
                if runaway::has_printed_much(finished) { "printing" } else { "loop" }
            ),
            (Try::Longer, Activity::Moving) => format!(
                "Too slow: {code} was still making progress{on_grid} when it was stopped, after {seconds} s of CPU time.{place} Look for work that is done again and again, such as a copy or a search of the whole grid inside a loop."
            ),
            _ => format!(
                "Out of time: {code} had not finished{on_grid} after {seconds} s of CPU time. Either it is very slow, or one of its loops never ends.{place}"
            ),
        }
    }

    /// `why` the case did not end, with what its doc comment says about it.
    fn with_note(&self, why: &str) -> String {
        if self.case.note.is_empty() {
            return wrap(why);
        }
        format!("{}\n\n{}", wrap(why), wrap(&format!("About this case: {}", self.case.note)))
    }

    /// The command that runs only this case.
    fn command_line(&self) -> String {
        // Without its task's module the name is still unique, and the command fits in 80 columns.
        let name = self.case.name.split_once("::").map_or(&*self.case.name, |(_, rest)| rest);
        format!("cargo xtask check {} --seed {} --case {name}", self.checkpoint.number, self.seed)
    }
}

/// Whether a program was stopped while it was using the CPU.
fn is_out_of_time(finished: &Finished, samples: &Samples<'_>) -> bool {
    match finished.end {
        End::OutOfCpu => true,
        // Outside Linux, waiting for a CPU uses up wall time. Code that makes progress is only slow.
        End::OutOfWallTime => samples.activity == Activity::Moving && !process::CAN_DETECT_CPU_WAIT,
        _ => false,
    }
}

/// 32 digits that lab code cannot guess. std gives its hashers random keys from the system.
fn random_token() -> String {
    let high = RandomState::new().hash_one(0);
    let low = RandomState::new().hash_one(1);
    format!("{high:016x}{low:016x}")
}

/// The beginning and the end of long prints.
fn shorten(prints: &str) -> String {
    if prints.len() <= KEPT_PRINT_BYTES {
        return prints.to_owned();
    }
    let boundary_from =
        |start: usize| (start..).find(|&index| prints.is_char_boundary(index)).unwrap_or(start);
    let head = &prints[..boundary_from(KEPT_PRINT_BYTES / 2)];
    let tail = &prints[boundary_from(prints.len() - KEPT_PRINT_BYTES / 2)..];
    format!("{head}\n[output cut]\n{tail}")
}
