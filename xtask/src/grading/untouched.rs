//! The report on an optional checkpoint that nobody has begun, which need not be built.

use crate::model::{Case, CaseReport, Checkpoint, CheckpointReport, Course, Status, Submission};

/// Every case stopped at its own task's `todo!`, if `checkpoint` is optional and is its starter.
pub(super) fn report(
    course: &Course,
    submission: &Submission,
    checkpoint: &Checkpoint,
) -> Option<CheckpointReport> {
    let sources = submission.sources(checkpoint).filter(|_| !checkpoint.required)?;
    let sources = Some(sources).filter(|sources| course.is_starter(checkpoint, sources))?;
    let (text, file) = (String::from_utf8_lossy(sources.get("lib.rs")?), checkpoint.lab_file());
    let stopped = |case: &Case| {
        let todo = format!("todo!({:?})", case.task);
        let line = text.lines().position(|line| line.contains(&todo))? + 1;
        let message = format!("`{}` is not written yet: {file}:{line}", case.task);
        Some(CaseReport::new(case, Status::Todo, message))
    };
    let cases = checkpoint.cases.iter().map(stopped).collect::<Option<_>>()?;
    Some(CheckpointReport::new(checkpoint, cases))
}
