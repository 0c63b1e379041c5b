//! Finds the puzzles on a line that holds other things too: an index, a rating, a solution.

use super::cells::{self, Mark};

/// A word this long is more than a rating or an index, and may be what is left of a puzzle.
const SHORTEST_STUMP: usize = 12;

/// A whole puzzle within a line.
pub struct Field {
    /// From 1.
    pub column: usize,
    pub marks: Vec<Mark>,
}

/// The fields between tabs, semicolons or commas; failing that, the words.
pub fn fields(text: &str) -> Vec<&str> {
    let delimiters =
        [b'\t', b';', b','].into_iter().filter(|&byte| text.contains(char::from(byte)));
    let delimited = delimiters.map(|byte| split(text, byte)).find(|fields| fields.len() > 1);
    let fields = delimited.unwrap_or_else(|| text.split_whitespace().collect());
    fields.into_iter().map(|field| field.trim_matches(cells::is_padding)).collect()
}

fn split(text: &str, delimiter: u8) -> Vec<&str> {
    if text.contains('"') {
        let mut parser = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
        let (mut fields, mut rest, mut unquoted) = (Vec::new(), text, vec![0; text.len()]);
        while let (csv_core::ReadFieldResult::Field { record_end: false }, length, _) =
            parser.read_field(rest.trim_start_matches(' ').as_bytes(), &mut unquoted)
        {
            let field;
            (field, rest) = rest.trim_start_matches(' ').split_at(length);
            fields.push(&field[..length - 1]);
        }
        return [fields, vec![rest]].concat();
    }
    text.split(char::from(delimiter)).collect()
}

/// The whole puzzles in `text`, which is a slice of `line`, and the first word that looks like a
/// damaged one. Whatever is under half as long as the largest puzzle is taken for an identifier.
pub fn find<'a>(line: &str, text: &'a str) -> (Vec<Field>, Option<&'a str>) {
    let whole = |part: &str| {
        let marks = (part.len() >= 16).then(|| cells::split(line, part))?;
        let is_ruler = cells::is_doubtful(&marks) && !marks.iter().any(Mark::is_empty);
        (cells::is_whole(&marks) && !is_ruler).then_some(marks)
    };
    let (mut found, mut stumps) = (Vec::new(), Vec::new());
    for (column, field) in (1..).zip(fields(text)) {
        let before = (found.len(), stumps.len());
        for word in field.split(|character| cells::is_gap(character) || "=<>&#".contains(character))
        {
            match whole(word) {
                Some(marks) => found.push(Field { column, marks }),
                None if is_stump(word) => stumps.push(word),
                None => {}
            }
        }
        if let Some(marks) = (found.len() == before.0).then(|| whole(field)).flatten() {
            found.push(Field { column, marks });
            stumps.truncate(before.1);
        }
    }
    let largest = found.iter().map(|field| field.marks.len()).max().unwrap_or(0);
    found.retain(|field| 2 * field.marks.len() > largest);
    (found, stumps.into_iter().find(|stump| 2 * stump.len() > largest))
}

/// Whether three quarters of `word` are digits and blanks, or it is longer than any 9x9 or name.
pub fn is_stump(word: &str) -> bool {
    let cells = word.chars().filter(|c| c.is_ascii_digit() || ".-*_+xX".contains(*c)).count();
    word.len() >= SHORTEST_STUMP
        && word.contains(|character: char| character.is_ascii_alphanumeric())
        && (4 * cells >= 3 * word.len() || word.len() >= 100)
}
