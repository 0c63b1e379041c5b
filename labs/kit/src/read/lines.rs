//! Cuts a stream into lines of text, whatever the line ends.

use std::io::{ErrorKind, Read};

use super::{ReadError, Result};
use crate::text;

const LONGEST_LINE: usize = 1 << 20;
const CHUNK: usize = 1 << 15;

/// The input is passed to each call, so that only the outermost layer of the reader is generic.
#[derive(Default)]
pub(super) struct Lines {
    chunk: Vec<u8>,
    /// Everything before `start` has been handed out.
    text: Vec<u8>,
    start: usize,
    /// The last line ended in a carriage return, so a line feed may still belong to it.
    after_return: bool,
    ended: bool,
    /// The number of the last line handed out.
    pub(super) number: usize,
}

impl Lines {
    /// The next line, without its end. It reads no more than it needs.
    pub(super) fn next(&mut self, input: &mut dyn Read) -> Result<Option<String>> {
        let mut searched = 0;
        let length = loop {
            self.finish_line_end();
            let rest = &self.text[self.start..];
            let end = rest[searched..].iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            searched = end.map_or(rest.len(), |end| searched + end);
            if searched > LONGEST_LINE {
                return Err(self.error("this line is over 1 MB long; put each puzzle on its own"));
            } else if rest.get(searched) == Some(&0) {
                return Err(
                    self.error("this is not a text file; save it as plain text or CSV, in UTF-8")
                );
            } else if self.ended && rest.is_empty() {
                return Ok(None);
            } else if self.ended || end.is_some() {
                break searched;
            }
            self.fill(input)?;
        };
        let mut line = text::decode(&self.text[self.start..][..length]).into_owned();
        // Joined files have byte-order marks in the middle, and DOS ends a file with Ctrl-Z.
        if !line.is_ascii() || line.ends_with('\u{1a}') {
            line.retain(|character| !matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}'));
        }
        self.skip(length);
        Ok(Some(line))
    }

    /// The next `N` bytes, if they have arrived and a line end follows them.
    pub(super) fn peek<const N: usize>(&mut self) -> Option<&[u8; N]> {
        self.finish_line_end();
        let (line, rest) = self.text[self.start..].split_first_chunk()?;
        matches!(rest.first(), Some(b'\n' | b'\r')).then_some(line)
    }

    /// Passes over the next line, which is `length` bytes long.
    pub(super) fn skip(&mut self, length: usize) {
        self.after_return = self.text.get(self.start + length) == Some(&b'\r');
        self.start = self.text.len().min(self.start + length + 1);
        self.number += 1;
    }

    fn finish_line_end(&mut self) {
        if self.after_return && self.start < self.text.len() {
            self.start += usize::from(self.text[self.start] == b'\n');
            self.after_return = false;
        }
    }

    fn fill(&mut self, input: &mut dyn Read) -> Result<()> {
        self.text.drain(..self.start);
        self.start = 0;
        self.chunk.resize(CHUNK, 0);
        let count = match input.read(&mut self.chunk) {
            Ok(count) => count,
            Err(cause) if cause.kind() == ErrorKind::Interrupted => return Ok(()),
            Err(cause) => return Err(self.error(format!("cannot read: {cause}"))),
        };
        self.ended = count == 0;
        self.text.extend_from_slice(&self.chunk[..count]);
        Ok(())
    }

    fn error(&self, message: impl Into<String>) -> ReadError {
        ReadError::on_line(self.number + 1, message)
    }
}
