//! The folder or zip that holds a class's work, or one late submission.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail};
use flate2::CrcReader;
use walkdir::WalkDir;
use xtask::model::Course;
use xtask::model::handout::TOP_FOLDER;
use zip::ZipArchive;

use crate::lms::Layout;
use crate::locate::{Finder, open_zip};

/// Enough of a receipt to hold its first line.
const RECEIPT_BYTES: u64 = 4096;
/// A larger file is known by its size, so that it need not be read.
const CHECKSUM_BYTES: u64 = 16 << 20;
/// A larger zip inside a zip is not looked into for more submissions.
const INNER_ZIP_BYTES: u64 = 64 << 20;
/// How many folders may be wrapped around a system's download.
const WRAPPERS: usize = 4;

pub struct Download {
    /// The files and folders at its top, by name.
    pub entries: BTreeMap<String, TopEntry>,
    /// Whether it is one student's work, which is then its only entry.
    pub is_single: bool,
    storage: Storage,
}

#[derive(Default)]
pub struct TopEntry {
    pub is_folder: bool,
    on_disk: OsString,
    /// Its files' numbers in the zip. Each path below it is empty or begins with a slash.
    in_zip: Vec<(usize, String)>,
}

enum Storage {
    Folder(PathBuf),
    Zip(Rc<RefCell<ZipArchive<BufReader<File>>>>),
}

impl Download {
    /// Opens `path`, and lists what is at its top.
    pub fn open(path: &Path, course: &Course) -> Result<Self> {
        Self::open_top(path, course).with_context(|| format!("cannot use {}", path.display()))
    }

    fn open_top(path: &Path, course: &Course) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_one_file = [".rs", ".tar.gz", ".tgz", ".tar"].iter().any(|end| name.ends_with(end));
        if path.is_file() && is_one_file {
            return Self::single(path);
        }
        let top =
            if path.is_dir() { Self::of_folder(path)? } else { Self::of_zip(open_zip(path)?)? };
        if top.is_one_submission(course) {
            return Self::single(path);
        }
        if let Some(download) = top.wrapped_download(WRAPPERS) {
            return Ok(download);
        }
        // A class's folder that was zipped whole has that folder at its top.
        if path.is_file()
            && let Some(only) = top.only_entry()
            && top.entries[only].is_folder
            && let Some(inner) = top.inside(only)
        {
            if !inner.is_one_submission(course) {
                return Ok(if inner.entries.is_empty() { top } else { inner });
            }
            if only == TOP_FOLDER || is_from_lms([&name]) {
                return Self::single(path);
            }
        }
        Ok(top)
    }

    /// A system's download that lies alone inside this one.
    fn wrapped_download(&self, depth: usize) -> Option<Self> {
        let depth = depth.checked_sub(1)?;
        let inner = self.inside(self.only_entry()?)?;
        if is_from_lms(inner.entries.keys()) { Some(inner) } else { inner.wrapped_download(depth) }
    }

    /// The name of the one entry, if there is only one and no system named it.
    fn only_entry(&self) -> Option<&String> {
        let names = Vec::from_iter(self.entries.keys().filter(|name| !is_spreadsheet(name)));
        match names[..] {
            [only] if !is_from_lms([only]) => Some(only),
            _ => None,
        }
    }

    fn of_folder(folder: &Path) -> Result<Self> {
        let mut entries = BTreeMap::new();
        for entry in fs::read_dir(folder)? {
            let on_disk = entry?.file_name();
            let name = on_disk.to_string_lossy().into_owned();
            let is_folder = folder.join(&on_disk).is_dir();
            if !is_litter(&name) {
                entries.insert(name, TopEntry { is_folder, on_disk, in_zip: Vec::new() });
            }
        }
        Ok(Self { entries, is_single: false, storage: Storage::Folder(folder.to_owned()) })
    }

    fn of_zip(mut zip: ZipArchive<BufReader<File>>) -> Result<Self> {
        let mut paths: Vec<(usize, String)> = Vec::new();
        for index in 0..zip.len() {
            let name = zip.by_index_raw(index)?.name()?.replace('\\', "/");
            paths.push((index, name.trim_start_matches("./").trim_start_matches('/').to_owned()));
        }
        let storage = Storage::Zip(Rc::new(RefCell::new(zip)));
        Ok(Self { entries: by_top(paths), is_single: false, storage })
    }

    /// What is in the entry `name`, if that is a folder or a zip that can be read.
    pub fn inside(&self, name: &str) -> Option<Self> {
        let entry = &self.entries[name];
        if !entry.is_folder && !name.to_lowercase().ends_with(".zip") {
            return None;
        }
        match &self.storage {
            Storage::Folder(folder) => {
                let path = folder.join(&entry.on_disk);
                if path.is_symlink() {
                    None
                } else if entry.is_folder {
                    Self::of_folder(&path).ok()
                } else {
                    Self::of_zip(open_zip(&path).ok()?).ok()
                }
            }
            Storage::Zip(zip) if entry.is_folder => {
                let below = |(index, path): &(usize, String)| {
                    (*index, path.strip_prefix('/').unwrap_or(path).to_owned())
                };
                let entries = by_top(entry.in_zip.iter().map(below));
                Some(Self { entries, is_single: false, storage: Storage::Zip(Rc::clone(zip)) })
            }
            Storage::Zip(zip) => {
                let mut zip = zip.borrow_mut();
                let inner = zip.by_index(entry.in_zip.first()?.0).ok()?;
                let mut copy = tempfile::tempfile().ok()?;
                io::copy(&mut inner.take(INNER_ZIP_BYTES), &mut copy).ok()?;
                Self::of_zip(ZipArchive::new(BufReader::new(copy)).ok()?).ok()
            }
        }
    }

    /// Whether its entries are the insides of a workspace, of `labs/` or of one lab.
    pub fn is_one_submission(&self, course: &Course) -> bool {
        let entries = &self.entries;
        let is_lab = |name: &String| course.checkpoints.iter().any(|lab| lab.name == *name);
        let is_of_a_crate = |name: &String| {
            ["src", "tests", "target"].contains(&name.as_str())
                || [".rs", ".toml", ".lock", ".md"].iter().any(|end| name.ends_with(end))
        };
        let has_lib = entries.contains_key("src") || entries.contains_key("lib.rs");
        let is_one_crate = has_lib && entries.keys().all(is_of_a_crate);
        let is_mostly_labs = 2 * entries.keys().filter(|name| is_lab(name)).count() > entries.len();
        entries.contains_key("labs") || is_one_crate || is_mostly_labs
    }

    fn single(path: &Path) -> Result<Self> {
        let path = path.canonicalize()?;
        let (folder, name) = path.parent().zip(path.file_name()).context("it has no name")?;
        let entry = TopEntry { is_folder: path.is_dir(), on_disk: name.into(), in_zip: Vec::new() };
        let entries = BTreeMap::from([(name.to_string_lossy().into_owned(), entry)]);
        Ok(Self { entries, is_single: true, storage: Storage::Folder(folder.to_owned()) })
    }

    /// The start of the file `name`, if there is one.
    pub fn text(&self, name: &str) -> Option<String> {
        let entry = self.entries.get(name).filter(|entry| !entry.is_folder)?;
        let mut bytes = Vec::new();
        match &self.storage {
            Storage::Folder(folder) => {
                let path = folder.join(&entry.on_disk);
                if !path.is_file() {
                    return None;
                }
                File::open(path).ok()?.take(RECEIPT_BYTES).read_to_end(&mut bytes).ok()?
            }
            Storage::Zip(zip) => {
                let index = entry.in_zip.first()?.0;
                let mut zip = zip.borrow_mut();
                let file = zip.by_index(index).ok()?;
                file.take(RECEIPT_BYTES).read_to_end(&mut bytes).ok()?
            }
        };
        Some(sudoku_tools::text::decode(&bytes).into_owned())
    }

    /// The sum of the CRC-32 of each file in the entry `name`, whether or not the download is zipped.
    pub fn checksum(&self, name: &str) -> u64 {
        let entry = &self.entries[name];
        match &self.storage {
            Storage::Folder(folder) => {
                let walk = WalkDir::new(folder.join(&entry.on_disk)).follow_root_links(false);
                let files = walk.into_iter().flatten().filter(|file| file.file_type().is_file());
                files.flat_map(|file| checksum_of(file.path())).fold(0, u64::wrapping_add)
            }
            Storage::Zip(zip) => {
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
    pub fn add_to(&self, finder: &mut Finder<'_>, name: &str) -> Result<()> {
        let entry = &self.entries[name];
        // A student may be called `target` or `1-grid`, so their folder goes by another name.
        let label = if entry.is_folder { format!("[{name}]") } else { name.to_owned() };
        match &self.storage {
            Storage::Folder(folder) => {
                let path = folder.join(&entry.on_disk);
                if path.is_symlink() {
                    bail!("{name} is a link; put the folder or the zip itself there");
                }
                finder.add_path(&label, &path)
            }
            Storage::Zip(zip) => entry.in_zip.iter().try_for_each(|(index, below)| {
                finder.add_zip_entry(&format!("{label}{below}"), &mut zip.borrow_mut(), *index)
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

/// A list of students may lie beside their work.
pub fn is_spreadsheet(name: &str) -> bool {
    [".csv", ".xls", ".xlsx"].iter().any(|ending| name.to_lowercase().ends_with(ending))
}

/// Groups paths by their first part.
fn by_top(paths: impl IntoIterator<Item = (usize, String)>) -> BTreeMap<String, TopEntry> {
    let mut entries: BTreeMap<String, TopEntry> = BTreeMap::new();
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

/// Whether a system or a tool left this entry. `..` is not litter, so that it is refused later.
fn is_litter(name: &str) -> bool {
    let is_hidden = name.starts_with('.') && name != "..";
    is_hidden || ["", "__MACOSX", "Thumbs.db", "desktop.ini", "index.html"].contains(&name)
}
