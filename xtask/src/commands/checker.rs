//! Finds the failure that a student should look at first.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use crate::grading::Grader;
use crate::model::{CaseReport, Checkpoint, CheckpointReport, Sources, Status, Submission};

/// Checks with one seed, and remembers which labs had no fault.
pub(super) struct Checker<'g, 'a> {
    pub(super) grader: &'g mut Grader<'a>,
    seed: u64,
    /// By a lab's number, the sources with which it passed: its own, and those that it builds on.
    passed: BTreeMap<u32, Vec<Option<Sources>>>,
}

/// A checkpoint, and how it did.
pub(super) struct Checked<'c> {
    pub(super) checkpoint: &'c Checkpoint,
    pub(super) report: CheckpointReport,
    /// The later checkpoint whose failure led here, if this is not the one that was asked for.
    pub(super) reached_from: Option<&'c Checkpoint>,
}

impl<'g, 'a> Checker<'g, 'a> {
    pub(super) fn new(grader: &'g mut Grader<'a>, seed: u64) -> Self {
        Self { grader, seed, passed: BTreeMap::new() }
    }

    /// The first of `candidates` that does not pass, or else the last.
    pub(super) fn first_unfinished<'c>(
        &mut self,
        work: &Submission,
        candidates: &[&'c Checkpoint],
    ) -> Result<Checked<'c>> {
        let (last, earlier) = candidates.split_last().context("there is no checkpoint to check")?;
        for checkpoint in earlier {
            let checked = self.check(work, checkpoint)?;
            if !checked.report.passed() {
                return Ok(checked);
            }
        }
        self.check(work, last)
    }

    /// The earlier lab whose fault may be the real cause of the failure in `checked`.
    pub(super) fn cause_below<'c>(
        &mut self,
        work: &Submission,
        checked: &Checked<'c>,
    ) -> Result<Option<Checked<'c>>>
    where
        'a: 'c,
    {
        let Some(failure) = checked.failure() else { return Ok(None) };
        if failure.status == Status::Todo {
            return Ok(None);
        }
        for lab in self.grader.course().foundations(checked.checkpoint) {
            if self.passed.get(&lab.number) == Some(&self.sources_under(work, lab)) {
                continue;
            }
            let mut below = self.check(work, lab)?;
            below.reached_from = Some(checked.checkpoint);
            // A wrong answer below cannot keep this lab from compiling.
            let can_be_the_cause = |case: &CaseReport| {
                failure.status != Status::NotCompiled || case.status == Status::NotCompiled
            };
            if below.failure().is_some_and(can_be_the_cause) {
                return Ok(Some(below));
            }
        }
        Ok(None)
    }

    fn check<'c>(&mut self, work: &Submission, checkpoint: &'c Checkpoint) -> Result<Checked<'c>> {
        let report = self.grader.check(work, checkpoint, self.seed)?;
        if report.passed() {
            self.passed.insert(checkpoint.number, self.sources_under(work, checkpoint));
        }
        Ok(Checked { checkpoint, report, reached_from: None })
    }

    fn sources_under(&self, work: &Submission, checkpoint: &Checkpoint) -> Vec<Option<Sources>> {
        let labs = self.grader.course().with_foundations(&[checkpoint]);
        labs.iter().map(|lab| work.sources(lab).cloned()).collect()
    }
}

impl Checked<'_> {
    /// The case to explain. A `todo!` in an earlier lab is never the cause of a wrong answer.
    pub(super) fn failure(&self) -> Option<&CaseReport> {
        if self.reached_from.is_none() {
            return self.report.first_failure();
        }
        self.report.cases.iter().find(|case| !matches!(case.status, Status::Passed | Status::Todo))
    }

    /// Why this checkpoint is shown in place of the one that was asked for, if it is.
    pub(super) fn why_shown(&self) -> Option<String> {
        let later = self.reached_from?.number;
        let earlier = self.checkpoint.number;
        Some(format!(
            "Checkpoint {later} builds on checkpoint {earlier}, which has a fault. Fix that first."
        ))
    }
}
