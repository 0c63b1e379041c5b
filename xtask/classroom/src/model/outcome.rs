//! What became of one student's work. Reports stay on disk, so memory does not grow with the class.

use serde::{Deserialize, Serialize};
use xtask::model::Points;

#[derive(Clone, Debug)]
pub enum Outcome {
    Graded(Box<Graded>),
    /// No work is known to be theirs.
    Missing,
    /// What they sent cannot be used, for this reason.
    Unusable(String),
    /// The grader failed, which says nothing about their work.
    GraderError(String),
}

/// All that scoring needs to know about a report and its work.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Graded {
    /// The name under which the report is stored.
    pub cache_key: String,
    /// A digest of the sources that were graded.
    pub work: String,
    /// Whether the folder had no report for this work when the run began, so that the run grades it.
    #[serde(skip)]
    pub is_graded_now: bool,
    /// Whether a lab had to be chosen, recognised or put together.
    pub is_irregular: bool,
    /// The labs that were needed and not handed in.
    pub missing: Vec<String>,
    pub notes: Vec<String>,
    /// Why some of their work may not have been graded.
    pub doubt: Option<String>,
    pub score: Points,
    pub max_score: Points,
    pub checkpoints: Vec<CheckpointScore>,
    /// The checkpoint of the first failure that cost points, and its function if the lab was built.
    pub first_failure: Option<(String, Option<String>)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckpointScore {
    pub name: String,
    pub score: Points,
    pub max_score: Points,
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

    /// A string that is equal for equal work, and empty for none.
    pub fn work(&self) -> &str {
        match self {
            Self::Graded(graded) => &graded.work,
            Self::Missing => "",
            Self::Unusable(_) | Self::GraderError(_) => "unusable",
        }
    }

    /// What happened, in sentences that the student may read.
    pub fn notes(&self) -> Vec<String> {
        match self {
            Self::Graded(graded) => graded.notes.clone(),
            Self::Missing => Vec::new(),
            Self::Unusable(why) => vec![format!("This could not be graded: {why}.")],
            Self::GraderError(why) => {
                vec![format!("The grader failed, which says nothing about this work: {why}.")]
            }
        }
    }
}
