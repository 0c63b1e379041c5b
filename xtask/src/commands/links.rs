//! Commands read and write a few files in the folder of the work. In someone else's folder, a link
//! in the place of one of those could lead them to any file of the user's.

use std::path::Path;

use anyhow::{Result, bail};
use walkdir::WalkDir;

use crate::model::Course;

/// The folders in which commands keep files of their own.
const OUR_FOLDERS: [&str; 2] = ["target/sudoku-labs", ".backups"];

/// Fails if any place that a command uses in `work` is not a plain file or folder.
pub(super) fn refuse_links(course: &Course, work: &Path) -> Result<()> {
    let mut places = vec!["submission.zip".to_owned()];
    places.extend(OUR_FOLDERS.map(str::to_owned));
    places.extend(course.checkpoints.iter().map(|lab| lab.lab_file()));
    for place in &places {
        for part in Path::new(place).ancestors().filter(|part| !part.as_os_str().is_empty()) {
            refuse_link(&work.join(part))?;
        }
    }
    for folder in OUR_FOLDERS {
        // A backup is moved as a whole, so what lies deeper in it is never opened.
        for entry in WalkDir::new(work.join(folder)).max_depth(4).into_iter().flatten() {
            refuse_link(entry.path())?;
        }
    }
    Ok(())
}

fn refuse_link(path: &Path) -> Result<()> {
    if path.symlink_metadata().is_ok_and(|about| !about.is_file() && !about.is_dir()) {
        bail!(
            "{} is a link or a device, which could lead out of the work; remove it",
            path.display()
        );
    }
    Ok(())
}
