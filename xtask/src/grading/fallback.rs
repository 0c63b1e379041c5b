//! One bug, one penalty: a checkpoint is not marked down for a mistake in the labs below it.

use anyhow::Result;

use super::grader::Grader;
use crate::model::{Checkpoint, CheckpointReport, Fallback, Report, Status, Submission};

impl Grader<'_> {
    /// Like [`grade`](Self::grade), but a checkpoint that loses marks on top of faulty labs is also
    /// run on top of the course's solutions, and gets the better result.
    pub fn grade_with_fallback(
        &mut self,
        submission: &Submission,
        checkpoints: &[&Checkpoint],
        seed: u64,
    ) -> Result<Report> {
        let mut reports = self.grade(submission, checkpoints, seed)?.checkpoints;
        // A lab that was not graded this time is not known to be sound.
        let sound: Vec<String> =
            reports.iter().filter(|lab| lab.passed()).map(|lab| lab.name.clone()).collect();
        for (checkpoint, report) in checkpoints.iter().zip(&mut reports) {
            let below = self.course.foundations(checkpoint);
            let suspects: Vec<&Checkpoint> =
                below.iter().copied().filter(|lab| !sound.contains(&lab.name)).collect();
            if report.passed()
                || suspects.is_empty()
                || !submission.has_begun(self.course, checkpoint)
            {
                continue;
            }
            let mut second = self.on_solutions(submission, checkpoint, &below, seed)?;
            // The lab may call a helper that the student added to a sound lab of their own.
            if second.count(Status::NotCompiled) > 0 && suspects.len() < below.len() {
                second = self.on_solutions(submission, checkpoint, &suspects, seed)?;
            }
            // A tie keeps the first, since a compiler's message from here could quote a solution.
            if second.score > report.score {
                second.fallback = Some(Fallback { own_score: report.score });
                *report = second;
            }
        }
        Ok(Report::new(seed, reports))
    }

    fn on_solutions(
        &mut self,
        submission: &Submission,
        checkpoint: &Checkpoint,
        replaced: &[&Checkpoint],
        seed: u64,
    ) -> Result<CheckpointReport> {
        self.check(&submission.on_solutions(self.course, replaced)?, checkpoint, seed)
    }
}
