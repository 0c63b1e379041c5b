//! Everyone's sources in one shape, which JPlag and `check --work` both read. A group's are
//! there once, so that its members are not taken for copies of each other.

use anyhow::Result;
use xtask::model::{Course, Submission};

use crate::model::Student;
use crate::store::OutputFile;

pub(super) const FOLDER: &str = "jplag";

/// From the top of the results folder.
pub(super) fn folder_of(student: &Student) -> String {
    format!("{FOLDER}/submissions/{}", student.work_slug)
}

/// The starters, as base code, and the solutions, as if a student had handed them in.
pub(super) fn published_code(course: &Course) -> Result<Vec<OutputFile>> {
    let mut code = files(&format!("{FOLDER}/base"), &Submission::starters(course)?);
    if course.has_solutions() {
        // No student's folder has such a name.
        let folder = format!("{FOLDER}/submissions/published.solutions");
        code.extend(files(&folder, &Submission::solutions(course)?));
    }
    Ok(code)
}

pub(super) fn files(folder: &str, work: &Submission) -> Vec<OutputFile> {
    work.files().map(|(path, bytes)| (format!("{folder}/{path}"), bytes.to_vec())).collect()
}
