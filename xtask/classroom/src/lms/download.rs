//! The folder or zip that holds a class's work, or one late submission.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use flate2::CrcReader;
use walkdir::WalkDir;
use xtask::load::{Search, open_archive};
use xtask::model::Course;
use xtask::model::handout::TOP_FOLDER;
use zip::ZipArchive;

use super::systems::Layout;

/// Enough of a receipt to hold its first line.
const RECEIPT_BYTES: u64 = 4096;
/// A larger file is known by its size, so that it need not be read.
const CHECKSUM_BYTES: u64 = 16 << 20;

pub struct Download {
    /// The files and folders at its top, by name.
    pub entries: BTreeMap<String, Entry>,
    /// Whether it is one student's work, which is then its only entry.
    pub is_single: bool,
    source: Source,
}

#[derive(Default)]
pub struct Entry {
    pub is_folder: bool,
    on_disk: OsString,
    /// Its files' numbers in the zip. Each path below it is empty or begins with a slash.
    in_zip: Vec<(usize, String)>,
}

enum Source {
    Folder(PathBuf),
    Zip(RefCell<ZipArchive<BufReader<File>>>),
}

impl Download {
    /// Opens `path`, and lists what is at its top.
    pub fn open(path: &Path, course: &Course) -> Result<Self> {
        let opened = match path.is_dir() {
            true => Self::of_folder(path, course),
            false => Self::of_file(path, course),
        };
        opened.with_context(|| format!("cannot use {}", path.display()))
    }

    fn of_folder(folder: &Path, course: &Course) -> Result<Self> {
        let mut entries = BTreeMap::new();
        for entry in fs::read_dir(folder)? {
            let on_disk = entry?.file_name();
            let (name, is_folder) =
                (on_disk.to_string_lossy().into_owned(), folder.join(&on_disk).is_dir());
            if !is_litter(&name) {
                entries.insert(name, Entry { is_folder, on_disk, in_zip: Vec::new() });
            }
        }
        if is_one_submission(&entries, course) {
            return Self::single(folder);
        }
        // A folder that holds only the download, zipped or not, stands for the download.
        if let Some((name, only)) = entries.first_key_value().filter(|_| entries.len() == 1)
            && !is_from_lms([name])
            && !folder.join(&only.on_disk).is_symlink()
            && let Ok(inner) = Self::open(&folder.join(&only.on_disk), course)
            && is_from_lms(inner.entries.keys())
        {
            return Ok(inner);
        }
        Ok(Self { entries, is_single: false, source: Source::Folder(folder.to_owned()) })
    }

    fn of_file(path: &Path, course: &Course) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if path.is_file()
            && [".rs", ".tar.gz", ".tgz", ".tar"].iter().any(|end| name.ends_with(end))
        {
            return Self::single(path);
        }
        let mut zip = open_archive(path)?;
        let mut paths: Vec<(usize, String)> = Vec::new();
        for index in 0..zip.len() {
            let name = zip.by_index_raw(index)?.name()?.replace('\\', "/");
            paths.push((index, name.trim_start_matches("./").trim_start_matches('/').to_owned()));
        }
        let mut entries = by_top(paths);
        if is_one_submission(&entries, course) {
            return Self::single(path);
        }
        // A class's folder that was zipped whole has that folder at its top.
        if let Some((top, only)) = entries.first_key_value().filter(|_| entries.len() == 1)
            && !is_from_lms([top])
        {
            let inner = by_top(
                only.in_zip.iter().map(|(index, path)| (*index, path[path.len().min(1)..].into())),
            );
            if is_one_submission(&inner, course) {
                if top == TOP_FOLDER || is_from_lms([&name]) {
                    return Self::single(path);
                }
            } else if !inner.is_empty() {
                entries = inner;
            }
        }
        Ok(Self { entries, is_single: false, source: Source::Zip(zip.into()) })
    }

    fn single(path: &Path) -> Result<Self> {
        let path = path.canonicalize()?;
        let (folder, name) = path.parent().zip(path.file_name()).context("it has no name")?;
        let entry = Entry { is_folder: path.is_dir(), on_disk: name.into(), in_zip: Vec::new() };
        let entries = BTreeMap::from([(name.to_string_lossy().into_owned(), entry)]);
        Ok(Self { entries, is_single: true, source: Source::Folder(folder.to_owned()) })
    }

    /// The start of the file `name`, if there is one.
    pub fn text(&self, name: &str) -> Option<String> {
        let (entry, mut bytes) =
            (self.entries.get(name).filter(|entry| !entry.is_folder)?, Vec::new());
        match &self.source {
            Source::Folder(folder) => {
                let path = Some(folder.join(&entry.on_disk)).filter(|path| path.is_file())?;
                File::open(path).ok()?.take(RECEIPT_BYTES).read_to_end(&mut bytes).ok()?
            }
            Source::Zip(zip) => {
                let index = entry.in_zip.first()?.0;
                zip.borrow_mut()
                    .by_index(index)
                    .ok()?
                    .take(RECEIPT_BYTES)
                    .read_to_end(&mut bytes)
                    .ok()?
            }
        };
        Some(sudoku_kit::text::decode(&bytes).into_owned())
    }

    /// The sum of the CRC-32 of each file in the entry `name`, whether or not the download is zipped.
    pub fn checksum(&self, name: &str) -> u64 {
        let entry = &self.entries[name];
        match &self.source {
            Source::Folder(folder) => {
                let walk = WalkDir::new(folder.join(&entry.on_disk)).follow_root_links(false);
                let files = walk.into_iter().flatten().filter(|file| file.file_type().is_file());
                files.flat_map(|file| checksum_of(file.path())).fold(0, u64::wrapping_add)
            }
            Source::Zip(zip) => {
                let checksums = entry.in_zip.iter().flat_map(|&(index, _)| {
                    zip.borrow_mut().by_index_raw(index).map(|file| match file.size() {
                        0..=CHECKSUM_BYTES => file.crc32().into(),
                        size => size,
                    })
                });
                checksums.fold(0, u64::wrapping_add)
            }
        }
    }

    /// Adds the entry `name` to one student's search.
    pub fn add_to(&self, search: &mut Search<'_>, name: &str) -> Result<()> {
        let entry = &self.entries[name];
        // A student may be called `target` or `1-grid`, so their folder goes by another name.
        let label = if entry.is_folder { format!("[{name}]") } else { name.to_owned() };
        match &self.source {
            Source::Folder(folder) => {
                let path = folder.join(&entry.on_disk);
                if path.is_symlink() {
                    bail!("{name} is a link; put the folder or the zip itself there");
                }
                search.add_path(&label, &path)
            }
            Source::Zip(zip) => entry.in_zip.iter().try_for_each(|(index, below)| {
                search.add_entry(&format!("{label}{below}"), &mut zip.borrow_mut(), *index)
            }),
        }
    }
}

fn checksum_of(path: &Path) -> io::Result<u64> {
    let size = path.metadata()?.len();
    if size > CHECKSUM_BYTES {
        return Ok(size);
    }
    let mut file = CrcReader::new(File::open(path)?);
    io::copy(&mut file, &mut io::sink())?;
    Ok(file.crc().sum().into())
}

fn is_from_lms<'a>(names: impl IntoIterator<Item = &'a String>) -> bool {
    Layout::detect(&Vec::from_iter(names.into_iter().map(String::as_str)), None).0.is_some()
}

/// Whether these are the insides of a workspace, of `labs/` or of one lab, and not students.
fn is_one_submission(entries: &BTreeMap<String, Entry>, course: &Course) -> bool {
    let is_lab = |name: &String| course.checkpoints.iter().any(|lab| lab.name == *name);
    let is_of_a_crate = |name: &String| {
        ["src", "tests", "target"].contains(&name.as_str())
            || [".rs", ".toml", ".lock", ".md"].iter().any(|end| name.ends_with(end))
    };
    let has_lib = entries.contains_key("src") || entries.contains_key("lib.rs");
    entries.contains_key("labs")
        || has_lib && entries.keys().all(is_of_a_crate)
        || 2 * entries.keys().filter(|name| is_lab(name)).count() > entries.len()
}

/// Groups paths by their first part.
fn by_top(paths: impl IntoIterator<Item = (usize, String)>) -> BTreeMap<String, Entry> {
    let mut entries: BTreeMap<String, Entry> = BTreeMap::new();
    for (index, path) in paths {
        let (top, below) = path.split_at(path.find('/').unwrap_or(path.len()));
        if !is_litter(top) {
            let entry = entries.entry(top.to_owned()).or_default();
            entry.is_folder |= !below.is_empty();
            entry.in_zip.push((index, below.to_owned()));
        }
    }
    entries
}

/// What is nobody's work. A path that climbs out is somebody's.
fn is_litter(name: &str) -> bool {
    let is_hidden = name.starts_with('.') && name != "..";
    is_hidden || ["", "__MACOSX", "Thumbs.db", "desktop.ini", "index.html"].contains(&name)
}
