//! Runs a list of cases, and gives more time to those that need it.
//!
//! Running out of time is never a pass. So that slow code still earns its marks, a case that runs
//! out is tried again on optimised labs, with a longer limit. These tries are a rule of grading,
//! and not a way to hide a fault of the machine.

use std::ops::Range;

use anyhow::Result;

use super::builds::Suites;
use super::case::{CaseResult, CaseRun, Try};
use super::samples::Activity;
use crate::model::{Case, Checkpoint, Course, Status, Submission};
use crate::system::{parallel, process};

/// How many times the limit on CPU time a second try gets, and so does the search for a cause.
const SECOND_TRY: u32 = 5;
/// How many times the limit on CPU time a last try gets. Only code that makes progress has one.
pub const LAST_TRY: u32 = 40;

/// A case to run.
#[derive(Clone, Copy)]
pub(super) struct PlannedCase<'a> {
    pub(super) checkpoint: &'a Checkpoint,
    pub(super) case: &'a Case,
}

/// Runs one submission's cases. Each list of results is in the order of its list of cases.
pub(super) struct Runner<'a> {
    pub(super) course: &'a Course,
    pub(super) submission: &'a Submission,
    pub(super) seed: u64,
    pub(super) cores: usize,
}

impl Runner<'_> {
    pub(super) fn first_tries(
        &self,
        cases: &[PlannedCase<'_>],
        suites: &Suites,
    ) -> Result<Vec<CaseResult>> {
        // Where a wait for the CPU does not count against a case, more cases than cores can run at
        // once. Then a case that sleeps does not delay the others.
        let at_once = if process::CAN_DETECT_CPU_WAIT { 4 * self.cores } else { self.cores };
        parallel::map(at_once, cases, |case| self.run(case, suites, Try::First, 1))
    }

    /// Replaces each of `results` that ran out of time, if `optimised` has its suite.
    ///
    /// Once a case has used up its tries, the task's later cases get no more time if they were stopped
    /// in the same state. That keeps the wait for an endless loop short, and a loop in one case does
    /// not cost another case that is only slow.
    pub(super) fn longer_tries(
        &self,
        cases: &[PlannedCase<'_>],
        optimised: &Suites,
        results: &mut [CaseResult],
    ) -> Result<()> {
        let replacements = parallel::map(self.cores, &task_ranges(cases), |task| {
            let mut replacements = Vec::new();
            let mut hopeless_states = Vec::new();
            for index in task.clone() {
                let case = &cases[index];
                let Some(state) = results[index].activity_at_timeout else { continue };
                let has_suite = optimised.contains_key(&case.checkpoint.number);
                if !has_suite || hopeless_states.contains(&state) {
                    continue;
                }
                let result = self.longer_try(case, optimised)?;
                hopeless_states.extend(result.activity_at_timeout);
                replacements.push((index, result));
            }
            Ok(replacements)
        })?;
        for (index, result) in replacements.into_iter().flatten() {
            results[index] = result;
        }
        Ok(())
    }

    fn longer_try(&self, case: &PlannedCase<'_>, suites: &Suites) -> Result<CaseResult> {
        let result = self.run(case, suites, Try::Longer, SECOND_TRY)?;
        if result.activity_at_timeout == Some(Activity::Moving) {
            return self.run(case, suites, Try::Longer, LAST_TRY);
        }
        Ok(result)
    }

    /// Runs each task's first failure again, to find its cause. Only the message can change, never
    /// the status.
    pub(super) fn rerun_with_diagnosis(
        &self,
        cases: &[PlannedCase<'_>],
        suites: &Suites,
        results: &mut [CaseResult],
    ) -> Result<()> {
        let mut unexplained = Vec::new();
        for mut task in task_ranges(cases) {
            let first_failure = task.find(|&index| results[index].report.status != Status::Passed);
            if let Some(index) = first_failure
                && results[index].lacks_its_cause
            {
                unexplained.push(index);
            }
        }
        let explained = parallel::map(self.cores, &unexplained, |&index| {
            self.diagnosis(&cases[index], suites)
        })?;
        for (index, again) in unexplained.into_iter().zip(explained) {
            if again.report.status == results[index].report.status
                && again.activity_at_timeout.is_none()
            {
                results[index] = again;
            }
        }
        Ok(())
    }

    /// Looking for a cause calls the lab's code many more times. It has a last try too, so that
    /// a student with a slow computer is told the same cause as one with a fast computer.
    fn diagnosis(&self, case: &PlannedCase<'_>, suites: &Suites) -> Result<CaseResult> {
        let result = self.run(case, suites, Try::ForTheCause, SECOND_TRY)?;
        if result.was_stopped_while_moving {
            return self.run(case, suites, Try::ForTheCause, LAST_TRY);
        }
        Ok(result)
    }

    fn run(
        &self,
        &PlannedCase { checkpoint, case }: &PlannedCase<'_>,
        suites: &Suites,
        which_try: Try,
        cpu_factor: u32,
    ) -> Result<CaseResult> {
        let suite = match &suites[&checkpoint.number] {
            Ok(suite) => suite,
            Err(message) => return Ok(CaseResult::not_compiled(case, message.clone())),
        };
        let run = CaseRun {
            course: self.course,
            submission: self.submission,
            checkpoint,
            case,
            seed: self.seed,
            limits: self.course.limits.with_cpu_times(cpu_factor),
            which_try,
        };
        run.run(suite)
    }
}

/// The checkpoints of which [`Runner::longer_tries`] would run a case again.
pub(super) fn slow_checkpoints<'a>(
    cases: &[PlannedCase<'a>],
    results: &[CaseResult],
) -> Vec<&'a Checkpoint> {
    let mut slow = Vec::new();
    for (case, result) in cases.iter().zip(results) {
        if result.activity_at_timeout.is_some() {
            slow.push(case.checkpoint);
        }
    }
    slow.dedup_by_key(|checkpoint| checkpoint.number);
    slow
}

/// The indices of each task's cases.
fn task_ranges(cases: &[PlannedCase<'_>]) -> Vec<Range<usize>> {
    let is_same_task = |one: &PlannedCase<'_>, next: &PlannedCase<'_>| {
        one.checkpoint.number == next.checkpoint.number && one.case.task == next.case.task
    };
    let mut ranges = Vec::new();
    let mut start = 0;
    for task in cases.chunk_by(is_same_task) {
        ranges.push(start..start + task.len());
        start += task.len();
    }
    ranges
}
