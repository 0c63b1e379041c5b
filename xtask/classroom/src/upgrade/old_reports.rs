//! Stores an older format's reports under today's names, so that nobody is graded again.

use std::collections::BTreeMap;
use std::fs;

use anyhow::Result;
use serde::Deserialize;
use xtask::model::{CheckpointReport, Points, Report};
use xtask::questions::Question;

use super::exported::{Exported, GradeRow};
use crate::grading::{Reports, cache_key};
use crate::model::{Policy, Student, digest};
use crate::store::{Folder, digest_of_work};

#[derive(Default)]
pub struct OldReports {
    /// What format 2 put before a student's files to make the name of their report.
    pub(super) name_parts: Vec<String>,
    /// By the short digest of the work: its file in `reports/`.
    exported: BTreeMap<String, Report>,
    /// By the same: its row of `grades.csv`, which has the points of each checkpoint.
    rows: BTreeMap<String, GradeRow>,
}

#[derive(Deserialize)]
struct StoredReport {
    fingerprint: String,
    report: Report,
}

#[derive(Deserialize)]
struct StoredQuestions {
    questions: Vec<Question>,
}

impl OldReports {
    /// Notes that what was exported for the student `key` is about this work.
    pub(super) fn link(&mut self, work: &str, key: &str, exported: &Exported) {
        if let Some(report) = exported.records.get(key).and_then(|record| record.report.clone()) {
            self.exported.insert(work.to_owned(), report);
        }
        if let Some(row) = exported.rows.get(key) {
            self.rows.insert(work.to_owned(), row.clone());
        }
    }

    pub fn adopt(&self, students: &[Student], reports: Reports<'_>) -> Result<()> {
        let Reports { policy, folder, class_key } = reports;
        for student in students {
            let Ok(found) = reports.assemble(student)? else { continue };
            let work = &found.submission;
            let parts = self.name_parts.iter().map(String::as_bytes);
            let old_name = digest(parts.chain(cache_key::graded_files(policy, work)));
            let work_digest = short_digest(&digest_of_work(work));
            let report = stored_report(folder, &old_name)
                .or_else(|| self.exported.get(&work_digest).cloned())
                .or_else(|| report_from_row(self.rows.get(&work_digest)?, policy));
            let Some(report) = report else { continue };
            let new_name = cache_key::of_work(class_key, policy, work);
            reports.store_report(&new_name, &report)?;

            let seed = policy.seed_for(student);
            if let Some(bytes) = folder.read(&format!("{old_name}-{seed:016x}.questions"))
                && let Ok(StoredQuestions { questions }) = serde_json::from_slice(&bytes)
            {
                reports.store_questions(&new_name, seed, &questions)?;
            }
        }
        Ok(())
    }
}

/// How format 2 named a piece of work in its list of grades.
pub(super) fn short_digest(work_digest: &str) -> String {
    digest([work_digest.as_bytes()])[..16].to_owned()
}

/// Every report in `.graded/`, newest first.
pub(super) fn stored_reports(folder: &Folder) -> Vec<Report> {
    let mut reports = Vec::new();
    for file in fs::read_dir(folder.storage_folder()).into_iter().flatten().flatten() {
        let name = file.file_name().to_string_lossy().into_owned();
        if let Some(report) =
            name.strip_suffix(".json").and_then(|name| stored_report(folder, name))
        {
            reports.push((file.metadata().and_then(|about| about.modified()).ok(), report));
        }
    }
    reports.sort_by_key(|&(time, _)| std::cmp::Reverse(time));
    reports.into_iter().map(|(_, report)| report).collect()
}

fn stored_report(folder: &Folder, name: &str) -> Option<Report> {
    let stored: StoredReport =
        serde_json::from_slice(&folder.read(&format!("{name}.json"))?).ok()?;
    (stored.fingerprint == name).then_some(stored.report)
}

/// A report with the points of each checkpoint, and no cases.
fn report_from_row(row: &GradeRow, policy: &Policy<'_>) -> Option<Report> {
    let mut checkpoints = Vec::new();
    for lab in &policy.checkpoints {
        let Some(score) = row.get(&lab.name).and_then(|cell| cell.parse().ok()) else { continue };
        checkpoints.push(CheckpointReport {
            score: Points::new(score),
            max_score: lab.cases.iter().map(|case| case.points).sum(),
            ..CheckpointReport::new(lab, Vec::new())
        });
    }
    (!checkpoints.is_empty()).then(|| Report::new(policy.seed, checkpoints))
}
