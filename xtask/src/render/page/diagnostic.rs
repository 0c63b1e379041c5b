//! Makes one error or warning of the compiler's shorter. Its first line and its place always stay.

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

/// Only its words, its place, that line of code, and what the compiler marks there.
pub(super) fn essentials(diagnostic: &str) -> String {
    let lines: Vec<&str> = diagnostic.lines().collect();
    let Some(place) = lines.iter().position(|line| line.contains("--> ")) else {
        return diagnostic.to_owned();
    };
    let number = lines[place].rsplit(':').nth(1).unwrap_or_default();
    let is_the_line =
        |line: &&str| line.split('|').next().is_some_and(|margin| margin.trim() == number);
    let is_the_mark = |line: &&str| line.trim_start().starts_with('|') && line.contains('^');
    let code = lines[place..].iter().copied();
    let mut kept = lines[..=place].to_vec();
    kept.extend(code.clone().find(is_the_line));
    kept.extend(code.clone().find(is_the_mark));
    kept.join("\n")
}
