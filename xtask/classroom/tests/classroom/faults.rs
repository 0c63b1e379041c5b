//! Downloads that once gave a wrong grade, each with its right result.

use std::fs;

use rstest::rstest;

use crate::support::{Office, sample, unzip};

/// This is one test, whose first run grades all the work, so that the solutions are checked only once.
#[test]
fn each_download_gives_its_result() {
    let office = Office::new();
    for name in ["stray-copy", "merged-keep-one", "moodle-4.2-groups"] {
        let files = unzip(&sample(&format!("faults/{name}.zip"))).into_values();
        for (index, work) in files.enumerate() {
            office.write(&format!("all/{name}-{index}.zip"), work);
        }
    }
    office.class("all", 0, &[]);
    let class = |name: &str, has_gradebook: bool, status: i32, phrases: &[&str]| {
        _ = fs::remove_file(office.path("out/class.json"));
        office.write("in.zip", sample(&format!("faults/{name}.zip")));
        if has_gradebook {
            office.write("gradebook.csv", sample(&format!("faults/{name}.csv")));
        }
        office.class(
            if has_gradebook { "in.zip --gradebook gradebook.csv" } else { "in.zip" },
            status,
            phrases,
        )
    };
    let worksheet = || {
        Vec::from_iter(
            office
                .import("Identifier", "Grade")
                .iter()
                .map(|cell| cell.replace("Participant ", "")),
        )
    };

    class(
        "stray-copy",
        false,
        0,
        &["ada (0 of 20)", "lib.rs is the untouched starter, and `lib (1).rs` was not used"],
    );
    assert_eq!(office.column("score"), ["ada=0", "bo=20"]);

    class("moodle-groups", true, 0, &[]);
    assert_eq!(worksheet(), ["7=0", "8=20", "9=20", "10=0"]);

    class("merged-silently", false, 0, &[]);
    assert_eq!(office.column("score"), ["20261=20", "20262=0"]);

    class("merged-keep-one", false, 2, &["--layout plain"]);
    office.class("in.zip --layout plain", 0, &[]);
    assert_eq!(
        office.column("status"),
        ["1001_ada", "1002_bo", "1003_cy"].map(|who| format!("hw_4_{who}=graded"))
    );
    assert_eq!(office.column("score")[..2], ["hw_4_1001_ada=20", "hw_4_1002_bo=0"]);

    let said = class("canvas-text-entry", true, 0, &["text entry", "link entry"]);
    assert!(!said.contains("not in the gradebook") && !said.contains("No submission"), "{said}");
    assert_eq!(office.import("ID", "Sudoku"), ["130=20"]);
    assert_eq!(
        office.column("status"),
        ["oneada_130=graded", "threecy_132=unusable", "twobo_131=unusable"]
    );
    assert_eq!(office.column("late"), ["oneada_130=", "threecy_132=", "twobo_131=late"]);

    class("canvas-number-in-name", true, 0, &["looks like a group"]);
    assert_eq!(office.import("ID", "Sudoku"), ["129=0", "130=20"]);

    class("archives", false, 0, &[]);
    assert_eq!(office.column("score"), ["ada=20", "bo=20"]);

    class("moodle-4.2-groups", true, 0, &[]);
    assert_eq!(worksheet(), ["2=0", "4=100", "1=100", "3=0"]);
    assert!(office.column("notes").iter().all(|notes| notes.contains("3 days 2 hours after")));
}

fn office_with(files: &[&str]) -> Office {
    let office = Office::new();
    for file in files {
        office.write(file, sample(&format!("faults/{file}")));
    }
    office
}

/// A running Moodle wrote these files. Between the rounds, two grades were set by hand.
#[test]
fn moodles_own_files_give_their_results() {
    let round_2 = ["moodle-round2.zip", "moodle-round2.csv"];
    let office = office_with(&["moodle-round1.zip", "moodle-round1.csv", round_2[0], round_2[1]]);
    office.class("moodle-round1.zip --gradebook moodle-round1.csv", 0, &["a grade for 10 of"]);
    let said = office.class("moodle-round2.zip --gradebook moodle-round2.csv", 0, &[]);
    assert!(
        said.contains("José García_9: The gradebook has 0, and this folder has 100 of 100."),
        "{said}"
    );
    assert!(said.contains("Wei Wang_11: The gradebook has 90, and this folder has "), "{said}");
    assert!(said.contains("Not imported. Their attempt was reopened"), "{said}");
    let import = office.import("Identifier", "Grade");
    assert!(import.iter().all(|row| !row.contains(" 9=") && !row.contains(" 11=")), "{import:?}");
    assert!(import.iter().any(|row| row.starts_with("Participant 1=")), "{import:?}");

    // One student's override adds a due date to every row.
    let late_by = |due: &str| {
        fs::remove_file(office.path("out/class.json")).unwrap();
        office.write("rate.csv", "student,percent_per_day\n*,10\n");
        let class = "moodle-round1.zip --gradebook moodle-round1.csv --adjustments rate.csv --no-late-policy";
        office.class(&format!("{class} --due {due}"), 0, &["a grade for 10 of"]);
        let days = |row: String| {
            let (front, _) = row.split_once(" late: ")?;
            let id = row.split_once('=')?.0.rsplit_once('_')?.1;
            Some(format!("{id}: {}", front.rsplit_once(". ")?.1))
        };
        Vec::from_iter(office.column("notes").into_iter().filter_map(days))
    };
    assert_eq!(late_by("2026-12-20T23:59"), ["1: 2 days", "8: 3 days"]);
    // Participants 6 and 10 have deadlines of their own.
    assert_eq!(late_by("2026-12-20T22:59"), ["1: 2 days", "8: 3 days", "4: 1 day"]);
    office.class("--due 2026-12-20T23:59+01:00", 2, &["--due has a time zone"]);

    fs::remove_file(office.path("out/class.json")).unwrap();
    office.write("group.zip", sample("faults/moodle-group.zip"));
    office.write("group.csv", sample("faults/moodle-group.csv"));
    let said = office.class(
        "group.zip --gradebook group.csv",
        0,
        &["anyone who is in no team: 明 李_15; Sam"],
    );
    assert!(
        !said.contains("No submission") && office.import("Identifier", "Grade").len() == 6,
        "{said}"
    );
    office.write("map.csv", "submission,student\nDefault group,li@example.invalid\n");
    office.export_again("group.csv");
    office.class(
        "--map map.csv --gradebook group.csv --not-uploaded",
        0,
        &["Their page is out/feedback/明_李_15.html"],
    );
    let comments = office.import("Identifier", "Feedback");
    assert!(
        comments.iter().any(|row| row.starts_with("Participant 15=Sudoku Labs: 1-grid")),
        "{comments:?}"
    );
}

#[test]
fn next_weeks_download_changes_no_grade() {
    let office = office_with(&["canvas-week-2.zip", "canvas-week-3.zip", "canvas-term.csv"]);
    let class = "class canvas-week-2.zip --gradebook canvas-term.csv --column 502 --out out --checkpoints 2";
    office.run(&format!("{class} --no-sheets"), 0, &[]);
    let before = (office.read("out/grades.csv"), office.read("out/class.json"));
    office.run(
        "class canvas-week-3.zip --out out",
        2,
        &["looks like another assignment's download"],
    );
    assert!(before == (office.read("out/grades.csv"), office.read("out/class.json")));
}

#[test]
fn other_systems_files_give_their_results() {
    let office =
        office_with(&["brightspace-months.zip", "brightspace.csv", "canvas.zip", "moodle.zip"]);
    office.class("brightspace-months.zip --gradebook brightspace.csv", 0, &[]);
    assert_eq!(office.import("OrgDefinedId", "Lab 1")[0], "#7001=20");

    let class = |download: &str, gradebook: &str, phrase: &str| {
        fs::remove_file(office.path("out/class.json")).unwrap();
        office.write("gradebook.csv", sample(&format!("faults/{gradebook}")));
        office.class(&format!("{download} --gradebook gradebook.csv"), 0, &[phrase]);
    };
    class(
        "canvas.zip",
        "canvas-reserved-title.csv",
        "has `Final Score` in it. Rename the assignment",
    );
    assert!(!office.has_import());
    class("moodle.zip --column Kalifikazioa", "moodle-locked.csv", "locked or overridden");
    assert_eq!(office.read("out/gradebook-filled.csv").lines().count(), 1);
}

#[rstest]
#[case("one-level-deeper.zip", None, "give the folder Abgaben")]
#[case("brightspace.zip", Some("brightspace-scheme.csv"), "with \"Points grade\" ticked")]
#[case("moodle.zip", Some("moodle-grades-export.csv"), "Moodle's Grades export")]
fn the_wrong_file_stops_the_run_with_its_cure(
    #[case] download: &str,
    #[case] gradebook: Option<&str>,
    #[case] cure: &str,
) {
    let office = office_with(&Vec::from_iter([download].into_iter().chain(gradebook)));
    let flag = gradebook.map_or(String::new(), |file| format!("--gradebook {file}"));
    office.class(&format!("{download} {flag}"), 2, &[cure]);
}
