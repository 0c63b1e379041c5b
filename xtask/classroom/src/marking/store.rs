//! The results folder on disk: its state, the work that it was given, the reports and the
//! questions.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xtask::load::open_archive;
use xtask::model::{ANSWERS, Course, Report, Sources, Submission};
use xtask::questions::Question;
use xtask::system::files;

use super::settings::Input;
use super::state::{self, State};
use crate::model::digest;

const REPORT_FORMAT: u32 = 1;
const QUESTIONS_FORMAT: u32 = 1;
const STATE: &str = "class.json";
/// Its being there also marks the folder as ours.
const KEPT: &str = ".graded";

pub struct Store {
    pub folder: PathBuf,
    _lock: File,
}

/// What `class.json` turned out to be.
pub enum Stored {
    Nothing,
    Format1(Value),
    Current(Box<State>),
}

#[derive(Serialize, Deserialize)]
struct StoredReport {
    format: u32,
    fingerprint: String,
    report: Report,
}

#[derive(Serialize, Deserialize)]
struct StoredQuestions {
    format: u32,
    questions: Vec<Question>,
}

impl Store {
    /// Whether `folder` has been given a class.
    pub fn exists(folder: &Path) -> bool {
        folder.join(STATE).is_file()
    }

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

    pub(super) fn state(&self) -> Result<Stored> {
        let path = self.folder.join(STATE);
        let read = || {
            let value: Value = match fs::read(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Stored::Nothing),
                bytes => serde_json::from_slice(&bytes?)?,
            };
            if value["format"] == 1 {
                return Ok(Stored::Format1(value));
            }
            let (found, known) = (&value["format"], state::FORMAT);
            ensure!(
                *found == known,
                "it is format {found}, and this tool reads formats 1 to {known}"
            );
            let state: Box<State> = serde_json::from_value(value)?;
            ensure!(
                state.ledger.senders.values().all(|one| !one.attempts.is_empty()),
                "it is damaged"
            );
            Ok(Stored::Current(state))
        };
        read().with_context(|| format!("cannot use {}; give --out a new folder", path.display()))
    }

    pub(super) fn save_state(&self, state: &State) -> Result<()> {
        files::write_atomically(&self.folder.join(STATE), serde_json::to_vec_pretty(state)?)
    }

    /// The report with this fingerprint, if there is one and it is whole.
    pub(super) fn report(&self, fingerprint: &str) -> Option<Report> {
        let bytes = fs::read(self.kept(fingerprint, "json")).ok()?;
        let kept: StoredReport = serde_json::from_slice(&bytes).ok()?;
        (kept.format == REPORT_FORMAT && kept.fingerprint == fingerprint).then_some(kept.report)
    }

    /// The questions that were made from the work with this fingerprint, on a student's `seed`.
    pub(super) fn questions(&self, fingerprint: &str, seed: u64) -> Option<Vec<Question>> {
        let bytes = fs::read(self.questions_file(fingerprint, seed)).ok()?;
        let kept: StoredQuestions = serde_json::from_slice(&bytes).ok()?;
        (kept.format == QUESTIONS_FORMAT).then_some(kept.questions)
    }

    pub(super) fn save_questions(
        &self,
        fingerprint: &str,
        seed: u64,
        questions: Vec<Question>,
    ) -> Result<()> {
        let kept = StoredQuestions { format: QUESTIONS_FORMAT, questions };
        files::write_atomically(&self.questions_file(fingerprint, seed), serde_json::to_vec(&kept)?)
    }

    fn questions_file(&self, fingerprint: &str, seed: u64) -> PathBuf {
        self.kept(&format!("{fingerprint}-{seed:016x}"), "questions")
    }

    /// The report that was stored last.
    pub(super) fn newest_report(&self) -> Option<Report> {
        let files = fs::read_dir(self.folder.join(KEPT)).ok()?.flatten();
        let reports = files.filter_map(|file| {
            let report = self.report(file.path().file_stem()?.to_str()?)?;
            Some((file.metadata().ok()?.modified().ok()?, report))
        });
        reports.max_by_key(|&(time, _)| time).map(|(_, report)| report)
    }

    pub(super) fn save_report(&self, fingerprint: &str, report: Report) -> Result<()> {
        let kept =
            StoredReport { format: REPORT_FORMAT, fingerprint: fingerprint.to_owned(), report };
        files::write_atomically(&self.kept(fingerprint, "json"), serde_json::to_vec(&kept)?)
    }

    /// Keeps the sources, as a `submission.zip`, and returns their digest.
    pub(super) fn save_work(&self, work: &Submission, course: &Course) -> Result<String> {
        let digest = digest_of(work);
        if self.work(&digest, course).is_err() {
            files::write_atomically(&self.kept(&digest, "zip"), work.to_zip()?)?;
        }
        Ok(digest)
    }

    pub(super) fn work(&self, digest: &str, course: &Course) -> Result<Submission> {
        let read = || {
            let (mut zip, mut work) =
                (open_archive(&self.kept(digest, "zip"))?, Submission::default());
            let names: Vec<String> = (0..zip.len())
                .map(|index| Ok(zip.by_index_raw(index)?.name()?.into_owned()))
                .collect::<Result<_>>()?;
            for lab in &course.checkpoints {
                let (folder, mut sources) = (lab.source_folder() + "/", Sources::new());
                for (index, name) in names.iter().enumerate() {
                    if let Some(path) = name.strip_prefix(&folder) {
                        zip.by_index(index)?
                            .read_to_end(sources.entry(path.to_owned()).or_default())?;
                    }
                }
                work = work.with_sources(lab, sources);
                if let Ok(mut file) = zip.by_name(&format!("labs/{}/{ANSWERS}", lab.name)) {
                    let mut text = Vec::new();
                    file.read_to_end(&mut text)?;
                    work = work.with_answers(lab, &text);
                }
            }
            anyhow::Ok(work)
        };
        read()
            .ok()
            .context("the results folder's copy of it is damaged; give each of its downloads again")
    }

    /// Where the copy of one of the instructor's files is.
    pub(super) fn copy_of(&self, input: &Input) -> PathBuf {
        self.kept(&input.digest, "csv")
    }

    fn kept(&self, digest: &str, extension: &str) -> PathBuf {
        self.folder.join(KEPT).join(format!("{digest}.{extension}"))
    }
}

pub(super) fn digest_of(work: &Submission) -> String {
    let files = Vec::from_iter(work.files());
    digest(files.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]))
}
