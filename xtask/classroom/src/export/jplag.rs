//! Everyone's sources in one shape, which JPlag and `check --work` both read. A group's are
//! there once, so that its members are not taken for copies of each other.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xtask::model::{Course, Submission};
use xtask::system::files;

use crate::model::Student;

pub(super) const FOLDER: &str = "jplag";

pub(super) fn folder_of(out: &Path, student: &Student) -> PathBuf {
    out.join(FOLDER).join("submissions").join(&student.work_slug)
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
