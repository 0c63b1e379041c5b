//! Looks through what a student sent for every copy of the labs. A name in an archive is only ever
//! used as a label, so no archive can choose where a file is written.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, bail};
use flate2::read::MultiGzDecoder;
use walkdir::{DirEntry, WalkDir};
use xtask::load::source::{MAX_FILE_BYTES, read_source};
use xtask::model::Course;
use zip::ZipArchive;

use super::archive_kind::{self, ArchiveKind};
use super::candidates::Candidates;
use super::choice::{self, FoundWork};
use super::limits::{MAX_ARCHIVE_DEPTH, MAX_FOLDER_DEPTH, Usage};
use super::path_kind::{self, PathKind, join, parts_of};

const BROKEN_TAR: &str = "it is not a whole tar archive, so it must be made or sent again";

/// The search through one student's files. Each is added under a label, which messages use.
pub struct Finder<'a> {
    course: &'a Course,
    candidates: Candidates,
    usage: Usage,
    /// How many archives are open.
    archive_depth: usize,
}

/// Finds the labs wherever they are in a folder or an archive.
pub fn find_work(path: &Path, course: &Course) -> Result<FoundWork> {
    let mut finder = Finder::new(course);
    let context = || format!("cannot use {}", path.display());
    finder.add_whole_submission(path).with_context(context)?;
    finder.finish().with_context(context)
}

impl<'a> Finder<'a> {
    pub fn new(course: &'a Course) -> Self {
        Self {
            course,
            candidates: Candidates::default(),
            usage: Usage::default(),
            archive_depth: 0,
        }
    }

    /// Adds a file or a folder. Links are never followed.
    pub fn add_path(&mut self, label: &str, path: &Path) -> Result<()> {
        self.add_tree(label, WalkDir::new(path).follow_root_links(false))
    }

    /// Adds one entry of a zip.
    pub fn add_zip_entry<R: Read + Seek>(
        &mut self,
        label: &str,
        zip: &mut ZipArchive<R>,
        index: usize,
    ) -> Result<()> {
        let header = zip.by_index_raw(index)?;
        let name = header.name()?.replace('\\', "/");
        let size = header.size();
        check_stays_inside(&name)?;
        if header.is_symlink() {
            return self.skip_link(label);
        }
        drop(header);
        if name.ends_with('/') {
            return self.usage.count_folder();
        }
        if let PathKind::Other = self.kind_of(label) {
            return self.add_unread_file(label);
        }
        let contents =
            zip.by_index(index).map_err(|error| archive_kind::cannot_unpack(label, error))?;
        // The header may give a false size. One byte more lets the reader reach the checksum.
        self.add_file(label, size, contents.take(size.saturating_add(1)))
    }

    /// The files that may hold work, and that no lab will be taken from.
    pub fn unread_files(&self) -> Vec<String> {
        choice::unread_files(self.course, &self.candidates)
    }

    /// Chooses among the copies that were found.
    pub fn finish(self) -> Result<FoundWork> {
        choice::choose(self.course, self.candidates)
    }

    fn kind_of(&self, label: &str) -> PathKind<'a> {
        path_kind::of(self.course, &parts_of(label))
    }

    fn add_whole_submission(&mut self, path: &Path) -> Result<()> {
        if path.is_dir() {
            return self.add_tree("", WalkDir::new(path).min_depth(1));
        }
        self.archive_depth = 1;
        if path.is_file() && archive_kind::is_tar(path) {
            return self.add_archive("", File::open(path)?);
        }
        self.add_zip("", &mut archive_kind::open_zip(path)?)
    }

    fn add_tree(&mut self, top_label: &str, tree: WalkDir) -> Result<()> {
        let mut entries = tree.sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = entry?;
            let label = label_in_tree(top_label, &entry);
            if entry.file_type().is_file() {
                self.add_disk_file(&label, entry.path())?;
            } else if !entry.file_type().is_dir() {
                self.skip_link(&label)?;
            } else if path_kind::is_skipped(self.course, &parts_of(&label)) {
                entries.skip_current_dir();
            } else if entry.depth() > MAX_FOLDER_DEPTH {
                bail!("{label} is more than {MAX_FOLDER_DEPTH} folders deep; move it up");
            } else {
                self.usage.count_folder()?;
            }
        }
        Ok(())
    }

    fn add_disk_file(&mut self, label: &str, path: &Path) -> Result<()> {
        let kind = self.kind_of(label);
        if let PathKind::Other = kind {
            return self.add_unread_file(label);
        }
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        if let PathKind::Archive = kind {
            if let Err(error) = self.add_inner_archive(label, file) {
                self.candidates.refuse_archive(label, error);
            }
            return Ok(());
        }
        self.add_file(label, path.metadata()?.len(), file)
    }

    fn add_file(&mut self, label: &str, size: u64, contents: impl Read) -> Result<()> {
        match self.kind_of(label) {
            PathKind::Source { top, checkpoint, within } => {
                self.usage.count_file()?;
                let copy = self.candidates.copies.entry(top).or_default();
                copy.add_source(checkpoint, &within, contents)?;
                self.usage.count_source(size)
            }
            PathKind::Answers { top, checkpoint } => {
                self.usage.count_file()?;
                let copy = self.candidates.copies.entry(top).or_default();
                copy.add_answers(checkpoint, contents)?;
                self.usage.count_source(size.min(MAX_FILE_BYTES))
            }
            PathKind::Loose if size > MAX_FILE_BYTES => {
                self.candidates.too_large.push(label.to_owned());
                self.usage.count_file()
            }
            PathKind::Loose => {
                self.usage.count_file()?;
                self.candidates.loose.insert(label.to_owned(), read_source(label, contents)?);
                self.usage.count_source(size)
            }
            PathKind::Archive => {
                if let Err(error) = self.unpack_inner_archive(label, size, contents) {
                    self.candidates.refuse_archive(label, error);
                }
                // An archive's errors are kept for later, but too much Rust in it stops the search.
                self.usage.count_source(0)
            }
            PathKind::Other => self.add_unread_file(label),
        }
    }

    fn add_unread_file(&mut self, label: &str) -> Result<()> {
        self.candidates.add_unread(self.course, label);
        self.usage.count_file()
    }

    /// A zip is read from its end, so an archive inside another is first copied to a file.
    fn unpack_inner_archive(
        &mut self,
        label: &str,
        size: u64,
        mut contents: impl Read,
    ) -> Result<()> {
        self.usage.count_unpacked(size)?;
        let mut file = tempfile::tempfile()?;
        io::copy(&mut contents, &mut file)?;
        self.add_inner_archive(label, file)
    }

    fn add_inner_archive(&mut self, label: &str, file: File) -> Result<()> {
        self.usage.count_folder()?;
        if self.archive_depth > MAX_ARCHIVE_DEPTH {
            bail!("zips are nested more than {MAX_ARCHIVE_DEPTH} deep; send just the inner one");
        }
        self.archive_depth += 1;
        let added = self.add_archive(label, file);
        self.archive_depth -= 1;
        added
    }

    fn add_archive(&mut self, label: &str, mut file: File) -> Result<()> {
        match ArchiveKind::by_content(&mut file)? {
            Some(ArchiveKind::Tar) => self.add_tar(label, BufReader::new(file)),
            Some(ArchiveKind::TarGz) => self.add_tar(label, MultiGzDecoder::new(file)),
            Some(kind) => Err(kind.cannot_open()),
            None => {
                let kind = ArchiveKind::by_name(label).map_or("zip", ArchiveKind::name);
                let mut zip = ZipArchive::new(BufReader::new(file)).with_context(|| {
                    format!("it is not a whole {kind}, so it must be made or sent again")
                })?;
                self.add_zip(label, &mut zip)
            }
        }
    }

    fn add_zip<R: Read + Seek>(&mut self, label: &str, zip: &mut ZipArchive<R>) -> Result<()> {
        for index in 0..zip.len() {
            let name = zip.by_index_raw(index)?.name()?.into_owned();
            self.add_zip_entry(&join(label, &name), zip, index)?;
        }
        Ok(())
    }

    /// A tar file has no index, so even the files that are skipped are unpacked and counted.
    fn add_tar(&mut self, label: &str, contents: impl Read) -> Result<()> {
        let mut tar = tar::Archive::new(contents.take(self.usage.room_to_unpack()));
        for entry in tar.entries()? {
            self.add_tar_entry(label, entry.context(BROKEN_TAR)?)?;
        }
        // Read to the end, where gzip's checksum is.
        let mut rest = tar.into_inner();
        io::copy(&mut rest, &mut io::sink()).context(BROKEN_TAR)?;
        let has_used_all_room = rest.limit() == 0;
        self.usage.count_unpacked(if has_used_all_room { u64::MAX } else { 0 })
    }

    fn add_tar_entry(&mut self, tar_label: &str, entry: tar::Entry<'_, impl Read>) -> Result<()> {
        let name = sudoku_tools::text::decode(&entry.path_bytes()).replace('\\', "/");
        check_stays_inside(&name)?;
        let size = entry.size();
        self.usage.count_unpacked(size)?;

        let label = join(tar_label, &name);
        let kind = entry.header().entry_type();
        if kind.is_dir() {
            return self.usage.count_folder();
        }
        if !kind.is_file() {
            return self.skip_link(&label);
        }
        match self.add_file(&label, size, entry) {
            Err(error) if error.is::<io::Error>() => Err(error.context(BROKEN_TAR)),
            added => added,
        }
    }

    fn skip_link(&mut self, label: &str) -> Result<()> {
        if path_kind::could_be_work(self.course, &parts_of(label)) {
            bail!("{label} is a link or a device; put the file itself there");
        }
        self.usage.count_file()
    }
}

/// The label of an entry of a folder on disk, where the folder itself has `top_label`.
fn label_in_tree(top_label: &str, entry: &DirEntry) -> String {
    let names_above_top = entry.path().iter().count() - entry.depth();
    let mut label = top_label.to_owned();
    for name in entry.path().iter().skip(names_above_top) {
        label = join(&label, &name.to_string_lossy());
    }
    label
}

fn check_stays_inside(name: &str) -> Result<()> {
    let is_absolute = name.starts_with('/') || name.get(1..3) == Some(":/");
    if is_absolute || parts_of(name).contains(&"..") {
        bail!("{name:?} leads out of its folder; make the zip with `cargo xtask submit`");
    }
    Ok(())
}

#[test]
fn only_files_count_toward_the_limit_on_files() {
    let folder = tempfile::tempdir().unwrap();
    let fits_with = |file: &str| {
        xtask::system::files::write(&folder.path().join(file), "").unwrap();
        let mut finder = Finder::new(&crate::testing::COURSE);
        finder.usage = Usage::with_room_for_files(2);
        finder.add_path("[ada]", folder.path()).is_ok()
    };
    assert!(fits_with("labs/1-grid/src/lib.rs"));
    assert!(fits_with("notes/a"));
    assert!(!fits_with("notes/b"));
}
