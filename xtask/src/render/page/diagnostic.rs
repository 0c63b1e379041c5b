//! Makes one error or warning of the compiler's shorter. Its first line and its place always stay.

use std::collections::BTreeSet;

use crate::grading::line_of_mistake;

/// Without the places in Rust's own library, which a student cannot open.
pub(super) fn without_library(diagnostic: &str) -> String {
    diagnostic.lines().filter(|line| !line.contains(" /rustc/")).collect::<Vec<_>>().join("\n")
}

/// Without the lines that hold only the margin.
pub(super) fn without_gaps(diagnostic: &str) -> String {
    let is_gap = |line: &&str| line.chars().all(|character| character == ' ' || character == '|');
    diagnostic.lines().filter(|line| !is_gap(line)).collect::<Vec<_>>().join("\n")
}

/// Without the notes and suggestions that follow the code.
pub(super) fn without_notes(diagnostic: &str) -> String {
    let is_note = |line: &str| {
        ["note", "help", "= "].iter().any(|start| line.trim_start().starts_with(start))
    };
    let mut has_place = false;
    let mut lines = Vec::new();
    for line in diagnostic.lines() {
        if has_place && is_note(line) {
            break;
        }
        has_place |= line.contains("--> ");
        lines.push(line);
    }
    lines.join("\n")
}

/// Only its words, its place, that line of code, and what the compiler underlines there.
pub(super) fn essentials(diagnostic: &str) -> String {
    let lines: Vec<&str> = diagnostic.lines().collect();
    let Some(place) = lines.iter().position(|line| line.contains("--> ")) else {
        return diagnostic.to_owned();
    };
    let line_of_code = |number: &str| {
        lines
            .iter()
            .position(|line| line.split('|').next().is_some_and(|margin| margin.trim() == number))
    };
    let is_underline = |line: &&str| line.trim_start().starts_with('|') && line.contains('^');
    let mut kept = BTreeSet::from_iter(0..=place);
    kept.extend(lines[place].rsplit(':').nth(1).and_then(line_of_code));
    kept.extend(lines.iter().position(is_underline));
    if let Some(slip) =
        line_of_mistake(diagnostic).and_then(|number| line_of_code(&number.to_string()))
    {
        kept.extend([slip, slip + 1]);
    }
    kept.iter().filter_map(|&index| lines.get(index).copied()).collect::<Vec<_>>().join("\n")
}
