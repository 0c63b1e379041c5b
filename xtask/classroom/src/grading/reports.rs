//! Finds a student's stored report and questions, by the work that they are about.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use xtask::model::{CheckpointReport, Report, Status};
use xtask::questions::Question;

use super::{cache_key, overlay, submission};
use crate::locate::FoundWork;
use crate::model::{CheckpointScore, Content, Graded, GradedWork, Outcome, Policy, Student};
use crate::store::{Folder, digest_of_work};

pub(super) const GONE: &str = "something that the folder had stored has gone; run this again";

/// A class's stored reports and questions.
#[derive(Clone, Copy)]
pub struct Reports<'a> {
    pub policy: &'a Policy<'a>,
    pub folder: &'a Folder,
    /// See [`cache_key::of_class`].
    pub class_key: &'a str,
}

impl Reports<'_> {
    /// A student's outcome, from the stored reports alone. If there is no report yet, it has no
    /// scores, and `is_graded_now` is set.
    pub fn stored_outcome(&self, student: &Student) -> Result<Outcome> {
        let mut graded = match self.assemble(student)? {
            Ok(found) => self.describe(student, found),
            Err(outcome) => return Ok(outcome),
        };
        match self.report(&graded.cache_key) {
            Some(report) => add_scores(&mut graded, &report),
            None => graded.is_graded_now = true,
        }
        Ok(Outcome::Graded(Box::new(graded)))
    }

    /// Loads the work, the report and the questions of a student who was graded.
    pub fn graded_work(&self, student: &Student, graded: &Graded) -> Result<GradedWork> {
        let seed = self.policy.seed_for(student);
        Ok(GradedWork {
            submission: self.assemble(student)?.ok().context(GONE)?.submission,
            report: self.report(&graded.cache_key).context(GONE)?,
            questions: self.folder.load_value(&questions_file(&graded.cache_key, seed)),
        })
    }

    pub fn report(&self, cache_key: &str) -> Option<Report> {
        self.folder.load_value(&report_file(cache_key))
    }

    pub fn store_report(&self, cache_key: &str, report: &Report) -> Result<()> {
        self.folder.store_value(&report_file(cache_key), report)
    }

    pub fn store_questions(
        &self,
        cache_key: &str,
        seed: u64,
        questions: &[Question],
    ) -> Result<()> {
        self.folder.store_value(&questions_file(cache_key, seed), &questions)
    }

    pub(super) fn has_report(&self, graded: &Graded) -> bool {
        self.folder.has_value(&report_file(&graded.cache_key))
    }

    pub fn has_questions(&self, graded: &Graded, seed: u64) -> bool {
        self.folder.has_value(&questions_file(&graded.cache_key, seed))
    }

    /// The work to grade, or else the outcome of having none.
    pub fn assemble(&self, student: &Student) -> Result<Result<FoundWork, Outcome>> {
        let Policy { course, checkpoints, .. } = self.policy;
        let mut works = BTreeMap::new();
        for attempt in &student.attempts {
            let Content::Labs { digest, .. } = &attempt.content else { continue };
            let key = &attempt.label.key;
            let work = self.folder.load_work(digest, course).with_context(|| {
                format!(
                    "the folder's copy of the work of {key} is damaged. Give its download again, or drop the work with --forget \"{key}\""
                )
            })?;
            works.insert(digest.as_str(), work);
        }
        let found = match overlay::assemble(&student.attempts, &works, course) {
            Ok(found) => found,
            Err(outcome) => return Ok(Err(outcome)),
        };
        if checkpoints.iter().all(|lab| found.submission.sources(lab).is_none()) {
            let wanted = checkpoints[0].lab_file();
            let why = format!("it holds none of the labs being graded, such as {wanted}");
            return Ok(Err(Outcome::Unusable(why)));
        }
        Ok(Ok(found))
    }

    /// All that can be said of the work without its report.
    fn describe(&self, student: &Student, found: FoundWork) -> Graded {
        let FoundWork { submission: work, mut notes } = found;
        let mut missing = self.policy.needed();
        missing.retain(|lab| !work.sources(lab).is_some_and(|files| files.contains_key("lib.rs")));
        let is_irregular = !notes.is_empty();
        notes.extend(submission::notes_on(self.policy, &work));
        let mut required = self.policy.checkpoints.iter().filter(|lab| lab.required);
        Graded {
            doubt: required
                .find_map(|lab| overlay::doubt(&student.attempts, &work, self.policy.course, lab)),
            cache_key: cache_key::of_work(self.class_key, self.policy, &work),
            work: digest_of_work(&work),
            is_irregular,
            missing: missing.iter().map(|lab| lab.name.clone()).collect(),
            notes,
            ..Graded::default()
        }
    }
}

fn report_file(cache_key: &str) -> String {
    format!("{cache_key}.json")
}

fn questions_file(cache_key: &str, seed: u64) -> String {
    format!("{cache_key}-{seed:016x}.questions")
}

pub(super) fn add_scores(graded: &mut Graded, report: &Report) {
    let labs = &report.checkpoints;
    let is_unbuilt = |lab: &CheckpointReport| {
        !lab.cases.is_empty() && lab.count(Status::NotCompiled) == lab.cases.len()
    };
    if let Some(lab) = labs.iter().find(|lab| is_unbuilt(lab))
        && !graded.missing.contains(&lab.name)
    {
        graded.notes.push(format!("{} could not be built.", lab.name));
    }
    graded.notes.extend(labs.iter().filter_map(CheckpointReport::fallback_note));
    graded.score = report.score;
    graded.max_score = report.max_score;
    for CheckpointReport { name, score, max_score, .. } in labs {
        let lab = CheckpointScore { name: name.clone(), score: *score, max_score: *max_score };
        graded.checkpoints.push(lab);
    }
    graded.first_failure = labs.iter().filter(|lab| lab.required).find_map(|lab| {
        let function = lab.first_failure()?.task.clone();
        Some((lab.name.clone(), (!is_unbuilt(lab)).then_some(function)))
    });
}
