//! Bytes into text, and text into lines that fit a terminal.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Leaves room to be indented in 80 columns.
const PAGE_WIDTH: usize = 76;

/// The text of a user's file: UTF-8, UTF-16 with a byte-order mark, or an older 8-bit encoding.
///
/// ```
/// use sudoku_kit::text::decode;
///
/// assert_eq!(decode(b"Caf\xc3\xa9"), "Café");
/// assert_eq!(decode(b"Caf\xe9"), "Café");
/// assert_eq!(decode(b"\xff\xfeH\0i\0"), "Hi");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // The detector takes its hint as a country. This one makes it expect Windows-1252.
    detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes).0
}

/// A stream whose line ends are single bytes, so that each line can go to [`decode`] as it comes.
pub(crate) type Stream<R> = DecodeReaderBytes<R, Vec<u8>>;

pub(crate) fn stream<R: Read>(input: R) -> Stream<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input)
}

/// Breaks a paragraph into lines, and starts each line after the first with `indent`.
pub fn wrap(text: &str, indent: &str) -> String {
    // A line end that is there already, as in the message of a panic, starts a new count.
    let lines: Vec<String> = text.split('\n').map(|line| wrap_line(line, indent)).collect();
    lines.join("\n")
}

fn wrap_line(text: &str, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < PAGE_WIDTH => *line += &format!(" {word}"),
            Some(_) => lines.push(format!("{indent}{word}")),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
