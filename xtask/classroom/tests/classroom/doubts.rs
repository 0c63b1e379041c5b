//! Grades that would be a guess, and so stay out of the import.

use rstest::rstest;

use crate::support::{COURSE, LAB_1, Office, lab, right, solution, zip};

const GRADEBOOK: &str =
    "Student,ID,Lab (8)\nPoints Possible,,20\nAda Lovelace,101,\nAda Byron,102,\n";

fn office() -> Office {
    let office = Office::with_reports();
    office.write("canvas.csv", GRADEBOOK);
    office.write("in/101.zip", right());
    office
}

#[rstest]
fn work_may_be_in_a_file_that_was_not_read(#[values("lib.rs.txt", "part.rs")] file: &str) {
    let (office, starter) = (office(), COURSE.starter(lab(1)).unwrap());
    let text = if file == "part.rs" { "fn is_solved() {}".into() } else { solution(1) };
    office.write("in/102.zip", zip(&[(LAB_1, starter.as_bytes()), (file, text.as_bytes())]));
    office.class("in --gradebook canvas.csv", 0, &["Their work on 1-grid may be in", file]);
    assert_eq!(office.import("ID", "Lab"), ["101=20"]);
}

#[rstest]
fn a_word_for_no_group_is_no_group(#[values("-", "None", "n/a")] word: &str) {
    let office = office();
    office.write("groups.csv", format!("student,group\n101,{word}\n102,{word}\n"));
    office.class("in --gradebook canvas.csv --groups groups.csv", 0, &[]);
    assert_eq!(office.import("ID", "Lab"), ["101=20"]);
}

#[test]
fn a_zip_that_resembles_a_students_name_holds_their_grade() {
    let office = office();
    office.write("in/102.zip", right());
    office.write("in/Ada Lovelace - week 2.zip", right());
    office.class("in --gradebook canvas.csv", 0, &["is not in the gradebook"]);
    assert_eq!(office.import("ID", "Lab"), ["102=20"]);
}

#[test]
fn an_override_waits_when_the_total_changes() {
    let office = office().with_own_course();
    office.write("set.csv", "student,override,note\n102,15,\n");
    office.class("in --gradebook canvas.csv --adjustments set.csv", 0, &[]);
    let course = office.read("course/labs/course.toml");
    office.write("course/labs/course.toml", course + "\n[[manual]]\nname = 'talk'\npoints = 10\n");
    office.class("--forget 101", 0, &["written when the total was out of 20", "a grade for 0 of"]);
    office.write("set.csv", "student,override,note\n102,15,Checked.\n");
    office.class("", 0, &[]);
    assert_eq!(office.import("ID", "Lab"), ["102=10"]);
}
