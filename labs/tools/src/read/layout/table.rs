//! A table: one puzzle on each line, in one of its columns.

use std::sync::Arc;

use super::draft::{Draft, Row};
use crate::Alphabet;
use crate::read::error::{ReadError, Result, quote};
use crate::read::mention::{Mention, Place};
use crate::read::recognise::record::{self, Field};
use crate::read::recognise::{Line, Token};
use crate::read::spelling::Evidence;
use crate::read::{Column, Options, variant};

pub const PUZZLE_HEADINGS: [&str; 7] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "sudoku"];

fn is_complete(tokens: &[Token]) -> bool {
    let size = tokens.len().isqrt();
    let alphabet = match Evidence::of(tokens.iter().map(|token| token.symbol), size) {
        Evidence::For(alphabet) => alphabet,
        _ => Alphabet::Digits,
    };
    tokens.iter().all(|token| token.symbol.value(alphabet, size) != Some(0))
}

/// Whether `answer` is a full grid that keeps every given of `puzzle`.
pub fn solves(answer: &[Token], puzzle: &[Token]) -> bool {
    let agrees = |(given, answer): (&Token, &Token)| {
        given.symbol == answer.symbol || given.symbol.is_blank()
    };
    answer.len() == puzzle.len() && puzzle.iter().zip(answer).all(agrees) && is_complete(answer)
}

/// What is known of a table's columns.
#[derive(Default)]
pub struct Columns {
    pub headings: Vec<String>,
    /// Whether the headings are separated as in CSV, and not as in a sentence.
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
        self.delimited || (self.headings.len() == 1 && self.headed_by(&PUZZLE_HEADINGS).is_some())
    }

    /// Whether `other`, which has no puzzle, is a row of this table and not the start of another.
    pub fn would_hold(&self, other: &Self) -> bool {
        self.delimited
            && other.delimited
            && other.headings.len() == self.headings.len()
            && self.headed_by(&PUZZLE_HEADINGS).is_some()
            && other.headed_by(&PUZZLE_HEADINGS).is_none()
    }

    fn headed_by(&self, names: &[&str]) -> Option<usize> {
        self.headings.iter().position(|name| names.contains(&name.as_str())).map(|index| index + 1)
    }

    /// The puzzle among those `found` on `line`.
    pub fn read(&mut self, line: &Arc<Line>, found: &[Field], options: &Options) -> Result<Draft> {
        if !options.classic {
            for field in found {
                let symbols: Vec<_> = field.tokens.iter().map(|token| token.symbol).collect();
                variant::refuse_cells(&symbols, line.number)?;
            }
        }
        let field = match &options.column {
            Some(wanted) => self.in_wanted_column(line, found, wanted)?,
            None => self.choose(line, found)?,
        };
        let mut draft = Draft::new(vec![Row::new(line, field.tokens.clone())]);
        if line.text.contains(char::is_alphabetic) {
            draft.mention = Mention::find(&line.text, line.number, Place::Name);
        }
        Ok(draft)
    }

    /// The puzzle in the column that `--column` names.
    fn in_wanted_column<'a>(
        &self,
        line: &Line,
        found: &'a [Field],
        wanted: &Column,
    ) -> Result<&'a Field> {
        let column = match wanted {
            Column::Number(number) => *number,
            Column::Named(name) => self.headed_by(&[&name.to_lowercase()]).ok_or_else(|| {
                let name = quote(name);
                line.error(0, format!("no column is headed {name}; give its number, from 1"))
            })?,
        };
        in_column(found, column).ok_or_else(|| {
            let other = found[0].column;
            line.error(0, format!("column {column} holds no puzzle; column {other} does"))
        })
    }

    /// The only puzzle among those `found` that is not a solution.
    fn choose<'a>(&mut self, line: &Line, found: &'a [Field]) -> Result<&'a Field> {
        let headed = self.headed_by(&PUZZLE_HEADINGS);
        let under_heading = headed.and_then(|column| in_column(found, column));
        let first_unsolved = || found.iter().find(|field| !is_complete(&field.tokens));
        let chosen = under_heading.or_else(first_unsolved).unwrap_or(&found[0]);
        let column = chosen.column;

        for other in found.iter().filter(|&other| !std::ptr::eq(other, chosen)) {
            // Beside a column that is headed as the puzzle, any full grid counts as its solution.
            let is_solution = (under_heading.is_some() && is_complete(&other.tokens))
                || solves(&other.tokens, &chosen.tokens);
            if !is_solution {
                return Err(two_puzzles(line, column, other));
            }
        }

        let usual = self.usual.or(headed);
        self.usual = Some(column);
        if let Some(usual) = usual
            && usual != column
            && is_complete(&chosen.tokens)
        {
            let message = format!(
                "column {usual} holds no puzzle here; fix it, or pass --column {column} to read \
                 the finished grids"
            );
            return Err(line.error(0, message));
        }
        Ok(chosen)
    }
}

fn in_column(found: &[Field], column: usize) -> Option<&Field> {
    found.iter().find(|field| field.column == column)
}

/// The error for a `second` puzzle on a line that has one in `column`.
fn two_puzzles(line: &Line, column: usize, second: &Field) -> ReadError {
    let other = second.column;
    let message = if other == column {
        "this line holds more than one puzzle; put each on its own".into()
    } else {
        format!(
            "columns {column} and {other} both hold a puzzle; pass --column {column} or --column {other}"
        )
    };
    line.error(second.tokens[0].start, message)
}
