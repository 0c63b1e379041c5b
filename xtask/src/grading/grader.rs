//! Runs a submission's cases, and makes its report.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::builds::{Builds, Suites};
use super::case::CaseResult;
use super::executable::Visibility;
use super::rustc::Compiler;
use super::toolchain::{Toolchain, scratch_folder};
use super::tries::{self, PlannedCase, Runner};
use super::untouched;
use crate::model::{
    CaseReport, Checkpoint, CheckpointReport, Course, Report, Status, Submission, Task,
};

/// Grades submissions. It remembers what it has built, by the text that it was built from.
pub struct Grader<'a> {
    pub(super) course: &'a Course,
    toolchain: &'a Toolchain,
    pub(super) builds: Builds<'a>,
    cores: usize,
    gives_more_time: bool,
    /// The lab and the item that are at fault, by the message of the failure.
    causes: BTreeMap<String, Cause<'a>>,
}

/// Where the cause of a failure lies. A `todo!` or a compile error may be in an earlier lab.
#[derive(Clone, Copy, Debug)]
pub struct Fault<'a> {
    /// The lab.
    pub checkpoint: &'a Checkpoint,
    /// The function, type or `Type::method`, unless it is the whole lab that does not compile.
    pub item: Option<&'a str>,
}

/// A [`Fault`] that owns its item's name.
struct Cause<'a> {
    checkpoint: &'a Checkpoint,
    item: Option<String>,
}

impl<'a> Grader<'a> {
    /// A grader that keeps up to this many `cores` busy.
    pub fn new(course: &'a Course, toolchain: &'a Toolchain, cores: usize) -> Result<Self> {
        let builds = Builds::new(course, toolchain, cores)?;
        let causes = BTreeMap::new();
        Ok(Self { course, toolchain, builds, cores, gives_more_time: true, causes })
    }

    /// Makes the first build slower, and builds after small edits quicker.
    pub fn incremental(mut self) -> Self {
        self.builds.incremental = true;
        self
    }

    /// Gives a case that runs out of time no second try.
    pub fn with_one_try(self) -> Self {
        Self { gives_more_time: false, ..self }
    }

    /// The course that it grades.
    pub fn course(&self) -> &'a Course {
        self.course
    }

    /// Grades `checkpoints` of `submission`. An error is the grader's failure, never the student's.
    ///
    /// An optional checkpoint that is still its starter is not built, since `verify` proves how
    /// each of its cases ends.
    pub fn grade(
        &mut self,
        submission: &Submission,
        checkpoints: &[&Checkpoint],
        seed: u64,
    ) -> Result<Report> {
        let mut reports = Vec::new();
        let mut to_run = Vec::new();
        for &checkpoint in checkpoints {
            match untouched::report(self.course, submission, checkpoint) {
                Some(report) => reports.push(report),
                None => to_run.push(checkpoint),
            }
        }
        reports.extend(self.run(submission, &to_run, seed)?);
        reports.sort_by_key(|report| checkpoints.iter().position(|lab| lab.name == report.name));
        Ok(Report::new(seed, reports))
    }

    /// Grades one checkpoint, and builds it even if it is untouched.
    pub fn check(
        &mut self,
        submission: &Submission,
        checkpoint: &Checkpoint,
        seed: u64,
    ) -> Result<CheckpointReport> {
        self.run(submission, &[checkpoint], seed)?.pop().context("the checkpoint was not graded")
    }

    /// Where to look for the cause of `failure`, a case of `checkpoint` that this grader ran.
    pub fn fault<'b>(&'b self, checkpoint: &'b Checkpoint, failure: &'b CaseReport) -> Fault<'b> {
        if let Some(cause) = self.causes.get(&failure.message) {
            return Fault { checkpoint: cause.checkpoint, item: cause.item.as_deref() };
        }
        if failure.status == Status::NotCompiled {
            return Fault { checkpoint, item: None };
        }
        Fault { checkpoint, item: checkpoint.task(&failure.task).map(Task::main_item) }
    }

    fn run(
        &mut self,
        submission: &Submission,
        checkpoints: &[&Checkpoint],
        seed: u64,
    ) -> Result<Vec<CheckpointReport>> {
        self.build_labs(submission, checkpoints)?;
        let runner = Runner { course: self.course, submission, seed, cores: self.cores };
        let suites = self.builds.public_suites(checkpoints)?;
        let public = self.run_cases(&runner, checkpoints, &suites, Visibility::Public)?;
        let private = self.run_private_cases(&runner, checkpoints)?;

        // Each list of results is in the order of the checkpoints and their cases.
        let mut public = public.into_iter();
        let mut private = private.into_iter();
        let mut reports = Vec::new();
        for checkpoint in checkpoints {
            let mut cases = Vec::new();
            for case in &checkpoint.cases {
                let result = if case.private { private.next() } else { public.next() };
                cases.push(self.note_cause(result.context("a case was not run")?));
            }
            reports.push(CheckpointReport::new(checkpoint, cases));
        }
        Ok(reports)
    }

    fn build_labs(&mut self, submission: &Submission, checkpoints: &[&Checkpoint]) -> Result<()> {
        for checkpoint in self.course.with_foundations(checkpoints) {
            self.builds.build_lab(submission, checkpoint)?;
            // A lab passes its error on to the labs above it, so the first to have it is the cause.
            if let Some(message) = self.builds.library_error(checkpoint) {
                self.causes.entry(message).or_insert(Cause { checkpoint, item: None });
            }
        }
        Ok(())
    }

    /// Private suites are on disk only now: after the labs are compiled and the public cases have
    /// run, which are the two things whose output a student sees.
    fn run_private_cases(
        &self,
        runner: &Runner<'_>,
        checkpoints: &[&Checkpoint],
    ) -> Result<Vec<CaseResult>> {
        let mut checkpoints = checkpoints.to_vec();
        checkpoints.retain(|lab| lab.cases.iter().any(|case| case.private));
        let folder = scratch_folder(self.course)?;
        let compiler =
            Compiler { scratch: folder.path(), incremental: false, ..self.builds.compiler() };
        let suites = self.builds.build_suites(&compiler, &checkpoints, Visibility::Private)?;
        self.run_cases(runner, &checkpoints, &suites, Visibility::Private)
    }

    fn run_cases(
        &self,
        runner: &Runner<'_>,
        checkpoints: &[&Checkpoint],
        suites: &Suites,
        visibility: Visibility,
    ) -> Result<Vec<CaseResult>> {
        let cases = plan_cases(checkpoints, visibility);
        let mut results = runner.first_tries(&cases, suites)?;

        let slow = tries::slow_checkpoints(&cases, &results);
        if !self.gives_more_time || slow.is_empty() {
            runner.rerun_with_diagnosis(&cases, suites, &mut results)?;
            return Ok(results);
        }

        let toolchain = self.toolchain.clone().optimising_with_checks();
        let mut builds = Builds::new(self.course, &toolchain, self.cores)?;
        for checkpoint in &slow {
            builds.build_lab(runner.submission, checkpoint)?;
        }
        let mut optimised = builds.build_suites(&builds.compiler(), &slow, visibility)?;
        optimised.retain(|_, suite| suite.is_ok());
        runner.longer_tries(&cases, &optimised, &mut results)?;

        let mut quickest = suites.clone();
        quickest.extend(optimised);
        runner.rerun_with_diagnosis(&cases, &quickest, &mut results)?;
        Ok(results)
    }

    /// Remembers the item that the harness blamed, and says so if that is not in the lab at all.
    fn note_cause(&mut self, result: CaseResult) -> CaseReport {
        let mut report = result.report;
        let Some(blame) = result.blame else { return report };
        let Some(checkpoint) = self.course.lab_of(&blame.file) else { return report };
        if checkpoint.task_of(&blame.item).is_none() {
            return report;
        }
        if report.status == Status::Todo
            && let Some(why) = self.builds.why_missing(checkpoint, &blame.item)
        {
            report.message = why.clone();
        }
        self.causes.insert(report.message.clone(), Cause { checkpoint, item: Some(blame.item) });
        report
    }
}

fn plan_cases<'a>(checkpoints: &[&'a Checkpoint], visibility: Visibility) -> Vec<PlannedCase<'a>> {
    let wants_private = visibility == Visibility::Private;
    let mut planned = Vec::new();
    for &checkpoint in checkpoints {
        for case in &checkpoint.cases {
            if case.private == wants_private {
                planned.push(PlannedCase { checkpoint, case });
            }
        }
    }
    planned
}
