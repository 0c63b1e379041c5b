//! `grades.csv`, and the instructor's JSON for each student.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use xtask::report::{CaseReport, CheckpointReport, Points, Report, Status};

use super::jplag;
use crate::model::{Mark, Policy, Standing};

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
    let confine = if policy.course.confinement.is_some() { " --confine" } else { "" };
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
        #[serde(flatten)]
        report: Option<&'a Report>,
        /// A report brings its own.
        #[serde(skip_serializing_if = "Option::is_none")]
        format: Option<u32>,
        reproduce: &'a [Reproduction<'a>],
    }
    let record = Record {
        student: &standing.student.key,
        status: standing.status,
        final_score: standing.score(),
        excused: standing.mark == Some(Mark::Excused),
        notes: &standing.notes,
        report,
        format: report.is_none().then_some(xtask::report::FORMAT),
        reproduce,
    };
    serde_json::to_string_pretty(&record).context("cannot write a report as JSON")
}

/// `grades.csv`.
pub fn to_csv(
    policy: &Policy<'_>,
    standings: &[Standing<'_>],
    max_score: Points,
) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    let front = ["student", "score", "max_score", "status", "earned"];
    let labs = policy.checkpoints.iter().map(|lab| lab.name.as_str());
    csv.write_record(front.into_iter().chain(labs).chain(["id", "late", "seed", "notes"]))?;
    let or_blank =
        |points: &Option<Points>| points.map(|points| points.to_string()).unwrap_or_default();
    for Standing { student, status, mark, earned, by_checkpoint, notes } in standings {
        let mark = mark.map(|mark| mark.to_string()).unwrap_or_default();
        let front = [
            as_text(&student.key),
            mark,
            max_score.to_string(),
            (*status).into(),
            or_blank(earned),
        ];
        let back = [
            as_text(student.id.as_deref().unwrap_or_default()),
            if student.is_late() { "late".into() } else { String::new() },
            policy.seed.to_string(),
            as_text(&notes.join(" ")),
        ];
        csv.write_record(front.into_iter().chain(by_checkpoint.iter().map(or_blank)).chain(back))?;
    }
    Ok(csv.into_inner()?)
}

/// One line that a spreadsheet will not take for a formula.
fn as_text(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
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
