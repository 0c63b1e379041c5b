//! From a download as it comes to the file that each system imports.

use rstest::rstest;

use crate::support::{Office, right, unzip, wrong, zip};

pub const CANVAS: &str = "\
Student,ID,SIS Login ID,Section,Essay (7),Lab 1 (8),Current Score
\"    Points Possible\",,,,50.00,10.00,(read only)
\"Lovelace, Ada\",11,ada,A,41.50,,83
\"Lovelace, Ada\",12,ada2@example.edu,A,007,,14
\"Turing, Alan\",13,alan,A,,EX,
\"Hopper, Grace\",14,grace,A,,3.00,
";
pub const MOODLE: &str = "\
Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments
Participant 31,Ada Lovelace,Submitted for grading,,20.00,Yes,\"Monday, 5 October 2026, 4:05 PM\",-,
";
pub const ADA_IN_MOODLE: &str = "in/Ada Lovelace_31_assignsubmission_file/a.zip";

#[test]
fn canvas_gets_one_assignment_and_only_the_rows_with_a_grade() {
    let office = Office::with_reports();
    let right = right();
    let wrong = wrong();
    let download = [
        ("lovelaceada_11_1000_submission-1.zip", &right[..]),
        ("lovelaceada_11_999_submission.zip", &wrong),
        ("lovelaceada_LATE_12_901_submission.zip", &right),
        ("turingalan_13_902_submission.zip", &wrong),
        ("李明_15_903_submission.zip", b"not a zip"),
    ];
    office.write("in.zip", zip(&download));
    office.write("canvas.csv", CANVAS);
    office.class("in.zip --gradebook canvas.csv", 2, &["canvas.csv:1", "`Essay (7)`, `Lab 1 (8)`"]);
    let notes = [
        "1 of them was late",
        "turingalan_13: The gradebook has EX, and this folder has 0 of 10.",
        "李明_15 is not in the gradebook",
    ];
    office.class("in.zip --gradebook canvas.csv --column 8", 0, &notes);

    // As Excel saves it in much of Europe.
    let late = "sep=;\r\nStudent;Days late;Extension days;Percent per day;Override\r\n*;;;12,5%\r\n;;;;\r\n12;3,2;2\r\n李明;;;;7,5 of 20\r\n";
    let utf16 = Vec::from_iter(format!("\u{feff}{late}").encode_utf16().flat_map(u16::to_le_bytes));
    office.write("late.csv", utf16);
    office.class("in.zip --adjustments late.csv", 0, &["0 graded now", "add --no-late-policy"]);
    office.export_again("canvas.csv");
    office.class("--gradebook canvas.csv --no-late-policy --not-uploaded", 0, &["2 adjusted by"]);
    assert_eq!(
        office.column("score"),
        [
            "hoppergrace_14=",
            "lovelaceada_11=20",
            "lovelaceada_12=15",
            "turingalan_13=0",
            "李明_15=7.5"
        ]
    );
    assert_eq!(
        office.read("out/gradebook-filled.csv"),
        "Student,ID,SIS Login ID,Section,Lab 1 (8)\n    Points Possible,,,,10.00\n\"Lovelace, Ada\",11,ada,A,10\n\"Lovelace, Ada\",12,ada2@example.edu,A,7.5\n"
    );
    let feedback = unzip(&office.bytes("out/feedback.zip"));
    assert!(feedback.keys().eq([download[0].0, download[2].0]));
    let page = String::from_utf8(unzip(&feedback[download[2].0])["feedback.html"].clone()).unwrap();
    for expected in ["Lovelace, Ada", ">7.5 of 10<", "2 days late: 25% off."] {
        assert!(page.contains(expected), "{page}");
    }
}

#[test]
fn a_canvas_gradebook_may_have_been_through_other_tools() {
    let office = Office::with_reports();
    office.write("in/lovelaceada_11_1000_submission.zip", right());
    office.write(
        "canvas.csv",
        "Lab 1 (8)\tID\tStudent\n\t11.0\tAda Lovelace\n\t14.0\tGrace Hopper\n",
    );
    office.class("in --gradebook canvas.csv", 0, &["does not say what it is out of"]);
    assert!(!office.has_import());
    office.class("--out-of 20", 0, &[]);
    assert_eq!(
        office.read("out/gradebook-filled.csv"),
        "Student,ID,Section,Lab 1 (8)\nAda Lovelace,11,,20\n"
    );
}

#[test]
fn a_moodle_download_fills_a_worksheet_in_another_language() {
    let office = Office::with_reports();
    let header =
        "\u{feff}ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)\n";
    let rows = "Teilnehmer/in31;Zoë Müller;Abgegeben;;2,50;-\nTeilnehmer/in3;Zoë Müller;Keine Abgabe;;2,50;-\n";
    office.write("in/Zoe\u{308} Mu\u{308}ller_31_assignsubmission_file_/abgabe.zip", right());
    office.write("in/Zoë Müller_31_assignsubmission_onlinetext_/onlinetext.html", "Hallo");
    office.write("moodle.csv", [header, rows].concat());
    office.write("canvas.csv", CANVAS);
    office.class("in --gradebook canvas.csv --column 8", 2, &["their ids mean different people"]);
    office.class(
        "in --gradebook moodle.csv --column Bewertung",
        0,
        &["Zoë Müller_3: No submission"],
    );
    let filled = format!("{header}Teilnehmer/in31;Zoë Müller;Abgegeben;2,5;2,50;-\n");
    assert_eq!(office.read("out/gradebook-filled.csv"), filled);
    let feedback = unzip(&office.bytes("out/feedback.zip"));
    assert!(feedback.keys().eq(["Zoë Müller_31_assignsubmission_file_/feedback.html"]));
}

#[test]
fn blind_marking_gives_no_warning() {
    let office = Office::with_reports();
    office.write("in/Participant_31_assignsubmission_file/a.zip", right());
    office.write("moodle.csv", MOODLE.replace("Full name,", "").replace("Ada Lovelace,", ""));
    let said = office.class("in --gradebook moodle.csv", 0, &[]);
    assert!(!said.contains("Look at these"), "{said}");
    assert_eq!(
        office.import("Identifier", "Feedback"),
        ["Participant 31=Sudoku Labs: 1-grid earned 20 of 20."]
    );
}

#[rstest]
#[case::locked(MOODLE.replace("Yes", "No"), "locked or overridden")]
#[case::a_draft(MOODLE.replace("Submitted for grading", "Draft (not submitted)"), "is a draft")]
#[case::a_scale(MOODLE.replace("Maximum Grade", "Scale").replace("20.00", "\"Poor\nGood\""), "on a scale")]
#[case::no_maximum(MOODLE.replace("20.00", "\"1,000\""), "its maximum is `1,000`")]
#[case::not_assigned("Student,ID,Section,Lab (8)\nPoints Possible,,,20\nAda Lovelace,31,A,N/A\n".into(), "has N/A")]
#[case::a_percentage("Username,Lab [Total Pts: 20 Percentage] |8\n31,\n".into(), "shown as Percentage")]
fn what_the_system_would_drop_is_noticed(#[case] gradebook: String, #[case] why: &str) {
    let office = Office::with_reports();
    office.write(
        if gradebook.starts_with("Identifier") { ADA_IN_MOODLE } else { "in/31.zip" },
        right(),
    );
    office.write("gradebook.csv", gradebook);
    office.class("in --gradebook gradebook.csv", 0, &[why]);
    assert!(!office.has_import() || !office.read("out/gradebook-filled.csv").contains("31"));
    assert!(!office.path("out/feedback.zip").exists());
}

#[test]
fn blackboard_takes_the_last_attempt_and_a_comment() {
    let office = Office::with_reports();
    let attempt = |who: &str, day: u8| format!("in/Lab_1_{who}_attempt_2026-10-0{day}-10-00-00");
    office.write(&format!("{}_b.zip", attempt("a_l", 4)), wrong());
    office.write(&format!("{}_a.zip", attempt("a_l", 6)), right());
    office.write(&format!("{}.txt", attempt("a_l", 6)), "Name: Ada Lovelace (a_l)\n");
    office.write(&format!("{}_a.zip", attempt("0042", 4)), right());
    let title = "Lab [Total Pts: 10 Score] |8";
    let rows = format!(
        "Last Name\tFirst Name\tUsername\tTotal [Total Pts: up to 60 Score] |1\t{title}\nLovelace\tAda\ta_l\t3\tNeeds Grading\nTuring\tAlan\t42\t\t\n"
    );
    office.write(
        "gc.xls",
        Vec::from_iter(format!("\u{feff}{rows}").encode_utf16().flat_map(u16::to_le_bytes)),
    );
    office.write("late.csv", "student,percent_per_day\n*,10\n");
    let class = "in --gradebook gc.xls --adjustments late.csv";
    office.class(&format!("{class} --dry-run"), 0, &["Without --due"]);
    office.class(&format!("{class} --due 2026-10-05T09:00 --grace 1h"), 0, &["no feedback.zip"]);
    assert_eq!(office.import("Username", title), ["a_l=9", "0042=10"]);
    assert!(
        office.read("out/gradebook-filled.csv").contains("1 day late: 10% off.\",\"SMART_TEXT\"")
    );
    assert!(!office.path("out/feedback.zip").exists());
}

#[test]
fn brightspace_matches_names_that_are_unique() {
    let office = Office::with_reports();
    let folders = [
        "5-9 - Ada Lovelace - Oct 5, 2026 1035 AM",
        "5-9 - Ada Lovelace - Oct 5, 2026 904 AM",
        "6-9 - Bo Li - Oct 5, 2026 904 AM",
    ];
    office.write(&format!("in/{}/a.zip", folders[0]), right());
    office.write(&format!("in/{}/a.zip", folders[1]), wrong());
    office.write(&format!("in/{} - a.zip", folders[2]), right());
    office.write("in/index.html", "");
    let title = "Lab Points Grade <Numeric MaxPoints:40 Weight:10>";
    let rows = "#007,Lovelace,Ada,,#\n#8,Li,Bo,,#\n#9,Li,Bo,,#\n";
    office.write(
        "d2l.csv",
        format!("OrgDefinedId,Last Name,First Name,{title},End-of-Line Indicator\n{rows}"),
    );
    office.class("in --gradebook d2l.csv", 0, &["could be from Bo Li_8 or from Bo Li_9"]);
    let import = format!("OrgDefinedId,{title},End-of-Line Indicator\n#007,40,#\n");
    assert_eq!(office.read("out/gradebook-filled.csv"), import);
    office.write("map.csv", "submission,student\n6,9\n");
    office.export_again("d2l.csv");
    office.class("--map map.csv --gradebook d2l.csv --not-uploaded", 0, &[]);
    assert_eq!(office.read("out/gradebook-filled.csv"), import + "#9,40,#\n");
    let feedback = unzip(&office.bytes("out/feedback.zip"));
    assert!(
        feedback
            .into_keys()
            .eq([folders[0], folders[2]].map(|folder| format!("{folder}/feedback.html")))
    );
}

#[test]
fn a_users_text_stays_text_in_the_import() {
    let office = Office::with_reports();
    office.write("in/Red_5_assignsubmission_file/a.zip", right());
    let header =
        "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments";
    office.write(
        "moodle.csv",
        format!("{header}\nParticipant 1,=1+1,Red,,20,-,\nParticipant 2,Bo\\,Red,,20,-,\n"),
    );
    office.write("set.csv", "student,note\n1,\"x<y & z,\nC:\\\"\n");
    office.class("in --gradebook moodle.csv --adjustments set.csv", 0, &[]);
    let rows = [
        "Participant 1,'=1+1,Red,20,20,-,\"Sudoku Labs: 1-grid earned 20 of 20. x&lt;y &amp; z, C:&#92;\"",
        "Participant 2,Bo/,Red,20,20,-,Sudoku Labs: 1-grid earned 20 of 20.",
    ];
    assert!(office.read("out/gradebook-filled.csv").lines().skip(1).eq(rows));
}
