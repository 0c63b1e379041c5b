//! `grades.csv`, `changes.csv`, and the instructor's JSON for each student.

use anyhow::{Context, Result};
use serde::Serialize;
use xtask::model::{Points, REPORT_FORMAT, Report, Status};

use super::conclusion::Conclusion;
use super::jplag;
use crate::grading::Reports;
use crate::inputs::sheet::as_text;
use crate::model::{Change, Grade, Scale, Score, Student};

/// How to see one failure again.
#[derive(Serialize)]
pub struct Reproduction<'a> {
    pub checkpoint: &'a str,
    pub case: &'a str,
    pub command: String,
}

/// The instructor's JSON: the fields of `grade --format json`, and whose they are.
#[derive(Serialize)]
struct Record<'a> {
    student: &'a str,
    status: &'a str,
    final_score: Option<Points>,
    gradebook_score: Option<Points>,
    gradebook_max: Points,
    excused: bool,
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    manual: Vec<ManualRecord<'a>>,
    #[serde(flatten)]
    report: Option<&'a Report>,
    /// A report brings its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<u32>,
    reproduce: Vec<Reproduction<'a>>,
}

#[derive(Serialize)]
struct ManualRecord<'a> {
    name: &'a str,
    score: Option<Points>,
    max_score: Points,
    comments: &'a [String],
}

/// The command that shows each failure again, to be run in the course's folder.
pub fn reproductions<'r>(
    student: &Student,
    reports: Reports<'_>,
    report: &'r Report,
) -> Vec<Reproduction<'r>> {
    let work = reports.folder.path.join(jplag::folder_of(student));
    let work = quoted(&work.display().to_string());
    let confine = if reports.policy.course.confinement.is_some() { "" } else { " --unconfined" };
    let mut reproductions = Vec::new();
    for lab in &report.checkpoints {
        for case in lab.cases.iter().filter(|case| case.status != Status::Passed) {
            let what = match lab.fallback {
                Some(_) => format!("grade --fallback --format json --checkpoints {}", lab.name),
                None => format!("check {} --case {}", lab.name, case.name),
            };
            let command =
                format!("cargo xtask {what} --seed {}{confine} --work {work}", report.seed);
            reproductions.push(Reproduction { checkpoint: &lab.name, case: &case.name, command });
        }
    }
    reproductions
}

pub fn to_json(
    grade: &Grade,
    scale: Scale,
    report: Option<&Report>,
    reports: Reports<'_>,
) -> Result<String> {
    let manual = grade.manual.iter().map(|mark| ManualRecord {
        name: &mark.item.name,
        score: mark.score,
        max_score: mark.item.points,
        comments: &mark.comments,
    });
    let record = Record {
        student: &grade.student.key,
        status: grade.outcome.status(),
        final_score: grade.score.and_then(Score::in_course),
        gradebook_score: grade.score.and_then(Score::in_gradebook),
        gradebook_max: scale.gradebook,
        excused: grade.score == Some(Score::Excused),
        notes: grade.notes(),
        manual: manual.collect(),
        report,
        format: report.is_none().then_some(REPORT_FORMAT),
        reproduce: report
            .map_or(Vec::new(), |report| reproductions(&grade.student, reports, report)),
    };
    serde_json::to_string_pretty(&record).context("cannot write a report as JSON")
}

/// `grades.csv`.
pub fn to_csv(conclusion: &Conclusion<'_>) -> Result<Vec<u8>> {
    let Conclusion { policy, scale, grades, .. } = conclusion;
    let mut titles =
        Vec::from(["student", "score", "max_score", "status", "earned"].map(String::from));
    titles.extend(policy.checkpoints.iter().map(|lab| lab.name.clone()));
    titles.extend(["id", "late", "seed", "notes", "name", "group", "final"].map(String::from));
    titles.extend(policy.manual.iter().map(|item| format!("manual: {}", item.name)));
    titles.extend(["gradebook_score", "gradebook_max"].map(String::from));
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(titles)?;

    let or_blank =
        |points: Option<Points>| points.map(|points| points.to_string()).unwrap_or_default();
    for grade in grades {
        let student = &grade.student;
        let mut row = vec![
            as_text(&student.key),
            Score::course_cell(grade.score),
            scale.course.to_string(),
            grade.outcome.status().into(),
            or_blank(grade.earned()),
        ];
        row.extend(policy.checkpoints.iter().map(|lab| or_blank(grade.checkpoint(&lab.name))));
        row.extend([
            as_text(student.id.as_deref().unwrap_or_default()),
            if grade.is_late { "late" } else { "" }.into(),
            policy.seed.to_string(),
            as_text(&grade.notes().join(" ")),
            as_text(&student.name),
            as_text(student.group.as_deref().unwrap_or_default()),
            if grade.score.is_some() && grade.is_final() { "yes" } else { "no" }.into(),
        ]);
        row.extend(grade.manual.iter().map(|mark| or_blank(mark.score)));
        row.extend([Score::gradebook_cell(grade.score), scale.gradebook.to_string()]);
        csv.write_record(row)?;
    }
    Ok(csv.into_inner()?)
}

/// `changes.csv` or `history.csv`.
pub fn changes_to_csv(changes: &[Change]) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(["student", "old", "new", "why", "old_import", "new_import", "run", "date"])?;
    for Change { student, old, new, why, old_import, new_import, run, date, .. } in changes {
        let cells = [student, old, new, why, old_import, new_import, &run.to_string(), date];
        csv.write_record(cells.map(|cell| as_text(cell)))?;
    }
    Ok(csv.into_inner()?)
}

/// `word` as a shell reads it back.
pub fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter));
    if is_plain {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
