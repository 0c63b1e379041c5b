//! What turns one piece of work into a report, and into questions about it.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use xtask::grading::{Grader, Toolchain};
use xtask::model::{Report, Submission};
use xtask::questions::{self, Question};
use xtask::system::text::printable;

use super::fingerprint::{self, Basis};
use super::grading;
use crate::model::{Cause, Policy, digest};

/// What is still to be found out about a piece of work.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub work: &'a Submission,
    /// Its report, if it has been graded already.
    pub report: Option<&'a Report>,
    /// Those of the students who need questions about it.
    pub seeds: &'a [u64],
}

pub struct Marked {
    pub report: Report,
    /// By seed. A seed is left out if the machine failed, which must not cost a grade.
    pub questions: Vec<(u64, Vec<Question>)>,
}

/// Tests of everything around it have one that needs no compiler.
pub trait Marker: Sync {
    /// All that decides its reports, beside the work and the settings.
    fn basis(&self, policy: &Policy<'_>) -> Result<Basis>;
    /// Called before any `mark`. An error stops the class.
    fn prepare(&self, policy: &Policy<'_>) -> Result<()>;
    fn mark(&self, policy: &Policy<'_>, job: Job<'_>) -> Result<Marked>;
    /// Told of each student whose work has just been graded.
    fn announce(&self, key: &str);
}

/// The real one. A run that only exports never prepares it, and so compiles nothing.
#[derive(Default)]
pub struct CompilingMarker(OnceLock<Toolchain>);

impl Marker for CompilingMarker {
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

    fn mark(&self, policy: &Policy<'_>, job: Job<'_>) -> Result<Marked> {
        let toolchain = self.0.get().context("the compiler was not prepared")?;
        // The questions use the libraries that grading has built.
        let mut grader = Grader::new(policy.course, toolchain, 1)?;
        let report = match job.report {
            Some(report) => report.clone(),
            None => grading::grade_with(&mut grader, policy, job.work)?,
        };
        let ask = |&seed: &u64| {
            Some((seed, questions::from_program(&mut grader, job.work, &report, seed).ok()?))
        };
        Ok(Marked { questions: job.seeds.iter().filter_map(ask).collect(), report })
    }

    fn announce(&self, key: &str) {
        if !io::stderr().is_terminal() {
            eprintln!("graded {}", printable(key));
        }
    }
}
