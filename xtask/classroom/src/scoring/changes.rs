//! Which grades differ from the last run's, and why.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Cause, Change, Grade, GradeRecord, ImportStatus, Scale, Score, Student};

const REPLACED: &str = "With --replace, the import overwrites the grade that a person had set.";

/// What the folder is to remember of a grade.
pub fn record(
    grade: &Grade,
    scale: Scale,
    causes: BTreeMap<Cause, String>,
    has_gradebook: bool,
) -> GradeRecord {
    let shown = Score::gradebook_cell(grade.score);
    let is_ready = grade.import != ImportStatus::NoGrade;
    GradeRecord {
        key: grade.student.key.clone(),
        gradebook_id: grade.student.gradebook_id().map(str::to_owned),
        score: Score::course_cell(grade.score),
        max_score: scale.course,
        import: has_gradebook.then(|| if is_ready { shown.clone() } else { String::new() }),
        shown,
        out_of: scale.gradebook,
        causes,
    }
}

/// For each student, the index of their record. A student's key changes when their first file comes.
pub fn match_up<'a>(
    records: &[GradeRecord],
    students: impl IntoIterator<Item = &'a Student>,
) -> Vec<Option<usize>> {
    let mut by_id = BTreeMap::new();
    let mut by_key = BTreeMap::new();
    for (index, record) in records.iter().enumerate() {
        by_id.extend(record.gradebook_id.as_deref().map(|id| (id, index)));
        by_key.insert(record.key.as_str(), index);
    }
    let mut indexes = Vec::new();
    for student in students {
        let with_id = student.gradebook_id().and_then(|id| by_id.remove(id));
        let is_free = |&index: &usize| {
            records[index].gradebook_id.is_none() || student.gradebook_id().is_none()
        };
        let with_key = by_key.get(student.key.as_str()).copied().filter(is_free);
        // Work with no known owner had a record under its own key. That record is the better match
        // if the student's own had no score.
        let has_score = with_id.is_some_and(|index| !records[index].score.is_empty());
        indexes.push(if has_score { with_id } else { with_key.or(with_id) });
    }
    indexes
}

/// The changes from the `old` records to the `new` ones, which belong to `grades`. Their `run` and
/// `date` are left for the caller.
pub fn compare(old: &[GradeRecord], new: &[GradeRecord], grades: &[Grade]) -> Vec<Change> {
    if old.is_empty() {
        return Vec::new();
    }
    let had_gradebook = old.iter().any(|record| record.import.is_some());
    let blank = GradeRecord { import: had_gradebook.then(String::new), ..GradeRecord::default() };
    let indexes = match_up(old, grades.iter().map(|grade| &grade.student));
    let mut changes = Vec::new();
    for ((after, grade), index) in new.iter().zip(grades).zip(&indexes) {
        let before = index.map_or(&blank, |index| &old[index]);
        if differ(before, after) {
            changes.push(change(&after.key, before, after, why(before, after, grade)));
        }
    }
    let matched = BTreeSet::from_iter(indexes.into_iter().flatten());
    for (index, gone) in old.iter().enumerate() {
        if !gone.score.is_empty() && !matched.contains(&index) {
            changes.push(change(&gone.key, gone, &blank, "No work has this name now.".into()));
        }
    }
    changes
}

/// A change for each grade that a person had set, and that the import overwrites.
pub fn replacements(new: &[GradeRecord], grades: &[Grade]) -> Vec<Change> {
    let mut changes = Vec::new();
    for (record, grade) in new.iter().zip(grades) {
        if let Some(theirs) = &grade.replaced
            && grade.import.row().is_some()
        {
            let before = GradeRecord {
                shown: theirs.clone(),
                import: Some(theirs.clone()),
                ..record.clone()
            };
            changes.push(change(&record.key, &before, record, REPLACED.into()));
        }
    }
    changes
}

/// The changes in which this `run` overwrote a grade that a person had set.
pub fn replaced_in(history: &[Change], run: u32) -> Vec<&Change> {
    history.iter().filter(|change| change.run == run && change.why == REPLACED).collect()
}

fn differ(old: &GradeRecord, new: &GradeRecord) -> bool {
    let is_rescaled = !new.score.is_empty() && old.max_score != new.max_score;
    let import_differs = matches!((&old.import, &new.import), (Some(old), Some(new)) if old != new);
    old.score != new.score || is_rescaled || import_differs
}

fn change(student: &str, old: &GradeRecord, new: &GradeRecord, why: String) -> Change {
    Change {
        student: student.to_owned(),
        old: old.score.clone(),
        new: new.score.clone(),
        why,
        old_import: old.import.clone().unwrap_or_default(),
        new_import: new.import.clone().unwrap_or_default(),
        run: 0,
        date: String::new(),
        in_words: in_words(old, new),
    }
}

/// Such as `18.96 to 22 of 25`, in the gradebook's points.
fn in_words(old: &GradeRecord, new: &GradeRecord) -> String {
    let is_number = |record: &GradeRecord| record.shown.parse::<f64>().is_ok();
    let is_rescaled = is_number(old) && is_number(new) && old.out_of != new.out_of;
    let show = |record: &GradeRecord, says_scale: bool| {
        let mut words = if record.shown.is_empty() { "blank".into() } else { record.shown.clone() };
        if says_scale && is_number(record) {
            words += &format!(" of {}", record.out_of);
        }
        if !record.shown.is_empty() && record.import.as_ref().is_some_and(String::is_empty) {
            words += " (not for import)";
        }
        words
    };
    let is_scaled = |record: &GradeRecord| record.out_of != record.max_score;
    let before = show(old, is_rescaled || (is_scaled(old) && !is_number(new)));
    format!("{before} to {}", show(new, is_rescaled || is_scaled(new)))
}

fn why(old: &GradeRecord, new: &GradeRecord, grade: &Grade) -> String {
    let nothing = String::new();
    let old_work = old.causes.get(&Cause::Work).unwrap_or(&nothing);
    let was_graded_before = !old_work.is_empty() && grade.earned().is_some();
    let mut reasons = Vec::new();
    for (cause, now) in &new.causes {
        let before = if *cause == Cause::Work { Some(old_work) } else { old.causes.get(cause) };
        let Some(before) = before.filter(|before| *before != now) else { continue };
        reasons.push(match cause {
            Cause::Work if now.is_empty() => "No work is theirs now.".to_owned(),
            Cause::Work if old_work.is_empty() => "Their work came.".to_owned(),
            Cause::Work => "Their work changed.".to_owned(),
            Cause::Adjustment => "Their adjustments changed.".to_owned(),
            Cause::Marks => "Their marks changed.".to_owned(),
            Cause::Gradebook => "The gradebook's maximum changed.".to_owned(),
            _ if !was_graded_before => continue,
            Cause::Lateness => "Their lateness changed.".to_owned(),
            Cause::Checkpoints => format!("The checkpoints were {before}, and are {now}."),
            Cause::Seed => format!("The seed was {before}, and is {now}."),
            Cause::Fallback => format!("The fallback is now {now}."),
            Cause::Course => "The suites, the harness or course.toml changed.".to_owned(),
            Cause::Grader => "The grader changed.".to_owned(),
            Cause::Rustc => "The compiler changed.".to_owned(),
        });
    }
    if old.max_score != new.max_score && !old.score.is_empty() {
        reasons
            .push(format!("The course's total was {}, and is {}.", old.max_score, new.max_score));
    }
    if new.score.is_empty() || new.import.as_ref().is_some_and(String::is_empty) {
        reasons.extend(grade.notes());
        return reasons.join(" ");
    }
    if reasons.is_empty() {
        reasons.push("Nothing holds it back now.".to_owned());
    }
    reasons.extend(grade.workings.clone());
    reasons.join(" ")
}
