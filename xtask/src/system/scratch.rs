//! Temporary folders in which programs are built and run.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs, io};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

/// The environment variable that says where temporary files go.
pub const VARIABLE: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };
/// What a file or folder takes on a disk, however small it is.
const BLOCK_BYTES: u64 = 4096;

/// A folder that is removed when it is dropped, whatever was put in it.
#[derive(Debug)]
pub struct Scratch(PathBuf);

impl Scratch {
    /// A new empty folder in `root`.
    pub fn new_in(root: &Path) -> Result<Self> {
        let folder =
            tempfile::TempDir::with_prefix_in("sudoku-labs-", root).with_context(|| {
                format!(
                    "cannot make a folder in {}; set {VARIABLE} to another place",
                    root.display()
                )
            })?;
        Ok(Self(folder.keep()))
    }

    /// A new empty folder at `path`, in place of any that a killed run left there.
    pub fn replacing(path: PathBuf) -> io::Result<Self> {
        let _ = remove(&path);
        let mut folder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(false).create(&path).map(|()| Self(path))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = remove(&self.0);
    }
}

/// The system's temporary folder, or `spare` if no program may be run there.
pub fn root(spare: &Path) -> Result<PathBuf> {
    static IS_NOEXEC: LazyLock<bool> = LazyLock::new(|| is_noexec(&env::temp_dir()));
    if !*IS_NOEXEC {
        return Ok(std::path::absolute(env::temp_dir())?);
    }
    if fs::create_dir_all(spare).is_err() || is_noexec(spare) {
        bail!(
            "programs cannot be run in {}, which is mounted `noexec`; set {VARIABLE} to a folder on another disk",
            env::temp_dir().display()
        );
    }
    Ok(spare.to_owned())
}

/// Whether `folder` takes more than `bytes` of the disk, or hides how much it takes.
pub fn holds_more_than(folder: &Path, bytes: u64) -> bool {
    let mut total = 0;
    WalkDir::new(folder).min_depth(1).into_iter().any(|entry| {
        match entry.and_then(|entry| entry.metadata()) {
            Ok(about) => total += about.len().max(BLOCK_BYTES),
            Err(error) if error.io_error().is_some_and(is_gone) => {}
            Err(_) => return true,
        }
        total > bytes
    })
}

/// Removes a folder, even if it holds folders that their owner may not list.
fn remove(folder: &Path) -> io::Result<()> {
    fs::remove_dir_all(folder).or_else(|error| match error.kind() {
        io::ErrorKind::PermissionDenied => unlock(folder).and_then(|()| fs::remove_dir_all(folder)),
        _ => Err(error),
    })
}

/// Not a `WalkDir`, which opens each folder before its mode can be changed.
fn unlock(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata()?.is_dir() {
        return Ok(());
    }
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    fs::read_dir(path)?.try_for_each(|entry| unlock(&entry?.path()))
}

fn is_gone(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::NotFound
}

/// `access` refuses to promise that a file can be run if its disk is mounted `noexec`.
#[cfg(unix)]
fn is_noexec(folder: &Path) -> bool {
    let mode = std::os::unix::fs::PermissionsExt::from_mode(0o700);
    let probe = tempfile::Builder::new().permissions(mode).tempfile_in(folder);
    probe.is_ok_and(|probe| rustix::fs::access(probe.path(), rustix::fs::Access::EXEC_OK).is_err())
}

#[cfg(not(unix))]
fn is_noexec(_folder: &Path) -> bool {
    false
}
