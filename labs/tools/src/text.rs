//! Turns the bytes of a file into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The text of a user's file: UTF-8, UTF-16 with a byte-order mark, or an older 8-bit encoding.
///
/// ```
/// use sudoku_tools::text::decode;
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
