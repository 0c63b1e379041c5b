//! Format 1 remembered only its seed and where the instructor's files were. The rest is in what it
//! exported: `grades.csv`, `reports/`, and the only copy of the work, in `jplag/`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;
use xtask::model::{Course, Points, Report, Submission};

use super::course::{OldPoints, store_course};
use super::exported::{self, Exported, GradeRow};
use super::old_reports::{self, OldReports};
use crate::grading::{Backend, Job, submission};
use crate::inputs::adjustments;
use crate::inputs::sheet::CsvFile;
use crate::lms::Gradebook;
use crate::model::{
    Attempt, Content, FileRole, GradeRecord, GradebookEntry, ImportLog, Label, Policy, Sender,
    StudentLog, names,
};
use crate::store::{FileCopy, Folder, Settings, Snapshot, State};

const VERSION: &str = "format 1";

#[derive(Deserialize)]
pub struct Format1 {
    seed: u64,
    adjustments: Option<PathBuf>,
    gradebook: Option<PathBuf>,
    column: Option<String>,
}

/// `fallback` is what the command line says about it.
pub fn migrate(
    old: Format1,
    folder: &Folder,
    course: &Course,
    backend: &dyn Backend,
    fallback: Option<bool>,
) -> Result<(State, OldReports)> {
    let exported = Exported::read(folder)?;
    let stored = old_reports::stored_reports(folder);
    // The stored reports may be from runs with other options, so the newest is the last resort.
    let reports = Vec::from_iter(exported.reports().chain(stored.first()));
    let is_graded = |name: &String| match exported.rows.values().next() {
        Some(row) => row.contains_key(name),
        None => reports.iter().flat_map(|report| &report.checkpoints).any(|lab| lab.name == *name),
    };
    let names = course.checkpoints.iter().map(|lab| lab.name.clone());
    let checkpoints = Vec::from_iter(names.filter(is_graded));
    let points = OldPoints { checkpoints: &checkpoints, reports: &reports, manual: &[] };
    let snapshot = Snapshot {
        course: store_course(folder, course, &points)?,
        grader: VERSION.to_owned(),
        rustc: backend.rustc_version()?,
    };
    let settings = Settings { checkpoints, column: old.column, ..Settings::new(old.seed) };
    let mut state = State::new(settings, VERSION);
    state.class.snapshot = Some(snapshot);

    let mut old_reports = OldReports::default();
    let mut graded = Vec::new();
    for (key, slug) in students(folder, &exported) {
        let sources = folder.path.join("jplag").join("submissions").join(slug);
        let content = if sources.is_dir() {
            let work = Submission::read(&sources, course)?;
            let digest = folder.store_work(&work, course)?;
            old_reports.link(&old_reports::short_digest(&digest), &key, &exported);
            let report = exported.records.get(&key).and_then(|record| record.report.as_ref());
            graded.extend(report.map(|report| (work, report)));
            Content::Labs { digest, notes: Vec::new(), unread: Vec::new() }
        } else {
            Content::Unusable(why_unusable(&key, &exported))
        };
        let row = exported.rows.get(&key);
        state.grades.extend(row.map(|row| record(&key, row)));
        let attempts = vec![attempt(&key, row, content)];
        state.class.ledger.senders.insert(key, Sender { attempts, ..Sender::default() });
    }

    let shows_fallback =
        |report: &Report| report.checkpoints.iter().any(|lab| lab.fallback.is_some());
    state.class.settings.fallback = if reports.iter().copied().any(shows_fallback) {
        true
    } else if let Some(stated) = fallback {
        stated
    } else if course.has_solutions() {
        let policy = submission::policy(course, &state.class.settings.checkpoints, true, old.seed)?;
        !would_have_shown(&graded, &policy, backend)?
    } else {
        false
    };
    // If one of these has gone or changed, the scores that it gave are kept all the same.
    for (role, path) in
        [(FileRole::Adjustments, old.adjustments), (FileRole::Gradebook, old.gradebook)]
    {
        let Some(path) = path else { continue };
        let Ok(file) = CsvFile::read(&path) else { continue };
        let mut copy = FileCopy { path, ..FileCopy::default() };
        folder.update_copy(&mut copy, &file, 0)?;
        if role == FileRole::Adjustments {
            let total = state.grades.first().map_or(Points::new(100.0), |grade| grade.max_score);
            let Ok(units) = adjustments::units_in_course(&file, total) else { continue };
            state.class.units = units;
        } else {
            let column = state.class.settings.column.as_deref();
            let Ok(gradebook) = Gradebook::parse(&file, column, None) else { continue };
            let log = import_log(folder, &gradebook, &copy, &exported);
            state.imports.insert(gradebook.assignment, log);
        }
        state.class.settings.files.insert(role, copy);
    }
    Ok((state, old_reports))
}

/// The key and the slug of everyone who is in `reports/`, in `grades.csv` or in `jplag/`.
fn students(folder: &Folder, exported: &Exported) -> BTreeMap<String, String> {
    let records = exported.records.iter().map(|(key, record)| (key.clone(), record.slug.clone()));
    let mut students = BTreeMap::from_iter(records);
    let mut taken = BTreeSet::new();
    for key in exported.rows.keys() {
        let slug = names::slug(key, &mut taken);
        students.entry(key.clone()).or_insert(slug);
    }
    let slugs = BTreeSet::from_iter(students.values().cloned());
    let submissions = fs::read_dir(folder.path.join("jplag").join("submissions"));
    for entry in submissions.into_iter().flatten().flatten() {
        let slug = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_dir() && !slugs.contains(&slug) {
            students.entry(slug.clone()).or_insert(slug);
        }
    }
    students
}

fn why_unusable(key: &str, exported: &Exported) -> String {
    let record = exported.records.get(key).filter(|record| record.report.is_none());
    let why = record.and_then(|record| record.notes.first()?.split_once(": "));
    why.map_or("the folder has no copy of it; give its download again", |(_, why)| why).to_owned()
}

fn cell<'a>(row: Option<&'a GradeRow>, title: &str) -> &'a str {
    row.and_then(|row| row.get(title)).map_or("", String::as_str)
}

fn attempt(key: &str, row: Option<&GradeRow>, content: Content) -> Attempt {
    let id = cell(row, "id");
    let label = match key.strip_suffix(&format!("_{id}")) {
        Some(name) if !id.is_empty() => {
            Label { late: Some(cell(row, "late") == "late"), ..Label::of(name, id) }
        }
        _ => Label::plain(key),
    };
    Attempt { label, files: Vec::new(), run: 0, listed_at: None, content, checksums: Vec::new() }
}

fn record(key: &str, row: &GradeRow) -> GradeRecord {
    let score = cell(Some(row), "score").to_owned();
    let max_score = Points::new(cell(Some(row), "max_score").parse().unwrap_or(0.0));
    let key = key.to_owned();
    GradeRecord {
        key,
        shown: score.clone(),
        score,
        max_score,
        out_of: max_score,
        ..GradeRecord::default()
    }
}

/// Its import was the whole gradebook. The cells of those who had a score were its own.
fn import_log(
    folder: &Folder,
    gradebook: &Gradebook,
    copy: &FileCopy,
    exported: &Exported,
) -> ImportLog {
    let scored = exported.rows.values().filter(|row| !cell(Some(row), "score").is_empty());
    let scored_ids = BTreeSet::from_iter(scored.map(|row| cell(Some(row), "id")));
    let import = CsvFile::read(&folder.path.join(exported::IMPORT))
        .and_then(|file| Gradebook::parse(&file, Some(&gradebook.column), None));
    let mut students = BTreeMap::new();
    for student in import.map(|import| import.students).unwrap_or_default() {
        if let (Some(id), Some(enrolment)) = (student.id, student.enrolment)
            && scored_ids.contains(id.as_str())
        {
            let sent = Some(GradebookEntry { comment: None, ..enrolment.entry });
            students.insert(id, StudentLog { sent, ..StudentLog::default() });
        }
    }
    ImportLog::of_older_format(exported::last_run_time(folder), &copy.digest, students)
}

/// No report shows the fallback. It was off if it would have raised any of them. The trial reports
/// are thrown away.
fn would_have_shown(
    graded: &[(Submission, &Report)],
    policy: &Policy<'_>,
    backend: &dyn Backend,
) -> Result<bool> {
    for (work, report) in graded {
        let result = |name: &str| report.checkpoints.iter().find(|lab| lab.name == name);
        let passed = |name: &str| result(name).is_some_and(|lab| lab.passed());
        let mut checkpoints = policy.checkpoints.clone();
        checkpoints.retain(|lab| {
            let has_failed = result(&lab.name).is_some() && !passed(&lab.name);
            let is_on_a_fault =
                policy.course.foundations(lab).iter().any(|below| !passed(&below.name));
            has_failed && is_on_a_fault && work.has_begun(policy.course, lab)
        });
        if checkpoints.is_empty() {
            continue;
        }
        backend.prepare(policy)?;
        let narrower = Policy { checkpoints, manual: Vec::new(), ..*policy };
        let again = backend.grade(&narrower, Job { work, report: None, seeds: &[] })?.report;
        if again.checkpoints.iter().any(|lab| lab.fallback.is_some()) {
            return Ok(true);
        }
    }
    Ok(false)
}
