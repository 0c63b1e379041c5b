//! Looks through what a student sent for every copy of the labs. Nothing is unpacked by name.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;
use zip::ZipArchive;

use super::archive_kind;
use super::choice::{self, Candidates, FoundWork};
use super::path_kind::{self, PathKind};
use xtask::load::source::{MAX_FILE_BYTES, read_source};
use xtask::model::Course;

const MAX_FILES: usize = 100_000;
/// An archive counts as a folder.
const MAX_FOLDERS: usize = 100_000;
const MAX_FOLDER_DEPTH: usize = 32;
/// How many archives may lie inside the first, one within another.
const MAX_ARCHIVE_DEPTH: usize = 3;
const MAX_SOURCE_BYTES: u64 = 16 << 20;
/// Zips inside zips, unpacked. Enough for a workspace sent with its `target/`.
const MAX_INNER_ARCHIVE_BYTES: u64 = 512 << 20;

/// The search through one student's files. Each is added under a label, which messages use.
pub struct Finder<'a> {
    course: &'a Course,
    seen: Candidates,
    files: usize,
    folders: usize,
    source_bytes: u64,
    archive_bytes: u64,
    /// How many archives are open.
    archive_depth: usize,
}

/// Finds the labs wherever they are in a folder or an archive.
pub fn find_work(path: &Path, course: &Course) -> Result<FoundWork> {
    let mut finder = Finder::new(course);
    let found = finder.add_whole(path).and_then(|()| finder.finish());
    found.with_context(|| format!("cannot use {}", path.display()))
}

impl<'a> Finder<'a> {
    /// A search that has seen nothing yet.
    pub fn new(course: &'a Course) -> Self {
        Self {
            course,
            seen: Candidates::default(),
            files: 0,
            folders: 0,
            source_bytes: 0,
            archive_bytes: 0,
            archive_depth: 0,
        }
    }

    /// Adds a file or a folder. Links are never followed.
    pub fn add_path(&mut self, label: &str, path: &Path) -> Result<()> {
        self.add_tree(label, WalkDir::new(path).follow_root_links(false))
    }

    /// Adds one entry of a zip.
    pub fn add_entry<R: Read + Seek>(
        &mut self,
        label: &str,
        zip: &mut ZipArchive<R>,
        index: usize,
    ) -> Result<()> {
        let entry = zip.by_index_raw(index)?;
        let (name, size) = (entry.name()?.replace('\\', "/"), entry.size());
        check_stays_inside(&name)?;
        if entry.is_symlink() {
            return self.pass_link(label);
        }
        drop(entry);
        match path_kind::of(self.course, &parts_of(label)) {
            _ if name.ends_with('/') => self.count_folder(),
            PathKind::Other => self.add_file(label, 0, io::empty()),
            _ => {
                let entry = zip
                    .by_index(index)
                    .map_err(|error| archive_kind::cannot_unpack(label, error))?;
                self.add_file(label, size, entry.take(size.saturating_add(1)))
            }
        }
    }

    /// The files that may hold work, and that no lab will be taken from.
    pub fn unread_files(&self) -> Vec<String> {
        choice::unread_files(self.course, &self.seen)
    }

    /// Chooses among the copies that were seen.
    pub fn finish(self) -> Result<FoundWork> {
        choice::choose(self.course, self.seen)
    }

    /// Adds the folder or archive that is the whole submission.
    fn add_whole(&mut self, path: &Path) -> Result<()> {
        if path.is_dir() {
            return self.add_tree("", WalkDir::new(path).min_depth(1));
        }
        self.archive_depth = 1;
        if path.is_file() && archive_kind::is_tar(path) {
            return self.add_any_archive("", File::open(path)?);
        }
        self.add_archive("", &mut archive_kind::open_zip(path)?)
    }

    fn add_tree(&mut self, label: &str, tree: WalkDir) -> Result<()> {
        let mut entries = tree.sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = entry?;
            let names = entry.path().iter().skip(entry.path().iter().count() - entry.depth());
            let label =
                names.fold(label.to_owned(), |above, name| below(&above, &name.to_string_lossy()));
            let (parts, kind) = (parts_of(&label), entry.file_type());
            if kind.is_file() {
                self.add_disk_file(&label, entry.path())?;
            } else if !kind.is_dir() {
                self.pass_link(&label)?;
            } else if path_kind::is_skipped(self.course, &parts) {
                entries.skip_current_dir();
            } else if entry.depth() > MAX_FOLDER_DEPTH {
                bail!("{label} is more than {MAX_FOLDER_DEPTH} folders deep; move it up");
            } else {
                self.count_folder()?;
            }
        }
        Ok(())
    }

    fn add_disk_file(&mut self, label: &str, path: &Path) -> Result<()> {
        let open = || File::open(path).with_context(|| format!("cannot read {}", path.display()));
        match path_kind::of(self.course, &parts_of(label)) {
            PathKind::Other => self.add_file(label, 0, io::empty()),
            PathKind::Archive => {
                let file = open()?;
                self.add_inner_archive(label, |_| Ok(file));
                Ok(())
            }
            _ => self.add_file(label, path.metadata()?.len(), open()?),
        }
    }

    fn add_archive<R: Read + Seek>(&mut self, label: &str, zip: &mut ZipArchive<R>) -> Result<()> {
        (0..zip.len()).try_for_each(|index| {
            let name = zip.by_index_raw(index)?.name()?.into_owned();
            self.add_entry(&below(label, &name), zip, index)
        })
    }

    fn add_file(&mut self, label: &str, size: u64, mut contents: impl Read) -> Result<()> {
        let kind = path_kind::of(self.course, &parts_of(label));
        if !matches!(kind, PathKind::Archive) {
            self.count_file()?;
        }
        match kind {
            PathKind::Source { top, checkpoint, within } => {
                self.seen
                    .copies
                    .entry(top)
                    .or_default()
                    .add_source(checkpoint, &within, contents)?;
                self.source_bytes += size;
            }
            PathKind::Answers { top, checkpoint } => {
                self.seen.copies.entry(top).or_default().add_answers(checkpoint, contents)?;
                self.source_bytes += size.min(MAX_FILE_BYTES);
            }
            // A large file that is in no lab is not a lab.
            PathKind::Loose if size <= MAX_FILE_BYTES => {
                self.seen.loose.insert(label.to_owned(), read_source(label, contents)?);
                self.source_bytes += size;
            }
            PathKind::Loose => self.seen.too_large.push(label.to_owned()),
            PathKind::Archive => self.add_inner_archive(label, |search| {
                search.count_unpacked(size)?;
                let mut file = tempfile::tempfile()?;
                io::copy(&mut contents, &mut file)?;
                Ok(file)
            }),
            _ if self.note_unopened(label) => {}
            _ if path_kind::is_misnamed(self.course, &parts_of(label)) => {
                self.seen.misnamed.push(label.to_owned())
            }
            _ if self.seen.others.len() < 3 => self.seen.others.push(label.to_owned()),
            _ => {}
        }
        if self.source_bytes > MAX_SOURCE_BYTES {
            bail!("it holds more than {} MB of Rust; send only labs/", MAX_SOURCE_BYTES >> 20);
        }
        Ok(())
    }

    fn add_inner_archive(&mut self, label: &str, open: impl FnOnce(&mut Self) -> Result<File>) {
        let archives_around = self.archive_depth;
        self.archive_depth += 1;
        let add = || {
            self.count_folder()?;
            if archives_around > MAX_ARCHIVE_DEPTH {
                bail!(
                    "zips are nested more than {MAX_ARCHIVE_DEPTH} deep; send just the inner one"
                );
            }
            let file = open(self)?;
            self.add_any_archive(label, file)
        };
        if let Err(error) = add() {
            // Half of a zip must not pass for all of it.
            self.seen.copies.retain(|top, _| !choice::encloses(label, top));
            self.seen.loose.retain(|file, _| !choice::encloses(label, file));
            self.seen.refused.push((label.to_owned(), error));
        }
        self.archive_depth -= 1;
    }

    fn add_any_archive(&mut self, label: &str, mut file: File) -> Result<()> {
        match archive_kind::by_content(&mut file)? {
            Some("tar") => self.add_tar(label, BufReader::new(file)),
            Some("tar.gz") => self.add_tar(label, flate2::read::MultiGzDecoder::new(file)),
            Some(kind) => Err(archive_kind::unreadable(kind)),
            None => {
                let kind = archive_kind::by_name(label).unwrap_or("zip");
                let zip = ZipArchive::new(BufReader::new(file));
                let broken =
                    || format!("it is not a whole {kind}, so it must be made or sent again");
                self.add_archive(label, &mut zip.with_context(broken)?)
            }
        }
    }

    /// All of a tar file has to be unpacked to get past it, so all of it counts toward the limit.
    fn add_tar(&mut self, label: &str, contents: impl Read) -> Result<()> {
        let broken = "it is not a whole tar archive, so it must be made or sent again";
        let allowed = MAX_INNER_ARCHIVE_BYTES.saturating_sub(self.archive_bytes);
        let mut tar = tar::Archive::new(contents.take(allowed));
        for entry in tar.entries()? {
            let mut entry = entry.context(broken)?;
            let name = sudoku_tools::text::decode(&entry.path_bytes()).replace('\\', "/");
            let (inner, size, kind) =
                (below(label, &name), entry.size(), entry.header().entry_type());
            check_stays_inside(&name)?;
            self.count_unpacked(size)?;
            if kind.is_file() {
                let is_cut_short = |error: &anyhow::Error| error.is::<io::Error>();
                let added = self.add_file(&inner, size, &mut entry);
                added.map_err(
                    |error| if is_cut_short(&error) { error.context(broken) } else { error },
                )?;
            } else if kind.is_dir() {
                self.count_folder()?;
            } else {
                self.pass_link(&inner)?;
            }
        }
        // The checksum comes last.
        let mut rest = tar.into_inner();
        io::copy(&mut rest, &mut io::sink()).context(broken)?;
        self.count_unpacked(if rest.limit() == 0 { u64::MAX } else { 0 })
    }

    fn count_unpacked(&mut self, bytes: u64) -> Result<()> {
        self.archive_bytes = self.archive_bytes.saturating_add(bytes);
        if self.archive_bytes > MAX_INNER_ARCHIVE_BYTES {
            bail!("it is larger than {} MB; leave target/ out", MAX_INNER_ARCHIVE_BYTES >> 20);
        }
        Ok(())
    }

    /// Whether `label` is an archive that this build cannot open. The work may be in it.
    fn note_unopened(&mut self, label: &str) -> bool {
        let parts = parts_of(label);
        let kind =
            archive_kind::by_name(label).filter(|_| !path_kind::is_skipped(self.course, &parts));
        self.seen.unopened.extend(kind.map(|kind| (label.to_owned(), kind)));
        kind.is_some()
    }

    fn pass_link(&mut self, label: &str) -> Result<()> {
        if path_kind::matters(self.course, &parts_of(label)) {
            bail!("{label} is a link or a device; put the file itself there");
        }
        self.count_file()
    }

    fn count_file(&mut self) -> Result<()> {
        self.files += 1;
        if self.files > MAX_FILES {
            bail!("it holds more than {MAX_FILES} files; send only labs/");
        }
        Ok(())
    }

    fn count_folder(&mut self) -> Result<()> {
        self.folders += 1;
        if self.folders > MAX_FOLDERS {
            bail!("it holds more than {MAX_FOLDERS} folders; send only labs/");
        }
        Ok(())
    }
}

fn check_stays_inside(name: &str) -> Result<()> {
    if name.starts_with('/') || name.get(1..3) == Some(":/") || parts_of(name).contains(&"..") {
        bail!("{name:?} leads out of its folder; make the zip with `cargo xtask submit`");
    }
    Ok(())
}

fn parts_of(path: &str) -> Vec<&str> {
    path.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect()
}

fn below(label: &str, name: &str) -> String {
    [parts_of(label), parts_of(name)].concat().join("/")
}

/// The count begins near the limit, since writing 100,000 files would take long.
#[test]
fn only_files_count_toward_the_limit_on_files() {
    let course = Course::find(None).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let fits_with = |file: &str| {
        xtask::system::files::write(&folder.path().join(file), "").unwrap();
        let mut search = Finder { files: MAX_FILES - 2, ..Finder::new(&course) };
        search.add_path("[ada]", folder.path()).is_ok()
    };
    assert_eq!(
        ["labs/1-grid/src/lib.rs", "notes/a", "notes/b"].map(fits_with),
        [true, true, false]
    );
}
