//! What became of one student's work. Reports stay on disk, so memory does not grow with the class.

use xtask::model::Points;

#[derive(Clone, Debug)]
pub enum Outcome {
    Graded(Box<Graded>),
    /// Nothing is theirs.
    Missing,
    /// What they sent cannot be used, for this reason.
    Unusable(String),
    /// The grader failed, which says nothing of their work.
    GraderError(String),
}

#[derive(Clone, Debug, Default)]
pub struct Graded {
    /// What the report is stored under.
    pub fingerprint: String,
    /// A digest of the sources that were graded.
    pub work: String,
    pub is_new: bool,
    /// Whether a lab was missing, or had to be chosen, recognised or put together.
    pub is_irregular: bool,
    /// The labs that were needed and not handed in.
    pub missing: Vec<String>,
    pub notes: Vec<String>,
    /// Why some of their work may not have been graded.
    pub doubt: Option<String>,
    pub score: Points,
    /// For each checkpoint of the policy. An extension that was never begun has none.
    pub by_checkpoint: Vec<Option<Points>>,
    /// The checkpoint of the first failure that cost marks, and its function if the lab was built.
    pub first_failure: Option<(String, Option<String>)>,
}

impl Outcome {
    /// What `grades.csv` calls it.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Graded(_) => "graded",
            Self::Missing => "missing",
            Self::Unusable(_) => "unusable",
            Self::GraderError(_) => "grader-error",
        }
    }

    pub fn graded(&self) -> Option<&Graded> {
        if let Self::Graded(graded) = self { Some(graded) } else { None }
    }

    /// What happened, in sentences that the student may read.
    pub fn notes(&self) -> Vec<String> {
        match self {
            Self::Graded(graded) => graded.notes.clone(),
            Self::Missing => Vec::new(),
            Self::Unusable(why) => vec![format!("This could not be graded: {why}.")],
            Self::GraderError(why) => {
                vec![format!("The grader failed, which says nothing of this work: {why}.")]
            }
        }
    }
}
