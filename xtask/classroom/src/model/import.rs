//! What goes into a gradebook, and what a results folder remembers of its imports.

use std::collections::BTreeMap;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

/// What one student has in the assignment's column, or is to get there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GradebookEntry {
    /// A number with a decimal point, a word such as `EX`, or an empty string for no grade.
    pub grade: String,
    /// It is `None` if the comment is not known.
    pub comment: Option<String>,
}

/// What the import does with one student's grade.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum ImportStatus {
    /// There is no grade to import, or no row to put it in.
    #[default]
    NoGrade,
    /// The gradebook has this grade already.
    UpToDate,
    /// The gradebook is to get this entry.
    Row(GradebookEntry),
    /// The gradebook is to get back the grade that a person had set, because `--replace` was undone.
    Restored(GradebookEntry),
    /// A person wrote in the gradebook. The sentence gives both numbers.
    SetByHand(String),
    /// The system would not take the grade. The sentence says why.
    Refused(String),
}

/// What a system does with the grades that it is given.
#[derive(Clone, Debug)]
pub struct ImportRules {
    pub system: &'static str,
    /// How many decimals of a grade its export shows.
    pub decimals_shown: usize,
    /// Whether its import can carry a comment.
    pub takes_comments: bool,
    pub takes_more_than_maximum: bool,
    /// It says what to do instead, if an import cannot excuse a student.
    pub cannot_excuse: Option<&'static str>,
    /// Whether the system can take a late penalty of its own off an imported grade.
    pub has_late_policy: bool,
    /// Whether the system can give one member's row to the whole group.
    pub shares_group_grades: bool,
}

/// What a results folder knows about one column of the gradebook. `--undo` does not take it back,
/// because the instructor may have uploaded the import.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ImportLog {
    /// When the last import was written.
    pub written_at: SystemTime,
    /// The digest of that import.
    pub import: String,
    /// The digest of each export that an import was made from, oldest first.
    pub exports: Vec<String>,
    /// The file time of the last of those exports.
    pub export_saved_at: Option<SystemTime>,
    /// By their ids in the gradebook.
    pub students: BTreeMap<String, StudentLog>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct StudentLog {
    /// What the gradebook held at the last export. A grade of our own is here unrounded.
    pub seen: GradebookEntry,
    /// Whether that grade was blank or the folder's own.
    pub grade_was_ours: bool,
    /// Whether that comment was blank or the folder's own.
    pub comment_was_ours: bool,
    /// Their row in the last import, if they had one.
    pub sent: Option<GradebookEntry>,
    /// A digest of the feedback that was last put in `feedback.zip` for them.
    pub feedback: String,
    /// The grade that a person had set, if a run replaced it and `--undo` took that run back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_restore: Option<String>,
}

impl ImportStatus {
    /// Their row in the import, if they have one.
    pub fn row(&self) -> Option<&GradebookEntry> {
        match self {
            Self::Row(entry) | Self::Restored(entry) => Some(entry),
            _ => None,
        }
    }

    /// Whether the gradebook will show another grade than the folder's.
    pub fn is_left_out(&self) -> bool {
        matches!(self, Self::Restored(_) | Self::SetByHand(_) | Self::Refused(_))
    }
}

impl ImportRules {
    /// Whether a `cell` of an export shows the grade of `entry`.
    pub fn shows(&self, cell: &GradebookEntry, entry: &GradebookEntry) -> bool {
        let (Ok(shown), Ok(exact)) = (cell.grade.parse::<f64>(), entry.grade.parse::<f64>()) else {
            return cell.grade.eq_ignore_ascii_case(&entry.grade);
        };
        // The systems round a half up, and 0.005 is a little less than a half as a float.
        let factor = 10_f64.powi(self.decimals_shown as i32);
        (shown * factor + 1e-6).round() == (exact * factor + 1e-6).round()
    }
}

impl StudentLog {
    /// What the gradebook holds once the last import has been uploaded.
    pub fn after_upload(&self) -> Self {
        let mut after = Self { sent: None, ..self.clone() };
        let Some(sent) = &self.sent else { return after };
        after.seen.grade.clone_from(&sent.grade);
        // A grade that the import put back is the person's again.
        after.grade_was_ours = self.to_restore.as_ref() != Some(&sent.grade);
        if sent.comment.is_some() {
            after.seen.comment.clone_from(&sent.comment);
            after.comment_was_ours = true;
        }
        after
    }
}

impl ImportLog {
    /// The log of a folder that recorded only its last export and the cells that it wrote.
    pub fn of_older_format(
        written_at: SystemTime,
        export: &str,
        students: BTreeMap<String, StudentLog>,
    ) -> Self {
        let exports = vec![export.to_owned()];
        Self { written_at, import: String::new(), exports, export_saved_at: None, students }
    }
}
