//! What a failure says is true, and a suite's examples can be copied.

use xtask::model::Submission;

use crate::support::{COURSE, assert_says, grader, lab, solutions, with_code, with_mistake};

/// The message of the first failure among the cases whose names contain `part`.
fn message(work: &Submission, number: u32, part: &str) -> String {
    let mut chosen = lab(number).clone();
    chosen.cases.retain(|case| case.name.contains(part));
    grader().check(work, &chosen, 1).unwrap().first_failure().unwrap().message.clone()
}

#[test]
fn a_wrong_start_is_shown_with_its_puzzle() {
    let said = message(&with_mistake(1, "range-stops-short"), 1, "example_of_starting_candidates");
    assert_says(&said, "returned {1, 2, 3}.");
    assert_says(&said, "The puzzle that `starting_candidates` was given");
    assert!(said.contains("[.]") && !said.contains("[1234]"), "{said}");
}

#[test]
fn a_students_own_assertion_keeps_its_left_and_right() {
    let work =
        with_code(8, "test_is_solved", "assert_eq!(true, is_solved(&grid_of(&\".\".repeat(16))));");
    let said = message(&work, 8, "catches_a_faulty_is_solved::case_1");
    assert_says(&said, "Diff < left / right >");
    assert!(!said.contains("yours") && !said.contains('\u{1b}'), "{said}");
}

#[test]
fn an_unwrap_on_an_err_is_named() {
    let said = message(&with_mistake(2, "sweep-unwrapped"), 2, "a_broken_grid_is_impossible");
    assert_says(&said, "`propagate` calls `unwrap` or `expect` on an `Err`");
}

#[test]
fn a_value_with_no_place_is_not_said_to_have_one() {
    let said = message(&with_mistake(3, "absent-values-untried"), 3, "a_sweep_passes_an_error_on");
    assert_says(
        &said,
        "returned Ok(false). It should return Err(NoPlace(..)), because no cell of row 1 allows 4.",
    );
}

#[test]
fn a_missed_proof_says_what_the_function_returned() {
    let said = message(&with_mistake(7, "boxes-only"), 7, "row_clears_box");
    assert_says(&said, "`locked_candidates(grid)` returned 0 proofs. A removal is missing");
}

#[test]
fn every_example_passes_when_it_is_copied_into_a_lab() {
    let mut grader = grader();
    for number in 1..=7 {
        let mut copied = String::new();
        for (index, example) in lab(number).suite.split("check::example(").skip(1).enumerate() {
            let (_, body) = example.split_once("|| {").unwrap();
            let (body, _) = body.split_once("\n        });").unwrap();
            copied += &format!("#[test]\nfn example_{index}() {{{body}}}\n");
        }
        assert!(copied.contains("assert_eq!"), "lab {number} has no example");
        let solution = COURSE.solution(lab(number)).unwrap();
        let lib = format!(
            "{solution}\n#[cfg(test)]\nmod mine {{\nuse super::*;\nuse sudoku_kit::*;\n{copied}}}\n"
        );
        grader.warnings(&solutions().with_lib(lab(number), &lib), lab(number)).unwrap();
        assert_eq!(grader.own_tests(lab(number)).unwrap(), None, "in lab {number}");
    }
}
