//! Reports on checkpoints that nobody has begun. These need no build, because `verify` proves that
//! each case of a starter stops at its own task's `todo!`.

use crate::model::{
    CaseReport, Checkpoint, CheckpointReport, Course, Report, Status, Submission, starter,
};

/// The report on `checkpoints`, if every lab of `submission` is still its starter.
pub(crate) fn whole_report(
    course: &Course,
    submission: &Submission,
    checkpoints: &[&Checkpoint],
    seed: u64,
) -> Option<Report> {
    for checkpoint in course.with_foundations(checkpoints) {
        // `verify` proves nothing about a private suite.
        let has_private_cases = checkpoint.cases.iter().any(|case| case.private);
        if has_private_cases || !is_exact_starter(course, submission, checkpoint) {
            return None;
        }
    }
    let reports = checkpoints.iter().map(|checkpoint| all_todo(submission, checkpoint));
    Some(Report::new(seed, reports.collect::<Option<_>>()?))
}

/// The report on `checkpoint`, if it is optional and is still its starter.
pub(super) fn report(
    course: &Course,
    submission: &Submission,
    checkpoint: &Checkpoint,
) -> Option<CheckpointReport> {
    if checkpoint.required || !course.is_starter(checkpoint, submission.sources(checkpoint)?) {
        return None;
    }
    all_todo(submission, checkpoint)
}

/// Even an edited comment can stop a lab from compiling, and then the student should be told.
fn is_exact_starter(course: &Course, submission: &Submission, checkpoint: &Checkpoint) -> bool {
    let Ok(starter) = course.starter(checkpoint) else { return false };
    let lib = submission.sources(checkpoint).and_then(|sources| sources.get("lib.rs"));
    lib.is_some_and(|lib| String::from_utf8_lossy(lib).lines().eq(starter.lines()))
}

fn all_todo(submission: &Submission, checkpoint: &Checkpoint) -> Option<CheckpointReport> {
    let text = String::from_utf8_lossy(submission.sources(checkpoint)?.get("lib.rs")?);
    let file = checkpoint.lab_file();
    let todos = starter::first_todos(&text, checkpoint);
    let mut cases = Vec::new();
    for case in &checkpoint.cases {
        let (function, line) = todos.get(case.task.as_str())?;
        let message = format!("`{function}` is not written yet: {file}:{line}");
        cases.push(CaseReport::new(case, Status::Todo, message));
    }
    Some(CheckpointReport::new(checkpoint, cases))
}
