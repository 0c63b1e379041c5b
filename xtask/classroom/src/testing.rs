//! What the unit tests share.

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use xtask::model::{Checkpoint, Course};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub static COURSE: LazyLock<Course> = LazyLock::new(|| Course::find(None).unwrap());

pub fn lab(number: u32) -> &'static Checkpoint {
    COURSE.checkpoint(&number.to_string()).unwrap()
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[track_caller]
pub fn assert_says(text: &str, phrase: &str) {
    assert!(text.contains(phrase), "expected {phrase:?} in:\n{text}");
}
