//! `grades.csv`, `changes.csv`, and the instructor's JSON for each student.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::{Value, json};
use xtask::model::{CaseReport, CheckpointReport, Points, Report, Status};

use super::jplag;
use crate::lms::sheet::as_text;
use crate::model::{Change, ManualMark, Mark, Policy, Standing};

/// How to see one failure again.
#[derive(Serialize)]
pub struct Reproduction<'a> {
    pub checkpoint: &'a str,
    pub case: &'a str,
    pub command: String,
}

/// The command that shows each failure again, to be run in the course's folder.
pub fn reproductions<'r>(
    standing: &Standing<'_>,
    policy: &Policy<'_>,
    out: &Path,
    report: &'r Report,
) -> Vec<Reproduction<'r>> {
    let work = quoted(&jplag::folder_of(out, standing.student).display().to_string());
    let confine = if policy.course.confinement.is_some() { "" } else { " --unconfined" };
    let reproduction = |lab: &'r CheckpointReport, case: &'r CaseReport| {
        let what = match lab.fallback {
            Some(_) => format!("grade --fallback --format json --checkpoints {}", lab.name),
            None => format!("check {} --case {}", lab.name, case.name),
        };
        let command = format!("cargo xtask {what} --seed {}{confine} --work {work}", report.seed);
        Reproduction { checkpoint: &lab.name, case: &case.name, command }
    };
    let cases =
        report.checkpoints.iter().flat_map(|lab| lab.cases.iter().map(move |case| (lab, case)));
    cases
        .filter(|(_, case)| case.status != Status::Passed)
        .map(|(lab, case)| reproduction(lab, case))
        .collect()
}

/// The instructor's JSON: the fields of `grade --format json`, and whose they are.
pub fn to_json(
    standing: &Standing<'_>,
    report: Option<&Report>,
    reproduce: &[Reproduction<'_>],
) -> Result<String> {
    #[derive(Serialize)]
    struct Record<'a> {
        student: &'a str,
        status: &'a str,
        final_score: Option<Points>,
        excused: bool,
        notes: &'a [String],
        #[serde(skip_serializing_if = "Vec::is_empty")]
        manual: Vec<Value>,
        #[serde(flatten)]
        report: Option<&'a Report>,
        /// A report brings its own.
        #[serde(skip_serializing_if = "Option::is_none")]
        format: Option<u32>,
        reproduce: &'a [Reproduction<'a>],
    }
    let manual = |ManualMark { item, score, comments }: &ManualMark| json!({ "name": item.name, "score": score, "max_score": item.points, "comments": comments });
    let record = Record {
        student: &standing.student.key,
        status: standing.outcome.status(),
        final_score: standing.score(),
        excused: standing.mark == Some(Mark::Excused),
        notes: &standing.notes(),
        manual: standing.manual.iter().map(manual).collect(),
        report,
        format: report.is_none().then_some(xtask::model::REPORT_FORMAT),
        reproduce,
    };
    serde_json::to_string_pretty(&record).context("cannot write a report as JSON")
}

/// `grades.csv`.
pub fn to_csv(policy: &Policy<'_>, standings: &[Standing<'_>]) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    let front = ["student", "score", "max_score", "status", "earned"];
    let labs = policy.checkpoints.iter().map(|lab| lab.name.as_str());
    let back = ["id", "late", "seed", "notes", "name", "group", "final"];
    let manual = policy.manual.iter().map(|item| format!("manual: {}", item.name));
    csv.write_record(front.into_iter().chain(labs).chain(back).map(String::from).chain(manual))?;
    let or_blank =
        |points: Option<Points>| points.map(|points| points.to_string()).unwrap_or_default();
    for standing in standings {
        let Standing { student, outcome, mark, .. } = standing;
        let front = [
            as_text(&student.key),
            mark.map(|mark| mark.to_string()).unwrap_or_default(),
            policy.max_score().to_string(),
            outcome.status().into(),
            or_blank(standing.earned()),
        ];
        let labs = (0..policy.checkpoints.len()).map(|place| or_blank(standing.checkpoint(place)));
        let back = [
            as_text(student.id.as_deref().unwrap_or_default()),
            if standing.is_late { "late".into() } else { String::new() },
            policy.seed.to_string(),
            as_text(&standing.notes().join(" ")),
            as_text(&student.name),
            as_text(student.group.as_deref().unwrap_or_default()),
            if mark.is_some() && standing.is_final() { "yes" } else { "no" }.into(),
        ];
        let manual = standing.manual.iter().map(|mark| or_blank(mark.score));
        csv.write_record(front.into_iter().chain(labs).chain(back).chain(manual))?;
    }
    Ok(csv.into_inner()?)
}

/// `changes.csv` or `history.csv`.
pub fn changes_to_csv(changes: &[Change]) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(["student", "old", "new", "why", "old_import", "new_import", "run"])?;
    for Change { student, old, new, why, old_import, new_import, run } in changes {
        csv.write_record(
            [student, old, new, why, old_import, new_import, &run.to_string()]
                .map(|cell| as_text(cell)),
        )?;
    }
    Ok(csv.into_inner()?)
}

/// `word` as a shell reads it back.
fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter));
    match (is_plain, cfg!(windows)) {
        (true, _) => word.to_owned(),
        (false, true) => format!("\"{word}\""),
        (false, false) => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
