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

pub(super) fn write_submission(out: &Path, student: &Student, work: &Submission) -> Result<()> {
    write(&folder_of(out, student), work)
}

/// The starters, as base code, and the solutions, as if a student had handed them in.
pub(super) fn write_published_code(out: &Path, course: &Course) -> Result<()> {
    if course.has_solutions() {
        // No student's folder has such a name.
        let folder = out.join(FOLDER).join("submissions").join("published.solutions");
        write(&folder, &Submission::solutions(course)?)?;
    }
    write(&out.join(FOLDER).join("base"), &Submission::starters(course)?)
}

fn write(folder: &Path, work: &Submission) -> Result<()> {
    work.files().try_for_each(|(path, bytes)| files::write(&folder.join(path), bytes))
}
