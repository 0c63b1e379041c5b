//! Reads a student's work: the `.rs` files under each `labs/<checkpoint>/src/`, and `ANSWERS.md`.
//!
//! Manifests, suites and build scripts are never read, so editing them cannot change a grade.
//! Work that is laid out in any other way is found by `sudoku-labs`.

mod archive;
mod beside;
mod folder;
pub mod source;

use std::path::Path;

use anyhow::{Context, Result, bail};

pub(crate) use beside::files_beside;

use crate::model::{Course, Submission};

impl Submission {
    /// Reads the `labs/` of a folder, or a zip that `submit` wrote.
    pub fn read(path: &Path, course: &Course) -> Result<Self> {
        let result = if path.is_dir() {
            Self::from_folder(path, course)
        } else {
            Self::from_zip(path, course)
        };
        let submission = result.with_context(|| format!("cannot use {}", path.display()))?;
        if submission.is_empty() {
            bail!(
                "cannot use {}: it holds no lab; a submission is a folder or a zip with files such as {}",
                path.display(),
                course.checkpoints[0].lab_file()
            );
        }
        Ok(submission)
    }
}
