//! Joins the roster, the instructor's rows and the outcomes into grades.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};

use super::inputs::Inputs;
use crate::grading::cache_key;
use crate::model::{
    Cause, FileRole, Grade, Lateness, Outcome, Policy, Student, Time, digest_of_value,
};
use crate::roster::Lookup;
use crate::scoring::{
    self, Deadline, DeadlineRules, GradeParts, MatchedAdjustments, MatchedMarks, Scheme,
};
use crate::store::{Class, Snapshot};

/// The value or the digest of each thing that decided a grade.
pub type Causes = BTreeMap<Cause, String>;

/// The rows of the instructor's files, matched to the students. This comes before any grading, so
/// that a mistake in a file costs no wait.
pub struct MatchedRows<'a> {
    students: &'a [Student],
    inputs: &'a Inputs,
    adjustments: MatchedAdjustments<'a>,
    marks: MatchedMarks<'a>,
    lateness: Vec<Lateness>,
    /// What is wrong, if `--due` cannot be compared with the times of the work.
    pub zone_mismatch: Option<String>,
    pub remarks: Vec<String>,
}

impl<'a> MatchedRows<'a> {
    /// Records in `class` the times that the files give in this `run`.
    pub fn new(
        class: &mut Class,
        inputs: &'a Inputs,
        lookup: &'a Lookup<'a>,
        run: u32,
    ) -> Result<Self> {
        let settings = &class.settings;
        let since = |role: FileRole| settings.files.get(&role).map_or(0, |copy| copy.since);
        let due = settings.due.as_deref().map(str::parse::<Time>).transpose();
        let rules = DeadlineRules {
            due: due.map_err(|why| anyhow!("--due {why}"))?,
            grace_seconds: settings.grace_seconds,
            times: inputs.times.as_deref(),
            times_since: since(FileRole::Times),
            gradebook_since: since(FileRole::Gradebook),
        };
        let deadline = Deadline::new(rules, lookup, &mut class.listed_times, run)?;
        for (key, time) in deadline.gradebook_times() {
            class.ledger.note_time(key, time);
        }
        let mut remarks = Vec::new();
        if !deadline.strangers.is_empty() {
            let names = deadline.strangers.join(", ");
            remarks.push(format!("--times names people who are not in the class: {names}."));
        }
        let mut rows = Self {
            students: lookup.students,
            inputs,
            adjustments: MatchedAdjustments::match_rows(&inputs.adjustments, lookup)?,
            marks: MatchedMarks::match_rows(&inputs.marks, lookup)?,
            lateness: (0..lookup.students.len()).map(|index| deadline.lateness(index)).collect(),
            zone_mismatch: deadline.zone_mismatch(),
            remarks,
        };
        rows.remarks.extend(rows.remark_on_free_lateness());
        Ok(rows)
    }

    fn remark_on_free_lateness(&self) -> Option<String> {
        let is_free = |(index, student): &(usize, &Student)| {
            let adjustment = self.adjustments.of(*index, student);
            self.lateness[*index].is_late() && adjustment.percent_per_day.is_none()
        };
        let count = self.students.iter().enumerate().filter(is_free).count();
        (count > 0).then(|| {
            format!("The work of {count} of them was late, and no percent_per_day takes points off for it.")
        })
    }

    /// Records in `class` which work each adjustment was written for.
    pub fn score(
        &self,
        class: &mut Class,
        outcomes: Vec<Outcome>,
        policy: &Policy<'_>,
        snapshot: &Snapshot,
    ) -> Result<(Vec<Grade>, Vec<Causes>)> {
        let scale = self.inputs.scale;
        let scheme = Scheme { code_points: policy.code_points(), scale };
        let shared_causes = self.shared_causes(policy, snapshot)?;
        let adjusted_before = std::mem::take(&mut class.adjusted_work);
        let kept_before = std::mem::take(&mut class.kept_scores);
        let mut grades = Vec::new();
        let mut all_causes = Vec::new();
        for (index, (student, outcome)) in self.students.iter().zip(outcomes).enumerate() {
            let parts = GradeParts {
                student: student.clone(),
                outcome,
                adjustment: self.adjustments.of(index, student),
                lateness: self.lateness[index].clone(),
                manual: self.marks.of(index, &policy.manual),
            };
            let mut causes = shared_causes.clone();
            causes.extend(own_causes(&parts));
            let mut grade = scoring::grade(parts, scheme);

            let name = student.id_or_key();
            let own = self.adjustments.own(index, student);
            if let Some(work) = scoring::hold_if_work_changed(&mut grade, &own, &adjusted_before) {
                class.adjusted_work.insert(name.to_owned(), work);
            }
            if let Some(kept) = student.recall(&kept_before)
                && scoring::keep_given_score(&mut grade, kept, scale)
            {
                class.kept_scores.insert(name.to_owned(), kept.clone());
            }
            let has_left_nothing = student.has_dropped && student.attempts.is_empty();
            if !has_left_nothing || grade.score.is_some() {
                grades.push(grade);
                all_causes.push(causes);
            }
        }
        Ok((grades, all_causes))
    }

    fn shared_causes(&self, policy: &Policy<'_>, snapshot: &Snapshot) -> Result<Causes> {
        let numbers = Vec::from_iter(policy.checkpoints.iter().map(|lab| lab.number.to_string()));
        let course = digest_of_value(&(cache_key::of_course(policy)?, &policy.manual));
        let mut causes = Causes::from([
            (Cause::Checkpoints, numbers.join(",")),
            (Cause::Seed, policy.seed.to_string()),
            (Cause::Fallback, if policy.fallback { "on" } else { "off" }.to_owned()),
            (Cause::Course, shorten(&course)),
            (Cause::Grader, snapshot.grader.clone()),
            (Cause::Rustc, shorten(&snapshot.rustc)),
        ]);
        if self.inputs.gradebook.is_some() {
            causes.insert(Cause::Gradebook, self.inputs.scale.gradebook.to_string());
        }
        Ok(causes)
    }
}

fn own_causes(parts: &GradeParts) -> [(Cause, String); 4] {
    let marks = Vec::from_iter(parts.manual.iter().filter_map(|mark| mark.score));
    [
        (Cause::Work, shorten(parts.outcome.work())),
        (Cause::Adjustment, shorten(&digest_of_value(&parts.adjustment))),
        (Cause::Marks, shorten(&digest_of_value(&marks))),
        (Cause::Lateness, shorten(&digest_of_value(&parts.lateness))),
    ]
}

/// Sixteen digits of a digest are enough to tell that it has changed.
fn shorten(digest: &str) -> String {
    digest.get(..16).unwrap_or(digest).to_owned()
}
