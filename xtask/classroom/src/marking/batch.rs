//! Grades each piece of work that has no stored report yet, and makes the questions that it lacks.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use xtask::load::SearchResult;
use xtask::model::{CheckpointReport, Report, Status};
use xtask::system::parallel;
use xtask::system::process::{self, Interrupted};

use super::fingerprint::{self, Basis};
use super::marker::{Job, Marked, Marker};
use super::store::{self, Store};
use super::{grading, overlay};
use crate::model::{Graded, GradedWork, Outcome, Policy, Student};

const GONE: &str = "something that the folder had stored has gone; run this again";

/// By fingerprint: a student who has that work, and the seeds that need questions about it.
type Pending<'a> = BTreeMap<String, (&'a Student, Vec<u64>)>;

pub struct Batch<'a> {
    pub policy: &'a Policy<'a>,
    pub store: &'a Store,
    pub basis: &'a Basis,
    pub marker: &'a dyn Marker,
    pub asks_questions: bool,
}

impl Batch<'_> {
    /// One outcome for each student.
    pub fn mark(&self, students: &[Student], jobs: usize) -> Result<Vec<Outcome>> {
        let (mut outcomes, mut pending) = (Vec::new(), Pending::new());
        for student in students {
            process::stop_if_interrupted()?;
            outcomes.push(match self.assemble(student) {
                Err(outcome) => outcome,
                Ok(found) => {
                    let (mut graded, seed) =
                        (self.describe(student, found), self.policy.seed_for(student));
                    graded.is_new = self.store.report(&graded.fingerprint).is_none();
                    let needs_questions = self.asks_questions
                        && self.store.questions(&graded.fingerprint, seed).is_none();
                    if graded.is_new || needs_questions {
                        let entry = pending.entry(graded.fingerprint.clone());
                        entry
                            .or_insert((student, Vec::new()))
                            .1
                            .extend(needs_questions.then_some(seed));
                    }
                    Outcome::Graded(Box::new(graded))
                }
            });
        }
        let failures = self.mark_all(pending, jobs)?;
        for outcome in &mut outcomes {
            let Outcome::Graded(graded) = outcome else { continue };
            match (self.store.report(&graded.fingerprint), failures.get(&graded.fingerprint)) {
                (None, Some(why)) => *outcome = Outcome::GraderError(why.clone()),
                (report, _) => self.add_marks(graded, &report.context(GONE)?),
            }
        }
        Ok(outcomes)
    }

    /// What is kept of a student who was graded.
    pub fn graded_work(&self, student: &Student, graded: &Graded) -> Result<GradedWork> {
        Ok(GradedWork {
            submission: self.assemble(student).ok().context(GONE)?.submission,
            report: self.store.report(&graded.fingerprint).context(GONE)?,
            questions: self.store.questions(&graded.fingerprint, self.policy.seed_for(student)),
        })
    }

    fn assemble(&self, student: &Student) -> Result<SearchResult, Outcome> {
        let Policy { course, checkpoints, .. } = self.policy;
        let found = overlay::assemble(&student.attempts, course, self.store)?;
        if !checkpoints.iter().any(|lab| found.submission.sources(lab).is_some()) {
            let wanted = checkpoints[0].lab_file();
            let why = format!("it holds none of the labs being graded, such as {wanted}");
            return Err(Outcome::Unusable(why));
        }
        Ok(found)
    }

    fn describe(
        &self,
        student: &Student,
        SearchResult { submission, mut notes }: SearchResult,
    ) -> Graded {
        let mut missing = self.policy.needed();
        missing.retain(|lab| {
            !submission.sources(lab).is_some_and(|files| files.contains_key("lib.rs"))
        });
        let is_irregular = !notes.is_empty() || missing.iter().any(|lab| lab.required);
        notes.extend(grading::notes_on(self.policy, &submission));
        let mut required = self.policy.checkpoints.iter().filter(|lab| lab.required);
        Graded {
            doubt: required.find_map(|lab| {
                overlay::doubt(&student.attempts, &submission, self.policy.course, lab)
            }),
            fingerprint: fingerprint::of_work(self.basis, self.policy, &submission),
            work: store::digest_of(&submission),
            is_irregular,
            missing: missing.iter().map(|lab| lab.name.clone()).collect(),
            notes,
            ..Graded::default()
        }
    }

    /// Stores a report for each, and returns why the grader failed where it did, by fingerprint.
    fn mark_all(&self, pending: Pending<'_>, jobs: usize) -> Result<BTreeMap<String, String>> {
        if pending.is_empty() {
            return Ok(BTreeMap::new());
        }
        let mut new = Vec::from_iter(pending);
        new.sort_by_key(|&(_, (student, _))| &student.key);
        self.marker.prepare(self.policy)?;
        let style =
            ProgressStyle::with_template("{bar:40} {pos}/{len} submissions, about {eta} left")?;
        let bar = ProgressBar::new(new.len() as u64).with_style(style);
        let failures = parallel::map(jobs, &new, |(fingerprint, (student, seeds))| {
            process::stop_if_interrupted()?;
            let (found, report) =
                (self.assemble(student).ok().context(GONE)?, self.store.report(fingerprint));
            let job = Job { work: &found.submission, report: report.as_ref(), seeds };
            let attempt = || self.marker.mark(self.policy, job);
            let marked = attempt().or_else(|_| attempt());
            bar.inc(1);
            match marked {
                Ok(Marked { report, questions }) => {
                    self.store.save_report(fingerprint, report)?;
                    for (seed, questions) in questions {
                        self.store.save_questions(fingerprint, seed, questions)?;
                    }
                }
                Err(error) if error.is::<Interrupted>() => return Err(error),
                Err(error) => return Ok(Some((fingerprint.clone(), format!("{error:#}")))),
            }
            self.marker.announce(&student.key);
            Ok(None)
        });
        bar.finish_and_clear();
        process::stop_if_interrupted()?;
        Ok(failures?.into_iter().flatten().collect())
    }

    fn add_marks(&self, graded: &mut Graded, report: &Report) {
        let labs = &report.checkpoints;
        let is_unbuilt = |lab: &&CheckpointReport| {
            lab.cases.iter().all(|case| case.status == Status::NotCompiled)
        };
        let broken = labs.iter().find(is_unbuilt).filter(|lab| !graded.missing.contains(&lab.name));
        graded.notes.extend(broken.map(|lab| format!("{} could not be built.", lab.name)));
        graded.notes.extend(labs.iter().filter_map(CheckpointReport::fallback_note));
        let score_of = |name: &str| labs.iter().find(|lab| lab.name == name).map(|lab| lab.score);
        graded.score = report.score;
        graded.by_checkpoint =
            self.policy.checkpoints.iter().map(|lab| score_of(&lab.name)).collect();
        let mut required = labs.iter().filter(|lab| lab.required);
        graded.first_failure = required.find_map(|lab| {
            let function = lab.first_failure()?.task.clone();
            Some((lab.name.clone(), (!is_unbuilt(&lab)).then_some(function)))
        });
    }
}
