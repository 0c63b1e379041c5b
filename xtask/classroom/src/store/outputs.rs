//! The files that runs write for people. A run replaces or removes only what a run wrote, and it
//! does not write again what has not changed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use xtask::system::files;

use super::folder::Folder;
use crate::model::digest;

const LIST: &str = "outputs.json";
/// This file is there while a run is writing, so the next run knows if one was stopped.
const UNFINISHED: &str = "writing";
const LONGEST_WRITING: Duration = Duration::from_secs(300);

/// A path from the top of the results folder, with forward slashes, and the file's contents.
pub type OutputFile = (String, Vec<u8>);

pub struct Outputs<'a> {
    folder: &'a Folder,
    before: BTreeMap<String, OutputGroup>,
    now: BTreeMap<String, OutputGroup>,
    /// By path: the digest of what the last run left there.
    ours: BTreeMap<String, String>,
    /// A run that was stopped did not list its files, and neither did the older formats. A file under
    /// one of our names is taken to be theirs if it was written in this span of time.
    unlisted: Option<RangeInclusive<SystemTime>>,
    /// Where each file was moved that a person had put under one of our names.
    pub moved_aside: Vec<PathBuf>,
}

/// Files that are made together.
#[derive(Clone, Serialize, Deserialize)]
struct OutputGroup {
    /// A digest of all that they are made from.
    key: String,
    /// By path: the digest of each.
    files: BTreeMap<String, String>,
}

impl<'a> Outputs<'a> {
    pub fn new(folder: &'a Folder) -> Self {
        let list: Option<BTreeMap<String, OutputGroup>> = folder.load_value(LIST);
        let unlisted = if list.is_none() {
            Some(SystemTime::UNIX_EPOCH..=SystemTime::now())
        } else {
            let began = modified(&folder.storage_folder().join(UNFINISHED));
            began.map(|began| began..=began + LONGEST_WRITING)
        };
        let before = list.unwrap_or_default();
        let ours = before.values().flat_map(|group| group.files.clone()).collect();
        let now = BTreeMap::new();
        Self { folder, before, now, ours, unlisted, moved_aside: Vec::new() }
    }

    /// Records that files are being written, in case the run is stopped before it lists them.
    pub fn start_writing(&self) -> Result<()> {
        self.folder.write(UNFINISHED, b"")
    }

    /// Writes the files that `make` gives, unless those that were made from the same `key` are
    /// still there.
    pub fn write_group(
        &mut self,
        name: &str,
        key: &str,
        make: impl FnOnce() -> Result<Vec<OutputFile>>,
    ) -> Result<()> {
        if let Some(group) = self.before.remove(name)
            && group.key == key
            && group.files.keys().all(|path| self.is_unchanged(path))
        {
            self.now.insert(name.to_owned(), group);
            return Ok(());
        }
        let mut digests = BTreeMap::new();
        for (path, bytes) in make()? {
            self.remove(&path)?;
            files::write(&self.path(&path), &bytes)?;
            digests.insert(path, digest([bytes.as_slice()]));
        }
        self.now.insert(name.to_owned(), OutputGroup { key: key.to_owned(), files: digests });
        Ok(())
    }

    /// Writes one file, which is then either whole or absent.
    pub fn write_file(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        self.remove(path)?;
        files::write_atomically(&self.path(path), bytes)?;
        let files = BTreeMap::from([(path.to_owned(), digest([bytes]))]);
        self.now.insert(path.to_owned(), OutputGroup { key: String::new(), files });
        Ok(())
    }

    /// Frees a name. A file there that a person wrote or edited is moved aside, and not removed.
    pub fn remove(&mut self, path: &str) -> Result<()> {
        let file = self.path(path);
        if file.symlink_metadata().is_err() {
            return Ok(());
        }
        let freed = if self.is_unchanged(path) || self.is_unlisted_output(&file) {
            fs::remove_file(&file)
        } else {
            let aside = free_name_beside(&file);
            self.moved_aside.push(aside.clone());
            fs::rename(&file, aside)
        };
        freed.with_context(|| format!("cannot replace {}; is it open?", file.display()))
    }

    fn is_unlisted_output(&self, file: &Path) -> bool {
        let Some(span) = &self.unlisted else { return false };
        file.is_file() && modified(file).is_some_and(|time| span.contains(&time))
    }

    /// Whether the file is there, and is as the last run left it.
    pub fn is_unchanged(&self, path: &str) -> bool {
        let Some(written) = self.ours.get(path) else { return false };
        fs::read(self.path(path)).is_ok_and(|bytes| digest([bytes.as_slice()]) == *written)
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path.join(path)
    }

    /// Removes the last run's files that this run did not write, and returns `moved_aside`.
    pub fn finish(self) -> Result<Vec<PathBuf>> {
        let written = BTreeSet::from_iter(self.now.values().flat_map(|group| group.files.keys()));
        for path in self.ours.keys() {
            if written.contains(path) || !self.is_unchanged(path) {
                continue;
            }
            let file = self.path(path);
            fs::remove_file(&file).with_context(|| format!("cannot remove {}", file.display()))?;
            // This stops at the first folder that is not empty, and the results folder never is.
            _ = file.ancestors().skip(1).try_for_each(fs::remove_dir);
        }
        self.folder.store_value(LIST, &self.now)?;
        _ = fs::remove_file(self.folder.storage_folder().join(UNFINISHED));
        Ok(self.moved_aside)
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

/// Such as `grades.edited-1.csv`.
fn free_name_beside(file: &Path) -> PathBuf {
    let extension = file.extension().unwrap_or_default().display();
    let mut names = (1..).map(|number| file.with_extension(format!("edited-{number}.{extension}")));
    names.find(|name| name.symlink_metadata().is_err()).expect("some number is free")
}
