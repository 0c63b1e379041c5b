//! The first stage: cuts a stream into lines of text, whatever the line ends.

use std::io::{ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::{ReadError, Result};
use crate::text::decode;

/// Only JSON, which is often written with no line ends, may have a longer line.
pub const LONGEST_LINE: usize = 1 << 20;
pub const LARGEST_JSON: usize = 8 << 20;
pub const LINE_TOO_LONG: &str = "this line is over 1 MB long; put each puzzle on a line of its own";
pub const JSON_TOO_LARGE: &str =
    "this JSON is over 8 MB or 500,000 lines; split it into several files";
const NOT_TEXT: &str = "this is not a text file; save it as plain text or CSV, in UTF-8";
const CHUNK: usize = 1 << 15;

/// A stream with UTF-16 turned into UTF-8, so that its line ends are single bytes.
pub type Stream<R> = DecodeReaderBytes<R, Vec<u8>>;

pub fn stream<R: Read>(input: R) -> Stream<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input)
}

/// The lines of a stream. Each is decoded by itself, because the rest may not have arrived yet.
pub struct Lines<R: ?Sized> {
    /// Everything before `start` has been handed out.
    text: Vec<u8>,
    start: usize,
    /// The last line ended in a carriage return, so a line feed may still belong to it.
    after_return: bool,
    ended: bool,
    /// The number of the last line handed out.
    pub number: usize,
    input: R,
}

impl<R> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { text: Vec::new(), start: 0, after_return: false, ended: false, number: 0, input }
    }
}

impl Lines<dyn Read + '_> {
    /// The next line, without its end. It reads no more than it needs.
    pub fn next(&mut self) -> Result<Option<String>> {
        let Some(length) = self.read_to_line_end()? else { return Ok(None) };
        let mut line = decode(&self.text[self.start..][..length]).into_owned();
        // Joined files have byte-order marks in the middle, and DOS ends a file with Ctrl-Z.
        if !line.is_ascii() || line.ends_with('\u{1a}') {
            line.retain(|character| !matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}'));
            // A word processor joins three dots into one character.
            line = line.replace('…', "...");
        }
        self.skip(length);
        Ok(Some(line))
    }

    /// Reads until the next line is whole, and returns its length. `None` if there is no more.
    fn read_to_line_end(&mut self) -> Result<Option<usize>> {
        let mut length = 0;
        loop {
            self.finish_line_end();
            let rest = &self.text[self.start..];
            let end = rest[length..].iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            length = end.map_or(rest.len(), |end| length + end);
            if length > LARGEST_JSON {
                let is_json = matches!(rest[0], b'[' | b'{');
                return Err(self.error(if is_json { JSON_TOO_LARGE } else { LINE_TOO_LONG }));
            }
            if rest.get(length) == Some(&0) {
                return Err(self.error(NOT_TEXT));
            }
            if self.ended && rest.is_empty() {
                return Ok(None);
            }
            if self.ended || end.is_some() {
                return Ok(Some(length));
            }
            self.fill()?;
        }
    }

    /// The lines that have been read from the input but not handed out, with their numbers.
    pub fn arrived(&self) -> impl Iterator<Item = (usize, String)> {
        let mut rest = &self.text[self.start..];
        if self.after_return {
            rest = rest.strip_prefix(b"\n").unwrap_or(rest);
        }
        let lines =
            rest.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
        let lines = lines.flat_map(|line| line.split(|&byte| byte == b'\r'));
        (self.number + 1..).zip(lines.map(|line| decode(line).into()))
    }

    /// The next `N` bytes, if they have arrived and a line end follows them.
    pub fn peek<const N: usize>(&mut self) -> Option<&[u8; N]> {
        self.finish_line_end();
        let (line, rest) = self.text[self.start..].split_first_chunk()?;
        matches!(rest.first(), Some(b'\n' | b'\r')).then_some(line)
    }

    /// Passes over the next line, which is `length` bytes long.
    pub fn skip(&mut self, length: usize) {
        self.after_return = self.text.get(self.start + length) == Some(&b'\r');
        self.start = self.text.len().min(self.start + length + 1);
        self.number += 1;
    }

    /// Passes over the line feed of a CRLF, once it has arrived.
    fn finish_line_end(&mut self) {
        if self.after_return && self.start < self.text.len() {
            if self.text[self.start] == b'\n' {
                self.start += 1;
            }
            self.after_return = false;
        }
    }

    fn fill(&mut self) -> Result<()> {
        self.text.drain(..self.start);
        self.start = 0;
        let mut chunk = [0; CHUNK];
        let count = match self.input.read(&mut chunk) {
            Ok(count) => count,
            Err(cause) if cause.kind() == ErrorKind::Interrupted => return Ok(()),
            Err(cause) => return Err(self.error(format!("cannot read: {cause}"))),
        };
        self.ended = count == 0;
        self.text.extend_from_slice(&chunk[..count]);
        Ok(())
    }

    fn error(&self, message: impl Into<String>) -> ReadError {
        ReadError::on_line(self.number + 1, message)
    }
}
