//! The output folder: what it remembers between runs, and the reports that it keeps.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use xtask::files;
use xtask::report::Report;

use crate::model::{Outcome, Student};

const FORMAT: u32 = 1;
const SETTINGS: &str = "class.json";
/// Its being there also marks the folder as ours.
const KEPT: &str = ".graded";

pub struct Store {
    pub folder: PathBuf,
    _lock: File,
}

/// What a later run in the same folder need not be told again.
#[derive(Serialize, Deserialize)]
pub struct Settings {
    format: u32,
    pub seed: u64,
    pub adjustments: Option<PathBuf>,
    pub gradebook: Option<PathBuf>,
    pub column: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredReport {
    format: u32,
    fingerprint: String,
    report: Report,
}

impl Store {
    /// Takes `folder` for this run. It must be new, or from an earlier run, as files in it are replaced.
    pub fn open(folder: &Path) -> Result<Self> {
        let is_used = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
        if is_used && !folder.join(KEPT).is_dir() {
            bail!("{} has other files in it; give --out a new or empty folder", folder.display());
        }
        let lock = fs::create_dir_all(folder.join(KEPT))
            .and_then(|()| File::create(folder.join(KEPT).join("lock")))
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        // Where the file system has no locks, we do without.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another run is grading into {}; wait for it, or stop it", folder.display());
        }
        Ok(Self { folder: std::path::absolute(folder)?, _lock: lock })
    }

    /// What the last run was told, or else a new seed.
    pub fn settings(&self) -> Result<Settings> {
        let path = self.folder.join(SETTINGS);
        let unusable = || format!("cannot use {}; give --out a new folder", path.display());
        let settings: Settings = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let (adjustments, gradebook, column) = (None, None, None);
                Settings { format: FORMAT, seed: new_seed(), adjustments, gradebook, column }
            }
            read => serde_json::from_slice(&read.with_context(unusable)?).with_context(unusable)?,
        };
        if settings.format != FORMAT {
            bail!(
                "{}: it is format {}, and this tool reads format {FORMAT}",
                unusable(),
                settings.format
            );
        }
        Ok(settings)
    }

    pub fn save_settings(&self, settings: &Settings) -> Result<()> {
        files::write_atomically(&self.folder.join(SETTINGS), serde_json::to_vec_pretty(settings)?)
    }

    /// The report with this fingerprint, if there is one and it is whole.
    pub fn report(&self, fingerprint: &str) -> Option<Report> {
        let kept: StoredReport =
            serde_json::from_slice(&fs::read(self.file(fingerprint)).ok()?).ok()?;
        (kept.format == FORMAT && kept.fingerprint == fingerprint).then_some(kept.report)
    }

    /// The report of a student who was graded.
    pub fn report_of(&self, student: &Student, outcome: &Outcome) -> Result<Option<Report>> {
        let Outcome::Graded { fingerprint, .. } = outcome else { return Ok(None) };
        let gone = || format!("the stored report of {} has gone; run this again", student.key);
        self.report(fingerprint).with_context(gone).map(Some)
    }

    pub fn save_report(&self, fingerprint: &str, report: Report) -> Result<()> {
        let kept = StoredReport { format: FORMAT, fingerprint: fingerprint.to_owned(), report };
        files::write_atomically(&self.file(fingerprint), serde_json::to_vec(&kept)?)
    }

    fn file(&self, fingerprint: &str) -> PathBuf {
        self.folder.join(KEPT).join(format!("{fingerprint}.json"))
    }
}

/// A seed that students cannot have tried. It is short enough to type, and for any JSON reader.
pub fn new_seed() -> u64 {
    fastrand::u64(100_000_000..1_000_000_000)
}
