//! The last run's grades, and each change since the first.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xtask::model::Points;

use super::fingerprint::Basis;
use crate::model::{Cause, Change, Standing, Student, digest};

/// Stands for the digest of work that could not be graded.
pub const UNUSABLE: &str = "unusable";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct History {
    pub grades: Vec<Grade>,
    pub changes: Vec<Change>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Grade {
    pub key: String,
    pub gradebook_id: Option<String>,
    /// As in `grades.csv`.
    pub mark: String,
    pub max_score: Points,
    /// Their cell in the import, which may be blank, if there was a gradebook.
    pub import: Option<String>,
    /// Every cell that they have ever had there.
    pub imported: Vec<String>,
    pub basis: Basis,
    /// An adjustment of their own, and the work that they had when it was written.
    pub adjusted: Option<(String, String)>,
    /// An override, and the maximum when it was written.
    pub overridden: Option<(String, Points)>,
}

impl History {
    /// For each student, their place in `grades`. Their key changes when their first file comes.
    pub fn match_up(&self, students: &[Student]) -> Vec<Option<usize>> {
        let (mut by_id, mut by_key) = (BTreeMap::new(), BTreeMap::new());
        for (place, grade) in self.grades.iter().enumerate() {
            by_id.extend(grade.gradebook_id.as_deref().map(|id| (id, place)));
            by_key.insert(grade.key.as_str(), place);
        }
        let mut places =
            Vec::from_iter(students.iter().map(|one| by_id.remove(one.gradebook_id()?)));
        // Work that was nobody's has a grade under its own name, which matters more than a blank.
        for (student, place) in students.iter().zip(&mut places) {
            let own = by_key.get(student.key.as_str()).copied();
            let is_free = |own: &usize| {
                self.grades[*own].gradebook_id.is_none() || student.enrolment.is_none()
            };
            *place = match (*place, own.filter(is_free)) {
                (Some(row), Some(_)) if !self.grades[row].mark.is_empty() => Some(row),
                (row, own) => own.or(row),
            };
        }
        places
    }

    /// Those of this run's `grades` that differ from the last run's.
    pub fn compare(
        &self,
        run: u32,
        grades: &[Grade],
        places: &[Option<usize>],
        standings: &[Standing<'_>],
    ) -> Vec<Change> {
        let old = &self.grades;
        let had_gradebook = old.iter().any(|grade| grade.import.is_some());
        let blank = Grade { import: had_gradebook.then(String::new), ..Grade::default() };
        let change = |old: &Grade, new: &Grade, key: &str, why: String| Change {
            student: key.to_owned(),
            old: old.mark.clone(),
            new: new.mark.clone(),
            why,
            old_import: old.import.clone().unwrap_or_default(),
            new_import: new.import.clone().unwrap_or_default(),
            run,
        };
        let mut changes = Vec::new();
        for ((new, place), standing) in grades.iter().zip(places).zip(standings) {
            let before = place.map_or(&blank, |place| &old[place]);
            if !old.is_empty() && differ(before, new) {
                changes.push(change(before, new, &new.key, why(before, new, standing)));
            }
        }
        for (place, gone) in old.iter().enumerate() {
            if !gone.mark.is_empty() && !places.contains(&Some(place)) {
                changes.push(change(
                    gone,
                    &blank,
                    &gone.key,
                    "No work goes by this name now.".into(),
                ));
            }
        }
        changes
    }
}

impl Grade {
    /// The maximum for which the override `row` was written, which is `max_score` if it is new.
    pub fn maximum_for(old: Option<&Self>, row: &str, max_score: Points) -> Points {
        let written = old.and_then(|old| old.overridden.as_ref()).filter(|(same, _)| same == row);
        written.map_or(max_score, |&(_, maximum)| maximum)
    }

    /// Notes an adjustment that was decided by looking at the work. Returns whether it was written
    /// for other work than they have now.
    pub fn note_adjustment(&mut self, adjustment: Option<String>, old: Option<&Grade>) -> bool {
        let work = |grade: &Grade| grade.basis.get(&Cause::Work).cloned().unwrap_or_default();
        let Some(adjustment) = adjustment else { return false };
        let written_for = match old {
            Some(Grade { adjusted: Some((same, work)), .. }) if *same == adjustment => work.clone(),
            // Format 1 kept no adjustments, but a mark that has not moved was set by this one.
            Some(old) if !old.basis.contains_key(&Cause::Adjustment) && old.mark == self.mark => {
                work(old)
            }
            _ => work(self),
        };
        let is_stale = written_for != work(self);
        self.adjusted = Some((adjustment, written_for));
        is_stale
    }
}

/// What stands in a basis for something long. Nothing stands for nothing.
pub fn short_digest(identity: &str) -> String {
    if identity.is_empty() { String::new() } else { digest([identity.as_bytes()])[..16].to_owned() }
}

fn differ(old: &Grade, new: &Grade) -> bool {
    old.mark != new.mark
        || !new.mark.is_empty() && old.max_score != new.max_score
        || old.import.as_ref().zip(new.import.as_ref()).is_some_and(|(old, new)| old != new)
}

fn why(old: &Grade, new: &Grade, standing: &Standing<'_>) -> String {
    let had_work = old.basis.get(&Cause::Work).is_some_and(|work| !work.is_empty());
    let mut reasons = Vec::new();
    for (cause, now) in &new.basis {
        let nothing = String::new();
        let before = old.basis.get(cause).or((*cause == Cause::Work).then_some(&nothing));
        let Some(before) = before.filter(|before| *before != now) else { continue };
        let on_off = if now == "true" { "on" } else { "off" };
        reasons.push(match cause {
            Cause::Work if now.is_empty() => "No work is theirs now.".to_owned(),
            Cause::Work if had_work => "Their work changed.".to_owned(),
            Cause::Work => "Their work came.".to_owned(),
            Cause::Adjustment => "Their adjustments changed.".to_owned(),
            Cause::Marks => "Their marks changed.".to_owned(),
            Cause::Gradebook => "The gradebook's maximum changed.".to_owned(),
            _ if !had_work || standing.earned().is_none() => continue,
            Cause::Lateness => "Their lateness changed.".to_owned(),
            Cause::Checkpoints => format!("The checkpoints were {before}, and are {now}."),
            Cause::Seed => format!("The seed was {before}, and is {now}."),
            Cause::Fallback => format!("The fallback is now {on_off}."),
            Cause::Confinement => format!("Confinement is now {on_off}."),
            Cause::Course => "The suites, the harness or course.toml changed.".to_owned(),
            Cause::Grader => "The grader changed.".to_owned(),
            Cause::Rustc => "The compiler changed.".to_owned(),
        });
    }
    if old.max_score != new.max_score && !old.mark.is_empty() {
        reasons.push(format!("It was out of {}, and is out of {}.", old.max_score, new.max_score));
    }
    let is_held = new.import.as_ref().is_some_and(String::is_empty);
    if new.mark.is_empty() || is_held {
        reasons.extend(standing.notes());
    } else {
        reasons.extend(reasons.is_empty().then(|| "Nothing holds it back now.".to_owned()));
        reasons.extend(standing.adjustments.clone());
    }
    reasons.join(" ")
}
