use super::change::Change;
use super::outcome::Outcome;
use super::standing::Standing;

/// Where everyone stands after a run.
pub struct Conclusion<'a> {
    /// In the order of their keys.
    pub standings: Vec<Standing<'a>>,
    /// Since the last run.
    pub changes: Vec<Change>,
    /// Since the first.
    pub history: Vec<Change>,
    /// What was used, in sentences.
    pub facts: Vec<String>,
    /// What needs a look, and is about no one student.
    pub warnings: Vec<String>,
}

impl Conclusion<'_> {
    /// Those whose total waits for a mark for the item with this name.
    pub fn awaiting(&self, item: &str) -> Vec<&Standing<'_>> {
        self.standings.iter().filter(|one| one.awaits(item)).collect()
    }

    /// Those who need a look, the most pressing first.
    pub fn to_look_at(&self) -> Vec<&Standing<'_>> {
        let mut listed = Vec::from_iter(self.standings.iter().filter(|one| one.needs_a_look()));
        listed.sort_by_key(|one| {
            let is_missing = matches!(one.outcome, Outcome::Missing);
            (one.doubts.is_empty(), one.warnings.is_empty(), is_missing, one.mark.is_some())
        });
        listed
    }
}
