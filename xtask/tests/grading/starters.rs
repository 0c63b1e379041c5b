//! From a solution to its starter.

use pretty_assertions::assert_eq;
use rstest::rstest;
use xtask::model::starter::generate;

use crate::support::{grader, lab, starters};

#[test]
fn marked_bodies_become_todos() {
    let solution = "// lab:starter #[allow(unused)]\nfn add(a: u8, b: u8) -> u8 {\n    // lab:begin add(a, b)\n    a + b\n    // lab:end\n}\n// lab:begin\nfn helper() {}\n// lab:end\n";
    let starter = "#[allow(unused)]\nfn add(a: u8, b: u8) -> u8 {\n    let _ = (a, b); // Replace these two lines with your code.\n    todo!(\"add\")\n}\n";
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
