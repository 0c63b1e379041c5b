//! Folders that earlier releases wrote open with the same grades, and nobody is graded again.

use std::fs;

use rstest::rstest;
use serde_json::{Value, json};

use crate::support::{LAB_1, Office, expect, solution};

/// What the first release wrote for `--checkpoints 1,2 --no-fallback`, less its pages.
fn format_1() -> Office {
    let office = Office::new();
    office.unpack("results-format-1.zip");
    let mut settings: Value = serde_json::from_str(&office.read("out/class.json")).unwrap();
    settings["gradebook"] = json!(office.path("gradebook.csv"));
    settings["adjustments"] = json!(office.path("late.csv"));
    office.write("out/class.json", settings.to_string());
    office
}

/// Opens the folder with no compiler, and checks that no score has changed.
fn open_unchanged(office: &Office, flags: &str) -> String {
    let scores = office.column("score");
    let mut class = office.command(&format!("class --out out --no-sheets {flags}"));
    class.env("CARGO", office.path("no-such-cargo"));
    let said = expect(class, 0, &["0 graded now"]);
    assert_eq!(office.column("score"), scores, "{said}");
    said
}

#[test]
fn a_folder_of_format_1_opens_and_takes_late_work_as_it_took_the_rest() {
    let office = format_1();
    let scores = office.column("score");
    assert_eq!(scores, ["hoppergrace_14=30", "lovelaceada_11=36", "turingalan_13=0"]);
    for download in ["", "submissions.zip"] {
        let class = format!("class {download} --out out --no-sheets");
        let said = office.run(&class, 0, &["0 graded now", "on seed 228417683", "the grader"]);
        assert!(!said.contains("Changed") && !said.contains("Held"), "{said}");
        assert_eq!(office.column("score"), scores);
    }
    assert!(office.read("out/class.json").contains("\"fallback\":false"));

    // One corrected file is laid over the work that the folder had.
    office.write("turingalan_13_950_lib.rs", solution(1));
    office.run("class turingalan_13_950_lib.rs --out out --no-sheets", 0, &["1 graded now"]);
    assert_eq!(office.column("score")[2], "turingalan_13=45");
}

#[rstest]
#[case::its_reports("out/reports")]
#[case::its_adjustments("late.csv")]
fn a_folder_of_format_1_keeps_its_grades_and_its_work_without(#[case] lost: &str) {
    let office = format_1();
    fs::remove_dir_all(office.path(lost)).or_else(|_| fs::remove_file(office.path(lost))).unwrap();
    let work = format!("out/jplag/submissions/lovelaceada_11/{LAB_1}");
    let text = office.read(&work);
    open_unchanged(&office, "--no-fallback");
    open_unchanged(&office, "");
    assert_eq!(office.read(&work), text);
}

/// The sample has a manual item that today's course lacks, and adjustments that give no scale.
#[rstest]
fn a_folder_of_format_2_opens_on_its_own_points(#[values(false, true)] has_records: bool) {
    let office = Office::new();
    office.unpack("results-format-2-whole.zip");
    if !has_records {
        fs::remove_dir_all(office.path("out/reports")).unwrap();
        let item = "\n[[manual]]\nname = 'check-off'\npoints = 15\n";
        office.write("course/labs/course.toml", office.read("course/labs/course.toml") + item);
    }
    let said = open_unchanged(&office, "--adjustments late.csv");
    assert!(!said.contains("Changed") && said.contains("No grade differs"), "{said}");
    assert_eq!(office.final_grades(), ["11=42", "13=40.24", "14=14"]);

    // The grades that it imported are still known to be its own.
    let export = "Student,ID,Section,Lab 1 (8)\nPoints Possible,,,50\nAda,11,A,42\nAlan,13,A,40.24\nGrace,14,A,3\n";
    office.write(
        "new.csv",
        export
            .replace("Ada", "Ada Lovelace")
            .replace("Alan", "Alan Turing")
            .replace("Grace", "Grace Hopper"),
    );
    office.write("late.csv", office.read("late.csv").replace("13,,,1,", "13,,,3 of 50,"));
    let class = "class --out out --no-sheets --adjustments late.csv --gradebook new.csv";
    office.run(class, 0, &["hoppergrace_14: The gradebook has 3, and this folder has 14 of 50."]);
    assert_eq!(office.import("ID", "Lab"), ["13=41.24"]);
}

/// This sample has each kind of file that an instructor writes, and has lost its reports.
#[test]
fn a_folder_of_format_2_keeps_its_files_and_its_deadline() {
    let office = Office::new();
    office.unpack("results-format-2.zip");
    let said = office.run("class --out out --no-sheets", 0, &["Due at 2026-10-05 23:59"]);
    assert!(!said.contains("Changed"), "{said}");
    assert_eq!(office.final_grades(), ["11=8", "13=8", "14=2.5"]);
}

#[test]
fn a_folder_of_format_3_opens() {
    let office = Office::new();
    office.unpack("results-format-3.zip");
    let said = open_unchanged(&office, "");
    assert!(!said.contains("Changed"), "{said}");
    open_unchanged(&office, "--undo --dry-run");
    assert_eq!(office.final_grades(), ["11=42", "13=41.24", "14=14"]);
}
