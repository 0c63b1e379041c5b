//! A results folder's own copy of the course. Work that comes late is graded on it, whatever has
//! happened to the instructor's clone since.

use std::fs;

use anyhow::{Context, Result};
use toml_edit::{Array, DocumentMut, value};
use xtask::model::{Course, MANIFEST, PRISTINE};
use xtask::questions::QUIZ_FILE;
use xtask::system::files;
use xtask::system::scratch::{self, Scratch};

use super::folder::Folder;
use crate::bundle::Bundle;

/// The packages that the suites link against.
const LIBRARIES: [&str; 2] = ["labs/kit", "labs/harness"];
/// A course may lack any of these.
const OPTIONAL_FILES: [&str; 5] = [
    "Cargo.toml",
    "Cargo.lock",
    "puzzles.txt",
    QUIZ_FILE,
    "book/src/instructors/check-off-answers.md",
];
const EXTENSION: &str = "course";

/// The copy, unpacked for the length of a run.
pub struct CourseCopy {
    pub course: Course,
    _scratch: Scratch,
}

/// The files of `course` that grading and the check-off sheets read.
pub fn pack_course(course: &Course) -> Result<Bundle> {
    let root = &course.root;
    let mut bundle = Bundle::default();
    bundle.add_file(root, MANIFEST)?;
    let mut optional = Vec::from_iter(OPTIONAL_FILES.map(str::to_owned));
    for lab in &course.checkpoints {
        let name = &lab.name;
        bundle.add(&format!("labs/{name}/tests/suite.rs"), lab.suite.clone());
        if let Some(private) = &lab.private_suite {
            bundle.add(&private.file, private.text.clone());
        }
        optional.push(lab.solution_file());
        optional.push(format!("labs/{name}/main.rs"));
        optional.push(format!("book/src/labs/{name}.md"));
    }
    for file in optional.iter().filter(|file| root.join(file).is_file()) {
        bundle.add_file(root, file)?;
    }
    let starters = format!("{PRISTINE}/labs");
    for folder in LIBRARIES.into_iter().chain([starters.as_str()]) {
        if root.join(folder).is_dir() {
            bundle.add_folder(root, folder)?;
        }
    }
    bundle.remove_folder("labs/kit/tests");
    Ok(bundle)
}

impl CourseCopy {
    /// Stores a packed course, and returns its digest.
    pub fn store(folder: &Folder, course: &Bundle) -> Result<String> {
        folder.store(EXTENSION, &course.to_uncompressed_zip()?)
    }

    /// Student code is confined in the copy as it is in the `current` course.
    pub fn open(folder: &Folder, digest: &str, current: &Course) -> Result<Self> {
        let zip = folder.load(digest, EXTENSION).context(
            "the folder's copy of the course is damaged; add --regrade to grade on the course as it is now",
        )?;
        let scratch = Scratch::new_in(&scratch::root(&current.spare_scratch_folder())?)?;
        // The copy holds the solutions, and others may use this machine.
        #[cfg(unix)]
        fs::set_permissions(scratch.path(), std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        Bundle::from_zip(&zip)?.write_folder(scratch.path())?;
        let mut course = Course::load(scratch.path()).context(
            "this version cannot read the folder's copy of the course; add --regrade to grade on the course as it is now",
        )?;
        course.confinement.clone_from(&current.confinement);
        Ok(Self { course, _scratch: scratch })
    }

    /// Makes the copy a cargo workspace of its libraries alone, so that they can be built there.
    pub fn make_buildable(course: &Course) -> Result<()> {
        let path = course.root.join("Cargo.toml");
        let mut manifest: DocumentMut = files::read_text(&path)?.parse()?;
        manifest["workspace"]["members"] = value(Array::from_iter(LIBRARIES));
        manifest["workspace"]["default-members"] = value(Array::from_iter(LIBRARIES));
        Ok(fs::write(path, manifest.to_string())?)
    }
}
