//! Breaks text into lines that fit a terminal.

/// A line of this width can be indented, and still fit in 80 columns.
const PAGE_WIDTH: usize = 76;

/// Breaks a paragraph into lines, and starts each line after the first with `indent`.
pub fn wrap(text: &str, indent: &str) -> String {
    // The text may have line ends already, as the message of a panic does. They are kept.
    let lines: Vec<String> = text.split('\n').map(|line| wrap_line(line, indent)).collect();
    lines.join("\n")
}

fn wrap_line(text: &str, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < PAGE_WIDTH => *line += &format!(" {word}"),
            Some(_) => lines.push(format!("{indent}{word}")),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
