//! The kinds of line.

use super::cells::{self, Mark, SMALLEST};
use super::record::{self, Field};
use crate::read::spelling::Symbol;

/// A date, a time, an index and a rating together have no more digits and dots than this.
const MOST_IN_A_TITLE: usize = 29;

pub enum Kind {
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
    Cells(Vec<Mark>),
    /// One or more whole puzzles, with other fields around them.
    Record(Vec<Field>),
}

impl Kind {
    pub fn of(line: &str) -> Self {
        if is_comment(line) {
            return Self::Comment;
        }
        if line.trim() == "\\hline" {
            return Self::Gap;
        }
        let comment = [" #", "\t#", " //"].iter().filter_map(|start| line.find(start)).min();
        match Self::of_part(line, &line[..comment.unwrap_or(line.len())]) {
            // In `Puzzle #3: ...` the sign starts no comment, if about a 9x9's cells follow it.
            Self::Text if comment.is_some() => match Self::of_part(line, line) {
                Self::Record(found) => Self::Record(found),
                Self::Cells(marks) if marks.len() > 8 * 8 => Self::Cells(marks),
                _ => Self::Text,
            },
            kind => kind,
        }
    }

    fn of_part(line: &str, text: &str) -> Self {
        let marks = cells::split(line, text);
        if !marks.iter().any(Mark::is_empty)
            && let Some(number) = number_in(text).or_else(|| size_in(text))
        {
            return Self::Number(number);
        }
        if text.chars().all(|character| cells::is_gap(character) || "-+*=_~.–—".contains(character))
        {
            return if has_one_blank(&marks) { Self::Cells(marks) } else { Self::Gap };
        }
        if cells::is_whole(&marks) && stands_alone(text, marks.len()) {
            return Self::Cells(marks);
        }
        let fits = cells::is_whole(&marks) || cells::is_row(&marks);
        match record::find(line, text) {
            (found, Some(stump)) if !fits || !found.is_empty() => {
                Self::Cells(cells::split(line, stump))
            }
            (found, _) if !found.is_empty() => Self::Record(found),
            _ if is_tag(text) => Self::Markup,
            _ if fits && (cells::after_row_name(text).is_some() || text.contains('&')) => {
                Self::Cells(marks)
            }
            _ if is_date(text) || is_title(text, &marks, fits) => Self::Text,
            _ => Self::Cells(marks),
        }
    }
}

fn is_comment(line: &str) -> bool {
    let text = line.trim_start_matches(cells::is_padding);
    let Some(rest) = text.strip_prefix('#') else {
        return ["//", "% ", "<!--"].iter().any(|start| text.starts_with(start));
    };
    let first = rest.split([' ', ',', ';', '\t', '"']).next().unwrap_or(rest);
    // A spreadsheet leaves #N/A or #REF! in a cell that it has lost.
    let is_lost = first == "N/A"
        || first.ends_with(['!', '?']) && first.len() > 3 && !first.contains(char::is_lowercase);
    let is_index = first.len() < 8 && first.starts_with(|c: char| c.is_ascii_digit());
    !(is_lost || is_index && !record::find(line, rest).0.is_empty())
}

/// Whether the marks could be a blank row. A border mixes its symbols, or has none that is a blank.
fn has_one_blank(marks: &[Mark]) -> bool {
    let mut drawn = marks.iter().filter(|mark| !mark.is_empty()).map(|mark| mark.symbol);
    let first = drawn.next();
    !marks.is_empty() && first != Some(Symbol::Other) && drawn.all(|symbol| Some(symbol) == first)
}

/// Whether `count` cells are one puzzle, and not the fields of a table that happen to add up.
fn stands_alone(text: &str, count: usize) -> bool {
    let in_pieces = cells::words(text).all(|word| word.len() < 16 || word.len() == count.isqrt());
    in_pieces
        || cells::words(text).count() == 1 && (count == 16 || !text.contains([',', ';', '\t']))
}

/// The number in `9`, `9x9` or `12.`. With four digits it could be a row.
fn number_in(text: &str) -> Option<usize> {
    let text = text.trim_matches(cells::is_padding);
    let number = match text.split_once(['x', 'X', '×']) {
        Some((rows, columns)) if rows.trim() == columns.trim() => rows.trim(),
        _ => text.strip_suffix(['.', ')', ':']).filter(|number| number.len() < 3).unwrap_or(text),
    };
    number.parse().ok().filter(|_| number.len() < SMALLEST && !number.starts_with('+'))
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

/// Whether `text` is words. Letters may be values too, so where they `fit` a grid it takes more.
fn is_title(text: &str, marks: &[Mark], fits: bool) -> bool {
    let words =
        || text.split(|c: char| !c.is_alphabetic()).map(|word| word.trim_matches(['x', 'X']));
    let longest = words().map(|word| word.chars().count()).max().unwrap_or(0);
    let capitalised = words().any(|word| {
        word.len() >= 3
            && word.starts_with(char::is_uppercase)
            && word.chars().skip(1).all(char::is_lowercase)
    });
    let count = |wanted: fn(&Mark) -> bool| marks.iter().filter(|mark| wanted(mark)).count();
    let blanks = count(|mark| mark.symbol.is_blank());
    if fits {
        // A full row is cut into equal boxes, and a sentence is not.
        let lengths = || cells::words(text).map(str::len);
        return blanks == 0 && (capitalised || longest >= 3 && lengths().min() != lengths().max());
    }
    let (filled, foreign) = (count(|mark| !mark.is_empty()), count(Mark::is_foreign));
    // Headings such as c1, c2, c3 are no words, but no cells either.
    let is_worded = longest >= 2 || longest == 1 && foreign == filled;
    let digits = count(|mark| matches!(mark.symbol, Symbol::Digit(_) | Symbol::Number(_)));
    let dots = count(|mark| mark.symbol == Symbol::Blank('.'));
    let has_one_bad_field = (foreign == 1 && digits > 0 && filled >= SMALLEST)
        && cells::is_size(marks.len())
        && marks
            .iter()
            .any(|mark| mark.is_foreign() && text[mark.start..mark.end].chars().count() > 1);
    is_worded && digits + dots <= MOST_IN_A_TITLE && !has_one_bad_field && !begins_with_row(text)
}

/// Whether the words are a remark after a row of a 9x9.
fn begins_with_row(text: &str) -> bool {
    let start = text.split(char::is_alphabetic).next().unwrap_or(text);
    let row = cells::split(text, start.trim_end_matches(cells::is_gap));
    row.len() == 9 && cells::is_row(&row) && row.iter().any(|mark| !mark.symbol.is_blank())
}
