//! No toolchain, sound or broken, changes a student's marks. CI also tries cargo's own settings.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rstest::rstest;
use xtask::grading::{Grader, Toolchain};
use xtask::model::Status;

use crate::support::{COURSE, Ran, TOOLCHAIN, Work, assert_says, grader, lab, solutions};

/// `toolchain`, with a shell script run before each call of its compiler.
fn after_script(toolchain: &Toolchain, script: &str, folder: &Path) -> Toolchain {
    let (text, mut changed) = (folder.join("script"), toolchain.clone());
    changed.rustc = folder.join("rustc");
    fs::write(&text, format!("#!/bin/sh\n{script}\nexec {:?} \"$@\"", toolchain.rustc)).unwrap();
    fs::set_permissions(&text, fs::Permissions::from_mode(0o755)).unwrap();
    fs::rename(text, &changed.rustc).unwrap();
    changed
}

fn folder() -> tempfile::TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

#[rstest]
#[case::no_crates("-Ldependency=*")]
#[case::no_rstest("--extern=rstest=*")]
#[case::no_kit("--extern=sudoku_kit=*")]
fn a_broken_toolchain_is_not_the_students_fault(#[case] lost: &str) {
    let script =
        format!(r#"for a; do shift; case $a in {lost}) ;; *) set -- "$@" "$a";; esac; done"#);
    let folder = folder();
    let toolchain = after_script(&TOOLCHAIN, &script, folder.path());
    let result = Grader::new(&COURSE, &toolchain, 1).unwrap().check(&solutions(), lab(1), 1);
    assert_says(&format!("{:#}", result.unwrap_err()), "cannot build even a correct program");
}

#[test]
fn a_link_that_fails_is_not_the_students_fault() {
    let script = r#"case $1 in */suite.rs) echo "error: LNK1318"; exit 1;; esac"#;
    let folder = folder();
    let toolchain = after_script(&TOOLCHAIN, script, folder.path());
    let result = Grader::new(&COURSE, &toolchain, 1).unwrap().check(&solutions(), lab(1), 1);
    assert_says(&format!("{:#}", result.unwrap_err()), "the linker failed, so nothing was graded");
}

#[test]
fn a_link_that_fails_once_is_tried_again() {
    let folder = folder();
    let failed = folder.path().join("failed");
    let script = format!(
        "case $1 in */suite.rs) mkdir {failed:?} 2> /dev/null && echo error: LNK1318 && exit 1;; esac"
    );
    let toolchain = after_script(&TOOLCHAIN, &script, folder.path());
    let mut one_case = lab(1).clone();
    one_case.cases.truncate(1);
    let report = Grader::new(&COURSE, &toolchain, 1).unwrap().check(&solutions(), &one_case, 1);
    assert!(failed.exists() && report.unwrap().passed());
}

#[test]
fn a_compiler_that_ends_with_no_reason_is_not_the_students_fault() {
    let folder = folder();
    let toolchain = after_script(&TOOLCHAIN, "case $1 in */lib.rs) exit 1;; esac", folder.path());
    let result = Grader::new(&COURSE, &toolchain, 1).unwrap().check(&solutions(), lab(1), 1);
    assert_says(&format!("{:#}", result.unwrap_err()), "stopped from outside");
}

#[test]
fn a_folder_that_cannot_be_written_is_not_blamed_on_the_kit() {
    let work = Work::holding(&solutions());
    // Root may write in any folder, but nobody can make a folder inside a file.
    let target = work.path("labs/1-grid/src/lib.rs/target");
    let ran = Ran::of(work.command("check 1").env("CARGO_TARGET_DIR", target));
    assert!(!ran.expect(2, &["cargo cannot write in"]).stderr.contains("labs/kit"));
}

#[test]
fn a_missing_function_costs_only_its_own_points() {
    let renamed = COURSE.solution(lab(1)).unwrap().replace("pub fn is_solved", "pub fn solved");
    let (submission, mut grader) = (solutions().with_lib(lab(1), &renamed), grader());
    let report = grader.grade(&submission, &[lab(1), lab(2)], 1).unwrap();
    let [first, second] = &report.checkpoints[..] else { panic!() };
    for case in &first.cases {
        let status = if case.task == "is_solved" { Status::Todo } else { Status::Passed };
        assert_eq!(case.status, status, "{case:?}");
    }
    let failure = second.first_failure().unwrap();
    assert_says(&failure.message, "`is_solved` is missing from labs/1-grid/src/lib.rs");
    let fault = grader.fault(lab(2), failure);
    assert_eq!((fault.checkpoint.number, fault.item), (1, Some("is_solved")));
    assert_eq!(failure.task, "propagate");
}
