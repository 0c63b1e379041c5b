//! Who is sent feedback. With a gradebook, `feedback.zip` follows the import, so that nobody is
//! sent a score that their gradebook will not show, or the same page twice.

use std::collections::BTreeMap;

use crate::model::{Grade, ImportStatus, Outcome, StudentLog, digest_of_value};

/// All the numbers are indexes of grades.
#[derive(Default)]
pub struct FeedbackPlan {
    /// By path in `feedback.zip`: the students who receive that file.
    pub files: BTreeMap<String, Vec<usize>>,
    /// The same for the pages that an earlier `feedback.zip` had, and this one leaves out. No file
    /// shows whether that zip was uploaded, so they go in a second one.
    pub earlier_files: BTreeMap<String, Vec<usize>>,
    /// The students whom `feedback.zip` cannot reach, each with the reason.
    pub by_hand: Vec<(usize, &'static str)>,
}

/// `logs` is the import's, if there is a gradebook. It records what is sent now.
pub fn plan(
    grades: &[Grade],
    mut logs: Option<&mut BTreeMap<String, StudentLog>>,
    import_has_comments: bool,
) -> FeedbackPlan {
    let is_due = Vec::from_iter(grades.iter().map(|grade| is_due(grade, logs.as_deref())));
    let mut plan = FeedbackPlan::default();
    let mut done = Vec::new();
    let mut recipients: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, grade) in grades.iter().enumerate().filter(|(_, one)| !one.student.has_dropped) {
        match &grade.student.feedback_path {
            Some(path) => recipients.entry(path).or_default().push(index),
            None if is_due[index] => {
                plan.by_hand.push((index, "The upload has no place for their feedback."));
                done.push(index);
            }
            None => {}
        }
    }
    for (path, members) in recipients {
        let due = Vec::from_iter(members.iter().copied().filter(|&index| is_due[index]));
        if due.is_empty() {
            let is_current = |&index: &usize| has_current_page(&grades[index], logs.as_deref());
            if members.iter().any(is_current)
                && members.iter().all(|&index| grades[index].is_final())
            {
                plan.earlier_files.insert(path.to_owned(), members);
            }
            continue;
        }
        if !members.iter().all(|&index| grades[index].is_final()) {
            let why = "Their group shares one file, which waits for another member's grade.";
            plan.by_hand.extend(due.into_iter().map(|index| (index, why)));
            continue;
        }
        if !is_shared_whole(members.iter().map(|&index| &grades[index])) {
            for &index in &due {
                let grade = &grades[index];
                let is_in_comment =
                    import_has_comments && matches!(grade.import, ImportStatus::Row(_));
                if has_own_words(grade) && !is_in_comment {
                    plan.by_hand.push((index, "Their group's file leaves out the note for them."));
                }
            }
        }
        done.extend(due);
        plan.files.insert(path.to_owned(), members);
    }
    for grade in done.into_iter().map(|index| &grades[index]) {
        if let Some(log) = logs.as_mut().and_then(|logs| logs.get_mut(grade.student.id_or_key())) {
            log.feedback = feedback_digest(grade);
        }
    }
    plan
}

/// Whether an earlier zip had their page, and the gradebook agrees with that page.
fn has_current_page(grade: &Grade, logs: Option<&BTreeMap<String, StudentLog>>) -> bool {
    let Some(log) = logs.and_then(|logs| logs.get(grade.student.id_or_key())) else { return false };
    let agrees = match grade.import {
        ImportStatus::UpToDate => true,
        ImportStatus::NoGrade => log.seen.grade.is_empty(),
        _ => false,
    };
    agrees && log.feedback == feedback_digest(grade)
}

fn is_due(grade: &Grade, logs: Option<&BTreeMap<String, StudentLog>>) -> bool {
    let has_nothing = grade.score.is_none() && matches!(grade.outcome, Outcome::Missing);
    if has_nothing || !grade.is_final() {
        return false;
    }
    let Some(logs) = logs else { return true };
    let Some(log) = logs.get(grade.student.id_or_key()) else { return false };
    let has_news = log.feedback != feedback_digest(grade);
    match grade.import {
        ImportStatus::Row(_) => true,
        ImportStatus::UpToDate => has_news,
        // Their page says why the work could not be used.
        ImportStatus::NoGrade => has_news && log.seen.grade.is_empty(),
        ImportStatus::Restored(_) | ImportStatus::SetByHand(_) | ImportStatus::Refused(_) => false,
    }
}

/// Whether one page can tell all the members of a group everything, because it is true of each.
pub fn is_shared_whole<'a>(members: impl Iterator<Item = &'a Grade>) -> bool {
    let pages = Vec::from_iter(members.map(|grade| {
        let marks = Vec::from_iter(grade.manual.iter().map(|mark| (mark.score, &mark.comments)));
        (grade.score, &grade.workings, &grade.note, marks, grade.import.is_left_out())
    }));
    pages.windows(2).all(|pair| pair[0] == pair[1])
}

fn has_own_words(grade: &Grade) -> bool {
    grade.note.is_some() || grade.manual.iter().any(|mark| !mark.comments.is_empty())
}

/// A digest of what a student's feedback is about, apart from the score. When it changes, they are
/// sent their page again.
pub fn feedback_digest(grade: &Grade) -> String {
    let comments = Vec::from_iter(grade.manual.iter().map(|mark| &mark.comments));
    let files = grade.student.attempts.last().map(|attempt| &attempt.checksums);
    digest_of_value(&(grade.outcome.work(), files, &grade.note, comments))
}
