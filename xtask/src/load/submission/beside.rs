//! The files in a lab's folder that are not its sources. Work that was put there is never graded.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::source::{MAX_FILE_BYTES, is_source};
use crate::model::Checkpoint;

const MAX_DEPTH: usize = 3;
const MAX_FILES: usize = 50;

/// Each such file by its path from `root`. What cannot be read is left out, as this is only advice.
pub(crate) fn files_beside(root: &Path, checkpoint: &Checkpoint) -> BTreeMap<String, Vec<u8>> {
    let lab = root.join("labs").join(&checkpoint.name);
    let sources = lab.join("src");
    let may_hold_work = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_graded = entry.path().starts_with(&sources) && is_source(&name);
        !name.starts_with('.') && name != "target" && !is_graded
    };
    let tree = WalkDir::new(&lab).follow_root_links(false).max_depth(MAX_DEPTH).sort_by_file_name();
    let entries = tree.into_iter().filter_entry(may_hold_work).flatten();
    let is_small_file = |entry: &DirEntry| {
        entry.metadata().is_ok_and(|about| about.is_file() && about.len() <= MAX_FILE_BYTES)
    };

    let mut files = BTreeMap::new();
    for entry in entries.filter(is_small_file).take(MAX_FILES) {
        let path = entry.path().strip_prefix(root).unwrap_or(entry.path());
        if let Ok(bytes) = fs::read(entry.path()) {
            files.insert(path.to_string_lossy().replace('\\', "/"), bytes);
        }
    }
    files
}
