//! Sources earn the same marks however they are laid out, and only code counts as code.

use rstest::rstest;
use xtask::model::{Sources, Status, Submission};

use crate::support::{COURSE, assert_says, grader, lab};

fn lab_1(files: &[(&str, &str)]) -> Submission {
    let sources: Sources = files.iter().map(|&(path, text)| (path.into(), text.into())).collect();
    Submission::default().with_sources(lab(1), sources)
}

#[rstest]
#[case::in_a_comment("/* FUNCTION */", "inside the comment at labs/1-grid/src/lib.rs:")]
#[case::in_a_function("fn outer() { FUNCTION }", "inside another item")]
#[case::in_a_file_that_is_not_compiled("", "is missing from labs/1-grid/src/lib.rs")]
fn a_function_that_is_not_compiled_costs_only_its_task(#[case] rest: &str, #[case] phrase: &str) {
    let solution = COURSE.solution(lab(1)).unwrap();
    let function = "pub fn is_solved(grid: &Grid) -> bool { true }";
    let lib =
        solution.replace("pub fn is_solved", "fn unused") + &rest.replace("FUNCTION", function);
    let work = lab_1(&[("lib.rs", &lib), ("old.rs", function)]);
    let report = grader().check(&work, lab(1), 1).unwrap();
    for case in &report.cases {
        let status = if case.task == "is_solved" { Status::Todo } else { Status::Passed };
        assert_eq!(case.status, status, "{case:?}");
    }
    assert_says(&report.first_failure().unwrap().message, phrase);
}

#[test]
fn capital_letters_in_a_files_name_cost_nothing() {
    let work = lab_1(&[
        ("lib.rs", "mod helpers; mod Same; #[path = \"odd.rs\"] mod a; pub use helpers::work::*;"),
        ("Helpers/Mod.rs", "pub mod work;"),
        ("Helpers/WORK.rs", &COURSE.solution(lab(1)).unwrap()),
        ("Odd.rs", ""),
        ("Same.rs", ""),
    ]);
    let report = grader().check(&work, lab(1), 1).unwrap();
    assert!(report.passed(), "{:?}", report.first_failure());
}
