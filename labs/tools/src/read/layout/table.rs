//! A table: one puzzle on each line, in one of its columns.

use std::sync::Arc;

use super::draft::{Draft, Row};
use crate::Alphabet;
use crate::read::error::{Result, quote};
use crate::read::mention::{Mention, Place};
use crate::read::recognise::record::{self, Field};
use crate::read::recognise::{Line, Mark};
use crate::read::spelling::Evidence;
use crate::read::{Column, Options, variant};

pub const PUZZLE_HEADINGS: [&str; 7] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "sudoku"];

fn is_complete(marks: &[Mark]) -> bool {
    let size = marks.len().isqrt();
    let alphabet = match Evidence::of(marks.iter().map(|mark| mark.symbol), size) {
        Evidence::For(alphabet) => alphabet,
        _ => Alphabet::Digits,
    };
    marks.iter().all(|mark| mark.symbol.value(alphabet, size) != Some(0))
}

pub fn solves(answer: &[Mark], puzzle: &[Mark]) -> bool {
    let agrees =
        |(given, answer): (&Mark, &Mark)| given.symbol == answer.symbol || given.symbol.is_blank();
    answer.len() == puzzle.len() && puzzle.iter().zip(answer).all(agrees) && is_complete(answer)
}

/// What is known of a table's columns.
#[derive(Default)]
pub struct Columns {
    pub headings: Vec<String>,
    /// The headings are parted as a program parts them, and not as in a sentence.
    delimited: bool,
    /// Where the last line had its puzzle.
    usual: Option<usize>,
}

impl Columns {
    /// The columns below `text`, supposing that it is a line of headings.
    pub fn headed(text: &str) -> Self {
        let headings: Vec<String> =
            record::fields(text).into_iter().map(str::to_lowercase).collect();
        let named = headings.iter().filter(|heading| !heading.is_empty()).count();
        let delimited = named > 1 && text.contains([',', ';', '\t']) && !text.contains(", ");
        Self { headings, delimited, usual: None }
    }

    /// Whether the line is surely headings, and so no title.
    pub fn is_table(&self) -> bool {
        self.delimited || self.headings.len() == 1 && self.headed_by(&PUZZLE_HEADINGS).is_some()
    }

    /// Whether `other`, which has no puzzle, is a row of this table and not the start of another.
    pub fn would_hold(&self, other: &Self) -> bool {
        (self.delimited && other.delimited && other.headings.len() == self.headings.len())
            && self.headed_by(&PUZZLE_HEADINGS).is_some()
            && other.headed_by(&PUZZLE_HEADINGS).is_none()
    }

    fn headed_by(&self, names: &[&str]) -> Option<usize> {
        self.headings.iter().position(|name| names.contains(&name.as_str())).map(|index| index + 1)
    }

    /// The puzzle among those `found` on `line`.
    pub fn read(&mut self, line: &Arc<Line>, found: &[Field], options: &Options) -> Result<Draft> {
        for field in found.iter().filter(|_| !options.classic) {
            let symbols: Vec<_> = field.marks.iter().map(|mark| mark.symbol).collect();
            variant::refuse_cells(&symbols, line.number)?;
        }
        let marks = self.choose(line, found, options.column.as_ref())?.marks.clone();
        let is_worded = line.text.contains(char::is_alphabetic);
        let mention = is_worded.then(|| Mention::find(&line.text, line.number, Place::Name));
        Ok(Draft { mention: mention.flatten(), ..Draft::new(vec![Row::new(line, marks)]) })
    }

    fn choose<'a>(
        &mut self,
        line: &Line,
        found: &'a [Field],
        wanted: Option<&Column>,
    ) -> Result<&'a Field> {
        let fail = |message: String| line.error(0, message);
        let in_column = |column| found.iter().find(|found| found.column == column);
        let unsolved = || found.iter().filter(|found| !is_complete(&found.marks));
        if let Some(wanted) = wanted {
            let column = match wanted {
                Column::Number(number) => *number,
                Column::Named(name) => {
                    self.headed_by(&[&name.to_lowercase()]).ok_or_else(|| {
                        fail(format!(
                            "no column is headed {}; give its number, from 1",
                            quote(name)
                        ))
                    })?
                }
            };
            let message =
                || format!("column {column} holds no puzzle; column {} does", found[0].column);
            return in_column(column).ok_or_else(|| fail(message()));
        }
        let headed = self.headed_by(&PUZZLE_HEADINGS);
        let chosen = headed.and_then(in_column).or_else(|| unsolved().next()).unwrap_or(&found[0]);
        let one = chosen.column;
        let is_another = |other: &&Field| {
            let labelled_answer = Some(one) == headed && is_complete(&other.marks);
            !std::ptr::eq(*other, chosen)
                && !labelled_answer
                && !solves(&other.marks, &chosen.marks)
        };
        if let Some(Field { column, marks }) = found.iter().find(is_another) {
            return Err(line.error(marks[0].start, match one == *column {
                true => "this line holds more than one puzzle; put each on its own".into(),
                false => format!("columns {one} and {column} both hold a puzzle; pass --column {one} or --column {column}"),
            }));
        }
        match self.usual.replace(one).or(headed) {
            Some(usual) if usual != one && is_complete(&chosen.marks) => Err(fail(format!(
                "column {usual} holds no puzzle here; fix it, or pass --column {one} to read the finished grids"
            ))),
            _ => Ok(chosen),
        }
    }
}
