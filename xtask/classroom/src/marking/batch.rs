//! Grades each piece of work that has no stored report yet.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use xtask::grading::Toolchain;
use xtask::load::SearchResult;
use xtask::model::{CheckpointReport, Report, Status, Submission};
use xtask::system::parallel;
use xtask::system::process::{self, Interrupted};
use xtask::system::text::printable;

use super::fingerprint::{self, Basis};
use super::store::{self, Store};
use super::{grading, overlay};
use crate::model::{Cause, Graded, Outcome, Policy, Student, digest};

/// Turns work into a report. Tests of everything around it have one that needs no compiler.
pub trait Marker: Sync {
    /// All that decides its reports, beside the work and the settings.
    fn basis(&self, policy: &Policy<'_>) -> Result<Basis>;
    /// Called before any `grade`. An error stops the class.
    fn prepare(&self, policy: &Policy<'_>) -> Result<()>;
    fn grade(&self, policy: &Policy<'_>, work: &Submission) -> Result<Report>;
    /// Told of each student whose work has just been graded.
    fn announce(&self, key: &str);
}

/// The real one. A run that only exports never prepares it, and so compiles nothing.
#[derive(Default)]
pub struct Compiler(OnceLock<Toolchain>);

impl Marker for Compiler {
    fn basis(&self, policy: &Policy<'_>) -> Result<Basis> {
        Ok(Basis::from([
            (Cause::Course, fingerprint::of_course(policy)?),
            (Cause::Grader, fingerprint::GRADER.to_owned()),
            (Cause::Rustc, digest([Toolchain::version_of(policy.course)?.as_bytes()])),
        ]))
    }

    fn prepare(&self, policy: &Policy<'_>) -> Result<()> {
        if self.0.get().is_none() {
            eprintln!("Building the harness, and trying it on the solutions...");
            _ = self.0.set(grading::checked_toolchain(policy)?);
        }
        Ok(())
    }

    fn grade(&self, policy: &Policy<'_>, work: &Submission) -> Result<Report> {
        grading::grade(policy, self.0.get().context("the compiler was not prepared")?, work)
    }

    fn announce(&self, key: &str) {
        if !io::stderr().is_terminal() {
            eprintln!("graded {}", printable(key));
        }
    }
}

pub struct Batch<'a> {
    pub policy: &'a Policy<'a>,
    pub store: &'a Store,
    pub basis: &'a Basis,
    pub marker: &'a dyn Marker,
}

impl Batch<'_> {
    /// One outcome for each student. `on_found` is told of each submission.
    pub fn mark(
        &self,
        students: &[Student],
        jobs: usize,
        on_found: impl Fn(&Student, &Submission) -> Result<()>,
    ) -> Result<Vec<Outcome>> {
        let (mut outcomes, mut new) = (Vec::new(), BTreeMap::new());
        for student in students {
            process::stop_if_interrupted()?;
            outcomes.push(match self.assemble(student) {
                Err(outcome) => outcome,
                Ok(found) => {
                    on_found(student, &found.submission)?;
                    let mut graded = self.describe(found);
                    graded.is_new = self.store.report(&graded.fingerprint).is_none();
                    if graded.is_new {
                        new.entry(graded.fingerprint.clone()).or_insert(student);
                    }
                    Outcome::Graded(Box::new(graded))
                }
            });
        }
        let failures = self.grade_all(Vec::from_iter(new), jobs)?;
        for outcome in &mut outcomes {
            let failure = outcome.graded().and_then(|graded| failures.get(&graded.fingerprint));
            if let Some(why) = failure {
                *outcome = Outcome::GraderError(why.clone());
            } else if let (Some(report), Outcome::Graded(graded)) =
                (self.store.report_of(outcome)?, outcome)
            {
                self.add_marks(graded, &report);
            }
        }
        Ok(outcomes)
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

    fn describe(&self, SearchResult { submission, mut notes }: SearchResult) -> Graded {
        let mut missing = self.policy.needed();
        missing.retain(|lab| {
            !submission.sources(lab).is_some_and(|files| files.contains_key("lib.rs"))
        });
        let is_irregular = !notes.is_empty() || missing.iter().any(|lab| lab.required);
        notes.extend(grading::notes_on(self.policy, &submission));
        Graded {
            fingerprint: fingerprint::of_work(self.basis, self.policy, &submission),
            work: store::digest_of(&submission),
            is_irregular,
            missing: missing.iter().map(|lab| lab.name.clone()).collect(),
            notes,
            ..Graded::default()
        }
    }

    /// Stores a report for each, and returns why the grader failed where it did, by fingerprint.
    fn grade_all(
        &self,
        mut new: Vec<(String, &Student)>,
        jobs: usize,
    ) -> Result<BTreeMap<String, String>> {
        if new.is_empty() {
            return Ok(BTreeMap::new());
        }
        new.sort_by_key(|&(_, student)| &student.key);
        self.marker.prepare(self.policy)?;
        let style =
            ProgressStyle::with_template("{bar:40} {pos}/{len} submissions, about {eta} left")?;
        let bar = ProgressBar::new(new.len() as u64).with_style(style);
        let failures = parallel::map(jobs, &new, |(fingerprint, student)| {
            process::stop_if_interrupted()?;
            let work =
                self.assemble(student).ok().context("stored work has gone; run this again")?;
            let attempt = || self.marker.grade(self.policy, &work.submission);
            let graded = attempt().or_else(|_| attempt());
            bar.inc(1);
            match graded {
                Ok(report) => self.store.save_report(fingerprint, report)?,
                Err(error) if error.is::<Interrupted>() => return Err(error),
                Err(error) => return Ok(Some((fingerprint.clone(), format!("{error:#}")))),
            }
            self.marker.announce(&student.key);
            Ok(None)
        });
        bar.finish_and_clear();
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
