//! A results folder over a term.

use std::fs;

use serde_json::{Value, json};

use crate::exports::CANVAS;
use crate::support::{Office, expect, right, sample, solution, unzip, wrong, zip};

#[test]
fn one_late_zip_is_added_to_the_class() {
    let office = Office::with_reports();
    office.write("in/lovelaceada_11_900_a.zip", right());
    office.write("in/hoppergrace_14_901_a.zip", wrong());
    office.write("canvas.csv", CANVAS);
    office.write("set.csv", "student,override\n14,5\n");
    office.class("in --gradebook canvas.csv --column 8 --adjustments set.csv", 0, &[]);
    office.write("submission.zip", right());
    office.class("submission.zip", 2, &["does not say whose it is"]);

    office.write("12.zip", right());
    office.write("grace.zip", right());
    fs::remove_file(office.path("canvas.csv")).unwrap();
    office.class("12.zip", 0, &["12: blank to 20. Their work came.", "canvas.csv has gone"]);
    assert!(office.read("out/changes.csv").ends_with("\n12,,20,Their work came.,,10,2\n"));
    let outlived = "Their override 5 still applies, though their work has changed since it was written, and now earns 20.";
    office.class("grace.zip", 0, &[outlived]);
    office.class("in", 0, &[outlived]);
    assert_eq!(office.import("ID", "Lab"), ["11=10", "12=10", "14=2.5"]);
    office.class("--adjustments none", 0, &["hoppergrace_14: 5 to 20. Their adjustments changed."]);
    assert_eq!(office.read("out/history.csv").lines().count(), 3);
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
    office.class("second", 0, &[]);

    first.iter().for_each(|(name, bytes)| office.write(&format!("unzipped/{name}"), bytes));
    office.class("unzipped", 0, &["has older work from ada, bo"]);
    assert_eq!(office.column("score"), ["ada=20", "bo=20"]);

    office.write("third/ada.zip", "PK two");
    office.write("third/bo.zip", right());
    let said = office.class("third", 0, &["ada: 20 to blank"]);
    assert!(!said.contains("neither says when"), "{said}");
}

#[test]
fn a_new_compiler_or_course_file_regrades() {
    let office = Office::with_reports();
    office.write("in/ada.zip", right());
    office.class("in", 0, &["0 graded now"]);
    let office = office.with_own_course();
    // Only a run that must grade something needs cargo.
    let without_cargo = |rustc: &str, status: i32| {
        let mut class = office.command("class --out out --no-sheets");
        class.env("CARGO", office.path("no-such-cargo")).env("RUSTC", rustc);
        let said = if status == 0 { "0 graded now" } else { "Building the harness" };
        expect(class, status, &[said]);
    };
    without_cargo("rustc", 0);
    #[cfg(unix)]
    without_cargo("echo", 2);
    for file in ["course.toml", "harness/src/lib.rs", "1-grid/tests/suite.rs"] {
        let path = format!("course/labs/{file}");
        let text = office.read(&path);
        office.write(&path, format!("{text}\n"));
        without_cargo("rustc", 2);
        office.write(&path, text);
    }
    let state: Value = serde_json::from_str(&office.read("out/class.json")).unwrap();
    let grader = state["history"]["grades"][0]["basis"]["grader"].as_str().unwrap();
    assert!(grader.ends_with(env!("GRADER_SOURCES")), "{grader}");
}

/// The sample is what the first release wrote for `--checkpoints 1,2 --no-fallback`, less its pages.
#[test]
fn a_folder_of_format_1_opens_with_the_same_grades() {
    let office = Office::new();
    let files = unzip(&sample("results-format-1.zip"));
    files
        .iter()
        .filter(|(path, _)| !path.ends_with('/'))
        .for_each(|(path, bytes)| office.write(path, bytes));
    let mut settings: Value = serde_json::from_str(&office.read("out/class.json")).unwrap();
    settings["gradebook"] = json!(office.path("gradebook.csv"));
    settings["adjustments"] = json!(office.path("late.csv"));
    office.write("out/class.json", settings.to_string());
    let (scores, import) = (office.column("score"), office.import("ID", "Lab"));
    assert_eq!(scores, ["hoppergrace_14=30", "lovelaceada_11=36", "turingalan_13=0"]);

    for download in ["", "submissions.zip"] {
        let said = office.run(
            &format!("class {download} --out out"),
            0,
            &[&format!("Out of 45, on seed {}", settings["seed"])],
        );
        assert!(!said.contains("Changed") && !said.contains("still applies"), "{said}");
        assert_eq!(
            (office.column("score"), office.import("ID", "Lab")),
            (scores.clone(), import.clone())
        );
    }

    // One corrected file is laid over the work that the folder had.
    office.write("turingalan_13_950_lib.rs", solution(1));
    office.run(
        "class turingalan_13_950_lib.rs --out out",
        0,
        &["turingalan_13: 0 to 45", "laid over the earlier one, which gave 2-propagation"],
    );
    let reply =
        unzip(&office.bytes("out/feedback.zip")).remove("turingalan_13_950_lib.rs").unwrap();
    assert!(String::from_utf8(reply).unwrap().contains("\n45 of 45\n"));
}

#[test]
fn a_folder_of_format_2_opens() {
    let office = Office::new();
    let files = unzip(&sample("results-format-2.zip"));
    files
        .iter()
        .filter(|(path, _)| !path.ends_with('/'))
        .for_each(|(path, bytes)| office.write(path, bytes));
    let said = office.run("class --out out", 0, &["Due at 2026-10-05 23:59"]);
    assert!(!said.contains("Changed"), "{said}");
    assert_eq!(office.import("ID", "Lab"), ["11=8", "13=8", "14=2.5"]);
}
