//! The parts of a grade that people give.

use xtask::model::Points;

/// A `[[manual]]` table of `course.toml`.
#[derive(Clone, Debug, PartialEq)]
pub struct ManualItem {
    pub name: String,
    pub points: Points,
    /// It counts only when this checkpoint is graded.
    pub checkpoint: Option<String>,
}

/// What one student was given for one item.
#[derive(Clone, Debug, PartialEq)]
pub struct ManualMark {
    pub item: ManualItem,
    pub score: Option<Points>,
    /// For the student to read.
    pub comments: Vec<String>,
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
