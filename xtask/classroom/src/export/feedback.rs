//! The page that one student gets. It is made from `Report::for_student` alone.

use anyhow::Result;
use askama::Template;
use xtask::report::{CaseReport, CheckpointReport, Points, Report, Status};

use super::html::{self, Fraction};
use crate::model::{Mark, Standing};

#[derive(Template)]
#[template(path = "feedback.html")]
struct FeedbackPage<'a> {
    title: &'a str,
    standing: &'a Standing<'a>,
    max_score: Points,
    report: Option<Report>,
}

struct TaskRow<'a> {
    function: &'a str,
    score: Points,
    max_score: Points,
    passed: Fraction,
}

pub fn render(
    standing: &Standing<'_>,
    report: Option<&Report>,
    max_score: Points,
) -> Result<String> {
    html::render(&FeedbackPage {
        title: &standing.student.name,
        standing,
        max_score,
        report: report.map(Report::for_student),
    })
}

fn task_rows(lab: &CheckpointReport) -> Vec<TaskRow<'_>> {
    lab.cases.chunk_by(|one, next| one.task == next.task).map(task_row).collect()
}

fn task_row(cases: &[CaseReport]) -> TaskRow<'_> {
    let part = cases.iter().filter(|case| case.status == Status::Passed).count();
    TaskRow {
        function: &cases[0].task,
        score: cases.iter().map(|case| case.score).sum(),
        max_score: cases.iter().map(|case| case.max_score).sum(),
        passed: Fraction { part, whole: cases.len() },
    }
}

fn failures(lab: &CheckpointReport) -> Vec<&CaseReport> {
    let mut failures: Vec<&CaseReport> =
        lab.cases.iter().filter(|case| case.status != Status::Passed).collect();
    // A lab that does not compile, or a function not yet written, says the same for each case.
    failures.dedup_by(|next, one| next.message == one.message && !next.private);
    failures
}
