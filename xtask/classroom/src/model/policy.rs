use xtask::model::{Checkpoint, Course, Points};

/// How everyone is graded.
pub struct Policy<'a> {
    pub course: &'a Course,
    pub checkpoints: Vec<&'a Checkpoint>,
    pub seed: u64,
    pub fallback: bool,
}

impl Policy<'_> {
    /// What the required checkpoints are worth.
    pub fn max_score(&self) -> Points {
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
