//! Everyone's sources in one shape, which JPlag and `check --work` both read.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xtask::course::Course;
use xtask::files;
use xtask::submission::Submission;

use crate::model::Student;

pub(super) const FOLDER: &str = "jplag";

pub(super) fn folder_of(out: &Path, student: &Student) -> PathBuf {
    out.join(FOLDER).join("submissions").join(&student.slug)
}

pub fn write_submission(out: &Path, student: &Student, work: &Submission) -> Result<()> {
    write(&folder_of(out, student), work)
}

pub(super) fn write_base_code(out: &Path, course: &Course) -> Result<()> {
    write(&out.join(FOLDER).join("base"), &Submission::starters(course)?)
}

fn write(folder: &Path, work: &Submission) -> Result<()> {
    work.files().try_for_each(|(path, bytes)| files::write(&folder.join(path), bytes))
}
