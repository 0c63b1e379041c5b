//! Runs one case in a process of its own, and names how it ended.

use std::env;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};

use super::executable::Suite;
use super::samples::{Progress, Samples};
use super::toolchain::scratch_folder;
use super::{record, runaway, samples};
use crate::model::{Case, CaseReport, Checkpoint, Course, Limits, Status};
use crate::system::process::{self, Access, Allowance, End, Finished, Program, Role};
use crate::system::scratch;
use crate::system::text::{printable, wrap};

/// The harness limits the heap. The system's limit lies above it by this, for stacks and code.
const MEMORY_HEADROOM: u64 = 256 << 20;
/// Rust's usual stack for a thread. It is set, because std is free to change it.
const STACK_BYTES: usize = 2 << 20;
const KEPT_PRINT_BYTES: usize = 4 << 10;
/// With this variable set, the harness reports a failure without looking for its cause.
const NO_CAUSE: &str = "SUDOKU_LABS_NO_CAUSE";

pub(super) struct CaseResult {
    pub(super) report: CaseReport,
    /// The function at fault and its file, where the harness knows them.
    pub(super) fault: Option<(String, String)>,
    /// The harness failed the case, and was not asked for the cause.
    pub(super) lacks_its_cause: bool,
    /// If the time ran out before the case had a result: whether its code was getting anywhere.
    pub(super) out_of_time: Option<Progress>,
}

/// One run of one case.
pub(super) struct Attempt<'a> {
    pub(super) checkpoint: &'a Checkpoint,
    pub(super) case: &'a Case,
    pub(super) seed: u64,
    pub(super) limits: Limits,
    pub(super) which: Try,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Try {
    First,
    /// The same again, but the harness also looks for the cause of a failure.
    ForTheCause,
    /// On optimised labs, with a longer limit.
    Longer,
}

impl CaseResult {
    pub(super) fn not_compiled(case: &Case, message: String) -> Self {
        let report = CaseReport::new(case, Status::NotCompiled, message);
        Self { report, fault: None, lacks_its_cause: false, out_of_time: None }
    }
}

/// How a student's program ended, with a status and a message in case it ended too early.
pub(super) struct Run {
    pub(super) finished: Finished,
    pub(super) runaway: (Status, String),
}

pub(super) fn run(
    course: &Course,
    suite: &Suite,
    attempt: &Attempt<'_>,
    source: &dyn Fn(&str) -> Option<String>,
) -> Result<CaseResult> {
    let &Attempt { checkpoint, case, seed, limits, .. } = attempt;
    let token =
        format!("{:016x}{:016x}", RandomState::new().hash_one(0), RandomState::new().hash_one(1));
    let name = format!("{}{}", suite.prefix, case.name);
    let arguments = ["--exact", &name, "--no-capture", "--quiet", "--test-threads=1"];
    let ticket = format!("{token} {seed} {}", limits.memory_bytes);
    let variables: &[&str] = if attempt.which == Try::First { &[NO_CAUSE] } else { &[] };
    let Run { finished, runaway } =
        run_with(variables, course, limits, &suite.program, &arguments, &ticket, 64 << 10)?;

    let (output, samples) = samples::split(&finished.output);
    let output = printable(&output);
    let Some(output) = record::after_begin(&output) else {
        if finished.succeeded() {
            bail!(
                "the suite of {} has no case `{}`; is it switched off by a #[cfg]?",
                checkpoint.name,
                case.name
            );
        }
        bail!(
            "the suite of {} did not start ({:?}), so nothing was graded:\n{output}",
            checkpoint.name,
            finished.end
        );
    };
    // Without its task's module the name is still unique, and the command fits in 80 columns.
    let short_name = case.name.split_once("::").map_or(&*case.name, |(_, rest)| rest);
    let rerun = format!(
        "\n\nRun this case again:\ncargo xtask check {} --seed {seed} --case {short_name}",
        checkpoint.number
    );
    let (prints, record) = record::split(output, &token)?;
    // Where waiting for a busy CPU counts against the wall limit, slow code may meet that one first.
    let is_out_of_time = matches!(finished.end, End::OutOfCpu)
        || matches!(finished.end, End::OutOfWallTime)
            && !process::KNOWS_WHO_IS_ASLEEP
            && samples.progress == Progress::Moving;
    let mut result = match record.filter(|_| !matches!(finished.end, End::Flooded)) {
        Some(record) => CaseResult {
            report: CaseReport {
                pattern: record.pattern.map(str::to_owned),
                ..CaseReport::new(case, record.status, record.message.to_owned())
            },
            fault: record.function.map(str::to_owned).zip(record.file.map(str::to_owned)),
            lacks_its_cause: attempt.which == Try::First
                && matches!(record.status, Status::Failed | Status::Timeout),
            out_of_time: None,
        },
        None if is_out_of_time && runaway.0 == Status::Timeout => {
            out_of_time(attempt, &samples, runaway::has_printed_much(&finished), source)
        }
        None => CaseResult {
            report: CaseReport::new(case, runaway.0, with_note(case, &runaway.1)),
            fault: None,
            lacks_its_cause: false,
            out_of_time: None,
        },
    };
    if !matches!(result.report.status, Status::Passed | Status::Todo) {
        result.report.message += &rerun;
    }
    if result.report.status != Status::Passed {
        result.report.output = shorten(prints.trim_end());
    }
    Ok(result)
}

/// A loop is called endless only after a longer try has seen no progress.
fn out_of_time(
    attempt: &Attempt<'_>,
    samples: &Samples<'_>,
    has_printed_much: bool,
    source: &dyn Fn(&str) -> Option<String>,
) -> CaseResult {
    let code = samples.function.map_or("your code".into(), |function| format!("`{function}`"));
    let on_grid = samples.size.map_or(String::new(), |size| format!(" on a {size}x{size} grid"));
    let seconds = attempt.limits.cpu.as_secs_f64();
    let busiest = samples.busiest(source);
    let place = busiest.as_ref().map_or(String::new(), |(function, file)| {
        format!(" Most of the time was spent in `{function}`, in {}.", printable(file))
    });
    let why = match (attempt.which, samples.progress) {
        (Try::Longer, Progress::Stuck) => format!(
            "Endless {}: {code} never ends{on_grid}. It made no progress, and was stopped after {seconds} s of CPU time. For each loop, ask what ends it, and whether that is sure to happen.",
            if has_printed_much { "printing" } else { "loop" }
        ),
        (Try::Longer, Progress::Moving) => format!(
            "Too slow: {code} was still making progress{on_grid} when it was stopped, after {seconds} s of CPU time.{place} Look for work that is done again and again, such as a copy or a search of the whole grid inside a loop."
        ),
        _ => format!(
            "Out of time: {code} had not finished{on_grid} after {seconds} s of CPU time. Either it is very slow, or one of its loops never ends.{place}"
        ),
    };
    let is_slow = samples.progress == Progress::Moving;
    CaseResult {
        report: CaseReport::new(attempt.case, Status::Timeout, with_note(attempt.case, &why)),
        fault: busiest.filter(|_| is_slow),
        lacks_its_cause: false,
        out_of_time: Some(samples.progress),
    }
}

/// `why` a case did not end, with what its doc comment says about it.
fn with_note(case: &Case, why: &str) -> String {
    if case.note.is_empty() {
        return wrap(why);
    }
    format!("{}\n\n{}", wrap(why), wrap(&format!("About this case: {}", case.note)))
}

/// Runs student code in an empty folder, and tells it nothing about the user.
pub(super) fn run_student(
    course: &Course,
    limits: Limits,
    program: &Path,
    arguments: &[&str],
    input: &str,
    kept_bytes: usize,
) -> Result<Run> {
    run_with(&[], course, limits, program, arguments, input, kept_bytes)
}

/// The same as [`run_student`], with each of the environment `variables` set.
fn run_with(
    variables: &[&str],
    course: &Course,
    limits: Limits,
    program: &Path,
    arguments: &[&str],
    input: &str,
    kept_bytes: usize,
) -> Result<Run> {
    let folder = scratch_folder(course)?;
    let folder = folder.path();
    let mut command = match &course.confinement {
        Some(confinement) => confinement
            .command(program, &Access { role: Role::Student, read: &[], write: folder })?,
        None => Command::new(program),
    };
    command.env_clear().envs(env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
    command.args(arguments).current_dir(folder).env(scratch::VARIABLE, folder);
    command.env("RUST_MIN_STACK", STACK_BYTES.to_string());
    command.env("SUDOKU_LABS_GRADER", record::FORMAT.to_string());
    command.envs(variables.iter().map(|variable| (variable, "1")));
    let Limits { cpu, wall, memory_bytes, .. } = limits;
    let allowance =
        Allowance { cpu, wall, memory_bytes: memory_bytes + MEMORY_HEADROOM, kept_bytes };
    let finished = process::run_as(Program::Student(folder), command, input, allowance)?;
    let filled_folder = matches!(finished.end, End::Flooded)
        && scratch::holds_more_than(folder, process::DISK_BYTES);
    Ok(Run { runaway: runaway::diagnose(&finished, limits, filled_folder), finished })
}

/// The beginning and the end of long prints.
fn shorten(prints: &str) -> String {
    if prints.len() <= KEPT_PRINT_BYTES {
        return prints.to_owned();
    }
    let boundary =
        |from: usize| (from..).find(|&index| prints.is_char_boundary(index)).unwrap_or(from);
    let (head, tail) =
        (boundary(KEPT_PRINT_BYTES / 2), boundary(prints.len() - KEPT_PRINT_BYTES / 2));
    format!("{}\n[output cut]\n{}", &prints[..head], &prints[tail..])
}
