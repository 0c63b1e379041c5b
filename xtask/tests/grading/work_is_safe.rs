//! No command loses a student's work.

use pretty_assertions::assert_eq;
use xtask::model::Submission;
use xtask::system::files;

use crate::support::{COURSE, Work, lab, solutions, starters};

const LIB: &str = "labs/1-grid/src/lib.rs";

#[test]
fn reset_can_be_undone() {
    let work = Work::holding(&starters().with_lib(lab(1), "// mine"));
    files::write(&work.path("labs/1-grid/src/notes.txt"), "an idea").unwrap();
    work.run("reset 1").expect(0, &[".backups/1-grid/1/src", "reset 1 --undo"]);
    assert_eq!(work.read(LIB), COURSE.starter(lab(1)).unwrap());
    work.run("reset 1").expect(0, &["the starter already"]);

    work.run("reset 1 --undo").expect(0, &["back as it was"]);
    assert_eq!(
        (work.read(LIB), work.read("labs/1-grid/src/notes.txt")),
        ("// mine".into(), "an idea".into())
    );
    work.run("reset 1 --undo").expect(2, &["nothing to undo"]);
    assert_eq!(work.read(LIB), "// mine");
}

#[test]
fn reset_obeys_an_answer_from_a_pipe() {
    let work = Work::holding(&starters().with_lib(lab(1), "// mine"));
    for answer in ["n\n", "\n", "no"] {
        work.run_with_input("reset 1", answer).expect(0, &["Nothing was changed"]);
        assert_eq!(work.read(LIB), "// mine");
    }
    work.run_with_input("reset 1", "y\n").expect(0, &["the starter again"]);
}

#[cfg(unix)]
#[rstest::rstest]
#[case::by_a_full_disk("trap '' XFSZ;")]
#[case::by_a_signal("")]
fn a_reset_that_is_cut_short_changes_nothing(#[case] trap: &str) {
    let work = Work::holding(&starters().with_lib(lab(1), "// mine"));
    let mut limited = std::process::Command::new("sh");
    let script = format!("{trap} ulimit -c 0; ulimit -f 1; exec \"$@\"");
    limited.args(["-c", &script, "sh", env!("CARGO_BIN_EXE_xtask")]);
    limited.args(work.command("reset 1 --yes").get_args()).current_dir(work.path(""));
    assert!(!limited.output().unwrap().status.success());
    assert_eq!(work.read(LIB), "// mine");
}

#[test]
fn undo_keeps_what_was_written_since() {
    let work = Work::holding(&starters().with_lib(lab(1), "// first try"));
    work.run("reset 1").expect(0, &[]);
    files::write(&work.path(LIB), "// second try").unwrap();
    for expected in ["// first try", "// second try", "// first try"] {
        work.run("reset 1 --undo").expect(0, &["swaps them"]);
        assert_eq!(work.read(LIB), expected);
    }
}

#[test]
fn reset_brings_back_a_deleted_lab() {
    let work = Work::holding(&Submission::default());
    work.run("reset 1").expect(0, &["the starter again"]);
    assert_eq!(work.read(LIB), COURSE.starter(lab(1)).unwrap());
}

#[test]
fn submit_zips_the_sources_and_keeps_an_older_zip() {
    let work = Work::holding(&solutions());
    files::write(&work.path("submission.zip"), "last week").unwrap();
    work.run("submit").expect(0, &["scores 100 of 100"]);
    assert_eq!(Submission::read(&work.path("submission.zip"), &COURSE).unwrap(), solutions());
    assert_eq!(work.read(".backups/submissions/1/submission.zip"), "last week");
    work.run("submit --out labs/1-grid/src/lib.rs").expect(2, &["not the name of a zip"]);
}

#[cfg(target_os = "linux")]
#[test]
fn submit_replaces_a_zip_on_another_disk_whole_or_not_at_all() {
    let work = Work::holding(&starters().with_lib(lab(1), "not Rust"));
    let elsewhere = tempfile::tempdir_in("/dev/shm").unwrap();
    let zip = elsewhere.path().join("mine.zip");
    files::write(&zip, "last week").unwrap();
    let submit = format!("submit --out {}", zip.display());

    // No file may grow past 512 bytes, as if the disk were full.
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 1; exec \"$@\"",
        "sh",
        env!("CARGO_BIN_EXE_xtask"),
    ]);
    let failed = limited.args(work.command(&submit).get_args()).current_dir(work.path("")).output();
    assert_eq!(failed.unwrap().status.code(), Some(2));
    assert_eq!(files::read_text(&zip).unwrap(), "last week");
    assert_eq!(elsewhere.path().read_dir().unwrap().count(), 1);

    work.run(&submit).expect(0, &[".backups/submissions/2/mine.zip"]);
    assert_eq!(
        Submission::read(&zip, &COURSE).unwrap().sources(lab(1)).unwrap()["lib.rs"],
        b"not Rust"
    );
}
