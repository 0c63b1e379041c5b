use xtask::model::{Checkpoint, Course, Points};

use super::digest::digest;
use super::manual::ManualItem;
use super::student::Student;

/// How everyone is graded.
pub struct Policy<'a> {
    pub course: &'a Course,
    pub checkpoints: Vec<&'a Checkpoint>,
    pub seed: u64,
    pub fallback: bool,
    /// Those that count with these checkpoints.
    pub manual: Vec<ManualItem>,
}

impl Policy<'_> {
    /// What the code and the manual items are worth together.
    pub fn max_score(&self) -> Points {
        self.manual.iter().map(|item| item.points).chain([self.code_points()]).sum()
    }

    /// What a student's questions are made from.
    pub fn seed_for(&self, student: &Student) -> u64 {
        let digest = digest([&self.seed.to_le_bytes(), student.key.as_bytes()]);
        u64::from_str_radix(&digest[..16], 16).unwrap_or_default()
    }

    /// What the required checkpoints are worth.
    pub fn code_points(&self) -> Points {
        let required = self.checkpoints.iter().filter(|lab| lab.required);
        required.flat_map(|lab| &lab.cases).map(|case| case.points).sum()
    }

    /// The graded checkpoints and the labs that they build on, in course order.
    pub fn needed(&self) -> Vec<&Checkpoint> {
        let graded = self.checkpoints.iter().copied();
        let mut labs = Vec::from_iter(
            graded.flat_map(|lab| [self.course.foundations(lab), vec![lab]].concat()),
        );
        labs.sort_by_key(|lab| lab.number);
        labs.dedup_by_key(|lab| lab.number);
        labs
    }
}
