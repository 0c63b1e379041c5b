//! One student's grade: what every export says of them.

use xtask::model::Points;

use super::hold::Hold;
use super::import::ImportStatus;
use super::manual::ManualMark;
use super::outcome::Outcome;
use super::score::Score;
use super::student::Student;

#[derive(Clone, Debug)]
pub struct Grade {
    pub student: Student,
    pub outcome: Outcome,
    /// Work that could not be graded has no score, and never a zero.
    pub score: Option<Score>,
    pub is_overridden: bool,
    /// One for each manual item that counts.
    pub manual: Vec<ManualMark>,
    pub is_late: bool,
    /// Whether lateness costs this student points here, or would without an extension or override.
    pub has_late_penalty: bool,
    /// What was done to the score, in sentences that the student may read.
    pub workings: Vec<String>,
    /// The instructor's own words to the student.
    pub note: Option<String>,
    pub holds: Vec<Hold>,
    /// What the instructor should look at, though the grade is not in doubt.
    pub warnings: Vec<String>,
    pub import: ImportStatus,
    /// The grade that a person had set, if `--replace` has the import overwrite it.
    pub replaced: Option<String>,
}

impl Grade {
    /// What the code earned, before any adjustment.
    pub fn earned(&self) -> Option<Points> {
        self.outcome.graded().map(|graded| graded.score)
    }

    /// What one checkpoint earned. An extension that was never begun has no score.
    pub fn checkpoint(&self, name: &str) -> Option<Points> {
        let checkpoints = &self.outcome.graded()?.checkpoints;
        checkpoints.iter().find(|lab| lab.name == name).map(|lab| lab.score)
    }

    /// The names of the manual items that the total is waiting for.
    pub fn awaited_marks(&self) -> Vec<&str> {
        if self.score.is_some() || self.earned().is_none() {
            return Vec::new();
        }
        let unmarked = self.manual.iter().filter(|mark| mark.score.is_none());
        unmarked.map(|mark| mark.item.name.as_str()).collect()
    }

    /// Whether nothing more is awaited.
    pub fn is_final(&self) -> bool {
        self.holds.is_empty()
            && self.awaited_marks().is_empty()
            && !matches!(self.outcome, Outcome::GraderError(_))
    }

    /// The sentences that the student may read.
    pub fn student_notes(&self) -> Vec<String> {
        let mut notes = self.outcome.notes();
        notes.extend(self.workings.clone());
        notes.extend(self.note.clone());
        notes
    }

    /// What to tell the instructor, if an import is to put back a person's grade.
    pub fn restore_note(&self) -> Option<String> {
        let ImportStatus::Restored(entry) = &self.import else { return None };
        let grade = &entry.grade;
        Some(format!("Their next import puts back the {grade} that a person had set."))
    }

    /// Every sentence, for the instructor.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::from_iter(self.holds.iter().map(|hold| format!("Not final: {hold}")));
        for item in self.awaited_marks() {
            notes.push(format!("Not final: There is no mark for {item} yet."));
        }
        notes.extend(self.student_notes());
        notes.extend(self.warnings.clone());
        if let ImportStatus::SetByHand(why) | ImportStatus::Refused(why) = &self.import {
            notes.push(format!("Not imported: {why}"));
        }
        notes.extend(self.restore_note());
        if self.student.has_dropped {
            notes.push("They are no longer in the gradebook.".to_owned());
        }
        notes
    }
}
