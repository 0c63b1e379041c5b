//! Runs a list of cases, and gives more time to those that need it.
//!
//! Running out of time is never a pass. So that slow code still earns its marks, a case that runs
//! out is tried again on optimised labs, with a longer limit.

use std::collections::BTreeSet;

use anyhow::Result;

use super::case::{self, CaseResult, Try};
use super::executable::Suite;
use super::samples::Progress;
use crate::model::{Case, Checkpoint, Course, Limits, Status};
use crate::system::{parallel, process};

/// How many times the limit on CPU time a second try gets.
const SECOND_TRY: u32 = 5;
/// The same for a last try, which only code that is still making progress gets.
pub const LAST_TRY: u32 = 40;
/// Looking for the cause of a failure calls the lab's code many more times.
const DIAGNOSIS: u32 = 4;

/// A case, with the program that runs it or the reason why there is none.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) checkpoint: &'a Checkpoint,
    pub(super) case: &'a Case,
    pub(super) suite: &'a Result<Suite, String>,
}

pub(super) struct Runner<'a> {
    pub(super) course: &'a Course,
    pub(super) seed: u64,
    pub(super) cores: usize,
    /// The text of a lab's file, by its path.
    pub(super) source: &'a (dyn Fn(&str) -> Option<String> + Sync),
}

impl Runner<'_> {
    pub(super) fn first_tries(&self, jobs: &[Job<'_>]) -> Result<Vec<CaseResult>> {
        // Where sharing a core costs a case nothing, sleepers need not hold up the rest.
        let at_once = if process::KNOWS_WHO_IS_ASLEEP { 4 * self.cores } else { self.cores };
        parallel::map(at_once, jobs, |job| self.run(job, Try::First, 1))
    }

    /// Replaces each of `results` that ran out of time. The `jobs` run on optimised labs.
    ///
    /// Once one case of a task has run out for good, its later cases get no more time. That keeps
    /// the wait for an endless loop short.
    pub(super) fn longer_tries(&self, jobs: &[Job<'_>], results: &mut [CaseResult]) -> Result<()> {
        let indices: Vec<usize> = (0..jobs.len()).collect();
        let task = |index: usize| (jobs[index].checkpoint.number, &jobs[index].case.task);
        let tasks: Vec<&[usize]> =
            indices.chunk_by(|&one, &next| task(one) == task(next)).collect();
        let replacements = parallel::map(self.cores, &tasks, |indices| {
            let mut replacements = Vec::new();
            for &index in *indices {
                let mut status = results[index].report.status;
                if results[index].out_of_time.is_some() && jobs[index].suite.is_ok() {
                    let result = self.longer_try(&jobs[index])?;
                    status = result.report.status;
                    replacements.push((index, result));
                }
                if status == Status::Timeout {
                    break;
                }
            }
            Ok(replacements)
        })?;
        for (index, result) in replacements.into_iter().flatten() {
            results[index] = result;
        }
        Ok(())
    }

    fn longer_try(&self, job: &Job<'_>) -> Result<CaseResult> {
        let result = self.run(job, Try::Longer, SECOND_TRY)?;
        if result.out_of_time == Some(Progress::Moving) {
            return self.run(job, Try::Longer, LAST_TRY);
        }
        Ok(result)
    }

    /// Runs each task's first failure again, to find its cause. Only the words can change, never
    /// the status.
    pub(super) fn find_causes(&self, jobs: &[Job<'_>], results: &mut [CaseResult]) -> Result<()> {
        let mut failed_tasks = BTreeSet::new();
        let mut firsts = Vec::new();
        for (index, job) in jobs.iter().enumerate() {
            let has_failed = results[index].report.status != Status::Passed;
            let is_first =
                has_failed && failed_tasks.insert((job.checkpoint.number, &job.case.task));
            if is_first && results[index].lacks_its_cause {
                firsts.push(index);
            }
        }
        let again = parallel::map(self.cores, &firsts, |&index| {
            self.run(&jobs[index], Try::ForTheCause, DIAGNOSIS)
        })?;
        for (index, again) in firsts.into_iter().zip(again) {
            if again.report.status == results[index].report.status && again.out_of_time.is_none() {
                results[index] = again;
            }
        }
        Ok(())
    }

    fn run(&self, job: &Job<'_>, which: Try, cpu_factor: u32) -> Result<CaseResult> {
        let suite = match job.suite {
            Ok(suite) => suite,
            Err(message) => return Ok(CaseResult::not_compiled(job.case, message.clone())),
        };
        let limits = Limits { cpu: self.course.limits.cpu * cpu_factor, ..self.course.limits };
        let attempt = case::Attempt {
            checkpoint: job.checkpoint,
            case: job.case,
            seed: self.seed,
            limits,
            which,
        };
        case::run(self.course, suite, &attempt, self.source)
    }
}

/// Whether [`Runner::longer_tries`] would run any of these `results` of one checkpoint again.
pub(super) fn needs_more_time(results: &[&CaseResult]) -> bool {
    results.chunk_by(|one, next| one.report.task == next.report.task).any(|task| {
        let first_timeout = task.iter().find(|result| result.report.status == Status::Timeout);
        first_timeout.is_some_and(|result| result.out_of_time.is_some())
    })
}
