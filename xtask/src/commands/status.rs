//! `cargo xtask`: progress, and what to do next.

use std::process::ExitCode;

use anyhow::Result;

use super::losses;
use super::workspace::Workspace;
use crate::grading::{DEFAULT_SEED, Fault, Grader, untouched};
use crate::model::{Checkpoint, CheckpointReport, Report, Status, Submission, Task};
use crate::system::terminal::say;

const BAR_WIDTH: usize = 20;

/// A report, and what the student should do about it.
pub struct Progress {
    pub(super) report: Report,
    /// The next function, file and chapter, and the commands that help with them.
    pub(super) next: String,
}

impl Progress {
    /// Grades `checkpoints`. If no lab has been begun, nothing is built.
    pub(super) fn measure(
        workspace: &Workspace<'_>,
        work: &Submission,
        checkpoints: &[&Checkpoint],
        seed: u64,
    ) -> Result<Self> {
        if let Some(report) = untouched::whole_report(workspace.course, work, checkpoints, seed) {
            let next = what_next(workspace, None, work, &report)?;
            return Ok(Self { report, next });
        }
        workspace.with_grader(|grader| {
            let report = grader.grade(work, checkpoints, seed)?;
            Self::new(workspace, grader, work, report)
        })
    }

    /// The progress in a `report` that `grader` has just made.
    pub fn new(
        workspace: &Workspace<'_>,
        grader: &Grader<'_>,
        work: &Submission,
        report: Report,
    ) -> Result<Self> {
        let next = what_next(workspace, Some(grader), work, &report)?;
        Ok(Self { report, next })
    }
}

pub(crate) fn run(workspace: &Workspace<'_>) -> Result<ExitCode> {
    let work = workspace.sources()?;
    let checkpoints = workspace.course.select(&[])?;
    let Progress { report, next } =
        Progress::measure(workspace, &work, &checkpoints, DEFAULT_SEED)?;
    let rows: String =
        report.checkpoints.iter().map(|checkpoint| progress_row(workspace, checkpoint)).collect();
    let heading =
        workspace.style.strong(&format!("Sudoku Labs: {} of {}", report.score, report.max_score));
    say(&format!("{heading}\n\n{rows}\n{next}"))?;
    Ok(ExitCode::SUCCESS)
}

fn progress_row(workspace: &Workspace<'_>, checkpoint: &CheckpointReport) -> String {
    let passed = checkpoint.count(Status::Passed);
    let all = checkpoint.cases.len();
    let filled = BAR_WIDTH * passed / all.max(1);
    let bar = workspace.style.good(&"#".repeat(filled)) + &".".repeat(BAR_WIDTH - filled);
    let optional = if checkpoint.required { "" } else { " (optional)" };
    format!("{:18} [{bar}] {passed:2} of {all} cases{optional}\n", checkpoint.name)
}

/// `grader` is `None` if nothing was built.
fn what_next(
    workspace: &Workspace<'_>,
    grader: Option<&Grader<'_>>,
    sources: &Submission,
    report: &Report,
) -> Result<String> {
    let finished = "Every required checkpoint passes. Hand it in with: cargo xtask submit";
    let unfinished = report
        .checkpoints
        .iter()
        .find_map(|checkpoint| Some((checkpoint, checkpoint.first_failure()?)));
    let Some((graded, failure)) = unfinished else {
        let is_whole = report.checkpoints.len() == workspace.course.checkpoints.len();
        return Ok(if is_whole { finished.to_owned() } else { "Every case passes.".to_owned() });
    };
    let checkpoint = workspace.course.checkpoint(&graded.name)?;
    let done = if graded.required {
        String::new()
    } else {
        format!("{finished}\nThe other checkpoints are optional:\n")
    };
    let fault = match grader {
        Some(grader) => grader.fault(checkpoint, failure),
        None => Fault { checkpoint, item: checkpoint.task(&failure.task).map(Task::main_item) },
    };
    let misplaced = losses::misplaced_work(workspace, sources);
    let cost = losses::cost_of_first_error(report).map_or(String::new(), |cost| cost + "\n\n");
    Ok(format!(
        "{misplaced}{cost}{done}{}\n{}\nThen:    cargo xtask watch, or cargo xtask check {}; if stuck, cargo xtask hint",
        workspace.next_step(sources, fault, failure),
        workspace.chapter(fault.checkpoint),
        checkpoint.number
    ))
}
