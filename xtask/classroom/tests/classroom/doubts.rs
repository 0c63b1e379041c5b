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
    let office = office();
    let starter = COURSE.starter(lab(1)).unwrap();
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
    let office = Office::with_reports();
    office.write("in/ada.zip", right());
    office.write("set.csv", "student,override\nada,15\n");
    office.class("in --adjustments set.csv", 0, &[]);
    let course = office.read("course/labs/course.toml");
    office.write("course/labs/course.toml", course + "\n[[manual]]\nname = 'talk'\npoints = 10\n");
    office.class("--regrade", 0, &["0 graded now", "written when the total was out of 20"]);
    assert_eq!(office.column("final"), ["ada=no"]);
    office.write("set.csv", "student,override\nada,15 of 30\n");
    office.class("--adjustments set.csv", 0, &[]);
    assert_eq!(office.final_grades(), ["=15"]);
}

#[rstest]
#[case::folders("in/Monday/ada/work.zip", "in/Monday/bo/work.zip")]
#[case::two_levels_more("in/Week 2/Monday/ada.zip", "in/Week 2/Monday/bo.zip")]
fn a_section_is_never_one_student(#[case] one: &str, #[case] other: &str) {
    let office = Office::with_reports();
    office.write(one, right());
    office.write(other, zip(&[(LAB_1, COURSE.starter(lab(1)).unwrap().as_bytes())]));
    office.class("in", 2, &["Monday holds several submissions"]);

    // Among students, it is held by itself.
    office.write("in/cy.zip", right());
    office.class("in", 0, &["holds several submissions, such as ada"]);
    assert_eq!(office.column("final").iter().filter(|row| row.ends_with("=yes")).count(), 1);
}

#[test]
fn a_zip_of_the_sections_zips_is_not_a_class_of_sections() {
    let office = Office::with_reports();
    let section = zip(&[("ada.zip", &right()), ("bo.zip", &right())]);
    office.write("in.zip", zip(&[("Monday.zip", &section), ("Tuesday.zip", &section)]));
    office.class(
        "in.zip",
        2,
        &["Monday.zip holds several submissions", "all their work in one folder"],
    );
}
