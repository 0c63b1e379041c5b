//! The folder or zip that holds a class's work.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use xtask::submission::{Search, open_archive};
use zip::ZipArchive;

use super::systems::Layout;

pub enum Download {
    Folder(PathBuf),
    Zip {
        zip: Mutex<ZipArchive<BufReader<File>>>,
        /// For each name at the top, its entries' numbers and their paths below it.
        entries: BTreeMap<String, Vec<(usize, String)>>,
    },
}

/// A file or folder at the top of a download.
pub struct Entry {
    pub name: String,
    pub is_folder: bool,
    on_disk: PathBuf,
}

impl Download {
    /// Opens `path`, and lists what is at its top.
    pub fn open(path: &Path) -> Result<(Self, Vec<Entry>)> {
        let opened = if path.is_dir() { Self::of_folder(path) } else { Self::of_zip(path) };
        let (download, entries) =
            opened.with_context(|| format!("cannot use {}", path.display()))?;
        if entries.iter().any(|entry| entry.name == "labs") {
            bail!(
                "{} is one student's work, not a class's; use `grade --submission`, or give the folder around it",
                path.display()
            );
        }
        Ok((download, entries))
    }

    fn of_folder(folder: &Path) -> Result<(Self, Vec<Entry>)> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder)? {
            let on_disk = PathBuf::from(entry?.file_name());
            let name = on_disk.to_string_lossy().into_owned();
            let is_folder = folder.join(&on_disk).is_dir();
            entries.extend((!is_litter(&name)).then_some(Entry { name, is_folder, on_disk }));
        }
        entries.sort_by(|one, other| one.on_disk.cmp(&other.on_disk));
        // A folder that holds only the download, zipped or not, stands for the download.
        if let [only] = &entries[..]
            && Layout::detect(&[&only.name]).0.is_none()
            && !folder.join(&only.on_disk).is_symlink()
            && let Ok((inner, listed)) = Self::open(&folder.join(&only.on_disk))
            && layout_of(&listed).0.is_some()
        {
            return Ok((inner, listed));
        }
        Ok((Self::Folder(folder.to_owned()), entries))
    }

    fn of_zip(path: &Path) -> Result<(Self, Vec<Entry>)> {
        let mut zip = open_archive(path)?;
        let mut paths: Vec<(usize, String)> = Vec::new();
        for index in 0..zip.len() {
            let name = zip.by_index_raw(index)?.name()?.replace('\\', "/");
            paths.push((index, name.trim_start_matches("./").trim_start_matches('/').to_owned()));
        }
        let mut entries = by_top(paths);
        // A class's folder that was zipped whole has that folder at its top.
        if let Some((top, below)) = entries.first_key_value().filter(|_| entries.len() == 1)
            && Layout::detect(&[top]).0.is_none()
        {
            let inner = by_top(
                below.iter().map(|(index, path)| (*index, path[path.len().min(1)..].into())),
            );
            if !inner.is_empty() {
                entries = inner;
            }
        }
        let entry = |(name, below): (&String, &Vec<(usize, String)>)| Entry {
            name: name.clone(),
            is_folder: below.iter().any(|(_, path)| !path.is_empty()),
            on_disk: PathBuf::new(),
        };
        let listed = entries.iter().map(entry).collect();
        Ok((Self::Zip { zip: Mutex::new(zip), entries }, listed))
    }

    /// Adds `entry` to one student's search, as `label`.
    pub fn add_to(&self, search: &mut Search<'_>, entry: &Entry, label: &str) -> Result<()> {
        match self {
            Self::Folder(folder) => {
                let path = folder.join(&entry.on_disk);
                if path.is_symlink() {
                    bail!("{} is a link; put the folder or the zip itself there", entry.name);
                }
                search.add_path(label, &path)
            }
            Self::Zip { zip, entries } => {
                let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                entries[&entry.name].iter().try_for_each(|(index, below)| {
                    search.add_entry(&format!("{label}{below}"), &mut zip, *index)
                })
            }
        }
    }
}

pub fn layout_of(entries: &[Entry]) -> Layout {
    let names: BTreeSet<&str> = entries.iter().map(|entry| entry.name.as_str()).collect();
    Layout::detect(&Vec::from_iter(names))
}

/// Groups paths by their first part. What is left of each is empty or begins with a slash.
fn by_top(
    paths: impl IntoIterator<Item = (usize, String)>,
) -> BTreeMap<String, Vec<(usize, String)>> {
    let mut groups: BTreeMap<String, Vec<(usize, String)>> = BTreeMap::new();
    for (index, path) in paths {
        let (top, below) = path.split_at(path.find('/').unwrap_or(path.len()));
        if !is_litter(top) {
            groups.entry(top.to_owned()).or_default().push((index, below.to_owned()));
        }
    }
    groups
}

/// What systems leave in a folder, which is nobody's work. A path that climbs out is somebody's.
fn is_litter(name: &str) -> bool {
    let is_hidden = name.starts_with('.') && name != "..";
    is_hidden || ["", "__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}
