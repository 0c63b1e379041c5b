//! Marks, and when they are worked out again.

use std::fs;

use serde_json::Value;

use crate::support::{LAB_1, LAB_2, Office, expect, solution, with_code, zip};

#[test]
fn only_what_changed_is_graded_again() {
    let office = Office::new();
    let class = "class in --out out --checkpoints 1";
    office.write(&format!("in/Ada/{LAB_1}"), solution(1));
    office.write("in/bo.zip", zip(&[(LAB_1, b"fn unfinished(")]));
    office.write("in/=cy.rar", "");
    office.run(
        class,
        0,
        &[
            "2 graded now",
            "bo (0 of 20): 1-grid could not be built",
            "=cy: This could not be graded",
        ],
    );
    assert_eq!(office.column("score"), ["'=cy=", "Ada=20", "bo=0"]);

    office.write(&format!("in/Ada/{LAB_2}"), "next week's work");
    office.write("in/bo.zip", zip(&[(LAB_1, (solution(1) + "// Bo").as_bytes())]));
    let changed = ["1 graded now, 1 graded before", "bo: 0 to 20. Their work changed."];
    office.run(&format!("{class} --other-assignment"), 0, &changed);
    assert_eq!(office.column("score"), ["'=cy=", "Ada=20", "bo=20"]);

    fs::remove_file(office.path("in/bo.zip")).unwrap();
    office.run(&format!("{class} --forget bo"), 0, &["0 graded now, 1 graded before"]);
    assert!(!office.path("out/feedback/bo.html").exists());
    office.run(&format!("{class} --seed 5"), 0, &["1 graded now", "seed 5."]);
    office.run(class, 0, &["0 graded now", "seed 5."]);
}

#[test]
fn one_bug_is_one_penalty_unless_that_is_turned_off() {
    let office = Office::new();
    office.write(&format!("in/ada/{LAB_1}"), "fn unfinished(");
    office.write(&format!("in/ada/{LAB_2}"), solution(2));
    // On top of the solution to lab 1, this would read that solution out.
    office.write(&format!("in/bo/{LAB_1}"), "fn unfinished(");
    office.write(
        &format!("in/bo/{LAB_2}"),
        "compile_error!(include_str!(\"../../1-grid/src/lib.rs\"));",
    );
    office.run("class in --out out --checkpoints 1,2", 0, &[]);
    assert_eq!(office.column("score"), ["ada=25", "bo=0"]);
    let page = office.read("out/feedback/ada.html");
    assert!(
        page.contains("earned 25 on top of the course") && page.contains("gives a lower score")
    );
    assert!(!office.read("out/feedback/bo.html").contains("lab:begin"));

    office.run("class in --out out --no-fallback", 0, &["ada: 25 to 0. The fallback is now off."]);
    office.run("class in --out out", 0, &["0 graded now", "Out of 45"]);
    assert_eq!(office.column("score"), ["ada=0", "bo=0"]);
}

#[test]
fn a_private_suite_counts_and_tells_the_student_nothing() {
    let office = Office::new().with_private_suite();
    let class = "class in --out out --checkpoints 1";
    let blab = "if std::thread::current().name().unwrap().contains(concat!(\"hu\", \"sh\")) { panic!(\"<b>hush\") }";
    office.write(&format!("in/ada/{LAB_1}"), with_code(1, "known_value", blab));
    office.write(&format!("in/bo/{LAB_1}"), "fn known_value() {}");
    office.run(class, 0, &["Out of 25"]);
    assert_eq!(office.column("score"), ["ada=20", "bo=0"]);
    let gradescope = office.run(
        "grade --submission in/ada --checkpoints 1 --format gradescope",
        0,
        &["after_published"],
    );
    let unbuilt = office.read("out/feedback/bo.html");
    assert!(!unbuilt.contains("hush") && !unbuilt.contains("failed"), "{unbuilt}");
    for shown in [office.read("out/feedback/ada.html"), gradescope] {
        assert!(shown.contains("private_case_1") && !shown.contains("hush"), "{shown}");
    }
    assert!(office.read("out/class.html").contains("&#60;b&#62;hush"));

    let report: Value = serde_json::from_str(&office.read("out/reports/ada.json")).unwrap();
    let command = report["reproduce"][0]["command"].as_str().unwrap();
    let (line, _) = command.strip_prefix("cargo xtask ").unwrap().split_once(" --work").unwrap();
    office.run(&format!("{line} --work out/jplag/submissions/ada"), 1, &["<b>hush"]);

    // A suite that the solution fails grades nobody.
    let suite = office.read("course/private/1-grid.rs");
    office.write("course/private/1-grid.rs", suite.replace("None,", "Some(1),"));
    office.run(&format!("{class} --regrade"), 2, &["the course's own solutions fail here"]);
    assert_eq!(office.column("score"), ["ada=20", "bo=0"]);
}

#[test]
fn a_broken_compiler_is_nobodys_zero() {
    let office = Office::new();
    office.write(&format!("in/ada/{LAB_1}"), solution(1));
    let mut class = office.command("class in --out out --checkpoints 1");
    class.env("CARGO", office.path("no-such-cargo"));
    expect(class, 2, &["cannot build the kit"]);
    assert!(!office.path("out/grades.csv").exists());
}

#[test]
fn a_slip_on_the_command_line_loses_nothing() {
    let office = Office::new();
    office.write(&format!("in/ada/{LAB_1}"), solution(1));
    office.write("papers/grades.csv", "mine");
    office.run("class in --out papers", 2, &["has other files in it"]);
    assert_eq!(office.read("papers/grades.csv"), "mine");
    office.run("class in --out in/out", 2, &["taken for a student"]);
    office.run("class in/ada --out out", 2, &["one student's work"]);
    office.write("two/ada_2026_01_lab.zip", "");
    office.write("two/bo_2026_01_lab.zip", "");
    office.run("class two --out out", 2, &["both have the id 2026", "--layout plain"]);
}

#[test]
fn classroom_50_gets_whole_points_that_add_up() {
    let office = Office::with_whole_course();
    office.write(
        &format!("ada/{LAB_1}"),
        with_code(1, "is_solved", "if grid.shape().size() > 4 { return true; }"),
    );
    let mut grade =
        office.command("grade --submission ada --checkpoints 1 --format classroom50 --unconfined");
    grade.env("ASSIGNMENT", "week-1");
    let result: Value = serde_json::from_str(&expect(grade, 0, &["week-1"])).unwrap();
    let sum = |field: &str| {
        result["tests"]
            .as_array()
            .unwrap()
            .iter()
            .map(|test| test[field].as_u64().unwrap())
            .sum::<u64>()
    };
    assert_eq!((result["score"].as_u64(), sum("max-score")), (Some(sum("score")), 20));
    assert!((15..20).contains(&sum("score")));
}

#[test]
fn the_private_suite_in_the_manual_works() {
    let page = include_str!("../../../../book/src/instructors/course-file.md");
    let listing = page
        .split("```")
        .find_map(|block| block.strip_prefix("rust,test_harness,no_run\n"))
        .unwrap();
    let office = Office::with_copy_of_whole_course().with_private_suite();
    office.write("course/private/1-grid.rs", listing.replace("# fn main() {}", ""));
    office.run("grade --solutions --checkpoints 1", 0, &["25 / 25   35 passed"]);
}
