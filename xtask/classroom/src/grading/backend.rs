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

/// This is a trait so that tests can run a whole class with no compiler.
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
        let has_same_libraries =
            cache_key::of_libraries(policy.course)? == cache_key::of_libraries(self.current)?;
        let toolchain = if has_same_libraries {
            note("Building the harness, and trying it on the solutions...");
            let toolchain = Toolchain::prepare(self.current)?;
            submission::check_solutions(policy, &toolchain)?;
            toolchain
        } else {
            note("Building this folder's own harness, and trying it on the solutions...");
            // If the current course does not build, there are no questions, but grading goes on.
            if let Ok(current) = Toolchain::prepare(self.current) {
                _ = self.toolchain_for_questions.set(current);
            }
            build_folders_copy(policy).context(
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
        let mut questions = Vec::new();
        for &seed in job.seeds {
            if let Ok(asked) = questions::from_program(&mut grader, job.work, &report, seed) {
                questions.push((seed, asked));
            }
        }
        Ok(Findings { report, questions })
    }

    fn announce(&self, key: &str) {
        if !io::stderr().is_terminal() {
            note(&format!("graded {key}"));
        }
    }
}

fn build_folders_copy(policy: &Policy<'_>) -> Result<Toolchain> {
    CourseCopy::make_buildable(policy.course)?;
    let toolchain = Toolchain::prepare(policy.course)?;
    submission::check_solutions(policy, &toolchain)?;
    Ok(toolchain)
}
