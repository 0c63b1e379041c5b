//! Grades each piece of work that has no stored report yet, and makes the questions that it lacks.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use xtask::system::parallel;
use xtask::system::process::{self, Interrupted, StoppedFromOutside};
use xtask::system::terminal::note;

use super::backend::{Backend, Findings, Job};
use super::reports::{GONE, Reports, add_scores};
use crate::model::{Content, Graded, Outcome, Student, digest, digest_of_value};

/// What earlier runs found out, by a digest of a student's attempts. With it, a run opens only the
/// work and the reports that are new.
const SUMMARIES: &str = "summaries.json";

pub struct Batch<'a> {
    pub reports: Reports<'a>,
    pub backend: &'a dyn Backend,
    pub asks_questions: bool,
    pub jobs: usize,
}

/// A piece of work that the backend has yet to see.
struct Pending<'a> {
    /// One of the students who have it.
    student: &'a Student,
    /// The seed of each of them who needs questions.
    seeds: Vec<u64>,
}

impl Batch<'_> {
    /// One outcome for each student.
    pub fn grade(&self, students: &[Student]) -> Result<Vec<Outcome>> {
        let Reports { policy, folder, .. } = self.reports;
        let known: BTreeMap<String, Graded> = folder.load_value(SUMMARIES).unwrap_or_default();
        let summary_keys = Vec::from_iter(students.iter().map(|student| self.summary_key(student)));
        let mut outcomes = Vec::new();
        let mut pending: BTreeMap<String, Pending<'_>> = BTreeMap::new();
        for (student, summary_key) in students.iter().zip(&summary_keys) {
            process::stop_if_interrupted()?;
            let mut outcome = match known.get(summary_key) {
                Some(graded) if self.reports.has_report(graded) => {
                    Outcome::Graded(Box::new(graded.clone()))
                }
                _ => self.reports.stored_outcome(student)?,
            };
            if let Outcome::Graded(graded) = &mut outcome {
                let seed = policy.seed_for(student);
                let needs_questions =
                    self.asks_questions && !self.reports.has_questions(graded, seed);
                if graded.is_graded_now || needs_questions {
                    let work = Pending { student, seeds: Vec::new() };
                    let work = pending.entry(graded.cache_key.clone()).or_insert(work);
                    if needs_questions {
                        work.seeds.push(seed);
                    }
                }
            }
            outcomes.push(outcome);
        }

        let failures = self.grade_pending(pending)?;
        let mut summaries = BTreeMap::new();
        for (outcome, summary_key) in outcomes.iter_mut().zip(summary_keys) {
            let Outcome::Graded(graded) = outcome else { continue };
            if graded.is_graded_now {
                if let Some(why) = failures.get(&graded.cache_key) {
                    *outcome = Outcome::GraderError(why.clone());
                    continue;
                }
                add_scores(graded, &self.reports.report(&graded.cache_key).context(GONE)?);
            }
            summaries.insert(summary_key, graded.clone());
        }
        if !summaries.keys().eq(known.keys()) || outcomes.iter().any(is_graded_now) {
            folder.store_value(SUMMARIES, &summaries)?;
        }
        Ok(outcomes)
    }

    /// The key includes the bytes of each stored zip, so a zip that has changed is opened and checked
    /// again.
    fn summary_key(&self, student: &Student) -> String {
        let mut attempts = Vec::new();
        for attempt in &student.attempts {
            let zip = match &attempt.content {
                Content::Labs { digest, .. } => self.reports.folder.work_bytes(digest),
                _ => None,
            };
            attempts.push((&attempt.content, digest(zip.as_deref())));
        }
        digest_of_value(&(self.reports.class_key, self.backend.grader_version(), attempts))
    }

    /// Stores a report for each, and returns why the grader failed where it did, by cache key.
    fn grade_pending(
        &self,
        pending: BTreeMap<String, Pending<'_>>,
    ) -> Result<BTreeMap<String, String>> {
        if pending.is_empty() {
            return Ok(BTreeMap::new());
        }
        let mut pending = Vec::from_iter(pending);
        pending.sort_by_key(|(_, work)| &work.student.key);
        self.backend.prepare(self.reports.policy)?;
        let style =
            ProgressStyle::with_template("{bar:40} {pos}/{len} submissions, about {eta} left")?;
        let bar = ProgressBar::new(pending.len() as u64).with_style(style);
        let failures = parallel::map(self.jobs, &pending, |(cache_key, work)| {
            let failure = self.grade_one(cache_key, work)?;
            bar.inc(1);
            Ok(failure.map(|why| (cache_key.clone(), why)))
        });
        bar.finish_and_clear();
        process::stop_if_interrupted()?;
        Ok(failures?.into_iter().flatten().collect())
    }

    /// Returns why the grader failed, if it did.
    fn grade_one(&self, cache_key: &str, work: &Pending<'_>) -> Result<Option<String>> {
        process::stop_if_interrupted()?;
        let found = self.reports.assemble(work.student)?.ok().context(GONE)?;
        let report = self.reports.report(cache_key);
        let job = Job { work: &found.submission, report: report.as_ref(), seeds: &work.seeds };
        let key = &work.student.key;
        let findings = retry_if_killed(key, || self.backend.grade(self.reports.policy, job));
        let Findings { report, questions } = match findings {
            Ok(findings) => findings,
            Err(error) if error.is::<Interrupted>() => return Err(error),
            Err(error) => return Ok(Some(format!("{error:#}"))),
        };
        self.reports.store_report(cache_key, &report)?;
        for (seed, questions) in questions {
            self.reports.store_questions(cache_key, seed, &questions)?;
        }
        self.backend.announce(key);
        Ok(None)
    }
}

/// The system kills a program when memory is short, which may pass as other jobs end. No other
/// failure is tried again.
fn retry_if_killed<T>(student: &str, mut grade: impl FnMut() -> Result<T>) -> Result<T> {
    let result = grade();
    if let Err(error) = &result
        && let Some(StoppedFromOutside(status)) = StoppedFromOutside::find_in(error)
    {
        process::stop_if_interrupted()?;
        note(&format!(
            "A program was stopped from outside ({status}) while {student} was being graded. The grader is trying that work once more."
        ));
        return grade();
    }
    result
}

fn is_graded_now(outcome: &Outcome) -> bool {
    outcome.graded().is_some_and(|graded| graded.is_graded_now)
}

#[test]
fn only_work_whose_program_was_killed_is_tried_again() {
    use std::io;

    let tries_with = |error: fn() -> io::Error| {
        let mut tries = 0;
        let result = retry_if_killed::<()>("ada", || {
            tries += 1;
            Err(error()).context("cannot run a case")
        });
        assert!(result.is_err());
        tries
    };
    assert_eq!(tries_with(|| io::Error::other(StoppedFromOutside(Default::default()))), 2);
    assert_eq!(tries_with(|| io::ErrorKind::StorageFull.into()), 1);
}
