//! Finds the puzzles on a line that holds other things too: an index, a rating, a solution.

use csv_core::ReadFieldResult;

use super::cells::{self, Token};

/// A word this long is more than a rating or an index, and may be what is left of a puzzle.
const SHORTEST_TRUNCATED: usize = 12;

/// What a line of a table holds.
pub struct Record<'a> {
    pub puzzles: Vec<Field>,
    /// The first word that looks like a puzzle with cells missing.
    pub truncated: Option<&'a str>,
}

/// A whole puzzle within a line.
pub struct Field {
    /// From 1.
    pub column: usize,
    pub tokens: Vec<Token>,
}

/// The fields between tabs, semicolons or commas; failing that, the words.
pub fn fields(text: &str) -> Vec<&str> {
    let delimiters =
        [b'\t', b';', b','].into_iter().filter(|&byte| text.contains(char::from(byte)));
    let delimited = delimiters.map(|byte| split(text, byte)).find(|fields| fields.len() > 1);
    let fields = delimited.unwrap_or_else(|| text.split_whitespace().collect());
    fields.into_iter().map(|field| field.trim_matches(cells::is_padding)).collect()
}

/// Splits `text` at each `delimiter` that is not inside quotes. The fields keep their quotes.
fn split(text: &str, delimiter: u8) -> Vec<&str> {
    if !text.contains('"') {
        return text.split(char::from(delimiter)).collect();
    }
    let mut parser = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
    // The parser writes each field here, but errors need slices of the line itself.
    let mut unused_output = vec![0; text.len()];
    let mut fields = Vec::new();
    let mut rest = text;
    loop {
        let input = rest.trim_start_matches(' ');
        let (result, length, _) = parser.read_field(input.as_bytes(), &mut unused_output);
        if result != (ReadFieldResult::Field { record_end: false }) {
            fields.push(rest);
            return fields;
        }
        fields.push(&input[..length - 1]);
        rest = &input[length..];
    }
}

/// The puzzles in `text`, which is a slice of `line`.
///
/// Whatever is under half as long as the largest puzzle is taken for an identifier.
pub fn find<'a>(line: &str, text: &'a str) -> Record<'a> {
    let mut puzzles = Vec::new();
    let mut truncated = Vec::new();
    for (column, field) in (1..).zip(fields(text)) {
        let puzzles_before = puzzles.len();
        let truncated_before = truncated.len();
        for word in field.split(|c| cells::is_gap(c) || "=<>&#".contains(c)) {
            if let Some(tokens) = whole_puzzle(line, word) {
                puzzles.push(Field { column, tokens });
            } else if looks_truncated(word) {
                truncated.push(word);
            }
        }
        // The words of a field may be the rows of one puzzle.
        if puzzles.len() == puzzles_before
            && let Some(tokens) = whole_puzzle(line, field)
        {
            puzzles.push(Field { column, tokens });
            truncated.truncate(truncated_before);
        }
    }
    let largest = puzzles.iter().map(|field| field.tokens.len()).max().unwrap_or(0);
    puzzles.retain(|field| 2 * field.tokens.len() > largest);
    Record { puzzles, truncated: truncated.into_iter().find(|word| 2 * word.len() > largest) }
}

/// The cells of `part`, which is a slice of `line`, if they are a whole puzzle.
fn whole_puzzle(line: &str, part: &str) -> Option<Vec<Token>> {
    if part.len() < cells::SMALLEST * cells::SMALLEST {
        return None;
    }
    let tokens = cells::split(line, part);
    let is_border = cells::is_doubtful(&tokens) && !tokens.iter().any(Token::is_empty);
    if is_border || !cells::is_whole(&tokens) {
        return None;
    }
    Some(tokens)
}

/// Whether three quarters of `word` are digits and blanks, or it is longer than any 9x9 or name.
pub fn looks_truncated(word: &str) -> bool {
    let cells = word.chars().filter(|c| c.is_ascii_digit() || ".-*_+xX".contains(*c)).count();
    word.len() >= SHORTEST_TRUNCATED
        && word.contains(|character: char| character.is_ascii_alphanumeric())
        && (4 * cells >= 3 * word.len() || word.len() >= 100)
}
