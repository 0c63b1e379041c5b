//! Each limit on a submission accepts its exact value, wherever the submission comes from.

use std::path::Path;

use xtask::system::files;

use crate::locate::Finder;
use crate::testing::{COURSE, assert_says, zip};

const LIB: &str = "labs/1-grid/src/lib.rs";

/// As one entry of a class's plain folder.
fn find_in_a_class(path: &Path) -> anyhow::Result<()> {
    let mut finder = Finder::new(&COURSE);
    finder.add_path(&path.file_name().unwrap().to_string_lossy(), path)?;
    finder.finish().map(drop)
}

/// `write` puts a submission of some size at a path.
#[track_caller]
fn holds_exactly(limit: usize, name: &str, write: impl Fn(&Path, usize)) {
    for size in [limit, limit + 1] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        write(&path, size);
        for found in [crate::locate::find_work(&path, &COURSE).map(drop), find_in_a_class(&path)] {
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
        let mut bytes = zip(&[(LIB, b"// mine")]);
        for _ in 0..inner {
            bytes = zip(&[("inner.zip", &bytes)]);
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
