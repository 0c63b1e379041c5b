//! Marks that people give.

use rstest::rstest;

use crate::support::{Office, right, unzip};

const ITEMS: &str = "
[[manual]]
name = 'check-off'
points = 10

[[manual]]
name = 'style'
points = 5
checkpoint = 2
";
const GRADEBOOK: &str =
    "Student,ID,Section,Lab (8)\nPoints Possible,,,60\nAda,1,Mon,\nBo,2,Tue,\nCy,3,Tue,\n";

fn office(items: &str) -> Office {
    let office = Office::with_reports();
    office.write("course/labs/course.toml", office.read("course/labs/course.toml") + items);
    office.write("in/ada_1_8_a.zip", right());
    office.write("in/bo_2_9_a.zip", right());
    office.write("canvas.csv", GRADEBOOK);
    office
}

#[test]
fn a_total_is_blank_until_every_mark_is_there() {
    let office = office(ITEMS);
    office.class(
        "in --gradebook canvas.csv",
        0,
        &["Out of 60", "no total, for 2 of them: ada_1, bo_2."],
    );
    assert_eq!(office.column("score"), ["ada_1=", "bo_2=", "cy_3="]);
    assert!(office.import("ID", "Lab").is_empty());
    assert_eq!(
        office.read("out/marks/Tue.csv"),
        "\u{feff}student,name,check-off,comment (the student sees this),private note (staff only)\nbo_2,Bo,,,\ncy_3,Cy,,,\n"
    );

    // A sheet that is filled in where it lies is kept.
    office.write(
        "out/marks/Mon.csv",
        office.read("out/marks/Mon.csv").replace("Ada,,,", "Ada,8/10,<b>Clear,Copied from Bo?"),
    );
    office.class("", 0, &["Mon.csv has been filled in, but counts only once"]);
    office.write("tue.csv", "Tuesday\nStudent;Check off;Style;Comment\n2;;5;Absent\nCy;7,5\n");
    let listed = [
        "ada_1: blank to 56 of 60. Their marks changed.",
        "Private note: Copied from Bo?",
        "for 1 of them: bo_2.",
        "marks, but no graded work",
    ];
    office.export_again("canvas.csv");
    office.class("--marks out/marks/Mon.csv --marks tue.csv --gradebook canvas.csv", 0, &listed);
    assert_eq!(office.import("ID", "Lab"), ["1=56"]);
    assert_eq!(
        Vec::from_iter(unzip(&office.bytes("out/feedback.zip")).into_keys()),
        ["ada_1_8_a.zip"]
    );
    let page = office.read("out/feedback/ada_1.html");
    assert!(page.contains("check-off: 8 of 10") && page.contains("&#60;b&#62;Clear"), "{page}");

    assert!(!page.contains("Copied") && office.read("out/class.html").contains("Copied"), "{page}");

    // Lateness costs a share of the code's points alone, and an override needs no mark.
    office.write("late.csv", "student,days_late,percent_per_day,override\n1,1,50,\n2,,,12 of 30\n");
    office.class(
        "--adjustments late.csv --no-late-policy",
        0,
        &["1 day late: 50% off the points for the code."],
    );
    assert_eq!(office.column("score"), ["ada_1=18", "bo_2=12", "cy_3="]);
    office.run("class --out out --seed 2 --no-sheets", 0, &["2 graded now"]);
    assert_eq!(office.column("manual: check-off"), ["ada_1=8", "bo_2=", "cy_3=7.5"]);
    assert_eq!(office.final_grades(), ["1=36", "2=24"]);
}

#[rstest]
#[case("student,check-off\n1,11", ":2: check-off is 11, but it is out of 10")]
#[case("student,check-off\n1,8/20", ":2: check-off is `8/20`")]
#[case("student,check-off\n1,-1", ":2: check-off is `-1`")]
#[case("student,check-off\n1,7,5", ":2: `5` is in no column")]
#[case("student,check-off\n\nDee,1", ":3: no student is called `Dee`")]
#[case("student,check-off\n1,3\n2,5", ":3: check-off for bo_2 is 5 here, and 4 at one.csv:2")]
#[case("student,check-of,style\n1,5,5", ":1: unknown column `check-of`; write `check-off`")]
#[case("student,name,check-off\n1,Bo,4", ":2: the row is for ada_1, but `Bo` is another student")]
#[case("student,check-off (10),comment\n1,7,5", ":2: the comment is `5`")]
#[case("student,grade\n1,5", ":1: no column has the title of a manual item")]
fn a_slip_in_the_marks_gives_its_line(#[case] text: &str, #[case] error: &str) {
    let office = office(ITEMS);
    office.write("one.csv", "student,check-off\nBo,4\n");
    office.write("two.csv", text);
    office.class("in --marks one.csv --marks two.csv", 2, &[&format!("two.csv{error}")]);
}

#[rstest]
#[case("[[manual]]\nname = 'Name'\npoints = 1", "has a column `name` already")]
#[case("[[manual]]\nname = '<b>'\npoints = 1", "use only letters")]
#[case("[[manual]]\nname = 'a'\npoints = 0", "0 is out of range")]
#[case("[[manual]]\nname = 'a'\npoints = 1\ncheckpoint = '99'", "there is no checkpoint `99`")]
#[case("[hints]\nlevels = 4", "there are 3 levels")]
fn a_slip_in_the_course_file_gives_its_line(#[case] text: &str, #[case] error: &str) {
    office(&format!("\n{text}")).class("in", 2, &["labs/course.toml:", error]);
}
