//! What turns one piece of work into a report, and into questions about it.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use xtask::grading::{Grader, Toolchain};
use xtask::model::{Course, Report, Submission};
use xtask::questions::{self, Question};
use xtask::system::terminal::note;

use super::{cache_key, submission};
use crate::model::{Policy, digest};
use crate::store::CourseCopy;

/// What is still to be found out about a piece of work.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub work: &'a Submission,
    /// Its report, if it has been graded already.
    pub report: Option<&'a Report>,
    /// The seed of each student who needs questions about it.
    pub seeds: &'a [u64],
}

pub struct Findings {
    pub report: Report,
    /// By seed. A seed is left out if the machine failed, which must not cost a grade.
    pub questions: Vec<(u64, Vec<Question>)>,
}

/// The tests of everything around it have a backend that needs no compiler.
pub trait Backend: Sync {
    fn grader_version(&self) -> String;
    fn rustc_version(&self) -> Result<String>;
    /// This is called before any `grade`. An error stops the class.
    fn prepare(&self, policy: &Policy<'_>) -> Result<()>;
    fn grade(&self, policy: &Policy<'_>, job: Job<'_>) -> Result<Findings>;
    /// This is told of each student whose work has just been graded.
    fn announce(&self, key: &str);
}

/// The real backend. A run that has nothing to grade never prepares it, and so compiles nothing.
pub struct CompilingBackend<'a> {
    /// The course as it is now, which may differ from the folder's copy.
    current: &'a Course,
    toolchain: OnceLock<Toolchain>,
    /// The current course's toolchain, if `toolchain` is the folder's own. Questions need the
    /// tools, which the folder does not keep because they decide no grade.
    toolchain_for_questions: OnceLock<Toolchain>,
}

impl<'a> CompilingBackend<'a> {
    pub fn new(current: &'a Course) -> Self {
        Self { current, toolchain: OnceLock::new(), toolchain_for_questions: OnceLock::new() }
    }
}

impl Backend for CompilingBackend<'_> {
    /// `build.rs` makes the digest of the grader's own sources.
    fn grader_version(&self) -> String {
        concat!(env!("CARGO_PKG_VERSION"), "+", env!("GRADER_SOURCES")).to_owned()
    }

    fn rustc_version(&self) -> Result<String> {
        Ok(digest([Toolchain::version_of(self.current)?.as_bytes()]))
    }

    fn prepare(&self, policy: &Policy<'_>) -> Result<()> {
        if self.toolchain.get().is_some() {
            return Ok(());
        }
        let copy = policy.course;
        let toolchain = if cache_key::of_libraries(copy)? == cache_key::of_libraries(self.current)?
        {
            note("Building the harness, and trying it on the solutions...");
            submission::check(policy, Toolchain::prepare(self.current)?)?
        } else {
            note("Building this folder's own harness, and trying it on the solutions...");
            // A current course that does not build costs the questions, and must not cost a grade.
            if let Ok(current) = Toolchain::prepare(self.current) {
                _ = self.toolchain_for_questions.set(current);
            }
            let toolchain =
                CourseCopy::make_buildable(copy).and_then(|()| Toolchain::prepare(copy));
            toolchain.and_then(|toolchain| submission::check(policy, toolchain)).context(
                "this folder's copy of the course cannot be used here. To grade everyone on the course as it is now, add --regrade. The reason",
            )?
        };
        _ = self.toolchain.set(toolchain);
        Ok(())
    }

    fn grade(&self, policy: &Policy<'_>, job: Job<'_>) -> Result<Findings> {
        let toolchain = self.toolchain.get().context("the compiler was not prepared")?;
        let mut grader = Grader::new(policy.course, toolchain, 1)?;
        let report = match job.report {
            Some(report) => report.clone(),
            None => submission::grade_with(&mut grader, policy, job.work)?,
        };
        if let Some(current) = self.toolchain_for_questions.get() {
            grader = Grader::new(policy.course, current, 1)?;
        }
        let ask = |&seed: &u64| {
            Some((seed, questions::from_program(&mut grader, job.work, &report, seed).ok()?))
        };
        Ok(Findings { questions: job.seeds.iter().filter_map(ask).collect(), report })
    }

    fn announce(&self, key: &str) {
        if !io::stderr().is_terminal() {
            note(&format!("graded {key}"));
        }
    }
}
