//! JSON and XML, which may hold many puzzles on one line, or one over many.

use std::sync::Arc;

use sudoku_kit::Shape;

use super::draft::{Draft, Drafts, Row};
use super::json::{self, Attempt};
use crate::read::decode::{LINE_TOO_LONG, LONGEST_LINE};
use crate::read::recognise::{Line, LineKind, Source, cells};
use crate::read::{Column, ReadError, Result};

/// Finds documents. What only looks like JSON, such as a Python list, is left to the other layouts.
#[derive(Default)]
pub struct Documents {
    /// Why the last such text was not read as JSON, and how far that was tried.
    not_json: Option<ReadError>,
}

impl Documents {
    /// Adds to an error of another layout why the text was not read as JSON.
    pub fn explain(&self, error: ReadError) -> ReadError {
        let Some(json) = &self.not_json else { return error };
        let message = format!("{}. Read as plain text: {}", json.message, error.message);
        ReadError { message, ..error }
    }

    /// Takes the document that begins with `line`, if one does.
    pub fn read(
        &mut self,
        source: &mut Source,
        line: &Arc<Line>,
        wanted: Option<&Column>,
    ) -> Result<Option<Drafts>> {
        let is_tried = self.not_json.as_ref().is_some_and(|error| error.line >= line.number);
        if !is_tried && let Some(start) = json_start(line) {
            match json::read(source, start, wanted)? {
                Attempt::Boards(drafts) => return Ok(Some(drafts)),
                Attempt::NotJson(why) => self.not_json = Some(why),
            }
        }
        if line.text.len() > LONGEST_LINE {
            return Err(self.explain(ReadError::on_line(line.number, LINE_TOO_LONG)));
        }
        if !line.text.contains("data=") || matches!(line.kind(), LineKind::Comment) {
            return Ok(None);
        }
        // OpenSudoku keeps each puzzle in a `data` attribute.
        source.skip_through(line.number);
        let drafts = line.text.split("data=").skip(1).map(|rest| {
            let rest = rest.strip_prefix(['"', '\'']).unwrap_or(rest);
            let value = rest.split(['"', '\'', '>', '&']).next().unwrap_or(rest);
            Draft::new(vec![Row::new(line, cells::split(&line.text, value))])
        });
        Ok(Some(Box::new(Vec::from_iter(drafts).into_iter())))
    }
}

/// Where JSON begins on `line`, unless that is only one row of a grid.
fn json_start(line: &Line) -> Option<usize> {
    let text = line.text.trim_start();
    let text = text.strip_prefix("ipuz(").unwrap_or(text);
    let inside = text.strip_prefix(['[', '{'])?.trim_start();
    let is_row = || {
        text.len() <= LONGEST_LINE && line.tokens().len() <= Shape::MAX_SIZE && text.contains(']')
    };
    let is_json = match inside.chars().next() {
        None | Some('[' | '{') => !text.starts_with('{') || inside.is_empty(),
        Some('"') if text.starts_with('{') => true,
        Some(first) => text.starts_with('[') && "\"-0123456789n".contains(first) && !is_row(),
    };
    is_json.then(|| cells::offset(&line.text, text))
}
