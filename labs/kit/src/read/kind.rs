//! Says what a line is, as far as the line alone can tell.

use super::row::{self, Mark};
use super::spelling::Symbol;
use super::table::{self, Field};

pub(super) enum Kind {
    /// An empty line or a border.
    Gap,
    Comment,
    /// XML with no puzzle in it.
    Markup,
    /// A size, an index or a count.
    Number(usize),
    /// A title, the headings of a table, or something that should not be there.
    Text,
    /// A row or a whole puzzle, which may be damaged.
    Cells(Vec<Mark>),
    /// One or more whole puzzles, with other fields around them.
    Table(Vec<Field>),
}

impl Kind {
    pub(super) fn of(line: &str) -> Self {
        if is_comment(line) {
            return Self::Comment;
        }
        let comment = [" #", "\t#", " //"].iter().filter_map(|start| line.find(start)).min();
        match Self::of_part(line, &line[..comment.unwrap_or(line.len())]) {
            // In `Puzzle #3: ...` the sign starts no comment.
            Self::Text if comment.is_some() => match Self::of_part(line, line) {
                Self::Table(found) => Self::Table(found),
                Self::Cells(marks) if marks.len() > 64 => Self::Cells(marks),
                _ => Self::Text,
            },
            kind => kind,
        }
    }

    fn of_part(line: &str, text: &str) -> Self {
        if let Some(number) = number_in(text) {
            return Self::Number(number);
        }
        let marks = row::split(line, text);
        if text.chars().all(|character| row::is_gap(character) || "-+*=_~.–—".contains(character))
        {
            return if has_one_blank(&marks) { Self::Cells(marks) } else { Self::Gap };
        }
        let is_whole = row::side_of(marks.len()).is_some_and(|size| row::fits(&marks, size));
        if is_whole && stands_alone(text, marks.len()) {
            return Self::Cells(marks);
        }
        let fits = is_whole || row::is_size(marks.len()) && row::fits(&marks, marks.len());
        let found = table::find(line, text);
        match table::damaged(line, text, &found) {
            Some(run) if !fits || !found.is_empty() => Self::Cells(row::split(line, run)),
            _ if !found.is_empty() => Self::Table(found),
            _ if is_tag(text) => Self::Markup,
            _ if is_date(text) || is_prose(text, &marks, fits) => Self::Text,
            _ => Self::Cells(marks),
        }
    }
}

pub(super) fn is_comment(line: &str) -> bool {
    let text = line.trim_start_matches(row::is_padding);
    let Some(rest) = text.strip_prefix('#') else {
        return ["//", "% ", "<!--"].iter().any(|start| text.starts_with(start));
    };
    let first = rest.split([' ', ',', ';', '\t', '"']).next().unwrap_or(rest);
    // A spreadsheet leaves #N/A or #REF! in a cell that it has lost.
    let is_lost = first == "N/A"
        || first.ends_with(['!', '?']) && first.len() > 3 && !first.contains(char::is_lowercase);
    let is_index =
        first.len() < 8 && first.starts_with(|character: char| character.is_ascii_digit());
    !(is_lost || is_index && !table::find(line, rest).is_empty())
}

/// Whether the marks could be a blank row. A border mixes its symbols, or has none that is a blank.
fn has_one_blank(marks: &[Mark]) -> bool {
    let mut drawn = marks.iter().filter(|mark| !mark.is_empty()).map(|mark| mark.symbol);
    let first = drawn.next();
    !marks.is_empty() && first != Some(Symbol::Other) && drawn.all(|symbol| Some(symbol) == first)
}

/// Whether `count` cells are one puzzle, and not the fields of a table that happen to add up.
fn stands_alone(text: &str, count: usize) -> bool {
    match row::words(text).count() {
        1 => count == 16 || !text.contains([',', ';', '\t']),
        _ => row::words(text).all(|word| word.len() < 16 || word.len() == count.isqrt()),
    }
}

/// The number in `9`, `9x9` or `12.`.
fn number_in(text: &str) -> Option<usize> {
    let text = text.trim_matches(row::is_padding);
    let number = match text.split_once(['x', 'X', '×']) {
        Some((rows, columns)) if rows.trim() == columns.trim() => rows.trim(),
        _ => text.strip_suffix(['.', ')', ':']).filter(|number| number.len() < 3).unwrap_or(text),
    };
    number.parse().ok().filter(|_| number.len() <= 3 && !number.starts_with('+'))
}

fn is_tag(text: &str) -> bool {
    let name = text.trim_start().strip_prefix('<');
    name.is_some_and(|name| name.starts_with(|c: char| c.is_alphabetic() || "/?!".contains(c)))
}

fn is_date(text: &str) -> bool {
    let text = text.trim_matches(row::is_gap);
    let is_year = |part: &str| matches!(part.parse(), Ok(1900..2100));
    let is_day = |part: &str| matches!(part.parse(), Ok(1..=31));
    match text.splitn(4, ['-', '/', '.']).collect::<Vec<_>>()[..] {
        [first, month, last] if is_day(month) && text.len() == 10 => {
            is_year(first) && is_day(last) || is_day(first) && is_year(last)
        }
        _ => false,
    }
}

/// Whether `text` is words. If its `marks` fit a grid, it takes more to believe so.
fn is_prose(text: &str, marks: &[Mark], fits: bool) -> bool {
    let count =
        |wanted: fn(Symbol) -> bool| marks.iter().filter(|mark| wanted(mark.symbol)).count();
    let blanks = count(Symbol::is_blank);
    let digits = count(|symbol| matches!(symbol, Symbol::Digit(_) | Symbol::Number(_)));
    let others = count(|symbol| symbol == Symbol::Other);
    let filled = count(|symbol| symbol != Symbol::Empty);
    let words = || text.split(|character: char| !character.is_alphabetic());
    let has_word =
        |letters| words().any(|word| word.trim_matches(['x', 'X']).chars().count() >= letters);
    let capitalised = words().any(|word| {
        let mut letters = word.chars();
        word.len() >= 3
            && letters.next().is_some_and(char::is_uppercase)
            && letters.all(char::is_lowercase)
    });
    if fits {
        let lengths = || row::words(text).map(str::len);
        return blanks == 0 && (capitalised || has_word(3) && lengths().min() != lengths().max());
    }
    let mostly_blank = 3 * blanks >= marks.len()
        && !capitalised
        && (digits > 0 && !has_word(4) || marks.len() >= 16 && row::words(text).count() == 1);
    let one_bad_field =
        others == 1 && filled >= 4 && marks.iter().any(|mark| mark.end - mark.start > 3);
    let is_damaged_row = row::is_size(marks.len()) && (mostly_blank || one_bad_field);
    // Headings such as c1, c2, c3 are no words, but no cells either.
    let is_worded = has_word(2) || others == filled && has_word(1);
    let cells = digits + count(|symbol| symbol == Symbol::Blank('.'));
    is_worded && cells < 30 && !is_damaged_row && !begins_with_row(text)
}

/// Whether the words follow a row of a 9x9.
fn begins_with_row(text: &str) -> bool {
    let start = text.split(char::is_alphabetic).next().unwrap_or(text);
    let marks = row::split(text, start.trim_end_matches(row::is_gap));
    marks.len() == 9 && row::fits(&marks, 9) && marks.iter().any(|mark| !mark.symbol.is_blank())
}
