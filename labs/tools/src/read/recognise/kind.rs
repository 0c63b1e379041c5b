//! The kinds of line.

use super::cells::{self, SMALLEST, Token};
use super::record::{self, Field};
use crate::read::spelling::Symbol;

/// A date, a time, an index and a rating together have no more digits and dots than this.
const MOST_IN_A_TITLE: usize = 29;

pub enum LineKind {
    /// An empty line or a border.
    Gap,
    Comment,
    /// XML with no puzzle between its tags.
    Markup,
    /// A size, an index or a count.
    Number(usize),
    /// A title, the headings of a table, or something that should not be there.
    Text,
    /// A row or a whole puzzle, which may be damaged.
    Cells(Vec<Token>),
    /// One or more whole puzzles, with other fields around them.
    Record(Vec<Field>),
}

impl LineKind {
    pub fn of(line: &str) -> Self {
        if is_comment(line) {
            return Self::Comment;
        }
        if line.trim() == "\\hline" {
            return Self::Gap;
        }
        let comment = [" #", "\t#", " //"].iter().filter_map(|start| line.find(start)).min();
        let kind = Self::of_part(line, &line[..comment.unwrap_or(line.len())]);
        if comment.is_none() || !matches!(kind, Self::Text) {
            return kind;
        }
        // In `Puzzle #3: ...` the sign starts no comment, if about a 9x9's cells follow it.
        match Self::of_part(line, line) {
            Self::Record(found) => Self::Record(found),
            Self::Cells(tokens) if tokens.len() > 8 * 8 => Self::Cells(tokens),
            _ => Self::Text,
        }
    }

    /// The kind of `text`, which is `line` or its beginning.
    fn of_part(line: &str, text: &str) -> Self {
        let tokens = cells::split(line, text);
        if !tokens.iter().any(Token::is_empty)
            && let Some(number) = number_in(text).or_else(|| size_in(text))
        {
            return Self::Number(number);
        }
        if text.chars().all(|character| cells::is_gap(character) || "-+*=_~.–—".contains(character))
        {
            return if has_one_blank(&tokens) { Self::Cells(tokens) } else { Self::Gap };
        }
        if cells::is_whole(&tokens) && stands_alone(text, tokens.len()) {
            return Self::Cells(tokens);
        }
        let fits = cells::is_whole(&tokens) || cells::is_row(&tokens);
        let record = record::find(line, text);
        if let Some(truncated) = record.truncated
            && (!fits || !record.puzzles.is_empty())
        {
            return Self::Cells(cells::split(line, truncated));
        }
        if !record.puzzles.is_empty() {
            return Self::Record(record.puzzles);
        }
        if is_tag(text) {
            return Self::Markup;
        }
        if fits && (cells::after_row_name(text).is_some() || text.contains('&')) {
            return Self::Cells(tokens);
        }
        if is_date(text) || is_title(text, &tokens, fits) {
            return Self::Text;
        }
        Self::Cells(tokens)
    }
}

fn is_comment(line: &str) -> bool {
    let text = line.trim_start_matches(cells::is_padding);
    let Some(rest) = text.strip_prefix('#') else {
        return ["//", "% ", "<!--"].iter().any(|start| text.starts_with(start));
    };
    let first = rest.split([' ', ',', ';', '\t', '"']).next().unwrap_or(rest);
    // A spreadsheet leaves #N/A or #REF! in a cell that it has lost.
    let is_error_code =
        first.ends_with(['!', '?']) && first.len() > 3 && !first.contains(char::is_lowercase);
    if first == "N/A" || is_error_code {
        return false;
    }
    // A line such as `#12 ...` numbers the puzzle that it holds.
    let is_index = first.len() < 8 && first.starts_with(|c: char| c.is_ascii_digit());
    !is_index || record::find(line, rest).puzzles.is_empty()
}

/// Whether the cells could be a blank row. A border mixes its symbols, or has none that is a blank.
fn has_one_blank(tokens: &[Token]) -> bool {
    let mut drawn = tokens.iter().filter(|token| !token.is_empty()).map(|token| token.symbol);
    let first = drawn.next();
    !tokens.is_empty() && first != Some(Symbol::Other) && drawn.all(|symbol| Some(symbol) == first)
}

/// Whether `count` cells are one puzzle, and not the fields of a table that happen to add up.
fn stands_alone(text: &str, count: usize) -> bool {
    let in_pieces = cells::words(text).all(|word| word.len() < 16 || word.len() == count.isqrt());
    let is_one_word = cells::words(text).count() == 1;
    let has_fields = text.contains([',', ';', '\t']);
    in_pieces || (is_one_word && (count == 16 || !has_fields))
}

/// The number in `9`, `9x9` or `12.`. With four digits it could be a row.
fn number_in(text: &str) -> Option<usize> {
    let text = text.trim_matches(cells::is_padding);
    let number = match text.split_once(['x', 'X', '×']) {
        Some((rows, columns)) if rows.trim() == columns.trim() => rows.trim(),
        _ => text.strip_suffix(['.', ')', ':']).filter(|number| number.len() < 3).unwrap_or(text),
    };
    if number.len() >= SMALLEST || number.starts_with('+') {
        return None;
    }
    number.parse().ok()
}

/// The size in a line such as `9 9` or `9 3 3`. No row can be that, because a value comes twice.
fn size_in(text: &str) -> Option<usize> {
    // In a row with spaces for blanks, the numbers may stand further apart.
    let words = text.trim_end().splitn(4, ' ');
    let numbers: Vec<u8> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let size = usize::from(numbers[0]);
    let is_size_line = match numbers[..] {
        [rows, columns] => rows == columns,
        [_, height, width] => height == width && usize::from(height).pow(2) == size,
        _ => false,
    };
    (is_size_line && cells::is_size(size)).then_some(size)
}

fn is_tag(text: &str) -> bool {
    let name = text.trim_start().strip_prefix('<');
    name.is_some_and(|name| name.starts_with(|c: char| c.is_alphabetic() || "/?!".contains(c)))
}

fn is_date(text: &str) -> bool {
    let text = text.trim_matches(cells::is_gap);
    let parts: Vec<_> = text.splitn(4, ['-', '/', '.']).map(str::parse::<u16>).collect();
    let [Ok(first), Ok(1..=31), Ok(last)] = parts[..] else { return false };
    (text.len() == 10 || text.contains('/'))
        && matches!((first, last), (1900..2100, 1..=31) | (1..=31, 1900..2100))
}

/// Whether `text` is words. Letters may be values too, so the test is stricter if it `fits` a grid.
fn is_title(text: &str, tokens: &[Token], fits: bool) -> bool {
    // An X may be a blank, so it does not count as a letter at either end of a word.
    let words =
        || text.split(|c: char| !c.is_alphabetic()).map(|word| word.trim_matches(['x', 'X']));
    let longest_word = words().map(|word| word.chars().count()).max().unwrap_or(0);
    let count = |wanted: fn(&Token) -> bool| tokens.iter().filter(|token| wanted(token)).count();
    if fits {
        if count(|token| token.symbol.is_blank()) > 0 {
            return false;
        }
        // A full row is cut into equal boxes, and a sentence is not.
        let lengths = || cells::words(text).map(str::len);
        let is_uneven = lengths().min() != lengths().max();
        return words().any(is_capitalised) || (longest_word >= 3 && is_uneven);
    }

    let filled = count(|token| !token.is_empty());
    let foreign = count(Token::is_foreign);
    let digits = count(|token| matches!(token.symbol, Symbol::Digit(_) | Symbol::Number(_)));
    let dots = count(|token| token.symbol == Symbol::Blank('.'));
    // Headings such as c1, c2, c3 are not words, but they are not cells either.
    let is_worded = longest_word >= 2 || (longest_word == 1 && foreign == filled);
    let is_long_foreign =
        |token: &Token| token.is_foreign() && text[token.start..token.end].chars().count() > 1;
    let is_row_with_one_bad_field = cells::is_size(tokens.len())
        && foreign == 1
        && digits > 0
        && filled >= SMALLEST
        && tokens.iter().any(is_long_foreign);
    is_worded
        && digits + dots <= MOST_IN_A_TITLE
        && !is_row_with_one_bad_field
        && !begins_with_row(text)
}

fn is_capitalised(word: &str) -> bool {
    word.len() >= 3
        && word.starts_with(char::is_uppercase)
        && word.chars().skip(1).all(char::is_lowercase)
}

/// Whether the words are a remark after a row of a 9x9.
fn begins_with_row(text: &str) -> bool {
    let start = text.split(char::is_alphabetic).next().unwrap_or(text);
    let row = cells::split(text, start.trim_end_matches(cells::is_gap));
    row.len() == 9 && cells::is_row(&row) && row.iter().any(|token| !token.symbol.is_blank())
}
