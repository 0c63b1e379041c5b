//! `cargo xtask`: progress, and what to do next.

use std::process::ExitCode;

use anyhow::Result;

use super::losses;
use super::workspace::Workspace;
use crate::grading::{DEFAULT_SEED, Grader};
use crate::model::{CheckpointReport, Report, Status, Submission};
use crate::system::terminal::say;

const BAR_WIDTH: usize = 20;

pub(crate) fn run(workspace: &Workspace<'_>) -> Result<ExitCode> {
    let (sources, checkpoints) = (workspace.sources()?, workspace.course.select(&[])?);
    let (report, next) = workspace.with_grader(|grader| {
        let report = grader.grade(&sources, &checkpoints, DEFAULT_SEED)?;
        let next = what_next(workspace, grader, &sources, &report)?;
        Ok((report, next))
    })?;
    let rows: String =
        report.checkpoints.iter().map(|checkpoint| progress_row(workspace, checkpoint)).collect();
    let heading =
        workspace.style.strong(&format!("Sudoku Labs: {} of {}", report.score, report.max_score));
    say(&format!("{heading}\n\n{rows}\n{next}"))?;
    Ok(ExitCode::SUCCESS)
}

fn progress_row(workspace: &Workspace<'_>, checkpoint: &CheckpointReport) -> String {
    let (passed, all) = (checkpoint.count(Status::Passed), checkpoint.cases.len());
    let filled = BAR_WIDTH * passed / all.max(1);
    let bar = workspace.style.good(&"#".repeat(filled)) + &".".repeat(BAR_WIDTH - filled);
    let optional = if checkpoint.required { "" } else { " (optional)" };
    format!("{:18} [{bar}] {passed:2} of {all} cases{optional}\n", checkpoint.name)
}

/// The next function, file and chapter, and the commands that help with them.
pub(super) fn what_next(
    workspace: &Workspace<'_>,
    grader: &Grader<'_>,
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
    let fault = grader.fault(checkpoint, failure);
    let misplaced = losses::misplaced_work(workspace, sources);
    let cost = losses::cost_of_first_error(report).map_or(String::new(), |cost| cost + "\n\n");
    Ok(format!(
        "{misplaced}{cost}{done}{}\n{}\nThen:    cargo xtask watch, or cargo xtask check {}; if stuck, cargo xtask hint",
        workspace.next_step(sources, fault, failure),
        workspace.chapter(fault.checkpoint),
        checkpoint.number
    ))
}
