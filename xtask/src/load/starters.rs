//! The course's own code: each lab's starter, its solution and its given files.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::model::{Checkpoint, Course, PRISTINE, Sources, Submission, starter};
use crate::system::files;

impl Course {
    /// Whether `sources` are the checkpoint's starter and nothing more, from this handout or an
    /// older one.
    pub fn is_starter(&self, checkpoint: &Checkpoint, sources: &Sources) -> bool {
        let Some(lib) = sources.get("lib.rs") else { return false };
        let Ok(starter) = self.starter(checkpoint) else { return false };
        sources.len() == 1 && starter::is_untouched(&String::from_utf8_lossy(lib), &starter)
    }

    /// The folder with the course's own suite and `main.rs` for a checkpoint.
    pub fn given_folder(&self, checkpoint: &str) -> PathBuf {
        given_folder(&self.root, checkpoint)
    }

    /// Whether the course holds its answers, as a clone does and a handout does not.
    pub fn has_solutions(&self) -> bool {
        self.root.join("solutions").is_dir()
    }

    /// The text of a checkpoint's solution.
    pub fn solution(&self, checkpoint: &Checkpoint) -> Result<String> {
        if !self.has_solutions() {
            bail!("this copy of the course has no solutions; only an instructor's copy has them");
        }
        files::read_text(&self.root.join(checkpoint.solution_file()))
    }

    /// The text of a checkpoint's `lib.rs` before any work.
    pub fn starter(&self, checkpoint: &Checkpoint) -> Result<String> {
        let pristine = self.root.join(PRISTINE).join(checkpoint.lab_file());
        if pristine.is_file() {
            return files::read_text(&pristine);
        }
        starter::generate(&self.solution(checkpoint)?, &checkpoint.solution_file())
    }
}

impl Submission {
    /// The course's own answers.
    pub fn solutions(course: &Course) -> Result<Self> {
        Self::of_each(course, Course::solution)
    }

    /// The labs before any work.
    pub fn starters(course: &Course) -> Result<Self> {
        Self::of_each(course, Course::starter)
    }

    fn of_each(
        course: &Course,
        text: impl Fn(&Course, &Checkpoint) -> Result<String>,
    ) -> Result<Self> {
        let mut submission = Self::default();
        for checkpoint in &course.checkpoints {
            submission = submission.with_lib(checkpoint, &text(course, checkpoint)?);
        }
        Ok(submission)
    }

    /// Whether there is work on `checkpoint`: sources that are not its starter.
    pub fn has_begun(&self, course: &Course, checkpoint: &Checkpoint) -> bool {
        self.sources(checkpoint).is_some_and(|sources| !course.is_starter(checkpoint, sources))
    }
}

pub(super) fn given_folder(root: &Path, checkpoint: &str) -> PathBuf {
    let pristine = root.join(PRISTINE).join("labs").join(checkpoint);
    if pristine.is_dir() { pristine } else { root.join("labs").join(checkpoint) }
}
