use std::path::PathBuf;

use crate::lms::Lms;
use crate::model::{Change, Grade, Policy, Scale};
use crate::scoring::feedback_plan::FeedbackPlan;

/// All that a run has worked out.
pub struct Conclusion<'a> {
    pub policy: &'a Policy<'a>,
    pub scale: Scale,
    /// In the order of the students' keys.
    pub grades: Vec<Grade>,
    /// Since the last run.
    pub changes: Vec<Change>,
    pub delivery: Delivery,
    /// Sentences about what was used. They need nothing from the instructor.
    pub remarks: Vec<String>,
    /// The sheets in `marks/` that have been filled in, and that were not given to `--marks`.
    pub unused_sheets: Vec<PathBuf>,
}

/// What goes back to the system.
pub struct Delivery {
    pub import: ImportOutcome,
    pub feedback_plan: FeedbackPlan,
}

pub enum ImportOutcome {
    NoGradebook,
    /// The column takes no grades, for this reason.
    Impossible(String),
    /// `flags` are those of this run that the next one must repeat.
    NeedsExport {
        why: MissingExport,
        lms: &'static dyn Lms,
        flags: Vec<String>,
    },
    /// The file to import.
    Made(Vec<u8>),
}

/// Why the run has no export to make an import from.
#[derive(Clone, Copy)]
pub enum MissingExport {
    NotGiven,
    TooOld,
    /// The export does not show the last import, and the instructor has not said why.
    NoTrace,
}

impl Delivery {
    pub fn without_files(import: ImportOutcome) -> Self {
        Self { import, feedback_plan: FeedbackPlan::default() }
    }
}

impl Conclusion<'_> {
    /// The grades whose total waits for a mark for the item with this name.
    pub fn awaiting(&self, item: &str) -> Vec<&Grade> {
        let awaits =
            |grade: &&Grade| !grade.student.has_dropped && grade.awaited_marks().contains(&item);
        self.grades.iter().filter(awaits).collect()
    }

    /// Such as `22 of 25`, or a dash for no score.
    pub fn show(&self, grade: &Grade) -> String {
        grade.score.map_or("-".to_owned(), |score| self.scale.show(score))
    }
}
