//! Finds the puzzle on a line that holds other things too: an index, a rating, a solution.

use super::row::{self, Mark};
use super::scan::Line;
use super::spelling::{Evidence, Symbol};
use super::{Column, Result, quote};
use crate::Alphabet;

const PUZZLE_HEADINGS: [&str; 7] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "sudoku"];

/// A whole puzzle within a line.
#[derive(Clone)]
pub(super) struct Field {
    /// From 1.
    column: usize,
    pub(super) marks: Vec<Mark>,
}

impl Field {
    fn is_complete(&self) -> bool {
        let size = self.marks.len().isqrt();
        let alphabet = match Evidence::of(self.marks.iter().map(|mark| mark.symbol), size) {
            Evidence::For(alphabet) => alphabet,
            _ => Alphabet::Digits,
        };
        self.marks.iter().all(|mark| mark.symbol.value(alphabet, size) != Some(0))
    }

    fn solves(&self, puzzle: &Self) -> bool {
        let agrees = |(given, answer): (&Mark, &Mark)| {
            given.symbol == answer.symbol || given.symbol.is_blank()
        };
        self.marks.len() == puzzle.marks.len()
            && self.is_complete()
            && puzzle.marks.iter().zip(&self.marks).all(agrees)
    }
}

/// The fields between commas, semicolons or tabs that are outside quotes; failing that, the words.
fn fields(text: &str) -> Vec<&str> {
    let split_at = |is_delimiter: fn(char) -> bool| -> Vec<&str> {
        let mut quoted = false;
        let fields = text.split(|character| {
            quoted ^= character == '"';
            !quoted && is_delimiter(character)
        });
        fields.map(|field| field.trim_matches(row::is_padding)).collect()
    };
    let delimiters: [fn(char) -> bool; 3] = [|c| c == '\t', |c| c == ';', |c| c == ','];
    let delimited = delimiters.into_iter().map(split_at).find(|fields| fields.len() > 1);
    delimited.unwrap_or_else(|| text.split_whitespace().collect())
}

/// The stretches of `text` that are long enough to be a puzzle, or most of one.
fn runs(text: &str) -> impl Iterator<Item = &str> {
    let ends_run = |character| row::is_gap(character) || "=<>&#".contains(character);
    text.split(ends_run).filter(|run| run.len() >= 12)
}

/// Every whole puzzle in `text`, which is a slice of `line`, but for those far smaller than the rest.
pub(super) fn find(line: &str, text: &str) -> Vec<Field> {
    let whole = |part: &str| {
        let marks = row::split(line, part);
        let size = row::side_of(marks.len())?;
        let is_ruler = marks.iter().all(|mark| matches!(mark.symbol, Symbol::Blank(c) if c != '.'));
        (row::fits(&marks, size) && !is_ruler).then_some(marks)
    };
    let mut found = Vec::new();
    for (column, field) in (1..).zip(fields(text)).filter(|(_, field)| field.len() >= 16) {
        let before = found.len();
        found.extend(runs(field).filter_map(whole).map(|marks| Field { column, marks }));
        if found.len() == before {
            found.extend(whole(field).map(|marks| Field { column, marks }));
        }
    }
    let largest = found.iter().map(|found| found.marks.len()).max().unwrap_or(0);
    found.retain(|found| 2 * found.marks.len() > largest);
    found
}

/// A stretch of `text` that looks like a puzzle, but is not among those `found`.
pub(super) fn damaged<'a>(line: &str, text: &'a str, found: &[Field]) -> Option<&'a str> {
    let largest = found.iter().map(|found| found.marks.len()).max().unwrap_or(0);
    runs(text).filter(|run| 2 * run.len() > largest).find(|run| {
        let start = row::offset(line, run);
        // `found` is in the order of the line.
        let next = found.partition_point(|found| found.marks[0].start <= start);
        let last_mark = next.checked_sub(1).and_then(|at| found[at].marks.last());
        let cells = run.chars().filter(|c| c.is_ascii_digit() || ".-*_+xX".contains(*c)).count();
        last_mark.is_none_or(|mark| mark.end <= start)
            && run.contains(|character: char| character.is_ascii_alphanumeric())
            && (4 * cells >= 3 * run.len() || run.len() >= 100)
    })
}

/// What is known of a table's columns.
#[derive(Default)]
pub(super) struct Columns {
    headings: Vec<String>,
    /// The headings are parted as a program parts them, and not as in a sentence.
    delimited: bool,
    /// Where the last line had its puzzle.
    usual: Option<usize>,
}

impl Columns {
    /// The columns below `text`, supposing that it is a line of headings.
    pub(super) fn headed(text: &str) -> Self {
        let headings: Vec<String> = fields(text).into_iter().map(str::to_lowercase).collect();
        let named = headings.iter().filter(|heading| !heading.is_empty()).count();
        let delimited = named > 1 && text.contains([',', ';', '\t']) && !text.contains(", ");
        Self { headings, delimited, usual: None }
    }

    /// Whether the line is surely headings, and so no title.
    pub(super) fn is_table(&self) -> bool {
        self.delimited || self.headings.len() == 1 && self.puzzle_column().is_some()
    }

    pub(super) fn repeats(&self, before: &Self) -> bool {
        self.headings == before.headings
    }

    /// Whether `other`, which has no puzzle, is a row of this table and not the start of another.
    pub(super) fn would_hold(&self, other: &Self) -> bool {
        self.delimited
            && self.puzzle_column().is_some()
            && other.puzzle_column().is_none()
            && other.headings.len() == self.headings.len()
            && other.delimited
    }

    fn puzzle_column(&self) -> Option<usize> {
        let index = self.headings.iter().position(|name| PUZZLE_HEADINGS.contains(&name.as_str()));
        index.map(|index| index + 1)
    }

    /// The puzzle among those `found` on `line`.
    pub(super) fn choose<'a>(
        &mut self,
        line: &Line,
        found: &'a [Field],
        wanted: Option<&Column>,
    ) -> Result<&'a Field> {
        let in_column = |column| found.iter().find(|found| found.column == column);
        if let Some(wanted) = wanted {
            let column = self.number_of(wanted).map_err(|message| line.error(0, message))?;
            let message =
                || format!("column {column} holds no puzzle; column {} does", found[0].column);
            return in_column(column).ok_or_else(|| line.error(0, message()));
        }
        let headed = self.puzzle_column();
        let unsolved = found.iter().find(|found| !found.is_complete()).unwrap_or(&found[0]);
        let chosen = headed.and_then(in_column).unwrap_or(unsolved);
        let is_another = |other: &&Field| {
            let labelled_answer = Some(chosen.column) == headed && other.is_complete();
            !std::ptr::eq(*other, chosen) && !labelled_answer && !other.solves(chosen)
        };
        if let Some(other) = found.iter().find(is_another) {
            let (one, another) = (chosen.column, other.column);
            let message = if one == another {
                "this line holds more than one puzzle; put each on its own".into()
            } else {
                format!(
                    "columns {one} and {another} both hold a puzzle; \
                     pass --column {one} or --column {another}"
                )
            };
            return Err(line.error(other.marks[0].start, message));
        }
        if let Some(usual) = self.usual.or(headed).filter(|&usual| usual != chosen.column)
            && chosen.is_complete()
        {
            let message = format!(
                "column {usual} holds no puzzle here; mend it, or pass --column {} to read the \
                 finished grids",
                chosen.column
            );
            return Err(line.error(0, message));
        }
        self.usual = Some(chosen.column);
        Ok(chosen)
    }

    fn number_of(&self, column: &Column) -> Result<usize, String> {
        match column {
            Column::Number(number) => Ok(*number),
            Column::Named(name) => {
                let index = self.headings.iter().position(|known| *known == name.to_lowercase());
                index.map(|index| index + 1).ok_or_else(|| {
                    format!("no column is headed {}; give its number, from 1", quote(name))
                })
            }
        }
    }
}
