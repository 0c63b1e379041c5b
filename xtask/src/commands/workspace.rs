//! What the student's commands share: the course, the work, and where to point next.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::links::refuse_links;
use crate::grading::{Fault, Grader, Toolchain};
use crate::model::{
    CaseReport, Checkpoint, CheckpointReport, Course, Status, Submission, declaration_line,
};
use crate::system::parallel;
use crate::system::terminal::{Busy, Style};

pub(crate) struct Workspace<'a> {
    pub(crate) course: &'a Course,
    /// The folder that holds the student's `labs/`.
    pub(crate) folder: &'a Path,
    pub(crate) style: Style,
}

impl<'a> Workspace<'a> {
    pub(crate) fn new(course: &'a Course, work: Option<&'a Path>) -> Result<Self> {
        let work = work.unwrap_or(&course.root);
        if !work.is_dir() {
            bail!("{} is not a folder; give --work the one that holds labs/", work.display());
        }
        if work.canonicalize()? != course.root.canonicalize()? {
            refuse_links(course, work)?;
        }
        Ok(Self { course, folder: work, style: Style::for_stdout() })
    }

    pub(crate) fn sources(&self) -> Result<Submission> {
        Submission::read(self.folder, self.course)
    }

    /// Does `job` in a new grader, saying meanwhile that something is happening.
    pub(crate) fn with_grader<T>(
        &self,
        job: impl FnOnce(&mut Grader<'_>) -> Result<T>,
    ) -> Result<T> {
        let toolchain = self.toolchain()?;
        let _busy = Busy::with("Compiling and running...");
        job(&mut Grader::new(self.course, &toolchain, parallel::cores())?)
    }

    pub(crate) fn toolchain(&self) -> Result<Toolchain> {
        let _busy = Busy::with("Building the test harness (slow only the first time)...");
        Toolchain::prepare(self.course)
    }

    /// The function, file and chapter to turn to about `failure`.
    pub(crate) fn directions(
        &self,
        sources: &Submission,
        fault: Fault<'_>,
        failure: &CaseReport,
    ) -> String {
        let Fault { checkpoint, function } = fault;
        let chapter = format!("Chapter: {} (cargo xtask book --open)", checkpoint.title);
        let Some(function) = function else {
            return format!("Next:    make {} compile\n{chapter}", checkpoint.lab_file());
        };
        let lib = sources.sources(checkpoint).and_then(|sources| sources.get("lib.rs"));
        let line = lib.and_then(|lib| declaration_line(lib, function));
        let line = line.map_or(String::new(), |number| format!(":{number}"));
        let verb = if failure.status == Status::Todo { "write" } else { "fix" };
        format!(
            "Next:    {verb} {} in {}{line}\n{chapter}",
            self.style.strong(&format!("`{function}`")),
            checkpoint.lab_file()
        )
    }

    /// What to say when `checkpoint` passes.
    pub(crate) fn congratulations(&self, checkpoint: &Checkpoint) -> String {
        let mut text = self.style.good(&format!("Checkpoint {} passes.", checkpoint.number));
        text += &format!("\nSee it run:  cargo run -p lab{} puzzles.txt", checkpoint.name);
        if self.course.has_solutions() {
            text +=
                &format!("\nCompare it:  {}, explained in the book", checkpoint.solution_file());
        }
        text
    }

    /// `path` as short as it can be written.
    pub(crate) fn show(&self, path: &Path) -> String {
        let here = std::env::current_dir().unwrap_or_default();
        path.strip_prefix(here).unwrap_or(path).display().to_string()
    }
}

/// The first of `candidates` that does not pass, or else the last, with its report.
pub(crate) fn first_unfinished<'c>(
    grader: &mut Grader<'_>,
    sources: &Submission,
    candidates: &[&'c Checkpoint],
    seed: u64,
) -> Result<(&'c Checkpoint, CheckpointReport)> {
    let (last, earlier) = candidates.split_last().context("there is no checkpoint to check")?;
    for checkpoint in earlier {
        let report = grader.check(sources, checkpoint, seed)?;
        if !report.passed() {
            return Ok((checkpoint, report));
        }
    }
    Ok((last, grader.check(sources, last, seed)?))
}
