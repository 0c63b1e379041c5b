//! Gradescope's `results.json`. Students read it, so private cases show only their marks.

use serde_json::{Value, json};

use super::text;
use crate::model::{CaseReport, CheckpointReport, Points, Report, Status};
use crate::system::terminal::Style;

/// The report as Gradescope reads it, with `notes` for the student at the top.
pub fn render(report: &Report, notes: &[String]) -> String {
    let report = report.for_student();
    let mut tests = Vec::new();
    for (major, checkpoint) in (1..).zip(&report.checkpoints) {
        for (minor, case) in (1..).zip(&checkpoint.cases) {
            tests.push(test(format!("{major}.{minor:03}"), checkpoint, case));
        }
    }
    let has_private = report.checkpoints.iter().flat_map(|lab| &lab.cases).any(|case| case.private);
    let mut output = notes.to_vec();
    for checkpoint in &report.checkpoints {
        let Some(note) = checkpoint.fallback_note() else { continue };
        if has_private {
            // The full note gives totals, which would show private marks before they are published.
            output.push(format!(
                "{} was graded on top of the course's earlier labs.",
                checkpoint.name
            ));
        } else {
            output.push(note);
        }
    }
    let results = json!({
        "score": report.score,
        "output": output.join("\n"),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    });
    format!("{results:#}")
}

fn test(number: String, checkpoint: &CheckpointReport, case: &CaseReport) -> Value {
    let passed = case.status == Status::Passed;
    // Gradescope adds up every test, and an extension is not in the score.
    let counted = |points: Points| if checkpoint.required { points } else { Points::default() };
    json!({
        "name": format!("{}: {}", checkpoint.name, case.name),
        "number": number,
        "score": counted(case.score),
        "max_score": counted(case.max_score),
        "status": if passed { "passed" } else { "failed" },
        "output": if passed { String::new() } else { text::failure(case, Style::PLAIN) },
        "output_format": "text",
        "visibility": if case.private { "after_published" } else { "visible" },
    })
}
