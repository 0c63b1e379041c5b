//! Whose work a command is given. Work that is not the user's own is confined.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::forward;
use crate::model::{Course, Submission};
use crate::system::files;

/// Holds a copy of each zip that `submit` has written, by which the zip is known again.
const SUBMITTED: &str = "target/sudoku-labs/submitted";
const NAME_A_COURSE: &str = "A course is built with all your rights, so it must not come from the \
    work that is confined. Name your own copy of the course with --course PATH, and give the work \
    with --work PATH or --submission PATH. If the work is your own, add --unconfined";

/// The code that a command runs.
pub enum Subject<'a> {
    /// The course's own answers.
    Solutions,
    /// The `labs/` of the course's folder.
    LabsOfTheCourse,
    /// The folder that `--work` names.
    Workspace(&'a Path),
    /// The folder or zip that `--submission` names, and the work in it.
    Submission(&'a Path, &'a Submission),
}

impl Subject<'_> {
    /// Whether it is the user's own code, which they trusted already by starting this program.
    pub(crate) fn is_the_users_own(&self, course: &Course) -> Result<bool> {
        match self {
            Self::Solutions | Self::LabsOfTheCourse => Ok(true),
            _ if !forward::was_built_from(course) => Ok(false),
            Self::Workspace(folder) => Ok(real(folder)? == real(&course.root)?),
            Self::Submission(_, submission) => was_written_here(course, submission),
        }
    }

    /// Fails if confining it would be of no use, because `course` is part of the same work.
    pub(crate) fn refuse_its_own_course(
        &self,
        course: &Course,
        course_is_named: bool,
    ) -> Result<()> {
        let work = match self {
            Self::Solutions => return Ok(()),
            Self::LabsOfTheCourse => &course.root,
            Self::Workspace(path) | Self::Submission(path, _) => *path,
        };
        refuse_course_inside(course, work)?;
        if course_is_named || forward::was_built_from(course) {
            return Ok(());
        }
        // An installed program takes the course around the current folder, which may be a student's.
        let labs = Submission::read(&course.root, course).unwrap_or_default();
        if course.checkpoints.iter().any(|lab| labs.has_begun(course, lab)) {
            bail!("the course in {} holds someone's work. {NAME_A_COURSE}", course.root.display());
        }
        Ok(())
    }
}

/// Fails if `course` lies in `work`, which is someone else's and is about to be confined.
pub fn refuse_course_inside(course: &Course, work: &Path) -> Result<()> {
    if real(&course.root)?.starts_with(real(work)?) {
        bail!("the course in {} is part of the work. {NAME_A_COURSE}", course.root.display());
    }
    Ok(())
}

/// Remembers that the user made `zip` from the work in `folder`.
pub(super) fn remember_zip(folder: &Path, zip: &[u8]) {
    // Without the copy, the zip is still known for as long as the labs do not change.
    let _ = files::write_atomically(&copy_of(folder, zip), zip);
}

/// Whether `submission` holds only what is in the course's `labs/`, or what `submit` took from it.
fn was_written_here(course: &Course, submission: &Submission) -> Result<bool> {
    let zip = submission.to_zip()?;
    if fs::read(copy_of(&course.root, &zip)).is_ok_and(|copy| copy == zip) {
        return Ok(true);
    }
    let own = Submission::from_folder(&course.root, course).unwrap_or_default();
    Ok(submission.labs.iter().all(|(lab, sources)| own.labs.get(lab) == Some(sources)))
}

fn copy_of(folder: &Path, zip: &[u8]) -> PathBuf {
    let mut checksum = flate2::Crc::new();
    checksum.update(zip);
    folder.join(SUBMITTED).join(format!("{:08x}.zip", checksum.sum()))
}

fn real(path: &Path) -> Result<PathBuf> {
    path.canonicalize().with_context(|| format!("cannot use {}", path.display()))
}
