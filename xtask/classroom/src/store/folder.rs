//! Reads and writes `class.json` and `.graded/`. Whatever is read back is first checked against
//! its digest, so a file that was edited or swapped is never trusted.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;
use xtask::model::{ANSWERS, Course, Sources, Submission};
use xtask::system::files;

use super::settings::{FileCopy, new_seed};
use crate::inputs::sheet::CsvFile;
use crate::locate::open_zip;
use crate::model::digest;

const STATE: &str = "class.json";
/// This subfolder also marks a folder as ours.
const STORAGE: &str = ".graded";
/// A sealed file is `{"format":2,"seal":"<digest>","value":<value>}`.
const SEALED_START: &[u8] = br#"{"format":2,"seal":""#;
const SEALED_MIDDLE: &[u8] = br#"","value":"#;
const DIGEST_LENGTH: usize = 64;

pub struct Folder {
    pub path: PathBuf,
    /// In a dry run, whatever would be stored goes here.
    trial: Option<TempDir>,
    lock: Option<File>,
}

impl Drop for Folder {
    fn drop(&mut self) {
        // Closing the file is not enough while a process that is being started has a copy of it.
        if let Some(lock) = &self.lock {
            let _ = lock.unlock();
        }
    }
}

impl Folder {
    /// Whether the folder at `path` has been given a class.
    pub fn has_class(path: &Path) -> bool {
        path.join(STATE).is_file()
    }

    /// Takes the folder for this run. It must be new, or from an earlier run.
    pub fn open(path: &Path, is_dry_run: bool) -> Result<Self> {
        let is_used = fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_some());
        if is_used && !path.join(STORAGE).is_dir() {
            bail!("{} has other files in it; give --out a new or empty folder", path.display());
        }
        let lock_file = path.join(STORAGE).join("lock");
        let lock = if is_dry_run {
            File::open(lock_file).ok()
        } else {
            let lock =
                fs::create_dir_all(path.join(STORAGE)).and_then(|()| File::create(lock_file));
            Some(lock.with_context(|| format!("cannot write in {}", path.display()))?)
        };
        // Where the file system has no locks, we do without.
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            bail!("another run is grading into {}; wait for it, or stop it", path.display());
        }
        let trial = is_dry_run.then(TempDir::new).transpose()?;
        Ok(Self { path: std::path::absolute(path)?, trial, lock })
    }

    pub fn is_dry_run(&self) -> bool {
        self.trial.is_some()
    }

    pub fn state_file(&self) -> PathBuf {
        self.path.join(STATE)
    }

    /// The bytes of `class.json`, if there is one.
    pub fn read_state(&self) -> Result<Option<Vec<u8>>> {
        match fs::read(self.state_file()) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    pub fn write_state(&self, state: &impl Serialize) -> Result<()> {
        assert!(!self.is_dry_run(), "a dry run writes nothing");
        files::write_atomically(&self.state_file(), serde_json::to_vec(state)?)
    }

    /// A random seed that stays the same if the first run is stopped and started again.
    pub fn first_seed(&self) -> Result<u64> {
        if let Some(seed) = self.load_value("seed.json") {
            return Ok(seed);
        }
        let seed = new_seed();
        self.store_value("seed.json", &seed)?;
        Ok(seed)
    }

    /// Stores `bytes` under their digest, and returns that.
    pub fn store(&self, extension: &str, bytes: &[u8]) -> Result<String> {
        let digest = digest([bytes]);
        if self.load(&digest, extension).is_none() {
            self.write(&format!("{digest}.{extension}"), bytes)?;
        }
        Ok(digest)
    }

    /// The bytes that have this digest, unless they are lost or damaged.
    pub fn load(&self, wanted: &str, extension: &str) -> Option<Vec<u8>> {
        let bytes = self.read(&format!("{wanted}.{extension}"))?;
        (digest([bytes.as_slice()]) == wanted).then_some(bytes)
    }

    /// Makes `copy` stand for what `file`, which was read from the copy's path, holds now.
    pub fn update_copy(&self, copy: &mut FileCopy, file: &CsvFile, run: u32) -> Result<()> {
        let digest = self.store("csv", &file.bytes)?;
        let saved_at = copy.path.metadata().and_then(|about| about.modified()).ok();
        if digest != copy.digest || saved_at != copy.saved_at {
            *copy = FileCopy { path: copy.path.clone(), digest, saved_at, since: run };
        }
        Ok(())
    }

    /// `flag` is the one that would give the file again.
    pub fn read_copy(&self, copy: &FileCopy, flag: &str) -> Result<CsvFile> {
        let name = copy.path.file_name().unwrap_or_default().display().to_string();
        let bytes = self.load(&copy.digest, "csv").with_context(|| {
            format!("the folder's copy of {name} is damaged; give the file to {flag} again")
        })?;
        Ok(CsvFile { name, bytes })
    }

    /// Stores `value` under `name`, with a seal: a digest of the name and the contents.
    pub fn store_value(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let json = serde_json::to_vec(value)?;
        let seal = digest([name.as_bytes(), &json]);
        self.write(name, &[SEALED_START, seal.as_bytes(), SEALED_MIDDLE, &json, b"}"].concat())
    }

    /// The value that was stored under `name`, unless it is lost or damaged.
    pub fn load_value<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_slice(&self.load_json(name)?).ok()
    }

    pub fn has_value(&self, name: &str) -> bool {
        self.load_json(name).is_some()
    }

    fn load_json(&self, name: &str) -> Option<Vec<u8>> {
        let bytes = self.read(name)?;
        let (seal, rest) = bytes.strip_prefix(SEALED_START)?.split_at_checked(DIGEST_LENGTH)?;
        let json = rest.strip_prefix(SEALED_MIDDLE)?.strip_suffix(b"}")?;
        (digest([name.as_bytes(), json]).as_bytes() == seal).then(|| json.to_vec())
    }

    /// Stores the sources as a `submission.zip`, and returns their digest.
    pub fn store_work(&self, work: &Submission, course: &Course) -> Result<String> {
        let digest = digest_of_work(work);
        if self.load_work(&digest, course).is_none() {
            self.write(&format!("{digest}.zip"), &work.to_zip()?)?;
        }
        Ok(digest)
    }

    /// The zip of the sources that have this digest, unchecked.
    pub fn work_bytes(&self, digest: &str) -> Option<Vec<u8>> {
        self.read(&format!("{digest}.zip"))
    }

    /// The sources that have this digest, unless they are lost or damaged.
    pub fn load_work(&self, wanted: &str, course: &Course) -> Option<Submission> {
        let mut zip = open_zip(&self.locate(&format!("{wanted}.zip"))).ok()?;
        let mut files = Vec::new();
        for index in 0..zip.len() {
            let mut file = zip.by_index(index).ok()?;
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes).ok()?;
            files.push((file.name().ok()?.into_owned(), bytes));
        }
        if digest(files.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes])) != wanted {
            return None;
        }
        let mut work = Submission::default();
        for lab in &course.checkpoints {
            let source_folder = lab.source_folder() + "/";
            let answers = format!("labs/{}/{ANSWERS}", lab.name);
            let mut sources = Sources::new();
            for (path, bytes) in &files {
                if let Some(path) = path.strip_prefix(&source_folder) {
                    sources.insert(path.to_owned(), bytes.clone());
                } else if *path == answers {
                    work = work.with_answers(lab, bytes);
                }
            }
            work = work.with_sources(lab, sources);
        }
        Some(work)
    }

    /// The bytes of a file in `.graded/`, unchecked.
    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.locate(name)).ok()
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let folder = self.trial.as_ref().map_or(self.storage_folder(), |trial| trial.path().into());
        files::write_atomically(&folder.join(name), bytes)
    }

    pub fn storage_folder(&self) -> PathBuf {
        self.path.join(STORAGE)
    }

    fn locate(&self, name: &str) -> PathBuf {
        let tried = self.trial.as_ref().map(|trial| trial.path().join(name));
        tried.filter(|path| path.exists()).unwrap_or_else(|| self.storage_folder().join(name))
    }
}

pub fn digest_of_work(work: &Submission) -> String {
    let files = Vec::from_iter(work.files());
    digest(files.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]))
}
