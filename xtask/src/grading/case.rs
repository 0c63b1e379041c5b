//! Runs one case in a process of its own, and names how it ended.

use std::env;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};

use super::executable::Suite;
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

pub(super) struct CaseResult {
    pub(super) report: CaseReport,
    /// The function at fault and its file, where the harness knows them.
    pub(super) fault: Option<(String, String)>,
    /// The case failed, and the time ran out while the harness was looking for the cause.
    pub(super) diagnosis_was_cut: bool,
}

impl CaseResult {
    pub(super) fn not_compiled(case: &Case, message: String) -> Self {
        let report = CaseReport::new(case, Status::NotCompiled, message);
        Self { report, fault: None, diagnosis_was_cut: false }
    }
}

/// How a student's program ended, with a status and a message in case it ended too early.
pub(super) struct Run {
    pub(super) finished: Finished,
    pub(super) runaway: (Status, String),
}

pub(super) fn run(
    course: &Course,
    limits: Limits,
    suite: &Suite,
    checkpoint: &Checkpoint,
    case: &Case,
    seed: u64,
    source: &dyn Fn(&str) -> Option<String>,
) -> Result<CaseResult> {
    let token =
        format!("{:016x}{:016x}", RandomState::new().hash_one(0), RandomState::new().hash_one(1));
    let name = format!("{}{}", suite.prefix, case.name);
    let arguments = ["--exact", &name, "--no-capture", "--quiet", "--test-threads=1"];
    let ticket = format!("{token} {seed} {}", limits.memory_bytes);
    let Run { finished, runaway } =
        run_student(course, limits, &suite.program, &arguments, &ticket, 64 << 10)?;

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
        || matches!(finished.end, End::OutOfWallTime) && !process::KNOWS_WHO_IS_ASLEEP;
    let stands = |it: &record::Record<'_>| is_out_of_time || !it.is_for_a_timeout();
    let record = record.filter(|it| !matches!(finished.end, End::Flooded) && stands(it));
    let mut fault =
        record.as_ref().and_then(|it| Some((it.function?.to_owned(), it.file?.to_owned())));
    let mut report = match &record {
        Some(record) => {
            let needs_rerun =
                matches!(record.status, Status::Failed | Status::Timeout) && record.format > 1;
            let message = record.message.to_owned() + if needs_rerun { &rerun } else { "" };
            let pattern = record.pattern.map(str::to_owned);
            CaseReport { pattern, ..CaseReport::new(case, record.status, message) }
        }
        None => {
            let slow = samples.filter(|line| is_out_of_time && samples::was_moving(line));
            fault = slow.and_then(|line| samples::busiest(line, source));
            let mut why = match slow {
                Some(_) => wrap(&too_slow(limits, fault.as_ref())),
                None => wrap(&runaway.1),
            };
            if slow.is_none() && !case.note.is_empty() {
                why += &format!("\n\n{}", wrap(&format!("About this case: {}", case.note)));
            }
            CaseReport::new(case, runaway.0, why + &rerun)
        }
    };
    if report.status != Status::Passed {
        report.output = shorten(prints.trim_end());
    }
    let diagnosis_was_cut =
        is_out_of_time && record.is_some_and(|it| it.is_interim && !it.is_for_a_timeout());
    Ok(CaseResult { report, fault, diagnosis_was_cut })
}

fn too_slow(limits: Limits, busiest: Option<&(String, String)>) -> String {
    let place = busiest.map_or(String::new(), |(function, file)| {
        format!(" Most of the time went in `{function}`, in {}.", printable(file))
    });
    format!(
        "Too slow: your code was still making progress when its {} s of CPU time ran out.{place} Look for work that is done again and again, such as a copy or a search of the whole grid inside a loop.",
        limits.cpu.as_secs_f64()
    )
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
