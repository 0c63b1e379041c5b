//! Each limit on a submission accepts its exact value, wherever the submission comes from.

use std::io::{Cursor, Write};
use std::path::Path;

use xtask::load::Search;
use xtask::model::Submission;
use xtask::system::files;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::support::{COURSE, assert_says};

const LIB: &str = "labs/1-grid/src/lib.rs";

fn zip(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    zip.add_directory("labs", stored).unwrap();
    for (path, bytes) in files {
        zip.start_file(path, stored).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// As one entry of a class's plain folder.
fn find_in_a_class(path: &Path) -> anyhow::Result<()> {
    let mut search = Search::new(&COURSE);
    search.add_path(&path.file_name().unwrap().to_string_lossy(), path)?;
    search.finish().map(drop)
}

/// `write` puts a submission of some size at a path.
#[track_caller]
fn holds_exactly(limit: usize, name: &str, write: impl Fn(&Path, usize)) {
    for size in [limit, limit + 1] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        write(&path, size);
        for found in [Submission::find(&path, &COURSE).map(drop), find_in_a_class(&path)] {
            match found {
                Ok(()) => assert_eq!(size, limit),
                Err(error) => {
                    assert!(size > limit, "{error:#}");
                    assert_says(&format!("{error:#}"), &format!("more than {limit}"));
                }
            }
        }
    }
}

#[test]
fn folders_may_be_32_deep() {
    holds_exactly(32, "ada", |path, depth| {
        files::write(&path.join("a/".repeat(depth - 3)).join(LIB), "// mine").unwrap();
    });
}

#[test]
fn three_archives_may_lie_inside_the_first() {
    holds_exactly(3, "ada.zip", |path, inner| {
        let mut bytes = zip([(LIB.to_owned(), b"// mine".to_vec())]);
        for _ in 0..inner {
            bytes = zip([("inner.zip".to_owned(), bytes)]);
        }
        files::write(path, bytes).unwrap();
    });
}

#[test]
fn a_lab_may_have_200_sources() {
    holds_exactly(200, "ada", |path, count| {
        for number in 0..count {
            files::write(&path.join(format!("labs/1-grid/src/{number}.rs")), "").unwrap();
        }
    });
}
