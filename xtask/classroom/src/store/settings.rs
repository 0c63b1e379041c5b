//! Everything that the instructor has said about a class. A results folder remembers all of it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::model::FileRole;

#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    pub seed: u64,
    /// By name. It is empty only before the first run.
    pub checkpoints: Vec<String>,
    pub fallback: bool,
    pub layout: Option<String>,
    pub column: Option<String>,
    pub out_of: Option<f64>,
    pub due: Option<String>,
    pub grace_seconds: i64,
    /// The instructor has said that their system takes no late penalty of its own.
    #[serde(default)]
    pub no_late_policy: bool,
    /// The instructor has said that their system grades each member of a group individually.
    #[serde(default)]
    pub graded_individually: bool,
    pub files: BTreeMap<FileRole, FileCopy>,
    #[serde(default)]
    pub marks: Vec<FileCopy>,
}

/// The folder's copy of one of the instructor's files. Only the copy is ever read again.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct FileCopy {
    /// Where the original was.
    pub path: PathBuf,
    /// The digest under which the copy is stored.
    pub digest: String,
    /// The original's file time.
    #[serde(default)]
    pub saved_at: Option<SystemTime>,
    /// The first run that was given these contents with that time.
    pub since: u32,
}

impl Settings {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            checkpoints: Vec::new(),
            fallback: true,
            layout: None,
            column: None,
            out_of: None,
            due: None,
            grace_seconds: 0,
            no_late_policy: false,
            graded_individually: false,
            files: BTreeMap::new(),
            marks: Vec::new(),
        }
    }
}

/// A seed that students cannot have tried. It is short enough to type, and for any JSON reader.
pub fn new_seed() -> u64 {
    fastrand::u64(100_000_000..1_000_000_000)
}
