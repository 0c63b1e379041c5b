//! Hands out lines with their kinds, and lets a parser look ahead.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::{Arc, OnceLock};

use super::cells::Token;
use super::kind::LineKind;
use crate::read::decode::{LONGEST_LINE, Lines};
use crate::read::error::ReadError;

/// A line of the file, or all the lines of a JSON document.
pub struct Line {
    pub number: usize,
    pub text: String,
    /// How many characters of the file's line come before `text`.
    indent: usize,
    kind: OnceLock<LineKind>,
}

impl Line {
    pub fn new(number: usize, mut text: String) -> Arc<Self> {
        // Mail and forums quote a puzzle with > before each line.
        let indent = text.len() - text.trim_start_matches('>').len();
        text.drain(..indent);
        Arc::new(Self { number, text, indent, kind: OnceLock::new() })
    }

    pub fn kind(&self) -> &LineKind {
        // A longer line is JSON or an error, and its cells would take a lot of memory.
        let is_long = self.text.len() > LONGEST_LINE;
        self.kind.get_or_init(|| if is_long { LineKind::Text } else { LineKind::of(&self.text) })
    }

    /// Its cells, or none if it is another kind of line.
    pub fn tokens(&self) -> &[Token] {
        if let LineKind::Cells(tokens) = self.kind() { tokens } else { &[] }
    }

    /// An error at byte `at` of the text.
    pub fn error(&self, at: usize, message: impl Into<String>) -> ReadError {
        let before = &self.text[..at];
        let column = self.indent + before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        ReadError {
            line: self.number + before.matches('\n').count(),
            column,
            message: message.into(),
        }
    }
}

pub struct Lookahead<R: ?Sized> {
    /// The lines that have been looked at, but not yet taken.
    pub ahead: VecDeque<Arc<Line>>,
    /// Why there are no more lines. It is reported once those before it are used up.
    pub failure: Option<ReadError>,
    pub lines: Lines<R>,
}

impl<R> Lookahead<R> {
    pub fn new(input: R) -> Self {
        Self { ahead: VecDeque::new(), failure: None, lines: Lines::new(input) }
    }
}

/// Only the outermost layer of the reader is generic, so the rest is compiled once.
pub type Source<'a> = Lookahead<dyn Read + 'a>;

impl Source<'_> {
    /// The line that is `index` lines ahead.
    pub fn peek(&mut self, index: usize) -> Option<Arc<Line>> {
        while self.ahead.len() <= index && self.failure.is_none() {
            match self.lines.next() {
                Ok(text) => self.ahead.push_back(Line::new(self.lines.number, text?)),
                Err(error) => self.failure = Some(error),
            }
        }
        self.ahead.get(index).cloned()
    }

    /// Takes every line up to the one with this number.
    pub fn skip_through(&mut self, number: usize) {
        self.ahead.drain(..self.ahead.partition_point(|line| line.number <= number));
    }

    /// The lines ahead that can be had without waiting for the input.
    pub fn arrived(&self) -> impl Iterator<Item = Arc<Line>> {
        let unread = self.lines.arrived().map(|(number, text)| Line::new(number, text));
        self.ahead.iter().cloned().chain(unread)
    }
}
