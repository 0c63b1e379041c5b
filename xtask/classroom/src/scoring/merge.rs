//! Decides which grades go in the import. It is a three-way merge of what the folder last wrote,
//! what the gradebook holds now, and the new grade, so that an import never undoes a person.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use super::comment::{self, comment};
use super::system_holds::{self, Confirmed};
use crate::model::{
    Entry, Grade, ImportLog, ImportRules, ImportStatus, Scale, Score, Student, StudentLog,
};

/// A person may set one or two grades back by hand, but not every row of a larger import.
const FEWEST_ROWS_THAT_NOBODY_SETS_BACK: usize = 3;

/// The file that a run was given with `--gradebook`.
pub struct Export {
    pub digest: String,
    pub saved_at: Option<SystemTime>,
}

/// Why no import can be made from the gradebook that the folder has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Staleness {
    NotGiven,
    OlderThanImport,
    /// A later export has been given since this one was first seen.
    Superseded,
}

/// An export is newer than the last import if it was saved later, or if it shows that import.
pub fn staleness(
    export: Option<&Export>,
    log: &ImportLog,
    students: &[Student],
) -> Option<Staleness> {
    let Some(export) = export else { return Some(Staleness::NotGiven) };
    let is_saved_later =
        export.saved_at > Some(log.written_at) && export.saved_at != log.export_saved_at;
    let shows_import = rows_sent(log, students)
        .any(|(student, sent, cell)| sent.grade != student.seen.grade && sent.grade == cell.grade);
    let is_newer = if log.exports.last() == Some(&export.digest) {
        is_saved_later
    } else if log.exports.contains(&export.digest) {
        // A copy of an old file has a new time.
        if !(is_saved_later && shows_import) {
            return Some(Staleness::Superseded);
        }
        true
    } else {
        is_saved_later || shows_import
    };
    (!is_newer).then_some(Staleness::OlderThanImport)
}

/// For each row of the last import: the student's log, the row, and what the export has for them.
fn rows_sent<'a>(
    log: &'a ImportLog,
    students: impl IntoIterator<Item = &'a Student>,
) -> impl Iterator<Item = (&'a StudentLog, &'a Entry, &'a Entry)> {
    students.into_iter().filter_map(|student| {
        let student_log = log.students.get(student.lasting_name())?;
        Some((student_log, student_log.sent.as_ref()?, &student.enrolment.as_ref()?.entry))
    })
}

pub struct Merge<'a> {
    pub rules: &'a ImportRules,
    pub scale: Scale,
    /// It is `None` before the first import.
    pub log: Option<&'a ImportLog>,
    /// Whether the export is newer than the last import. If it is not, the last import is taken to
    /// have been uploaded, and the statuses only say what a new import would change.
    pub is_fresh: bool,
    /// The keys of the students whose hand-set grades the instructor has said to replace.
    pub replace: &'a BTreeSet<String>,
    pub confirmed: Confirmed,
}

impl Merge<'_> {
    /// Gives each grade its import status, and returns the students' part of the next log.
    pub fn apply(&self, grades: &mut [Grade]) -> BTreeMap<String, StudentLog> {
        let was_not_uploaded = self.was_not_uploaded(grades);
        let mut logs = Vec::new();
        for grade in grades.iter_mut() {
            let log = self.read_cell(&grade.student, was_not_uploaded);
            if let Some(log) = &log {
                grade.import = self.status(grade, log, self.replace.contains(&grade.student.key));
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
            if let ImportStatus::Row(entry) = &grade.import {
                log.sent = Some(entry.clone());
            }
            next.insert(grade.student.lasting_name().to_owned(), log);
        }
        next
    }

    /// Whether the export proves that the last import never reached the gradebook.
    fn was_not_uploaded(&self, grades: &[Grade]) -> bool {
        let Some(log) = self.log else { return false };
        let mut unchanged = 0;
        let mut has_proof = false;
        for (student, sent, cell) in rows_sent(log, grades.iter().map(|grade| &grade.student)) {
            let before = &student.seen;
            if sent.grade == before.grade {
                continue;
            }
            if self.shows(cell, sent) {
                return false;
            }
            if self.shows(cell, before) {
                unchanged += 1;
                // A person who sets a grade back does not blank it, or bring back our old comment.
                let keeps_old_comment =
                    has_same_comment(cell, before) && !has_same_comment(sent, before);
                has_proof |= before.grade.is_empty() || sent.comment.is_some() && keeps_old_comment;
            }
        }
        has_proof || unchanged >= FEWEST_ROWS_THAT_NOBODY_SETS_BACK
    }

    /// What the gradebook holds for a student, and who wrote it.
    fn read_cell(&self, student: &Student, was_not_uploaded: bool) -> Option<StudentLog> {
        let cell = &student.enrolment.as_ref()?.entry;
        let last = self.log.and_then(|log| log.students.get(student.lasting_name()));
        let mut now = StudentLog {
            seen: cell.clone(),
            grade_was_ours: cell.grade.is_empty(),
            comment_was_ours: cell.comment.as_ref().is_none_or(String::is_empty),
            sent: None,
            feedback: last.map(|last| last.feedback.clone()).unwrap_or_default(),
        };
        let Some(last) = last else { return Some(now) };
        if !self.is_fresh {
            let Some(sent) = &last.sent else { return Some(last.clone()) };
            return Some(StudentLog {
                seen: sent.clone(),
                grade_was_ours: true,
                comment_was_ours: true,
                ..now
            });
        }
        if was_not_uploaded && last.sent.is_some() {
            now.feedback.clear();
        }

        // Once an import has changed a grade, the grade before it can only be back by a person's hand.
        let was_replaced = last.sent.as_ref().is_some_and(|sent| sent.grade != last.seen.grade);
        let may_be_unchanged = last.grade_was_ours && (!was_replaced || was_not_uploaded);
        let ours = [last.sent.as_ref(), may_be_unchanged.then_some(&last.seen)];
        if let Some(ours) = ours.into_iter().flatten().find(|ours| self.shows(cell, ours)) {
            // The export may have rounded it.
            now.seen.grade.clone_from(&ours.grade);
            now.grade_was_ours = true;
        }
        let ours = [last.sent.as_ref(), last.comment_was_ours.then_some(&last.seen)];
        now.comment_was_ours |= ours.into_iter().flatten().any(|ours| match &ours.comment {
            Some(_) => has_same_comment(cell, ours),
            // The comment that we wrote is not known, if an earlier version wrote it or if the last
            // export did not show it.
            None => cell.comment.as_ref().is_some_and(|text| text.starts_with(comment::START)),
        });
        Some(now)
    }

    /// Whether a `cell` of the export shows the grade of `entry`.
    fn shows(&self, cell: &Entry, entry: &Entry) -> bool {
        let (Ok(shown), Ok(exact)) = (cell.grade.parse::<f64>(), entry.grade.parse::<f64>()) else {
            return cell.grade.eq_ignore_ascii_case(&entry.grade);
        };
        let factor = 10_f64.powi(self.rules.decimals_shown as i32);
        (shown * factor).round() == (exact * factor + 1e-6).round()
    }

    fn status(&self, grade: &Grade, log: &StudentLog, may_replace: bool) -> ImportStatus {
        let Some(score) = grade.score else { return ImportStatus::NoGrade };
        if !grade.holds.is_empty() {
            return ImportStatus::NoGrade;
        }
        let new =
            Entry { grade: Score::gradebook_cell(Some(score)), comment: self.comment(grade, log) };
        let old = &log.seen;
        let is_exempt = score == Score::Excused && old.grade.eq_ignore_ascii_case("Exempt");
        if new.grade.eq_ignore_ascii_case(&old.grade) || is_exempt {
            let is_ours = log.grade_was_ours && log.comment_was_ours;
            let has_old_comment =
                old.comment.is_some() && new.comment.is_some() && !has_same_comment(old, &new);
            if !(is_ours && has_old_comment) || self.refusal(grade, score).is_some() {
                return ImportStatus::UpToDate;
            }
        }
        if !may_replace && !(log.grade_was_ours && log.comment_was_ours) {
            return ImportStatus::SetByHand(self.both_numbers(log, score));
        }
        match self.refusal(grade, score) {
            Some(why) => ImportStatus::Refused(why),
            None => ImportStatus::Row(new),
        }
    }

    /// If the export hides the comments, only the first import may write one. Later ones could
    /// replace a person's.
    fn comment(&self, grade: &Grade, log: &StudentLog) -> Option<String> {
        let is_safe = log.seen.comment.is_some() || self.log.is_none();
        (self.rules.takes_comments && is_safe).then(|| comment(grade))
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

fn has_same_comment(one: &Entry, other: &Entry) -> bool {
    matches!((&one.comment, &other.comment), (Some(one), Some(other)) if comment::is_same(one, other))
}

/// An import cannot take a grade away again.
fn warn_of_leftover(grade: &mut Grade, log: &StudentLog, system: &str) {
    if grade.score.is_none() && log.grade_was_ours && !log.seen.grade.is_empty() {
        grade.warnings.push(format!(
            "An import gave them {}, and they now have no score. If they should have none, clear it in {system}.",
            log.seen.grade
        ));
    }
}
