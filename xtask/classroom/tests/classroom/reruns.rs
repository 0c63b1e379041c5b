//! A results folder over a term.

use std::fs;

use crate::exports::CANVAS;
use crate::support::{Office, right, wrong, zip};

#[test]
fn one_late_zip_is_added_to_the_class() {
    let office = Office::with_reports();
    office.write("in/lovelaceada_11_900_a.zip", right());
    office.write("in/hoppergrace_14_901_a.zip", wrong());
    office.write("canvas.csv", CANVAS);
    office.write("set.csv", "student,override\n14,5 of 20\n");
    office.class("in --gradebook canvas.csv --column 8 --adjustments set.csv", 0, &[]);
    office.write("submission.zip", right());
    office.class("submission.zip", 2, &["does not say whose it is"]);

    office.write("12.zip", right());
    office.write("grace.zip", right());
    fs::remove_file(office.path("canvas.csv")).unwrap();
    office.class("12.zip", 0, &["12: blank to 10 of 10. Their work came."]);
    assert!(office.read("out/changes.csv").contains("\n12,,20,Their work came.,,10,2,20"));
    let outlived = "Their work has changed since their override was written.";
    office.class("grace.zip", 0, &[outlived]);
    office.class("in", 0, &[outlived]);
    assert_eq!(office.final_grades(), ["11=10", "12=10"]);
    office.class(
        "--adjustments none",
        0,
        &["hoppergrace_14: 2.5 (not for import) to 10 of 10. Their adjustments changed."],
    );
    assert_eq!(office.read("out/history.csv").lines().count(), 4);
}

#[test]
fn work_that_goes_back_is_not_guessed_at() {
    let office = Office::with_reports();
    office.write("first/ada.zip", wrong());
    office.write("second/ada.zip", right());
    office.class("first", 0, &[]);
    office.class("second", 0, &["0 to 20"]);
    fs::rename(office.path("first"), office.path("moved")).unwrap();
    office.class("moved", 0, &["has older work from ada"]);
    assert_eq!(office.column("score"), ["ada=20"]);
    office.write("third/ada.zip", wrong());
    office.write("third/bo.zip", wrong());
    office.class("third", 0, &["ada: 20 to blank", "neither says when"]);
    office.class("third --forget ada", 0, &["ada: blank to 0"]);
}

#[test]
fn a_second_broken_upload_is_not_taken_for_the_first() {
    let office = Office::with_reports();
    let first = [("ada.zip", b"PK one".to_vec()), ("bo.zip", wrong())];
    office.write("first.zip", zip(&first.each_ref().map(|(name, bytes)| (*name, &bytes[..]))));
    office.write("second/ada.zip", right());
    office.write("second/bo.zip", right());
    office.class("first.zip", 0, &[]);
    office.class("second --other-assignment", 0, &[]);

    for (name, bytes) in &first {
        office.write(&format!("unzipped/{name}"), bytes);
    }
    office.class("unzipped", 0, &["has older work from ada, bo"]);
    assert_eq!(office.column("score"), ["ada=20", "bo=20"]);

    office.write("third/ada.zip", "PK two");
    office.write("third/bo.zip", right());
    let said = office.class("third", 0, &["ada: 20 to blank"]);
    assert!(!said.contains("neither says when"), "{said}");
}

#[test]
fn a_late_zip_makes_no_second_student_of_the_same_name() {
    let office = Office::with_reports();
    for name in ["ada", "bo", "cy"] {
        office.write(&format!("in/{name}.zip"), wrong());
    }
    office.class("in", 0, &[]);
    office.write("Bo.zip", right());
    office.class("Bo.zip", 0, &["bo: 0 to 20"]);
    office.write("late/cy (1).zip", right());
    office.class("late", 0, &["looks like a second copy"]);
    assert_eq!(office.column("final"), ["ada=yes", "bo=yes", "cy=no", "cy (1)=no"]);
}

#[test]
fn an_earlier_attempt_counts_once_it_is_given_by_itself() {
    let office = Office::with_reports();
    office.write("in/Lab_ada_attempt_2026-10-01-10-00-00_a.zip", right());
    office.write("in/Lab_ada_attempt_2026-10-02-10-00-00_a.pdf", "a report");
    office.write("in/Lab_bo_attempt_2026-10-01-10-00-00_a.zip", wrong());
    office.class("in", 0, &[]);
    office.write("ada.zip", right());
    office.class("ada.zip", 0, &["ada: blank to 20"]);
    office.class("in", 0, &[]);
    assert_eq!(office.column("score"), ["ada=20", "bo=0"]);
}
