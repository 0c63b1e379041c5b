//! Whether an export of the gradebook is newer than the last import. A file's time does not prove
//! that, because a copy of an old file has a new time.

use std::time::SystemTime;

use super::comment;
use crate::model::{ImportLog, ImportRules, Student};

/// The file that a run was given with `--gradebook`.
pub struct Export<'a> {
    pub digest: &'a str,
    pub saved_at: Option<SystemTime>,
    pub students: &'a [Student],
    pub rules: &'a ImportRules,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Freshness {
    /// It is newer than the last import.
    Fresh,
    /// It was saved after the last import, and shows none of its rows. That import may never have
    /// been uploaded, or a person may have set its grades back, or this may be a copy of an old export.
    NoTrace,
    /// It was saved after the last import, and lacks grades that an earlier export had. A person may
    /// have cleared them, or this may be an old export that was saved again.
    LacksGrades,
    OlderThanImport,
    /// It is an export that the folder was given before a later one.
    Superseded,
}

pub fn freshness(export: &Export<'_>, log: &ImportLog) -> Freshness {
    let cells = Vec::from_iter(export.students.iter().filter_map(|student| {
        Some((&student.enrolment.as_ref()?.entry, log.students.get(student.id_or_key())?))
    }));
    let is_saved_later =
        export.saved_at > Some(log.written_at) && export.saved_at != log.export_saved_at;
    let was_given_before = log.exports.iter().any(|digest| digest == export.digest);
    let had_grades = || cells.iter().filter(|(_, last)| !last.seen.grade.is_empty());
    let lost_grades = had_grades().filter(|(cell, _)| cell.grade.is_empty()).count();
    let has_lost_all_grades = lost_grades > 0 && lost_grades == had_grades().count();
    if was_given_before && log.exports.last().is_some_and(|last| last != export.digest) {
        if !is_saved_later {
            return Freshness::Superseded;
        }
        if lost_grades > 0 {
            return Freshness::LacksGrades;
        }
    }

    let mut is_any_row_unchanged = false;
    for (cell, last) in cells {
        let Some(sent) = &last.sent else { continue };
        let has_old_grade = export.rules.shows(cell, &last.seen);
        let has_new_grade = export.rules.shows(cell, sent) && !has_old_grade;
        let has_new_comment = comment::is_same(cell, sent) && !comment::is_same(cell, &last.seen);
        if (has_new_grade || has_new_comment) && (is_saved_later || !was_given_before) {
            return Freshness::Fresh;
        }
        is_any_row_unchanged |= has_old_grade;
    }
    if !is_saved_later {
        Freshness::OlderThanImport
    } else if has_lost_all_grades {
        Freshness::LacksGrades
    } else if is_any_row_unchanged {
        Freshness::NoTrace
    } else {
        Freshness::Fresh
    }
}
