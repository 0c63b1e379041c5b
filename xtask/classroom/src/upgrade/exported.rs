//! What the older formats wrote for people. It holds facts that their `class.json` lacks.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::Deserialize;
use xtask::model::{Points, Report};

use crate::store::Folder;

pub const IMPORT: &str = "gradebook-filled.csv";

/// A row of `grades.csv`, by title.
pub type GradeRow = BTreeMap<String, String>;

/// Any of these may have been removed. Both are by a student's key.
pub struct Exported {
    pub rows: BTreeMap<String, GradeRow>,
    pub records: BTreeMap<String, OldRecord>,
}

/// A file in `reports/`.
#[derive(Deserialize)]
pub struct OldRecord {
    pub student: String,
    pub notes: Vec<String>,
    #[serde(default)]
    pub manual: Vec<OldManualRecord>,
    #[serde(flatten)]
    pub report: Option<Report>,
    /// The file's name, which is also that of the student's folder in `jplag/`.
    #[serde(skip)]
    pub slug: String,
}

#[derive(Deserialize)]
pub struct OldManualRecord {
    pub name: String,
    pub max_score: Points,
}

impl Exported {
    pub fn read(folder: &Folder) -> Result<Self> {
        let rows = grade_rows(&folder.path.join("grades.csv"))?;
        Ok(Self { rows, records: records(&folder.path.join("reports")) })
    }

    pub fn reports(&self) -> impl Iterator<Item = &Report> {
        self.records.values().filter_map(|record| record.report.as_ref())
    }
}

/// When the last run ended.
pub fn last_run_time(folder: &Folder) -> SystemTime {
    let files = [folder.path.join(IMPORT), folder.state_file()];
    let time = files.iter().find_map(|file| file.metadata().ok()?.modified().ok());
    time.unwrap_or_else(SystemTime::now)
}

fn grade_rows(path: &Path) -> Result<BTreeMap<String, GradeRow>> {
    let Ok(mut grades) = csv::Reader::from_path(path) else { return Ok(BTreeMap::new()) };
    let mut rows = BTreeMap::new();
    for row in grades.deserialize::<GradeRow>() {
        let row = row.with_context(|| format!("cannot read {}", path.display()))?;
        let Some(key) = row.get("student") else { continue };
        // A name that looked like a formula was given a quote.
        let bare = key.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
        rows.insert(bare.unwrap_or(key).to_owned(), row.clone());
    }
    Ok(rows)
}

/// The instructor may keep files of their own there, which are passed over.
fn records(folder: &Path) -> BTreeMap<String, OldRecord> {
    let mut records = BTreeMap::new();
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = file.file_name().to_string_lossy().into_owned();
        if let Some(slug) = name.strip_suffix(".json")
            && let Ok(bytes) = fs::read(file.path())
            && let Ok(record) = serde_json::from_slice::<OldRecord>(&bytes)
        {
            records.insert(record.student.clone(), OldRecord { slug: slug.to_owned(), ..record });
        }
    }
    records
}
