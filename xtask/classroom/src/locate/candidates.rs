//! The files of a submission that may be the student's work, before any is chosen.

use std::collections::BTreeMap;

use xtask::model::{Course, Submission};

use super::archive_kind::ArchiveKind;
use super::path_kind::{self, encloses, parts_of};

/// How many files a message names as examples.
pub(super) const EXAMPLES: usize = 3;

/// Each file goes by its label: its path from the top of the submission, through any archives.
#[derive(Default)]
pub(super) struct Candidates {
    /// The copies of the labs, by their top folder.
    pub(super) copies: BTreeMap<String, Submission>,
    /// The Rust files that are in no lab's folder, with their contents.
    pub(super) loose: BTreeMap<String, Vec<u8>>,
    /// The loose files that are too large to read. They matter only in a bare `src/`.
    pub(super) too_large: Vec<String>,
    /// The inner archives that could not be used. They matter only if the work may be in them.
    pub(super) refused: Vec<(String, anyhow::Error)>,
    /// The archives of kinds that cannot be opened.
    pub(super) unopened: Vec<(String, ArchiveKind)>,
    /// The Rust files that have another ending, such as `lib.rs.txt`.
    pub(super) misnamed: Vec<String>,
    /// A few of the other files, so that a message can say what came instead of labs.
    pub(super) others: Vec<String>,
}

impl Candidates {
    /// Records a file that is not read.
    pub(super) fn add_unread(&mut self, course: &Course, label: &str) {
        let parts = parts_of(label);
        if let Some(kind) = ArchiveKind::by_name(label)
            && !path_kind::is_skipped(course, &parts)
        {
            self.unopened.push((label.to_owned(), kind));
        } else if path_kind::is_misnamed(course, &parts) {
            self.misnamed.push(label.to_owned());
        } else if self.others.len() < EXAMPLES {
            self.others.push(label.to_owned());
        }
    }

    /// Forgets what was found in a broken archive, so that half of it is not graded as all of it.
    pub(super) fn refuse_archive(&mut self, label: &str, error: anyhow::Error) {
        self.copies.retain(|top, _| !encloses(label, top));
        self.loose.retain(|file, _| !encloses(label, file));
        self.refused.push((label.to_owned(), error));
    }
}
