//! How late work was, where a system says.

use rstest::rstest;

use crate::exports::{ADA_IN_MOODLE, CANVAS, MOODLE};
use crate::support::{Office, right, wrong};

const CLASS: &str = "in --gradebook gradebook.csv --adjustments late.csv --no-late-policy";

fn office(gradebook: &str) -> Office {
    let office = Office::with_reports();
    office.write("gradebook.csv", gradebook);
    office.write("late.csv", "student,percent_per_day\n*,10\n");
    office
}

#[rstest]
#[case(" - 2 days 3 hours late - Graded", "", Some(14))]
#[case(" - 1 day late", "", None)]
#[case(" - 1 day late", "--grace 1h", Some(18))]
#[case(" - 10 mins 3 secs late", "--grace 15m", Some(20))]
#[case("", "--due 2026-10-04T16:04", Some(16))]
#[case(" - Extension granted until: 9 October 2026", "--due 2026-10-04T16:04", Some(20))]
#[case(" - 2 Tage zu spät", "", None)]
fn moodle_says_how_late(#[case] status: &str, #[case] flags: &str, #[case] grade: Option<u8>) {
    let office = office(&MOODLE.replace("for grading", &format!("for grading{status}")));
    office.write(ADA_IN_MOODLE, right());
    office.class(&format!("{CLASS} {flags}"), 0, &[]);
    assert_eq!(
        office.import("Identifier", "Grade"),
        Vec::from_iter(grade.map(|grade| format!("Participant 31={grade}")))
    );
}

/// Moodle leaves out the minutes, so the work may have been up to an hour later than it says.
#[rstest]
#[case::the_minutes_may_begin_a_day("1 day 12 hours", "0.5", None)]
#[case::they_cannot("1 day", "0.5", Some(18))]
#[case::all_of_it_is_forgiven("1 day", "2", Some(20))]
fn rough_lateness_is_held_only_if_it_could_change_the_days(
    #[case] late: &str,
    #[case] extension: &str,
    #[case] grade: Option<u8>,
) {
    let office = office(&MOODLE.replace("for grading", &format!("for grading - {late} late")));
    office.write("late.csv", format!("student,percent_per_day,extension_days\n*,10,{extension}\n"));
    office.write(ADA_IN_MOODLE, right());
    office.class(CLASS, 0, &[]);
    assert_eq!(
        office.import("Identifier", "Grade"),
        Vec::from_iter(grade.map(|grade| format!("Participant 31={grade}")))
    );
}

#[test]
fn a_worksheet_and_a_download_must_be_of_the_same_attempt() {
    let office = office(MOODLE);
    let later = MOODLE.replace("for grading", "for grading - 1 hour late").replace("4:05", "6:05");
    office.write(ADA_IN_MOODLE, wrong());
    office.class(CLASS, 0, &["a grade for 1 of"]);
    office.write("gradebook.csv", &later);
    let again = ["Download the submissions again", "a grade for 0 of"];
    office.class(&format!("{CLASS} --not-uploaded"), 0, &again);
    office.write(ADA_IN_MOODLE, right());
    office.class("in", 0, &["sent again after the worksheet"]);
    office.export_again("gradebook.csv");
    office.class("--gradebook gradebook.csv", 0, &["20 (not for import) to 18"]);
}

#[test]
fn canvas_needs_a_file_of_times() {
    let office = office(CANVAS);
    office.write("in/lovelaceada_LATE_11_900_a.zip", right());
    office.write("in/lovelaceada_12_901_a.zip", right());
    office.class(&format!("{CLASS} --column 8"), 0, &["no --times says by how much"]);
    assert_eq!(office.import("ID", "Lab"), ["12=10"]);
    office.write(
        "times.csv",
        "user_id,submitted_at\n11,2026-10-07T04:30:00Z\n12,2026-10-06T03:59:40Z\n",
    );
    office.class("--times times.csv", 2, &["needs --due"]);
    office.class(
        "--times times.csv --due 2026-10-05T23:59",
        2,
        &["times.csv:2", "have a time zone"],
    );
    office.class("--times times.csv --due 2026-10-05T23:59-04:00", 0, &[]);
    assert_eq!(office.final_grades(), ["11=8", "12=10"]);
    office.write("times.csv", "student,submitted\n11,2026-10-07 04:30\n");
    office.class("--times times.csv", 2, &["times.csv:2: --due has a time zone"]);
}

#[test]
fn a_student_whom_the_times_leave_out_is_not_taken_to_be_on_time() {
    let office = Office::with_reports();
    office.write("in/ada_11_900_a.zip", right());
    office.write("in/bo_12_901_a.zip", right());
    office.write("times.csv", "student,submitted\n11,2026-10-05 09:00\n21,2026-10-09 09:00\n");
    office.write("rate.csv", "student,percent_per_day\n*,10\n");
    let class = "in --times times.csv --due 2026-10-05T23:59 --adjustments rate.csv";
    office.class(class, 0, &["not in the class: 21", "--times does not say when it came"]);
    assert_eq!(office.column("final"), ["ada_11=yes", "bo_12=no"]);
}

#[test]
fn a_resubmission_waits_for_its_own_row_of_the_times() {
    let office = Office::with_reports();
    office.write("in/ada.zip", wrong());
    office.write("in/bo.zip", right());
    office.write("times.csv", "student,submitted\nada,2026-10-05 09:00\n");
    office.write("rate.csv", "student,percent_per_day\n*,10\n");
    office.class("in --times times.csv --due 2026-10-05T23:59 --adjustments rate.csv", 0, &[]);
    office.write("in/ada.zip", right());
    office.write("times.csv", office.read("times.csv") + "bo,2026-10-05 09:00\n");
    office.class("in --times times.csv", 0, &["sent again after its row of --times"]);
    assert_eq!(office.column("final"), ["ada=no", "bo=yes"]);
    office.write("times.csv", office.read("times.csv") + "ada,2026-10-06 09:00\n");
    office.class("--times times.csv", 0, &["ada: 20 to 18"]);
}

#[test]
fn times_in_file_names_need_a_deadline_and_one_assignment() {
    let office = office("Last Name,First Name,Username,Lab [Total Pts: 20 Score] |1\nL,Ada,ada,\n");
    office.write("in/Lab_2_ada_attempt_2026-10-08-10-00-00_a.zip", right());
    office.class(CLASS, 0, &["Without --due", "a grade for 0 of"]);
    office.write("old/Lab_1_ada_attempt_2026-10-09-10-00-00_a.zip", wrong());
    office.class("old", 2, &["from the assignment `Lab_1`, and this class is from `Lab_2`"]);
    office.class("--due 2026-10-05T23:59", 0, &[]);
    assert_eq!(office.final_grades(), ["ada=14"]);
    office.class("old --other-assignment", 0, &["ada: 14 to 0"]);
}
