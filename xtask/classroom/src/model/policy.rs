use xtask::course::{Checkpoint, Course};
use xtask::report::Points;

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
}
