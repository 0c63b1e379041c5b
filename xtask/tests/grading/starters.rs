//! From a solution to its starter.

use pretty_assertions::assert_eq;
use rstest::rstest;
use xtask::model::starter::generate;

use crate::support::{COURSE, grader, lab, solutions, starters};

#[test]
fn marked_bodies_become_todos() {
    let solution = "// lab:starter #[allow(unused)]\nfn add(a: u8, b: u8) -> u8 {\n    // lab:begin add(a, b)\n    a + b\n    // lab:end\n}\n// lab:begin\nfn helper() {}\n// lab:end\n";
    let starter = "#[allow(unused)]\nfn add(a: u8, b: u8) -> u8 {\n    let _ = (&a, &b); // Replace these two lines with your code.\n    todo!(\"add\")\n}\n";
    assert_eq!(generate(solution, "lib.rs").unwrap(), starter);
}

#[rstest]
#[case::unknown("\n// lab:hide", "lib.rs:2: unknown marker")]
#[case::never_ended("// lab:begin f()\n", "lib.rs:1: this `lab:begin` has no `lab:end`")]
#[case::never_begun("// lab:end", "lib.rs:1: this `lab:end` has no `lab:begin`")]
#[case::nested("// lab:begin f()\n// lab:begin g()", "lib.rs:2: the `lab:begin` on line 1")]
#[case::no_parameters("// lab:begin f", "lib.rs:1: write the marker as")]
#[case::after_code("answer() // lab:end", "lib.rs:1: a marker needs a line of its own")]
fn a_bad_marker_is_an_error(#[case] solution: &str, #[case] message: &str) {
    let error = generate(solution, "lib.rs").unwrap_err().to_string();
    assert!(error.starts_with(message), "{error}");
}

#[test]
fn an_untouched_optional_checkpoint_is_reported_as_if_it_had_run() {
    let (work, mut grader) = (starters(), grader());
    let skipped = grader.grade(&work, &[lab(8)], 1).unwrap().checkpoints;
    assert_eq!(skipped, [grader.check(&work, lab(8), 1).unwrap()]);
}

#[test]
fn a_line_that_is_left_from_the_starter_breaks_no_solution() {
    let mut work = solutions();
    for lab in &COURSE.checkpoints {
        let mut text = String::new();
        for line in COURSE.solution(lab).unwrap().lines() {
            if line.contains("// lab:begin ") {
                let body = generate(&format!("{line}\n// lab:end"), "lib.rs").unwrap();
                text.extend(body.lines().find(|line| line.contains("let _")));
            }
            text += &format!("\n{line}\n");
        }
        work = work.with_lib(lab, &text);
    }
    assert!(work.sources(lab(2)).unwrap()["lib.rs"].windows(9).any(|text| text == b"let _ = ("));
    let labs = COURSE.select(&[]).unwrap();
    let names = labs.iter().map(|lab| format!("use {} as _;", lab.crate_name()));
    let main = names.collect::<String>() + "fn main() {}";
    grader().build_program(&work, &labs, &main).unwrap().unwrap();
}

#[test]
fn the_starter_of_an_older_handout_is_not_taken_for_work() {
    let starter = COURSE.starter(lab(4)).unwrap();
    let older = starter.replace("(&grid, &guesses)", "(&mut grid, guesses)");
    let older: Vec<&str> = older.lines().filter(|line| !line.contains("unused_mut")).collect();
    assert_ne!(older.len(), starter.lines().count());
    let has_begun = |text: &str| starters().with_lib(lab(4), text).has_begun(&COURSE, lab(4));
    assert!(!has_begun(&older.join("\r\n")));
    assert!(has_begun(&starter.replace("todo!(\"choose_cell\")", "None")));
}
