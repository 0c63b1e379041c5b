//! Turns the bytes of a file into text.

use std::borrow::Cow;

use encoding_rs::{UTF_8, WINDOWS_1252};

/// The text of a user's file: UTF-8, UTF-16 with a byte-order mark, or else Windows-1252.
///
/// ```
/// use sudoku_tools::text::decode;
///
/// assert_eq!(decode(b"Caf\xc3\xa9"), "Café");
/// assert_eq!(decode(b"Caf\xe9"), "Café");
/// assert_eq!(decode(b"\xff\xfeH\0i\0"), "Hi");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    // A byte-order mark overrules that choice.
    encoding.decode(bytes).0
}
