//! What a results folder remembers of each grade, and how a grade differs from the last run's.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xtask::model::Points;

/// One student's grade after a run. An empty string is no grade.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GradeRecord {
    pub key: String,
    pub gradebook_id: Option<String>,
    /// In the course's points, as in `grades.csv`.
    pub score: String,
    pub max_score: Points,
    /// In the gradebook's points.
    pub shown: String,
    pub out_of: Points,
    /// The grade that is ready to import. It is `None` if there was no gradebook.
    pub import: Option<String>,
    /// The value or the digest of each thing that decided the grade.
    pub causes: BTreeMap<Cause, String>,
}

/// One of the things that decide a grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Work,
    Checkpoints,
    Seed,
    Fallback,
    Course,
    Grader,
    Rustc,
    Adjustment,
    Marks,
    Lateness,
    Gradebook,
}

/// A row of `changes.csv` and `history.csv`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    pub student: String,
    pub old: String,
    pub new: String,
    pub why: String,
    pub old_import: String,
    pub new_import: String,
    pub run: u32,
    /// When the run was. Folders of format 2 did not record it.
    #[serde(default)]
    pub date: String,
    /// Such as `18.96 to 22 of 25`, in the gradebook's points.
    #[serde(default)]
    pub in_words: String,
}
