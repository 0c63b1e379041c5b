//! One bug, one penalty: a checkpoint is not marked down for a mistake in the labs below it.

use anyhow::Result;
use xtask::grading::Grader;
use xtask::model::{Checkpoint, CheckpointReport, Course, Fallback, Report, Status, Submission};

/// Like [`Grader::grade`], but a checkpoint that loses marks on top of faulty labs is also run on
/// top of the course's solutions, and gets the better result.
pub fn grade_with_fallback(
    grader: &mut Grader<'_>,
    course: &Course,
    submission: &Submission,
    checkpoints: &[&Checkpoint],
    seed: u64,
) -> Result<Report> {
    let mut reports = grader.grade(submission, checkpoints, seed)?.checkpoints;
    // A lab that was not graded this time is not known to be right.
    let right_labs: Vec<String> =
        reports.iter().filter(|lab| lab.passed()).map(|lab| lab.name.clone()).collect();

    for (checkpoint, report) in checkpoints.iter().zip(&mut reports) {
        let below = course.foundations(checkpoint);
        let mut suspects = below.clone();
        suspects.retain(|lab| !right_labs.contains(&lab.name));
        if report.passed() || suspects.is_empty() || !submission.has_begun(course, checkpoint) {
            continue;
        }

        let mut on_solutions = |replaced: &[&Checkpoint]| -> Result<CheckpointReport> {
            let mut work = submission.clone();
            for lab in replaced {
                work = work.with_lib(lab, &course.solution(lab)?);
            }
            grader.check(&work, checkpoint, seed)
        };
        let mut second = on_solutions(&below)?;
        // The lab may call a helper that the student added to a right lab of their own.
        if second.count(Status::NotCompiled) > 0 && suspects.len() < below.len() {
            second = on_solutions(&suspects)?;
        }
        // A tie keeps the first, since a compiler's message from here could quote a solution.
        if second.score > report.score {
            second.fallback = Some(Fallback { own_score: report.score });
            *report = second;
        }
    }
    Ok(Report::new(seed, reports))
}
