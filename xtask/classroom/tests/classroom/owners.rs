//! Whose work it is.

use rstest::rstest;

use crate::exports::{CANVAS, MOODLE};
use crate::support::{Office, right, unzip, wrong};

const CLASS: &str = "in --gradebook canvas.csv --column 8";

fn office() -> Office {
    let office = Office::with_reports();
    office.write("canvas.csv", CANVAS.replace(",EX,", ",,").replace("3.00", ""));
    office
}

#[rstest]
#[case::another_name(&["hoppergrace_13_900_a.zip"], "has the id of Turing, Alan")]
#[case::a_shared_surname(&["turingsara_13_900_a.zip"], "under another name")]
#[case::two_claims(&["13.zip", "ALAN.zip"], "are both theirs, and differ")]
#[case::a_second_copy(&["alan.zip", "alan (1).zip"], "a second copy")]
#[case::namesakes(&["Ada Lovelace.zip"], "could be from lovelaceada_11 or from lovelaceada_12")]
fn work_in_doubt_is_not_imported(#[case] files: &[&str], #[case] why: &str) {
    let office = office();
    for (file, work) in files.iter().zip([right(), wrong()]) {
        office.write(&format!("in/{file}"), work);
    }
    office.class(CLASS, 0, &[why, "a grade for 0 of"]);
    assert!(office.import("ID", "Lab").is_empty() && !office.path("out/feedback.zip").exists());
}

#[test]
fn a_moodle_group_is_nobody_without_its_column() {
    let office = Office::with_reports();
    office.write("in/Team Red_31_assignsubmission_file/a.zip", right());
    office.write("moodle.csv", MOODLE);
    office.class("in --gradebook moodle.csv", 0, &["If it is a group's", "a grade for 0 of"]);
}

#[test]
fn one_piece_of_work_grades_a_group_and_one_member_can_be_adjusted() {
    let office = office();
    office.write("in/therustaceans_13_900_a.zip", right());
    office.write(
        "groups.csv",
        "name,canvas_user_id,group_name\nA,11,The Rustaceans\nB,13,the rustaceans\nC,14,\n",
    );
    office.write(
        "set.csv",
        "student,add_points,note\nThe Rustaceans,-1 of 10\nalan,-2 of 10,Did not take part.\n",
    );
    let class = format!("{CLASS} --groups groups.csv --adjustments set.csv");
    office.class(&format!("{class} --dry-run"), 0, &["may give one member's grade to them all"]);
    let own_note = "Their group's file leaves out the note for them. Their page is out/feedback/turingalan_13.html.";
    office.class(&format!("{class} --graded-individually"), 0, &[own_note]);
    assert_eq!(office.import("ID", "Lab"), ["11=9", "13=7"]);
    // The group's, and the published solutions.
    assert_eq!(std::fs::read_dir(office.path("out/jplag/submissions")).unwrap().count(), 2);
    let returned =
        unzip(&office.bytes("out/feedback.zip")).remove("therustaceans_13_900_a.zip").unwrap();
    let page = String::from_utf8(unzip(&returned).remove("feedback.html").unwrap()).unwrap();
    assert!(page.contains(">10 of 10<") && !page.contains("take part"), "{page}");

    office.write("in/lovelaceada_11_901_a.zip", wrong());
    office.class("in", 0, &["are from one group, and differ"]);
    assert!(office.final_grades().is_empty());
    office.write("map.csv", "submission,student\nlovelaceada_11,-\n");
    office.class("--map map.csv", 0, &[]);
    assert_eq!(office.final_grades(), ["11=9", "13=7"]);
}

#[test]
fn a_roster_from_github_maps_its_clones() {
    let office = office();
    for (user, work) in [("al", wrong()), ("big-al", right()), ("amazing", right())] {
        office.write(&format!("in/cs-2-sudoku-{user}/submission.zip"), work);
    }
    office.write("map.csv", "identifier,github_username\nalan,al\ngrace,Amazing\nada,\n12,typo\n");
    office.class(
        &format!("{CLASS} --map map.csv"),
        0,
        &["cs-2-sudoku-big-al is not in the gradebook", "have not come: typo."],
    );
    assert_eq!(office.import("ID", "Lab"), ["13=0", "14=10"]);
}
