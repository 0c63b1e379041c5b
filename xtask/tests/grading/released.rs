//! What version 0.1.0 offered still works: its paths, and the files that it wrote.
#![allow(unused_imports, reason = "that these paths still exist is part of the test")]

use std::path::PathBuf;

use xtask::course::{
    Case, Checkpoint, Course, Limits, MANIFEST, PRISTINE, PrivateSuite, Task, TomlFile,
};
use xtask::files::{Backups, read_text, write, write_atomically};
use xtask::grading::{Build, DEFAULT_SEED, Toolchain, Workshop};
use xtask::handout::{CONTENTS, Contents, TOP_FOLDER};
use xtask::process::{Access, Allowance, Confinement, End, Finished, Interrupted, Role};
use xtask::report::{CaseReport, CheckpointReport, FORMAT, Fallback, Points, Report, Status};
use xtask::submission::{Found, Search, Sources, Submission, open_archive};
use xtask::terminal::{Busy, Keyboard, Style, clear_screen, is_interactive, printable, say, wrap};
use xtask::verify::claims::{Finding, caught};
use xtask::{cli::Places, parallel::map, render::escape_markup, render::json, starter::generate};

use crate::support::{COURSE, Work, lab, starters};

fn sample(name: &str) -> PathBuf {
    COURSE.root.join("xtask/tests/released").join(name)
}

#[test]
fn its_submission_opens() {
    let Found { submission, notes } = Submission::find(&sample("submission.zip"), &COURSE).unwrap();
    assert_eq!((submission, notes), (Submission::default().with_lib(lab(1), "// mine\n"), vec![]));
}

#[test]
fn its_report_opens_and_is_written_back_the_same() {
    let text = read_text(&sample("report.json")).unwrap();
    let report: Report = serde_json::from_str(&text).unwrap();
    assert_eq!((report.format, json(&report).unwrap()), (FORMAT, text.trim_end().into()));
}

#[test]
fn its_list_of_a_handouts_files_is_written_the_same() {
    let contents = Contents::of(&[("puzzles.txt".into(), b"old\r\n".into())].into());
    let text = read_text(&sample("contents.json")).unwrap();
    assert_eq!(serde_json::to_string_pretty(&contents).unwrap(), text.trim_end());
}

#[test]
fn its_backup_comes_back() {
    let work = Work::holding(&starters());
    write(&work.path(".backups/1-grid/1/src/lib.rs"), "// mine\n").unwrap();
    work.run("reset 1 --undo").expect(0, &["back as it was"]);
    assert_eq!(work.read("labs/1-grid/src/lib.rs"), "// mine\n");
}
