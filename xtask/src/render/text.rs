//! Reports for the terminal. They fit in 80 columns, and say nothing by colour alone.

use std::collections::BTreeMap;

use crate::model::{CaseReport, CheckpointReport, Points, Report, Status};
use crate::system::terminal::Style;
use crate::system::text::wrap;

/// Every checkpoint's marks. One that is begun but not finished is broken down by function.
pub fn score_card(report: &Report, style: Style) -> String {
    let mut card = format!("{} (seed {})\n\n", style.strong("Score card"), report.seed);
    for checkpoint in report.checkpoints.iter().filter(|checkpoint| checkpoint.required) {
        card += &checkpoint_rows(checkpoint, style);
    }
    card += &format!("{}\n", style.strong(row("Total", report.score, report.max_score).trim_end()));
    let extensions: String = report
        .checkpoints
        .iter()
        .filter(|checkpoint| !checkpoint.required)
        .map(|checkpoint| checkpoint_rows(checkpoint, style))
        .collect();
    if !extensions.is_empty() {
        card += &format!("\nExtensions, which are not in the total:\n{extensions}");
    }
    for note in report.checkpoints.iter().filter_map(CheckpointReport::fallback_note) {
        card += &format!("\n{}\n", wrap(&note));
    }
    card
}

fn checkpoint_rows(checkpoint: &CheckpointReport, style: Style) -> String {
    let mut rows = format!(
        "{}{}\n",
        row(&checkpoint.name, checkpoint.score, checkpoint.max_score),
        tally(&checkpoint.cases, style)
    );
    if checkpoint.cases.iter().any(|case| case.status != checkpoint.cases[0].status) {
        for task in checkpoint.tasks() {
            let marks = row(&format!("  {}", task.name), task.score, task.max_score);
            rows += &format!("{marks}{}\n", tally(task.cases, style));
        }
    }
    rows
}

fn row(label: &str, score: Points, max_score: Points) -> String {
    format!("{label:24}{score:>6} / {max_score:<5}")
}

/// Such as `3 passed, 1 failed, 2 todo`.
pub fn tally<'a>(cases: impl IntoIterator<Item = &'a CaseReport>, style: Style) -> String {
    let mut counts: BTreeMap<Status, usize> = BTreeMap::new();
    for case in cases {
        *counts.entry(case.status).or_default() += 1;
    }
    let parts = counts
        .into_iter()
        .map(|(status, count)| paint(status, &format!("{count} {status}"), style));
    parts.collect::<Vec<_>>().join(", ")
}

/// One case that did not pass, in full, with the student's prints.
pub fn failure(case: &CaseReport, style: Style) -> String {
    if case.status == Status::NotCompiled {
        return format!("{}\n", case.message);
    }
    let heading = heading(case, style);
    let prints = if case.output.is_empty() {
        String::new()
    } else {
        format!("Your code printed:\n{}\n\n", case.output)
    };
    format!("{heading}\n\n{prints}{}\n", case.message)
}

/// How a case ended, and its name.
pub(crate) fn heading(case: &CaseReport, style: Style) -> String {
    let status = paint(case.status, &format!("{}:", case.status), style);
    format!("{status} {}", style.strong(&case.name))
}

fn paint(status: Status, text: &str, style: Style) -> String {
    match status {
        Status::Passed => style.good(text),
        Status::Todo | Status::Skipped => text.to_owned(),
        _ => style.bad(text),
    }
}
