//! Where one student stands: what every export says of them.

use xtask::report::{CheckpointReport, Points, Report, Status};

use super::adjustment::Adjustment;
use super::mark::Mark;
use super::outcome::Outcome;
use super::policy::Policy;
use super::student::Student;

pub struct Standing<'a> {
    pub student: &'a Student,
    /// `graded`, `unusable` or `grader-error`.
    pub status: &'static str,
    /// What goes in the gradebook. Work that could not be graded has none, and never a zero.
    pub mark: Option<Mark>,
    /// What the work earned, before any adjustment.
    pub earned: Option<Points>,
    /// For each checkpoint of the policy.
    pub by_checkpoint: Vec<Option<Points>>,
    pub notes: Vec<String>,
}

impl<'a> Standing<'a> {
    pub fn new(
        policy: &Policy<'_>,
        student: &'a Student,
        outcome: &Outcome,
        report: Option<&Report>,
        adjustment: &Adjustment,
    ) -> Self {
        let (status, mut notes) = match outcome {
            Outcome::Graded { notes, .. } => ("graded", notes.clone()),
            Outcome::Unusable(why) => {
                ("unusable", vec![format!("This could not be graded: {why}")])
            }
            Outcome::GraderError(why) => (
                "grader-error",
                vec![format!("The grader failed, which says nothing of this work: {why}")],
            ),
        };
        let labs = report.map_or(&[][..], |report| &report.checkpoints);
        let broken =
            labs.iter().find(|lab| lab.cases.iter().all(|case| case.status == Status::NotCompiled));
        notes.extend(broken.map(|lab| format!("{} could not be built.", lab.name)));
        notes.extend(labs.iter().filter_map(CheckpointReport::fallback_note));
        notes.extend(adjustment.notes());
        let score_of = |name: &str| labs.iter().find(|lab| lab.name == name).map(|lab| lab.score);
        let earned = report.map(|report| report.score);
        Self {
            student,
            status,
            mark: adjustment.apply(earned),
            earned,
            by_checkpoint: policy.checkpoints.iter().map(|lab| score_of(&lab.name)).collect(),
            notes,
        }
    }

    pub fn score(&self) -> Option<Points> {
        if let Some(Mark::Score(score)) = self.mark { Some(score) } else { None }
    }
}
