//! The parts of a grade that people give.

use serde::Serialize;
use xtask::model::Points;

/// A `[[manual]]` table of `course.toml`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ManualItem {
    pub name: String,
    pub points: Points,
    /// It counts only when this checkpoint is graded.
    pub checkpoint: Option<String>,
}

/// What one student was given for one item.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ManualMark {
    pub item: ManualItem,
    pub score: Option<Points>,
    /// The student reads these.
    pub comments: Vec<String>,
    /// Only the staff read these.
    pub private_notes: Vec<String>,
}

impl ManualMark {
    /// Such as `check-off: 8 of 10`.
    pub fn in_words(&self) -> String {
        let ManualItem { name, points, .. } = &self.item;
        match self.score {
            Some(score) => format!("{name}: {score} of {points}"),
            None => format!("{name}: not marked yet"),
        }
    }
}
