//! Keeps what a command replaces.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

/// Numbered copies of something that a command was about to replace, in `.backups/`.
///
/// They are not in `target/`, because `cargo clean` must not lose anyone's work.
pub struct Backups {
    folder: PathBuf,
}

impl Backups {
    /// The backups of `subject` in the folder `work`.
    pub fn of(work: &Path, subject: &str) -> Self {
        Self { folder: work.join(".backups").join(subject) }
    }

    /// Moves a file or folder into a new backup, and says where it now is.
    pub fn take(&self, path: &Path) -> Result<PathBuf> {
        self.keep(path, |kept| fs::rename(path, kept))
    }

    /// Copies a file into a new backup, and says where the copy is. The file may be on another disk.
    pub fn copy(&self, path: &Path) -> Result<PathBuf> {
        self.keep(path, |kept| fs::copy(path, kept).map(drop))
    }

    fn keep(&self, path: &Path, put: impl Fn(&Path) -> io::Result<()>) -> Result<PathBuf> {
        let number = self.latest_number().unwrap_or(0) + 1;
        let slot = self.folder.join(number.to_string());
        let kept = slot.join(path.file_name().unwrap_or_default());
        if let Err(error) = fs::create_dir_all(&slot).and_then(|()| put(&kept)) {
            let _ = fs::remove_dir_all(&slot);
            return Err(error).context(format!(
                "cannot back up {} as {}, so it was left as it is",
                path.display(),
                kept.display()
            ));
        }
        Ok(kept)
    }

    /// The folder of the newest backup.
    pub fn latest(&self) -> Option<PathBuf> {
        Some(self.folder.join(self.latest_number()?.to_string()))
    }

    fn latest_number(&self) -> Option<u64> {
        fs::read_dir(&self.folder)
            .ok()?
            .flatten()
            .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
            .max()
    }
}
