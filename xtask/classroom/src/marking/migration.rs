//! Opens a results folder of format 1, which remembered only its seed and the instructor's files.
//! The rest is in what it exported: `grades.csv`, `reports/`, and the sources in `jplag/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::Value;
use xtask::model::{Course, Points, Report, Submission};

use super::fingerprint::Basis;
use super::grading;
use super::history::{Grade, UNUSABLE, short_digest};
use super::ledger::MIGRATED;
use super::marker::{Job, Marker};
use super::settings::{Input, Request, Role, Settings};
use super::state::State;
use super::store::Store;
use crate::model::{Attempt, Cause, Content, Label, Policy, Sender};

#[derive(Deserialize)]
struct Format1 {
    seed: u64,
    adjustments: Option<PathBuf>,
    gradebook: Option<PathBuf>,
    column: Option<String>,
}

/// A file in `reports/`.
#[derive(Deserialize)]
struct Record {
    student: String,
    notes: Vec<String>,
    #[serde(flatten)]
    report: Option<Report>,
}

/// A row of `grades.csv`, by title.
type GradeRow = BTreeMap<String, String>;

/// The folder's state, and a sentence about it. Nothing that format 1 reads is changed here.
pub fn migrate(
    stored: Value,
    course: &Course,
    store: &Store,
    request: &Request,
    marker: &dyn Marker,
) -> Result<(State, String)> {
    let old: Format1 = serde_json::from_value(stored).context("its class.json is damaged")?;
    let mut state = State::new(Settings { column: old.column, ..Settings::new(old.seed) });
    for (role, path) in [(Role::Adjustments, old.adjustments), (Role::Gradebook, old.gradebook)] {
        state.settings.files.extend(path.map(|path| (role, Input { path, ..Input::default() })));
    }
    let rows = grade_rows(&store.folder.join("grades.csv"))?;
    let records = records(&store.folder.join("reports"))?;
    // A run that was cut short has exported nothing, but has stored some reports.
    let newest = records.is_empty().then(|| store.newest_report()).flatten();
    let reports = || records.iter().filter_map(|(_, record)| record.report.as_ref()).chain(&newest);
    let mut graded = course.checkpoints.iter().collect::<Vec<_>>();
    graded.retain(|lab| {
        rows.values().any(|row| row.contains_key(&lab.name))
            || reports().any(|report| report.checkpoints.iter().any(|one| one.name == lab.name))
    });
    state.settings.checkpoints = graded.iter().map(|lab| lab.name.clone()).collect();
    let numbers = Vec::from_iter(graded.iter().map(|lab| lab.number.to_string())).join(",");

    let mut works = Vec::new();
    for (slug, record) in &records {
        let folder = store.folder.join("jplag").join("submissions").join(slug);
        let content = match &record.report {
            Some(report) => {
                let work = Submission::read(&folder, course)?;
                let digest = store.save_work(&work, course)?;
                works.push((digest.clone(), report));
                Content::Labs { unread: Vec::new(), digest, notes: Vec::new() }
            }
            None => {
                let why = record.notes.first().and_then(|note| note.split_once(": "));
                Content::Unusable(why.map_or("give its download again", |(_, why)| why).to_owned())
            }
        };
        let (key, row) = (&record.student, rows.get(&record.student));
        let cell = |title: &str| row.and_then(|row| row.get(title)).map_or("", String::as_str);
        let label = match key
            .strip_suffix(&format!("_{}", cell("id")))
            .filter(|_| !cell("id").is_empty())
        {
            Some(name) => Label {
                late: (cell("late") == "late").then_some(true),
                ..Label::of(name, cell("id"))
            },
            None => Label::plain(key),
        };
        state.history.grades.extend(row.map(|_| Grade {
            key: key.clone(),
            mark: cell("score").to_owned(),
            max_score: Points::new(cell("max_score").parse().unwrap_or(0.0)),
            basis: Basis::from([
                (
                    Cause::Work,
                    short_digest(if record.report.is_some() {
                        content.identity()
                    } else {
                        UNUSABLE
                    }),
                ),
                (Cause::Checkpoints, numbers.clone()),
                (Cause::Seed, old.seed.to_string()),
                (Cause::Grader, "format 1".to_owned()),
            ]),
            ..Grade::default()
        }));
        let attempts = vec![Attempt {
            label,
            files: Vec::new(),
            run: MIGRATED,
            listed_at: None,
            content,
            checksums: Vec::new(),
        }];
        state.ledger.senders.insert(key.clone(), Sender { attempts, ..Sender::default() });
    }

    let shows_fallback =
        reports().flat_map(|report| &report.checkpoints).any(|lab| lab.fallback.is_some());
    let is_told = request.fallback || request.no_fallback;
    if !shows_fallback && !is_told {
        state.settings.fallback = course.has_solutions() && {
            let policy = grading::policy(course, &state.settings.checkpoints, true, old.seed)?;
            !would_have_shown(&works, &policy, store, marker)?
        };
    }
    let fallback =
        if request.fallback || state.settings.fallback && !is_told { "on" } else { "off" };
    let notice = format!(
        "This folder is from an earlier version. By its reports, it grades checkpoints {numbers} with the fallback {fallback}. If that is wrong, give --checkpoints, --fallback or --no-fallback."
    );
    Ok((state, notice))
}

/// No report shows the fallback. It was off if it would have raised any of them.
fn would_have_shown(
    works: &[(String, &Report)],
    policy: &Policy<'_>,
    store: &Store,
    marker: &dyn Marker,
) -> Result<bool> {
    for (digest, report) in works {
        let work = store.work(digest, policy.course)?;
        let result = |name: &str| report.checkpoints.iter().find(|lab| lab.name == name);
        let passed = |name: &str| result(name).is_some_and(|lab| lab.passed());
        let mut checkpoints = policy.checkpoints.clone();
        checkpoints.retain(|lab| {
            let is_on_a_fault =
                policy.course.foundations(lab).iter().any(|below| !passed(&below.name));
            result(&lab.name).is_some()
                && !passed(&lab.name)
                && is_on_a_fault
                && work.has_begun(policy.course, lab)
        });
        if !checkpoints.is_empty() {
            marker.prepare(policy)?;
            let narrower = Policy { checkpoints, manual: Vec::new(), ..*policy };
            let again =
                marker.mark(&narrower, Job { work: &work, report: None, seeds: &[] })?.report;
            if again.checkpoints.iter().any(|lab| lab.fallback.is_some()) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn grade_rows(path: &Path) -> Result<BTreeMap<String, GradeRow>> {
    let Ok(mut grades) = csv::Reader::from_path(path) else { return Ok(BTreeMap::new()) };
    let mut rows = BTreeMap::new();
    for row in grades.deserialize::<GradeRow>() {
        let row = row.with_context(|| format!("cannot read {}", path.display()))?;
        let key =
            row.get("student").with_context(|| format!("{} has no `student`", path.display()))?;
        // A name that looked like a formula was given a quote.
        let bare = key.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
        rows.insert(bare.unwrap_or(key).to_owned(), row.clone());
    }
    Ok(rows)
}

/// Each record, with its student's slug.
fn records(folder: &Path) -> Result<Vec<(String, Record)>> {
    let mut records = Vec::new();
    for file in fs::read_dir(folder).into_iter().flatten() {
        let path = file?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(slug) = name.strip_suffix(".json").filter(|slug| !slug.starts_with('.')) {
            let record = serde_json::from_slice(&fs::read(&path)?);
            records.push((
                slug.to_owned(),
                record.with_context(|| format!("cannot read {}", path.display()))?,
            ));
        }
    }
    records.sort_by(|one, other| one.0.cmp(&other.0));
    Ok(records)
}
