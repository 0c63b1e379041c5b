//! `class.json`: all that a results folder knows. It is one file, so it changes all at once.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::folder::Folder;
use super::settings::Settings;
use crate::inputs::adjustments::Units;
use crate::model::{
    AdjustedWork, Change, GradeRecord, ImportLog, KeptScore, KnownStudent, Ledger, ListedTimes,
};

pub const FORMAT: u32 = 3;
const EARLIER_CLASS: &str = "class";

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub format: u32,
    /// How many runs there have been.
    pub run: u32,
    /// The version of the grader that worked out `grades`.
    pub scored_by: String,
    pub class: Class,
    /// The last run's grades.
    pub grades: Vec<GradeRecord>,
    /// Every change since the first run.
    pub history: Vec<Change>,
    pub imports: Imports,
}

/// By the gradebook's name for the assignment.
pub type Imports = BTreeMap<String, ImportLog>;

/// All that decides the grades. This is the part that `--undo` takes back.
#[derive(Clone, Serialize, Deserialize)]
pub struct Class {
    pub settings: Settings,
    /// It is `None` only before the first run.
    #[serde(rename = "edition")]
    pub snapshot: Option<Snapshot>,
    pub ledger: Ledger,
    /// By id: everyone who has been in a gradebook of this folder.
    pub people: BTreeMap<String, KnownStudent>,
    pub listed_times: ListedTimes,
    pub units: Units,
    /// By [`Student::id_or_key`](crate::model::Student::id_or_key), as is the next.
    pub adjusted_work: BTreeMap<String, AdjustedWork>,
    pub kept_scores: BTreeMap<String, KeptScore>,
    /// The run that made this class out of the one before it.
    pub made_by: Option<RunLabel>,
}

/// The course, the grader and the compiler as they were at the first run or the last `--regrade`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    /// The digest under which the copy of the course is stored.
    pub course: String,
    pub grader: String,
    pub rustc: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RunLabel {
    pub run: u32,
    pub date: String,
    /// What its command line named.
    pub named: String,
    /// The digest under which the class before that run is stored.
    pub class_before: String,
}

impl State {
    pub fn new(settings: Settings, grader: &str) -> Self {
        let class = Class {
            settings,
            snapshot: None,
            ledger: Ledger::default(),
            people: BTreeMap::new(),
            listed_times: ListedTimes::default(),
            units: Units::new(),
            adjusted_work: BTreeMap::new(),
            kept_scores: BTreeMap::new(),
            made_by: None,
        };
        Self {
            format: FORMAT,
            run: 0,
            scored_by: grader.to_owned(),
            class,
            grades: Vec::new(),
            history: Vec::new(),
            imports: BTreeMap::new(),
        }
    }
}

impl Class {
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec(self)?)
    }

    /// Stores the bytes of a class for `--undo`, and returns their digest.
    pub fn store_for_undo(folder: &Folder, bytes: &[u8]) -> Result<String> {
        folder.store(EARLIER_CLASS, bytes)
    }
}

impl RunLabel {
    pub fn load_class_before(&self, folder: &Folder) -> Result<Class> {
        let bytes = folder.load(&self.class_before, EARLIER_CLASS);
        let bytes =
            bytes.context("the folder's record of that run is damaged, so it cannot be undone")?;
        Ok(serde_json::from_slice(&bytes)?)
    }
}
