//! Breaks text into lines that fit a terminal.

/// Leaves room to be indented in 80 columns.
const PAGE_WIDTH: usize = 76;

/// Breaks a paragraph into lines, and starts each line after the first with `indent`.
pub fn wrap(text: &str, indent: &str) -> String {
    // A line end that is there already, as in the message of a panic, starts a new count.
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
