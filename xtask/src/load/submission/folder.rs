//! Reads the labs of a workspace, and looks at nothing else in it.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail};
use walkdir::{DirEntry, WalkDir};

use super::source::{is_answers, is_source};
use crate::model::{Checkpoint, Course, Submission};

const MAX_DEPTH: usize = 8;

impl Submission {
    /// What is in the `labs/` of `root`, which may be nothing.
    pub(crate) fn from_folder(root: &Path, course: &Course) -> Result<Self> {
        let mut submission = Self::default();
        for checkpoint in &course.checkpoints {
            let source_folder = root.join(checkpoint.source_folder());
            if let Some(link) = source_folder.ancestors().take(3).find(|folder| folder.is_symlink())
            {
                bail!("{} is a link; put the folder itself there", link.display());
            }
            if source_folder.is_dir() {
                add_folder(&mut submission, checkpoint, &source_folder)?;
                add_answers(
                    &mut submission,
                    checkpoint,
                    &root.join("labs").join(&checkpoint.name),
                )?;
            }
        }
        Ok(submission)
    }
}

fn add_folder(submission: &mut Submission, checkpoint: &Checkpoint, folder: &Path) -> Result<()> {
    let is_shown = |entry: &DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    for entry in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_shown) {
        let entry = entry.with_context(|| format!("cannot list {}", folder.display()))?;
        let path = entry.path();
        let kind = entry.file_type();
        if kind.is_dir() && entry.depth() > MAX_DEPTH {
            bail!("{} is more than {MAX_DEPTH} folders deep; move it up", path.display());
        }
        if kind.is_dir() || !is_source(&entry.file_name().to_string_lossy()) {
            continue;
        }
        if !kind.is_file() {
            bail!("{} is a link or a device; put the file itself there", path.display());
        }
        let parts: Vec<_> =
            path.strip_prefix(folder)?.iter().map(|part| part.to_string_lossy()).collect();
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        submission.add_source(checkpoint, &parts.join("/"), file)?;
    }
    Ok(())
}

fn add_answers(submission: &mut Submission, checkpoint: &Checkpoint, lab: &Path) -> Result<()> {
    for entry in WalkDir::new(lab).max_depth(2).sort_by_file_name().into_iter().flatten() {
        let path = entry.path();
        if entry.file_type().is_file() && is_answers(&entry.file_name().to_string_lossy()) {
            let file = File::open(path).with_context(|| format!("cannot read {}", path.display()));
            return submission.add_answers(checkpoint, file?);
        }
    }
    Ok(())
}
