//! Splits a line into cells.

use sudoku_kit::Shape;

use crate::Alphabet;
use crate::read::spelling::{Symbol, is_null};

/// The fewest cells in a row.
pub const SMALLEST: usize = Shape::FOUR.size();

/// One cell as it is written, with the bytes of its line that it covers.
#[derive(Clone, Copy)]
pub struct Token {
    pub start: usize,
    pub end: usize,
    pub symbol: Symbol,
}

impl Token {
    /// The cell that is written as `word`, which is a slice of `line`.
    pub fn new(line: &str, word: &str) -> Self {
        let start = offset(line, word);
        Self { start, end: start + word.len(), symbol: Symbol::of_word(word) }
    }

    pub fn is_empty(&self) -> bool {
        self.symbol == Symbol::Empty
    }

    /// Whether no alphabet has its symbol.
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
    let side = count.isqrt();
    if side * side == count && is_size(side) { Some(side) } else { None }
}

/// Whether a grid has this size, and some alphabet of it has all these symbols.
pub fn fits(tokens: &[Token], size: usize) -> bool {
    let has_all =
        |alphabet| tokens.iter().all(|token| token.symbol.value(alphabet, size).is_some());
    is_size(size)
        && [Alphabet::Digits, Alphabet::Numbers, Alphabet::Letters].into_iter().any(has_all)
}

pub fn is_row(tokens: &[Token]) -> bool {
    fits(tokens, tokens.len())
}

/// Whether these cells could be a whole puzzle.
pub fn is_whole(tokens: &[Token]) -> bool {
    side_of(tokens.len()).is_some_and(|size| fits(tokens, size))
}

/// Whether the line is one such as `,,,,` or `----`. That is a blank row in some files, and spacing
/// or a border in others.
pub fn is_doubtful(tokens: &[Token]) -> bool {
    let could_be_border =
        |token: &Token| token.is_empty() || matches!(token.symbol, Symbol::Blank(c) if c != '.');
    !tokens.is_empty() && tokens.iter().all(could_be_border)
}

/// The cells in `part`, which is a slice of `line`.
pub fn split(line: &str, part: &str) -> Vec<Token> {
    let part = without_label(part);
    let mut tokens = by_fields(line, part).unwrap_or_else(|| by_words(line, part));
    drop_dividers(&mut tokens);
    drop_plus_signs(&mut tokens);
    // A whole puzzle may end with a comma. Where empty fields are blanks, that comma could hide an extra cell.
    if let [cells @ .., last] = &tokens[..]
        && last.is_empty()
        && side_of(cells.len()).is_some()
        && !cells.iter().any(Token::is_empty)
    {
        tokens.pop();
    }
    tokens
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
fn by_fields(line: &str, text: &str) -> Option<Vec<Token>> {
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
        between_bars(text)?
    };
    let cells = fields.iter().map(|field| field.trim_matches(is_padding));
    let cells = cells.filter(|cell| cell.is_empty() || !cell.chars().all(is_bar));
    let tokens: Vec<Token> = cells.map(|cell| Token::new(line, cell)).collect();
    let filled = tokens.iter().filter(|token| !token.is_empty()).count();
    let foreign = tokens.iter().filter(|token| token.is_foreign()).count();
    if tokens.len() < SMALLEST || 2 * foreign > filled {
        return None;
    }
    Some(tokens)
}

/// The fields between bars, if they are narrow enough to be cells. Wider ones are boxes.
fn between_bars(text: &str) -> Option<Vec<&str>> {
    let fields: Vec<&str> = text.trim().split(is_bar).filter(|field| !field.is_empty()).collect();
    let width = |field: &&str| field.trim().chars().count();
    let widest = fields.iter().map(width).max()?;
    let narrowest = fields.iter().map(width).min()?;
    if widest <= 2 && narrowest < 2 { Some(fields) } else { None }
}

/// Either each word is a cell, as in `12 . 7`, or each character is, as in `53. .7.`.
fn by_words(line: &str, text: &str) -> Vec<Token> {
    let words: Vec<&str> = words(text).collect();
    if is_each_word_a_cell(&words, text) {
        return words.iter().map(|word| Token::new(line, word)).collect();
    }
    let mut tokens = Vec::with_capacity(text.len());
    for word in words {
        let word_start = offset(line, word);
        for (index, character) in word.char_indices() {
            let start = word_start + index;
            let end = start + character.len_utf8();
            tokens.push(Token { start, end, symbol: Symbol::of_char(character) });
        }
    }
    tokens
}

fn is_each_word_a_cell(words: &[&str], text: &str) -> bool {
    let length = words.first().map_or(0, |word| word.chars().count());
    let have_one_length = words.iter().all(|word| word.chars().count() == length);
    // No row has nine boxes of one or two cells, so that many short words are cells.
    let are_boxes = have_one_length && length > 2 && !text.contains("e+0");
    if words.len() >= 9 && !are_boxes {
        return true;
    }
    if !is_size(words.len()) {
        return false;
    }
    if have_one_length {
        return words.iter().all(|word| is_null(word));
    }
    // Candidates such as 237 are kept whole too, so that the error can name them.
    let is_digits = |word: &str| word.bytes().all(|byte| matches!(byte, b'1'..=b'9'));
    words.iter().all(|word| is_null(word) || is_digits(word))
}

/// Drops a `+`, `*`, `-` or empty field that stands between all the boxes of a row and nowhere else.
fn drop_dividers(tokens: &mut Vec<Token>) {
    for box_width in 3..=5 {
        let cells = box_width * box_width;
        // The dividers stand only between the boxes, or also at both ends of the row.
        for (first, dividers) in [(box_width, box_width - 1), (0, box_width + 1)] {
            let length = cells + dividers;
            // With a border on each side, a row of a 16x16 is as long as a row of a 21x21.
            if tokens.len() != length || is_size(length) {
                continue;
            }
            let divider = tokens[first].symbol;
            let is_divider_at = |index: usize| index % (box_width + 1) == first;
            if matches!(divider, Symbol::Empty | Symbol::Blank('+' | '*' | '-'))
                && (0..length)
                    .all(|index| (tokens[index].symbol == divider) == is_divider_at(index))
            {
                tokens.retain(|token| token.symbol != divider);
            }
        }
    }
}

/// Drops the `+` that HoDoKu writes before each value that a player has placed in a 9x9.
fn drop_plus_signs(tokens: &mut Vec<Token>) {
    let is_plus = |token: &Token| token.symbol == Symbol::Blank('+');
    let is_sign =
        |pair: &[Token]| is_plus(&pair[0]) && matches!(pair[1].symbol, Symbol::Digit(1..));
    let extra = tokens.len().saturating_sub(Shape::NINE.cell_count());
    if extra > 0
        && tokens.iter().filter(|token| is_plus(token)).count() == extra
        && tokens.windows(2).filter(|pair| is_sign(pair)).count() == extra
        && tokens.iter().any(|token| matches!(token.symbol, Symbol::Blank('.') | Symbol::Digit(0)))
    {
        tokens.retain(|token| !is_plus(token));
    }
}
