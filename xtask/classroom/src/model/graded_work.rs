use xtask::model::{Report, Submission};
use xtask::questions::Question;

/// What a results folder keeps of one student's graded work. It is read when it is needed.
pub struct GradedWork {
    pub submission: Submission,
    pub report: Report,
    /// Made from their running program, unless that could not be done.
    pub questions: Option<Vec<Question>>,
}
