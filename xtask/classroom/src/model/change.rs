//! A grade that differs from the last run's.

use serde::{Deserialize, Serialize};

/// A blank is no grade.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    pub student: String,
    pub old: String,
    pub new: String,
    pub why: String,
    pub old_import: String,
    pub new_import: String,
    pub run: u32,
}

/// One of the things that decide a grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Work,
    Checkpoints,
    Seed,
    Fallback,
    Confinement,
    Course,
    Grader,
    Rustc,
    Adjustment,
    Marks,
    Lateness,
    Gradebook,
}

impl Change {
    /// Such as `45 to 20.25`.
    pub fn in_words(&self) -> String {
        let shown = |cell: &str| if cell.is_empty() { "blank".to_owned() } else { cell.to_owned() };
        let (marks, cells) = (
            (shown(&self.old), shown(&self.new)),
            (shown(&self.old_import), shown(&self.new_import)),
        );
        let in_import = format!("{} to {} in the import", cells.0, cells.1);
        let is_held = |mark: &str, cell: &str| !mark.is_empty() && cell.is_empty();
        let was_or_is_held =
            is_held(&self.old, &self.old_import) || is_held(&self.new, &self.new_import);
        match (marks.0 != marks.1, cells.0 != cells.1) {
            (false, true) => in_import,
            (true, true) if was_or_is_held => {
                format!("{} to {}, and {in_import}", marks.0, marks.1)
            }
            _ => format!("{} to {}", marks.0, marks.1),
        }
    }
}
