//! Decides which grades go in the import. It is a three-way merge of what the folder last wrote,
//! what the gradebook holds now, and the new grade, so that an import never undoes a person.

use std::collections::{BTreeMap, BTreeSet};

use super::comment::{self, comment};
use super::system_holds::{self, Confirmed};
use crate::model::{
    Grade, GradebookEntry, ImportLog, ImportRules, ImportStatus, Outcome, Scale, Score, Student,
    StudentLog,
};

pub struct Merge<'a> {
    pub rules: &'a ImportRules,
    pub scale: Scale,
    /// It is `None` before the first import.
    pub log: Option<&'a ImportLog>,
    /// Whether the export is newer than the last import. If it is not, the last import is taken to
    /// have been uploaded, and the statuses only say what a new import would change.
    pub is_fresh: bool,
    /// Whether the last import never reached the gradebook.
    pub was_not_uploaded: bool,
    /// The keys of the students whose hand-set grades the instructor has said to replace.
    pub replace: &'a BTreeSet<String>,
    pub confirmed: Confirmed,
}

impl Merge<'_> {
    /// Gives each grade its import status, and returns the students' part of the next log.
    pub fn apply(&self, grades: &mut [Grade]) -> BTreeMap<String, StudentLog> {
        let is_untouched = self.log.is_none() && grades.iter().all(has_blank_cell);
        let mut logs = Vec::new();
        for grade in grades.iter_mut() {
            let mut log = self.read_cell(&grade.student);
            if let Some(log) = &mut log {
                // Nothing is restored if a person has written in the cell since, or if the
                // instructor replaces their grade again.
                if !log.grade_was_ours
                    || !log.comment_was_ours
                    || self.replace.contains(&grade.student.key)
                {
                    log.to_restore = None;
                }
                // An export may hide the comments. One of ours could then replace a person's, unless
                // nobody has begun to grade the column.
                let may_comment =
                    self.rules.takes_comments && (log.seen.comment.is_some() || is_untouched);
                grade.import = self.status(grade, log, may_comment);
                if matches!(grade.import, ImportStatus::Row(_))
                    && !log.grade_was_ours
                    && self.is_fresh
                {
                    grade.replaced = Some(log.seen.grade.clone());
                }
                warn_of_leftover(grade, log, self.rules.system);
            }
            logs.push(log);
        }
        let cells = Vec::from_iter(logs.iter().map(|log| log.as_ref().map(|log| &log.seen)));
        system_holds::apply(grades, &cells, self.rules, self.confirmed);

        // A student who has dropped the course may come back.
        let mut next = self.log.map(|log| log.students.clone()).unwrap_or_default();
        for (grade, log) in grades.iter().zip(logs) {
            let Some(mut log) = log else { continue };
            if let Some(entry) = grade.import.row() {
                log.sent = Some(entry.clone());
            }
            next.insert(grade.student.id_or_key().to_owned(), log);
        }
        next
    }

    /// What the gradebook holds for a student, and who wrote it.
    fn read_cell(&self, student: &Student) -> Option<StudentLog> {
        let row = student.enrolment.as_ref()?;
        let cell = &row.entry;
        let mut now = StudentLog {
            seen: cell.clone(),
            grade_was_ours: cell.grade.is_empty(),
            comment_was_ours: cell.comment.as_ref().is_none_or(String::is_empty),
            ..StudentLog::default()
        };
        let Some(last) = self.log.and_then(|log| log.students.get(student.id_or_key())) else {
            return Some(now);
        };
        if !self.is_fresh {
            return Some(last.after_upload());
        }
        // If the last import was uploaded, what it replaced can only be back by a person's hand.
        let expected = if self.was_not_uploaded { last.clone() } else { last.after_upload() };
        if expected.grade_was_ours && self.rules.shows(cell, &expected.seen) {
            // The export may have rounded it.
            now.seen.grade.clone_from(&expected.seen.grade);
            now.grade_was_ours = true;
        } else {
            // A blank cell is a person's too, unless the system says that nobody cleared it.
            now.grade_was_ours &= expected.grade_was_ours && row.was_never_graded;
        }
        now.comment_was_ours |= expected.comment_was_ours && comment::is_same(cell, &expected.seen);
        now.to_restore.clone_from(&last.to_restore);
        if !self.was_not_uploaded {
            now.feedback.clone_from(&last.feedback);
        }
        Some(now)
    }

    fn status(&self, grade: &Grade, log: &StudentLog, may_comment: bool) -> ImportStatus {
        if let Some(theirs) = &log.to_restore {
            return restore(&grade.student, theirs, may_comment);
        }
        let Some(score) = grade.score else { return ImportStatus::NoGrade };
        if !grade.holds.is_empty() {
            return ImportStatus::NoGrade;
        }
        let new = GradebookEntry {
            grade: Score::gradebook_cell(Some(score)),
            comment: may_comment.then(|| comment(grade)),
        };
        let old = &log.seen;
        let is_exempt = score == Score::Excused && old.grade.eq_ignore_ascii_case("Exempt");
        let is_ours = log.grade_was_ours && log.comment_was_ours;
        if new.grade.eq_ignore_ascii_case(&old.grade) || is_exempt {
            let has_old_comment =
                old.comment.is_some() && new.comment.is_some() && !comment::is_same(old, &new);
            if !(is_ours && has_old_comment) || self.refusal(grade, score).is_some() {
                return ImportStatus::UpToDate;
            }
        }
        let may_replace = self.replace.contains(&grade.student.key);
        if !may_replace && !is_ours {
            return ImportStatus::SetByHand(self.both_numbers(log, score));
        }
        match self.refusal(grade, score) {
            Some(why) => ImportStatus::Refused(why),
            None => ImportStatus::Row(new),
        }
    }

    fn refusal(&self, grade: &Grade, score: Score) -> Option<String> {
        if let Some(why) = grade.student.enrolment.as_ref()?.refusal {
            return Some(why.to_owned());
        }
        let Some(points) = score.in_gradebook() else {
            return self.rules.cannot_excuse.map(str::to_owned);
        };
        let most = self.scale.gradebook;
        (points > most && !self.rules.takes_more_than_maximum).then(|| {
            let system = self.rules.system;
            format!(
                "{system} would drop a grade above {most}. Give an override of `{most} of {most}`."
            )
        })
    }

    fn both_numbers(&self, log: &StudentLog, score: Score) -> String {
        let theirs = if log.seen.grade.is_empty() { "no grade" } else { &log.seen.grade };
        let comment = if log.grade_was_ours { " and a person's comment" } else { "" };
        format!(
            "The gradebook has {theirs}{comment}, and this folder has {}.",
            self.scale.show(score)
        )
    }
}

/// The row that puts back the grade that a person had set.
fn restore(student: &Student, grade: &str, may_comment: bool) -> ImportStatus {
    if let Some(why) = student.enrolment.as_ref().and_then(|row| row.refusal) {
        return ImportStatus::Refused(why.to_owned());
    }
    let comment = may_comment.then(|| comment::RESTORED.to_owned());
    ImportStatus::Restored(GradebookEntry { grade: grade.to_owned(), comment })
}

fn has_blank_cell(grade: &Grade) -> bool {
    grade.student.enrolment.as_ref().is_none_or(|row| row.entry.grade.is_empty())
}

/// An import cannot take a grade away again.
fn warn_of_leftover(grade: &mut Grade, log: &StudentLog, system: &str) {
    let is_ungraded = grade.score.is_none() && !matches!(grade.outcome, Outcome::Graded(_));
    let has_our_grade = log.grade_was_ours && !log.seen.grade.is_empty();
    if is_ungraded && has_our_grade && log.to_restore.is_none() {
        grade.warnings.push(format!(
            "An import gave them {}, and they now have no score. If they should have none, clear it in {system}.",
            log.seen.grade
        ));
    }
}
