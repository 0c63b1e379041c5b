//! The reader never panics, does not care how its input is cut up, and reads back what is written.

#![no_main]

use std::io::Read;

use sudoku_tools::read::{Options, Reader, read_all};
use sudoku_tools::write::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let choice = bytes.len();
    let mut options = Options::default();
    match choice % 16 {
        0 => options.size = ["4", "9", "16"][choice % 3].parse().ok(),
        1 => options.boxes = ["2x2", "3x2", "3x3"][choice % 3].parse().ok(),
        2 => options.alphabet = ["hex", "letters", "numbers"][choice % 3].parse().ok(),
        3 => options.column = ["1", "2", "puzzle"][choice % 3].parse().ok(),
        _ => {}
    }
    let whole: Vec<_> = Reader::new(bytes, options.clone()).collect();
    let (front, back) = bytes.split_at(choice / 2);
    // A map or a list of cages refuses the puzzle above it only if it has arrived.
    let cut: Vec<_> = Reader::new(front.chain(back), options).collect();
    let mut errors = whole.iter().chain(&cut).filter_map(|entry| entry.as_ref().err());
    assert!(cut == whole || errors.any(|error| error.message.contains("is not supported")));

    if let Some(Ok(entry)) = whole.first() {
        let mut text = Vec::new();
        let format = [Format::Line, Format::Numbers, Format::Grid, Format::Csv][choice / 16 % 4];
        format.write(&mut text, &entry.puzzle, entry.alphabet);
        let again = read_all(&text[..]).unwrap();
        assert_eq!(again.iter().map(|entry| &entry.puzzle).collect::<Vec<_>>(), [&entry.puzzle]);
    }
});
