//! Breaks text again, for a column that is wider or narrower than usual.

use crate::system::terminal::width;
use crate::system::text::wrap;

/// `text` in lines of at most `columns`. A line end that only `wrap` put there is not kept.
pub(super) fn reflow(text: &str, columns: usize) -> String {
    let mut sentences: Vec<String> = Vec::new();
    let mut previous = "";
    for line in text.lines() {
        let first_word = line.split(' ').next().unwrap_or_default();
        let was_wrapped =
            wrap(&format!("{previous} {first_word}")) == format!("{previous}\n{first_word}");
        match sentences.last_mut() {
            Some(sentence) if was_wrapped && !first_word.is_empty() => {
                *sentence += &format!(" {line}")
            }
            _ => sentences.push(line.to_owned()),
        }
        previous = line;
    }
    let lines: Vec<String> =
        sentences.iter().flat_map(|sentence| break_line(sentence, columns)).collect();
    lines.join("\n")
}

/// `line`, broken between words wherever it is longer than `columns`.
pub(super) fn break_line(line: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut used = 0;
    for word in line.split(' ') {
        match lines.last_mut() {
            Some(line) if used + 1 + width(word) <= columns => {
                *line += &format!(" {word}");
                used += 1 + width(word);
            }
            _ => {
                lines.push(word.to_owned());
                used = width(word);
            }
        }
    }
    lines
}
