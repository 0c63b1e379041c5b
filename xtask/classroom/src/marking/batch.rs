//! Grades each student who has no stored report yet.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use xtask::course::Checkpoint;
use xtask::grading::Toolchain;
use xtask::parallel;
use xtask::process::{self, Interrupted};
use xtask::submission::{Found, Submission};
use xtask::terminal::printable;

use super::fingerprint;
use super::grading::{self, is_system_error};
use super::store::Store;
use crate::lms::Roster;
use crate::model::{Outcome, Policy, Student};

/// Told of each submission that is found, before it is graded.
type OnFound<'a> = &'a (dyn Fn(&Student, &Submission) -> Result<()> + Sync);

/// One outcome for each student, in the roster's order.
pub fn mark_all(
    policy: &Policy<'_>,
    roster: &Roster,
    store: &Store,
    jobs: usize,
    on_found: OnFound<'_>,
) -> Result<Vec<Outcome>> {
    process::catch_interrupts()?;
    let style = "{bar:40} {pos}/{len} students, about {eta} left";
    let batch = Batch {
        policy,
        roster,
        store,
        on_found,
        fingerprint: fingerprint::of_policy(
            policy.course,
            &policy.checkpoints,
            policy.seed,
            policy.fallback,
        )?,
        toolchain: OnceLock::new(),
        bar: ProgressBar::new(roster.students.len() as u64)
            .with_style(ProgressStyle::with_template(style)?),
    };
    let outcomes = parallel::map(jobs, &roster.students, |student| {
        process::stop_if_interrupted()?;
        let outcome = batch.mark(student)?;
        batch.bar.inc(1);
        if matches!(outcome, Outcome::Graded { is_new: true, .. }) && !io::stderr().is_terminal() {
            eprintln!("graded {}", printable(&student.key));
        }
        Ok(outcome)
    });
    batch.bar.finish_and_clear();
    outcomes
}

struct Batch<'a> {
    policy: &'a Policy<'a>,
    roster: &'a Roster,
    store: &'a Store,
    on_found: OnFound<'a>,
    fingerprint: String,
    /// Made when it is first needed, so that a run which only exports compiles nothing.
    toolchain: OnceLock<Result<Toolchain>>,
    bar: ProgressBar,
}

impl Batch<'_> {
    /// An error here stops the class. A failure that concerns one student is an outcome.
    fn mark(&self, student: &Student) -> Result<Outcome> {
        let Policy { course, checkpoints, .. } = self.policy;
        let Found { submission, mut notes } = match self.roster.find(student, course) {
            Ok(found) => found,
            Err(error) if is_system_error(&error) => {
                return Ok(Outcome::GraderError(format!("{error:#}")));
            }
            Err(error) => return Ok(Outcome::Unusable(format!("{error:#}"))),
        };
        if !checkpoints.iter().any(|lab| submission.sources(lab).is_some()) {
            let wanted = checkpoints[0].lab_file();
            return Ok(Outcome::Unusable(format!(
                "it holds none of the labs being graded, such as {wanted}"
            )));
        }
        (self.on_found)(student, &submission)?;
        let is_missing = |lab: &&Checkpoint| lab.required && submission.sources(lab).is_none();
        let is_irregular = !notes.is_empty() || checkpoints.iter().any(is_missing);
        notes.extend(grading::notes_on(self.policy, &submission));

        // The key is part of it, so that two students with the same work never share a file.
        let policy = format!("{}{}", self.fingerprint, student.key);
        let fingerprint = fingerprint::of_work(&policy, course, checkpoints, &submission);
        let is_new = self.store.report(&fingerprint).is_none();
        if is_new {
            let toolchain = self.toolchain()?;
            let attempt = || grading::grade(self.policy, toolchain, &submission);
            match attempt().or_else(|_| attempt()) {
                Ok(report) => self.store.save_report(&fingerprint, report)?,
                Err(error) if error.is::<Interrupted>() => return Err(error),
                Err(error) => return Ok(Outcome::GraderError(format!("{error:#}"))),
            }
        }
        Ok(Outcome::Graded { fingerprint, is_new, is_irregular, notes })
    }

    fn toolchain(&self) -> Result<&Toolchain> {
        let toolchain = self.toolchain.get_or_init(|| {
            self.bar
                .suspend(|| eprintln!("Building the harness, and trying it on the solutions..."));
            let toolchain = grading::checked_toolchain(self.policy);
            self.bar.reset_eta();
            toolchain
        });
        process::stop_if_interrupted()?;
        toolchain.as_ref().map_err(|error| anyhow!("{error:#}"))
    }
}
