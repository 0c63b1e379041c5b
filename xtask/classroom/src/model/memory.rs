//! Small facts that one run leaves for the next, because no single file shows them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::file_role::FileRole;
use super::score::Score;

/// For each file and student: the time that the file gives, and the first run in which it did.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ListedTimes(BTreeMap<FileRole, BTreeMap<String, (i64, u32)>>);

/// The work that a student had when the instructor wrote their adjustment.
#[derive(Clone, Serialize, Deserialize)]
pub struct AdjustedWork {
    /// A digest of the adjustment.
    pub adjustment: String,
    /// A digest of the work. It is empty if they had none.
    pub work: String,
}

/// A score that an earlier version of the grader gave, and that this version works out differently.
#[derive(Clone, Serialize, Deserialize)]
pub struct KeptScore {
    pub given: Option<Score>,
    /// The given score stands for as long as this version still arrives at this one.
    pub recomputed: Option<Score>,
}

impl ListedTimes {
    /// Records that a file gives this time in this run, and returns the first run in which it did.
    pub fn record(&mut self, role: FileRole, student: &str, seconds: i64, run: u32) -> u32 {
        let students = self.0.entry(role).or_default();
        let (known_seconds, since) = students.entry(student.to_owned()).or_insert((seconds, run));
        if *known_seconds != seconds {
            *known_seconds = seconds;
            *since = run;
        }
        *since
    }
}
