//! Splits a line into cells.

use sudoku_kit::Shape;

use crate::Alphabet;
use crate::read::spelling::{Symbol, is_null};

/// The fewest cells in a row.
pub const SMALLEST: usize = Shape::FOUR.size();

/// One cell as it is written, with the bytes of its line that it covers.
#[derive(Clone, Copy)]
pub struct Mark {
    pub start: usize,
    pub end: usize,
    pub symbol: Symbol,
}

impl Mark {
    /// The cell that is written as `word`, which is a slice of `line`.
    pub fn new(line: &str, word: &str) -> Self {
        let start = offset(line, word);
        Self { start, end: start + word.len(), symbol: Symbol::of_word(word) }
    }

    pub fn is_empty(&self) -> bool {
        self.symbol == Symbol::Empty
    }

    pub fn is_foreign(&self) -> bool {
        self.symbol == Symbol::Other
    }
}

/// Where `part`, which is a slice of `line`, begins.
pub fn offset(line: &str, part: &str) -> usize {
    part.as_ptr().addr() - line.as_ptr().addr()
}

pub fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | ':' | '¦' | '\u{2500}'..='\u{257f}')
}

pub fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

pub fn is_gap(character: char) -> bool {
    let punctuation = matches!(character, ',' | ';' | '/' | '[' | ']' | '{' | '}' | '(' | ')');
    punctuation || is_padding(character) || is_bar(character)
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_gap).filter(|word| !word.is_empty())
}

pub fn is_size(size: usize) -> bool {
    Shape::for_size(size).is_some()
}

pub fn is_square(number: usize) -> bool {
    number.isqrt().pow(2) == number
}

/// The size of the puzzle that has `count` cells.
pub fn side_of(count: usize) -> Option<usize> {
    Some(count.isqrt()).filter(|&side| side * side == count && is_size(side))
}

/// Whether a grid has this size, and some alphabet of it has all these symbols.
pub fn fits(marks: &[Mark], size: usize) -> bool {
    let has_all = |alphabet| marks.iter().all(|mark| mark.symbol.value(alphabet, size).is_some());
    is_size(size)
        && [Alphabet::Digits, Alphabet::Numbers, Alphabet::Letters].into_iter().any(has_all)
}

pub fn is_row(marks: &[Mark]) -> bool {
    fits(marks, marks.len())
}

pub fn is_whole(marks: &[Mark]) -> bool {
    side_of(marks.len()).is_some_and(|size| fits(marks, size))
}

/// A line such as `,,,,` or `----` is a blank row in one file, and spacing or a border in the next.
pub fn is_doubtful(marks: &[Mark]) -> bool {
    let draws =
        |mark: &Mark| mark.is_empty() || matches!(mark.symbol, Symbol::Blank(c) if c != '.');
    !marks.is_empty() && marks.iter().all(draws)
}

/// The cells in `part`, which is a slice of `line`.
pub fn split(line: &str, part: &str) -> Vec<Mark> {
    let part = without_label(part);
    let mut marks = by_fields(line, part).unwrap_or_else(|| by_words(line, part));
    drop_dividers(&mut marks);
    drop_plus_signs(&mut marks);
    // A whole puzzle may end with a comma. Where empty fields are blanks, that could hide a slip.
    if let [cells @ .., last] = &marks[..]
        && last.is_empty()
        && side_of(cells.len()).is_some()
        && !cells.iter().any(Mark::is_empty)
    {
        marks.pop();
    }
    marks
}

/// Drops the `r4`, `Row 4:` or `4.` before a row, or the `board =` or `"board":` before an array.
fn without_label(text: &str) -> &str {
    let is_array = |rest: &str| rest.trim_start().starts_with(['[', '{']);
    if let Some(rest) = after_row_name(text) {
        return rest;
    }
    // In a smaller grid, `1.` may be a box.
    if let Some((number, rest)) = text.trim_start().split_once(". ")
        && matches!(number.as_bytes(), [b'1'..=b'9'])
        && rest.chars().filter(|&character| !is_gap(character)).count() == 9
    {
        return rest;
    }
    if let Some((_, rest)) = text.split_once('=')
        && is_array(rest)
    {
        return without_label(rest);
    }
    match text.split_once(':') {
        Some((key, rest)) if key.ends_with(['"', '\'']) && is_array(rest) => rest,
        _ => text,
    }
}

/// What follows the label, if the text begins as `r4 |` or `Row 4:` does.
pub fn after_row_name(text: &str) -> Option<&str> {
    let (label, rest) = text.trim_start().split_once(['|', ':', ',', ';', '\t'])?;
    let number =
        ["row", "Row", "ROW", "r", "R"].iter().find_map(|name| label.strip_prefix(name))?;
    number.trim().parse::<u8>().is_ok().then_some(rest)
}

/// Cells between commas, semicolons, ampersands, tabs or bars, where an empty field is a blank.
fn by_fields(line: &str, text: &str) -> Option<Vec<Mark>> {
    let fields: Vec<&str> = if text.contains(['[', ']', '{', '}', '(']) {
        // In an array, a blank is at least a pair of quotes.
        let items = text.split([',', ';', '[', ']', '{', '}', '(', ')']);
        items.filter(|item| !item.trim().is_empty()).collect()
    } else if text.contains([',', ';']) {
        text.split([',', ';']).collect()
    } else if text.contains('&') {
        // A row of a LaTeX table ends at its first backslash.
        text.split('\\').next()?.split('&').collect()
    } else if text.contains('\t') {
        text.split('\t').collect()
    } else {
        let fields = text.trim().split(is_bar).filter(|field| !field.is_empty());
        let widths = fields.clone().map(|field| field.trim().chars().count());
        // Bars may as well stand between boxes.
        (widths.clone().max()? <= 2 && widths.min()? < 2).then(|| fields.collect())?
    };
    let cells = fields.iter().map(|field| field.trim_matches(is_padding));
    let cells = cells.filter(|cell| cell.is_empty() || !cell.chars().all(is_bar));
    let marks: Vec<Mark> = cells.map(|cell| Mark::new(line, cell)).collect();
    let filled = marks.iter().filter(|mark| !mark.is_empty());
    let mostly_cells =
        2 * filled.clone().filter(|mark| mark.is_foreign()).count() <= filled.count();
    (marks.len() >= SMALLEST && mostly_cells).then_some(marks)
}

/// Either each word is a cell, as in `12 . 7`, or each character is, as in `53. .7.`.
fn by_words(line: &str, text: &str) -> Vec<Mark> {
    let words: Vec<&str> = words(text).collect();
    let length = words.first().map_or(0, |word| word.chars().count());
    let even = words.iter().all(|word| word.chars().count() == length);
    // Candidates such as 237 are kept whole too, so that the error can name them.
    let digits = |word: &&str| word.bytes().all(|byte| matches!(byte, b'1'..=b'9'));
    let is_spelt_out = words.iter().all(|word| is_null(word) || digits(word))
        && (!even || words.iter().all(|word| is_null(word)));
    // No row has nine boxes of one or two cells, so that many short words are cells.
    let are_boxes = even && length > 2 && !text.contains("e+0");
    if words.len() >= 9 && !are_boxes || is_size(words.len()) && is_spelt_out {
        return words.iter().map(|word| Mark::new(line, word)).collect();
    }
    let mut marks = Vec::with_capacity(text.len());
    for word in words {
        let start = offset(line, word);
        marks.extend(word.char_indices().map(|(at, character)| {
            let (start, symbol) = (start + at, Symbol::of_char(character));
            Mark { start, end: start + character.len_utf8(), symbol }
        }));
    }
    marks
}

/// Drops a `+`, `*`, `-` or empty field that stands between all the boxes of a row and nowhere else.
fn drop_dividers(marks: &mut Vec<Mark>) {
    for side in 3..=5 {
        for (first, length) in [(side, side * side + side - 1), (0, side * side + side + 1)] {
            // With a border on each side, a row of a 16x16 is as long as a row of a 21x21.
            if marks.len() == length
                && !is_size(length)
                && let divider @ (Symbol::Empty | Symbol::Blank('+' | '*' | '-')) =
                    marks[first].symbol
                && (0..length).all(|at| (marks[at].symbol == divider) == (at % (side + 1) == first))
            {
                marks.retain(|mark| mark.symbol != divider);
            }
        }
    }
}

/// Drops the `+` that HoDoKu writes before each value that a player has placed in a 9x9.
fn drop_plus_signs(marks: &mut Vec<Mark>) {
    let is_plus = |mark: &Mark| mark.symbol == Symbol::Blank('+');
    let is_sign = |pair: &[Mark]| is_plus(&pair[0]) && matches!(pair[1].symbol, Symbol::Digit(1..));
    let extra = marks.len().saturating_sub(Shape::NINE.cell_count());
    if extra > 0
        && marks.iter().filter(|mark| is_plus(mark)).count() == extra
        && marks.windows(2).filter(|pair| is_sign(pair)).count() == extra
        && marks.iter().any(|mark| matches!(mark.symbol, Symbol::Blank('.') | Symbol::Digit(0)))
    {
        marks.retain(|mark| !is_plus(mark));
    }
}
