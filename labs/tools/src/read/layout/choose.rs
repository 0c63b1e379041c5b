//! Which layout begins at a line. The plainest one whose cells make a puzzle wins.

use std::sync::Arc;

use super::draft::{Draft, Row};
use super::list::{self, List};
use super::{aligned, grid};
use crate::read::recognise::{Line, LineKind, Source, Token, cells};
use crate::read::{ReadError, Result, variant};

pub enum Found {
    Puzzle(Draft),
    /// A size, an index or a count.
    Number(usize),
    Nothing,
}

/// What the flags and the lines above say about the next puzzle.
pub struct Context {
    pub size: Option<usize>,
    /// The number above it, which may be its size.
    pub number: Option<usize>,
    pub list: Option<List>,
    pub is_first: bool,
}

impl Context {
    /// Reads from `line`, the next of `source`, and takes nothing.
    pub fn read(&self, source: &mut Source, line: &Arc<Line>) -> Result<Found> {
        if let Some(draft) = aligned::line(line, self.size) {
            return Ok(Found::Puzzle(draft));
        }
        let first = Row::new(line, line.tokens().to_vec());
        let plain = match *line.kind() {
            LineKind::Number(number) => Ok(Found::Number(number)),
            LineKind::Cells(_) => self.plain(source, &first),
            _ => Ok(Found::Nothing),
        };
        // Trying the other layouts would wait for more input, so a clear case returns at once.
        match plain {
            Ok(Found::Puzzle(ref draft)) if draft.fits() => return plain,
            Ok(Found::Number(size)) if is_above_row(source, size) => return plain,
            _ => {}
        }
        let found = match self.less_plain(source, &first) {
            Some(draft) => draft.map(Found::Puzzle),
            None => plain,
        };
        found.or_else(|error| self.name_the_cause(source, &first, error))
    }

    /// A puzzle with spaces for blanks, wrapped over lines, or with labels beside its rows.
    fn less_plain(&self, source: &mut Source, first: &Row) -> Option<Result<Draft>> {
        if let Some(draft) = aligned::grid(source, self.size) {
            return Some(draft);
        }
        if let Some(draft) = list::wrapped(source, first, self.size) {
            return Some(Ok(draft));
        }
        grid::labelled(source, first, self.size).map(Ok)
    }

    /// Fails with a closer cause than `error`, if the lines around `first` show one.
    fn name_the_cause(&self, source: &mut Source, first: &Row, error: ReadError) -> Result<Found> {
        variant::refuse_outline(source.arrived(), first.line.number)?;
        grid::refuse_line_above(source, first)?;
        aligned::refuse_holes(first)?;
        // In a list, what is wrong is that it is not as long as the lines above it.
        match self.list {
            Some(list) if error.line == first.line.number && list.size != 4 => {
                Err(first.wrong_length(Some(list.size)))
            }
            _ => Err(error),
        }
    }

    /// A whole puzzle on one line, or a grid with every blank written out.
    fn plain(&self, source: &mut Source, first: &Row) -> Result<Found> {
        let mut draft = if self.is_whole(source, first)? {
            Draft::new(vec![first.clone()])
        } else if let Some(number) = self.number_above(source, first) {
            return Ok(Found::Number(number));
        } else if let Some(draft) = grid::read(source, first, self.size)? {
            draft
        } else {
            return Ok(Found::Nothing);
        };
        draft.blank_out_letter();
        Ok(Found::Puzzle(draft))
    }

    /// Whether `first` is a whole puzzle, and not one row of a grid.
    fn is_whole(&self, source: &mut Source, first: &Row) -> Result<bool> {
        let Some(side) = cells::side_of(first.tokens.len()) else { return Ok(false) };
        let list = self.list.filter(|list| list.size == side);
        if first.is_doubtful() {
            return Ok(list.is_some_and(|list| list.blank == Some(first.tokens[0].symbol)));
        }
        if side != 4 {
            // Four boards have as many cells as one of twice their size.
            let is_four_boards =
                side.is_multiple_of(2) && first.line.text.matches("]]").count() == 4;
            return Ok(!is_four_boards);
        }
        // Sixteen cells are a whole 4x4, or one row of a 16x16.
        if let Some(size) = self.size {
            return Ok(size == 4);
        }
        match self.number {
            Some(4) => Ok(cells::fits(&first.tokens, 4)),
            Some(16) => Ok(false),
            _ if list.is_some() => Ok(true),
            _ => list::is_whole_four(source, first),
        }
    }

    /// A count such as 1465 above a list, or a number in a sheet's first cell, looks like a row.
    fn number_above(&self, source: &mut Source, first: &Row) -> Option<usize> {
        let text = first.line.text.trim_end_matches([',', ';', '\t']).trim_matches(' ');
        if text.len() >= 9 {
            return None;
        }
        let number = text.parse().ok()?;
        let is_in_sheet = first.tokens.iter().any(Token::is_empty);
        let is_above = if is_in_sheet {
            let rows_below = grid::whole_below(source, first.tokens.len())?;
            !rows_below.last()?.is_doubtful()
        } else {
            self.is_first && cells::side_of(source.peek(1)?.tokens().len()).is_some()
        };
        is_above.then_some(number)
    }
}

fn is_above_row(source: &mut Source, size: usize) -> bool {
    let is_row = |line: Arc<Line>| line.tokens().len() == size && line.text.len() == size;
    cells::is_size(size) && source.peek(1).is_some_and(is_row)
}
