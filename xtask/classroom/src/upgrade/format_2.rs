//! Format 2 had the same settings and ledger as today's, and kept no course.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use serde::Deserialize;
use xtask::model::{Course, MANIFEST, Points, Report};

use super::course::{OldPoints, store_course};
use super::exported::{self, Exported};
use super::old_reports::{self, OldReports};
use crate::grading::Backend;
use crate::inputs::{adjustments, manual_items};
use crate::lms::Gradebook;
use crate::model::{
    Change, FileRole, GradeRecord, GradebookEntry, ImportLog, Ledger, ListedTimes, Scale, Score,
    StudentLog,
};
use crate::store::{Folder, Settings, Snapshot, State};

/// The things that decided a report, in the order in which they made its name.
const NAME_PARTS: [&str; 7] =
    ["checkpoints", "seed", "fallback", "confinement", "course", "grader", "rustc"];

#[derive(Deserialize)]
pub struct Format2 {
    run: u32,
    #[serde(flatten)]
    settings: Settings,
    ledger: Ledger,
    history: History,
    #[serde(default)]
    listed_times: ListedTimes,
}

#[derive(Deserialize)]
struct History {
    grades: Vec<OldGrade>,
    changes: Vec<Change>,
}

#[derive(Deserialize)]
struct OldGrade {
    key: String,
    gradebook_id: Option<String>,
    mark: String,
    max_score: Points,
    import: Option<String>,
    /// Every cell that they ever had in an import.
    imported: Vec<String>,
    basis: BTreeMap<String, String>,
    /// An override with its note, and the total when it was written.
    overridden: Option<(String, Points)>,
}

pub fn migrate(
    old: Format2,
    folder: &Folder,
    course: &Course,
    backend: &dyn Backend,
) -> Result<(State, OldReports)> {
    let Format2 { run, settings, ledger, history, listed_times } = old;
    let exported = Exported::read(folder)?;
    let last = history.grades.first();
    let basis = |name: &str| last.and_then(|grade| grade.basis.get(name)).cloned();

    // A run that was stopped had saved its settings, and had not graded with them yet.
    let numbers = settings.checkpoints.iter().filter_map(|name| name.split('-').next());
    let is_graded_as_set = basis("seed") == Some(settings.seed.to_string())
        && basis("fallback") == Some(settings.fallback.to_string())
        && basis("checkpoints") == Some(Vec::from_iter(numbers).join(","));
    let mut old_reports = OldReports::default();
    if is_graded_as_set {
        old_reports.name_parts = NAME_PARTS.into_iter().filter_map(basis).collect();
        for grade in &history.grades {
            if let Some(work) = grade.basis.get("work") {
                old_reports.link(work, &grade.key, &exported);
            }
        }
    }

    let stored = old_reports::stored_reports(folder);
    let reports = Vec::from_iter(exported.reports().chain(&stored));
    let total = if is_graded_as_set { last.map(|grade| grade.max_score) } else { None };
    let manual = manual_points(&exported, course, &settings.checkpoints, &reports, total)?;
    let points =
        OldPoints { checkpoints: &settings.checkpoints, reports: &reports, manual: &manual };
    let snapshot = Snapshot {
        course: store_course(folder, course, &points)?,
        grader: basis("grader").unwrap_or_else(|| backend.grader_version()),
        rustc: basis("rustc").map_or_else(|| backend.rustc_version(), Ok)?,
    };

    let mut state = State::new(settings, "format 2");
    state.run = run;
    state.class.snapshot = Some(snapshot);
    state.class.ledger = ledger;
    state.class.listed_times = listed_times;
    state.history = history.changes;
    state.grades = history.grades.iter().map(record).collect();
    if let Some(last) = last {
        state.class.units = units(&state.class.settings, folder, &history.grades, last.max_score)?;
        state.imports.extend(import_log(&state.class.settings, folder, &history.grades)?);
    }
    Ok((state, old_reports))
}

/// `total` is what the code and the manual items were worth together, if that is known.
fn manual_points(
    exported: &Exported,
    course: &Course,
    checkpoints: &[String],
    reports: &[&Report],
    total: Option<Points>,
) -> Result<Vec<(String, Points)>> {
    if let Some(record) = exported.records.values().next() {
        return Ok(record.manual.iter().map(|item| (item.name.clone(), item.max_score)).collect());
    }
    let mut items = manual_items::read(course)?;
    items.retain(|item| item.checkpoint.as_ref().is_none_or(|name| checkpoints.contains(name)));
    let today = Vec::from_iter(items.into_iter().map(|item| (item.name, item.points)));
    let (Some(total), Some(report)) = (total, reports.first()) else { return Ok(today) };
    let rest = Points::new(total.value() - report.max_score.value());
    match &today[..] {
        _ if rest == Points::default() => Ok(Vec::new()),
        _ if rest == today.iter().map(|&(_, points)| points).sum() => Ok(today),
        [(name, _)] => Ok(vec![(name.clone(), rest)]),
        _ => bail!(
            "its manual items were worth {rest} together. Put them back in {MANIFEST} for one run"
        ),
    }
}

fn record(old: &OldGrade) -> GradeRecord {
    let out_of = old.basis.get("gradebook").and_then(|number| number.parse().ok());
    let scale =
        Scale { course: old.max_score, gradebook: out_of.map_or(old.max_score, Points::new) };
    let shown = old.mark.parse().map(|points| Score::gradebook_cell(Some(scale.score(points))));
    GradeRecord {
        key: old.key.clone(),
        gradebook_id: old.gradebook_id.clone(),
        score: old.mark.clone(),
        max_score: scale.course,
        shown: shown.unwrap_or(old.mark.clone()),
        out_of: scale.gradebook,
        import: old.import.clone(),
        causes: BTreeMap::new(),
    }
}

/// Every number of points was in the course's scale, as that was when the number was written.
fn units(
    settings: &Settings,
    folder: &Folder,
    grades: &[OldGrade],
    total: Points,
) -> Result<adjustments::Units> {
    let Some(copy) = settings.files.get(&FileRole::Adjustments) else { return Ok(BTreeMap::new()) };
    let file = folder.read_copy(copy, FileRole::Adjustments.flag())?;
    let mut units = adjustments::units_in_course(&file, total)?;
    for grade in grades {
        if let (Some((_, written_for)), Ok(points)) = (&grade.overridden, grade.mark.parse())
            && *written_for != total
        {
            adjustments::set_unit_of_override(&mut units, points, *written_for);
        }
    }
    Ok(units)
}

fn import_log(
    settings: &Settings,
    folder: &Folder,
    grades: &[OldGrade],
) -> Result<Option<(String, ImportLog)>> {
    let Some(copy) = settings.files.get(&FileRole::Gradebook) else { return Ok(None) };
    let file = folder.read_copy(copy, FileRole::Gradebook.flag())?;
    let gradebook = Gradebook::parse(&file, settings.column.as_deref(), settings.out_of)?;
    let mut students = BTreeMap::new();
    for grade in grades {
        let last_cell =
            grade.import.as_ref().filter(|cell| !cell.is_empty()).or(grade.imported.last());
        if let (Some(id), Some(cell)) = (&grade.gradebook_id, last_cell) {
            let sent = Some(GradebookEntry { grade: cell.clone(), comment: None });
            students.insert(id.clone(), StudentLog { sent, ..StudentLog::default() });
        }
    }
    let log = ImportLog::of_older_format(exported::last_run_time(folder), &copy.digest, students);
    Ok(Some((gradebook.assignment, log)))
}
