//! The instructor's changes to scores.

use rstest::rstest;

use crate::exports::CANVAS;
use crate::support::{Office, right};

#[test]
fn anyone_on_the_roster_can_be_adjusted() {
    let office = Office::with_reports();
    office.write("in/lovelaceada_11_900_a.zip", right());
    office.write("in/lovelaceada_12_901_a.zip", right());
    office.write("canvas.csv", CANVAS.replace(",EX,", ",,"));
    let rows = "Student,Marker,Add points,Override,Note\n11.0,Kim,+1 of 10,,\"Well done,\nAda.\"\nada2@example.edu,,-5/20\nAlan Turing,,,excused\ngrace,,,8 out of 20\n";
    office.write("set.csv", rows);
    let class = "in --gradebook canvas.csv --column 8 --adjustments set.csv";
    office.class(
        class,
        0,
        &["Its columns Marker are your own", "The gradebook has 3, and this folder has 4 of 10."],
    );
    assert_eq!(office.import("ID", "Lab"), ["11=11", "12=7.5", "13=EX"]);
    assert!(office.read("out/feedback/lovelaceada_11.html").contains("Well done,\nAda."));
}

#[rstest]
#[case("student,overide\n1,5", ":1: unknown column `overide`")]
#[case("student,late days\n1,5", ":1: unknown column `late days`")]
#[case("student,override,Override\n1,5", ":1: there are two columns")]
#[case("student,override\r\n\r\ncy,5", ":3: no student is called `cy`")]
#[case("student,override\nada,5", ":2: `ada` could be `ada_1` or `ada_2`")]
#[case("student,override\n1,5\nada_1,6", ":3: ada_1 has a row already")]
#[case("student,override\n1,7,5", ":2: `5` is in no column")]
#[case("student,override\n1,-5", ":2: override is `-5`")]
#[case("student,override\n1,+5", ":2: override is `+5`, but it sets the whole score")]
#[case("student,override,add_points\n1,5,1", ":2: an override is the whole score")]
#[case("student,override\n1,750", ":2: the override 750 is over twice")]
#[case("student,days_late\n1,2", ":2: days_late needs a percent_per_day")]
#[case("student,note\n1,\"ill\n2,fine", ":2: a quote is never closed")]
#[case("student,note\n1,\"ill\n2,\"fine", ":2: a cell has swallowed the row")]
#[case("student,override\n1,5 of 30", ":2: override is `5 of 30`, but the assignment is out of 20")]
#[case("student,override,format\n1,5,2", ":2: it is format 2")]
fn a_slip_in_the_adjustments_gives_its_line(#[case] text: &str, #[case] error: &str) {
    let office = Office::new();
    office.write("in/ada_1_8_a.zip", "");
    office.write("in/ada_2_9_a.zip", "");
    office.write("late.csv", text);
    office.class("in --adjustments late.csv", 2, &[&format!("late.csv{error}")]);
    assert!(!office.path("out/class.json").exists());
}
