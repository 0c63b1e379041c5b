//! `submission.zip`, as `cargo xtask submit` writes it.

use std::path::Path;

use anyhow::{Result, bail};

use super::source::is_source;
use crate::model::{ANSWERS, Course, Submission};
use crate::system::zip::{self, Entry, Zip};

/// The zip's comment. A zip made by hand has none, and is read the same way.
const FORMAT: &str = "sudoku-labs submission, format 1";

impl Submission {
    /// The submission as a zip. The same sources always give the same bytes.
    pub fn to_zip(&self) -> Result<Vec<u8>> {
        zip::pack(FORMAT, self.files())
    }

    /// Reads a zip that holds only what `submit` puts in one. Any other file might be the real
    /// work, so it is an error.
    pub(crate) fn from_zip(path: &Path, course: &Course) -> Result<Self> {
        let zip = Zip::open(path)?;
        let mut submission = Self::default();
        for entry in zip.entries() {
            submission.add_entry(&zip, entry, course)?;
        }
        Ok(submission)
    }

    fn add_entry(&mut self, zip: &Zip, entry: &Entry, course: &Course) -> Result<()> {
        let parts: Vec<&str> = entry.name.split('/').collect();
        let is_plain =
            |part: &&str| !part.is_empty() && !part.starts_with('.') && !part.contains('\\');
        if let ["labs", name, within @ ..] = &parts[..]
            && let Some(lab) = course.checkpoints.iter().find(|lab| lab.name == *name)
            && parts.iter().all(is_plain)
            && !entry.is_link
        {
            match within {
                [ANSWERS] => return self.add_answers(lab, zip.contents(entry)?),
                ["src", path @ ..] if is_source(&entry.name) => {
                    return self.add_source(lab, &path.join("/"), zip.contents(entry)?);
                }
                _ => {}
            }
        }
        bail!(
            "it holds {:?}, which is not part of a lab; make the zip with `cargo xtask submit`",
            entry.name
        )
    }
}
