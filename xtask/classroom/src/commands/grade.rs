//! `grade`, with what only instructors use: finding work of any layout, and the fallback.

use std::process::ExitCode;

use anyhow::Result;
use xtask::commands::Workspace;
use xtask::commands::grade::{self, Options};
use xtask::commands::status;
use xtask::model::{Course, Submission};
use xtask::system::terminal::note;

use crate::grading::grade_with_fallback;
use crate::locate::find_work;

/// The work that `--submission` names, if it is given.
pub fn find_submitted(course: &Course, options: &Options) -> Result<Option<Submission>> {
    let Some(path) = &options.submission else { return Ok(None) };
    let found = find_work(path, course)?;
    for text in &found.notes {
        note(&format!("note: {text}"));
    }
    Ok(Some(found.submission))
}

/// `grade --fallback`.
pub fn run_with_fallback(
    workspace: &Workspace<'_>,
    options: &Options,
    submitted: Option<Submission>,
) -> Result<ExitCode> {
    let work = options.choose_work(workspace, submitted)?;
    let checkpoints = workspace.course.select_released(&options.checkpoints)?;
    let progress = workspace.with_grader(|grader| {
        let report =
            grade_with_fallback(grader, workspace.course, &work, &checkpoints, options.seed)?;
        status::Progress::new(workspace, grader, &work, report)
    })?;
    grade::show(workspace, options, &progress)
}
