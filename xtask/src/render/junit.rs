//! JUnit XML. It has no place for a score, so scores go in properties.

use crate::model::{CaseReport, CheckpointReport, Report, Status};
use crate::system::text::printable;

/// The report as a JUnit document.
pub fn render(report: &Report) -> String {
    let suites: String =
        report.checkpoints.iter().map(|checkpoint| suite(checkpoint, report.seed)).collect();
    let counts = counts(report.checkpoints.iter().flat_map(|checkpoint| &checkpoint.cases));
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"sudoku-labs\" {counts}>\n{suites}</testsuites>\n"
    )
}

fn suite(checkpoint: &CheckpointReport, seed: u64) -> String {
    let name = escape(&checkpoint.name);
    let properties = [
        ("seed", seed.to_string()),
        ("score", checkpoint.score.to_string()),
        ("max_score", checkpoint.max_score.to_string()),
    ];
    let own_score = checkpoint.fallback.map(|used| ("own_score", used.own_score.to_string()));
    let properties: String = properties
        .into_iter()
        .chain(own_score)
        .map(|(name, value)| format!("      <property name=\"{name}\" value=\"{value}\"/>\n"))
        .collect();
    let cases: String = checkpoint.cases.iter().map(|case| test_case(case, &name)).collect();
    let counts = counts(checkpoint.cases.iter());
    format!(
        "  <testsuite name=\"{name}\" {counts}>\n    <properties>\n{properties}    </properties>\n{cases}  </testsuite>\n"
    )
}

fn test_case(case: &CaseReport, class: &str) -> String {
    let opening = format!("    <testcase classname=\"{class}\" name=\"{}\"", escape(&case.name));
    let Some(tag) = tag(case.status) else {
        return format!("{opening}/>\n");
    };
    let summary = escape(&case.message.split("\n\n").next().unwrap_or_default().replace('\n', " "));
    let verdict = format!(
        "      <{tag} type=\"{}\" message=\"{summary}\">{}</{tag}>\n",
        case.status,
        escape(&case.message)
    );
    let prints = if case.output.is_empty() {
        String::new()
    } else {
        format!("      <system-out>{}</system-out>\n", escape(&case.output))
    };
    format!("{opening}>\n{verdict}{prints}    </testcase>\n")
}

fn tag(status: Status) -> Option<&'static str> {
    match status {
        Status::Passed => None,
        Status::Failed | Status::Todo => Some("failure"),
        Status::Skipped => Some("skipped"),
        Status::Timeout | Status::OutOfMemory | Status::Crashed | Status::NotCompiled => {
            Some("error")
        }
    }
}

fn counts<'a>(cases: impl Iterator<Item = &'a CaseReport>) -> String {
    let tags: Vec<Option<&str>> = cases.map(|case| tag(case.status)).collect();
    let count = |wanted: &str| tags.iter().filter(|&&tag| tag == Some(wanted)).count();
    format!(
        "tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\"",
        tags.len(),
        count("failure"),
        count("error"),
        count("skipped")
    )
}

/// `text` as it may stand in XML or HTML, between tags or in a quoted attribute.
pub fn escape(text: &str) -> String {
    let text = printable(text);
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}
