//! What the student's commands share: the course, the work, and where to point next.

use std::path::Path;

use anyhow::{Result, bail};

use super::links::refuse_links;
use crate::grading::{Fault, Grader, Place, Toolchain};
use crate::model::{CaseReport, Checkpoint, Course, Modules, Status, Submission};
use crate::system::parallel;
use crate::system::terminal::{Busy, Style};

/// The course, and the labs that a command works on.
pub struct Workspace<'a> {
    /// The course.
    pub course: &'a Course,
    /// The folder that holds the student's `labs/`.
    pub folder: &'a Path,
    pub(crate) style: Style,
}

impl<'a> Workspace<'a> {
    /// The labs in the folder `work`, or else those of `course`.
    pub fn new(course: &'a Course, work: Option<&'a Path>) -> Result<Self> {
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
    pub fn with_grader<T>(&self, job: impl FnOnce(&mut Grader<'_>) -> Result<T>) -> Result<T> {
        let toolchain = self.toolchain()?;
        let _busy = Busy::with("Compiling and running...");
        job(&mut Grader::new(self.course, &toolchain, parallel::cores())?)
    }

    pub(crate) fn toolchain(&self) -> Result<Toolchain> {
        let _busy = Busy::with("Building the test harness (slow only the first time)...");
        Toolchain::prepare_lazily(self.course)
    }

    /// The line that says which item or error to fix for `failure`, and where it is.
    pub(crate) fn next_step(
        &self,
        work: &Submission,
        fault: Fault<'_>,
        failure: &CaseReport,
    ) -> String {
        let Fault { checkpoint, item } = fault;
        let Some(name) = item else {
            return match Place::to_fix_in(&failure.message) {
                Some(place) => format!("Next:    fix the error at {place}"),
                None => format!("Next:    fix the error in {}", checkpoint.lab_file()),
            };
        };
        let modules = work.sources(checkpoint).map(Modules::of);
        if let Some(modules) = &modules
            && let Some((function, place)) = panicking_function(modules, checkpoint, failure)
            && checkpoint.task_of(name).is_some_and(|task| task.name == failure.task)
        {
            return format!(
                "Next:    fix {} in {place}",
                self.style.strong(&format!("`{function}`"))
            );
        }
        let place = match modules.as_ref().and_then(|modules| modules.declaration(name)) {
            Some((path, line)) => format!("{}/{path}:{line}", checkpoint.source_folder()),
            None => checkpoint.lab_file(),
        };
        let verb = if failure.status == Status::Todo { "write" } else { "fix" };
        format!("Next:    {verb} {} in {place}", self.style.strong(&format!("`{name}`")))
    }

    /// Where to read about `checkpoint`.
    pub(crate) fn chapter(&self, checkpoint: &Checkpoint) -> String {
        format!("Chapter: {} (cargo xtask book --open)", checkpoint.title)
    }

    /// What to say when `checkpoint` passes.
    pub(crate) fn congratulations(&self, checkpoint: &Checkpoint) -> String {
        let mut text = self.style.good(&format!("Checkpoint {} passes.", checkpoint.number));
        let command = format!("cargo run -p lab{} {}", checkpoint.name, checkpoint.run_with);
        text += &format!("\nSee it run:  {}", command.trim_end());
        if self.course.has_solutions() {
            text +=
                &format!("\nCompare it:  {}, explained in the book", checkpoint.solution_file());
        }
        text
    }

    /// `path`, relative to the current folder if it lies there.
    pub(crate) fn show(&self, path: &Path) -> String {
        let here = std::env::current_dir().unwrap_or_default();
        path.strip_prefix(here).unwrap_or(path).display().to_string()
    }
}

/// The function of the lab in which `failure` panicked, and the line. The cause is more often there
/// than in the task's own function or struct.
fn panicking_function<'a>(
    modules: &'a Modules<'_>,
    checkpoint: &Checkpoint,
    failure: &'a CaseReport,
) -> Option<(&'a str, Place<'a>)> {
    let place =
        Place::first_in(failure.message.strip_prefix("Your code panicked at ")?.lines().next()?)?;
    let folder = checkpoint.source_folder();
    let (_, outline) =
        modules.files.iter().find(|(path, _)| place.is_in(&format!("{folder}/{path}")))?;
    Some((&outline.function_at(place.line)?.name, place))
}
