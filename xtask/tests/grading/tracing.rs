//! `cargo xtask trace`.

use rstest::rstest;

use crate::support::{Work, assert_says, solutions, with_code, with_mistake};

#[test]
fn a_right_search_is_justified_throughout() {
    let work = Work::holding(&solutions());
    work.run("trace 4 thicket")
        .expect(0, &["Guess that", "Take back", "verdict is: solved", "Every step is justified"]);
    work.run("trace 4 hopeless").expect(0, &["verdict is: no solution"]);
    work.run("trace 4 repeated-given").expect(0, &["Every step is justified"]);
    work.run("trace 5").expect(0, &["Guess that", "verdict is: solved"]);
    work.run("trace 2 12..............")
        .expect(0, &["r1c1 is 1, so no peer can be", "verdict is: stalled"]);
    work.run("trace 2 nonesuch").expect(2, &["neither a file nor a puzzle", "first-steps"]);
}

#[rstest]
#[case::a_wrong_removal(2, "box-on-its-side", "six-pack", "is the first that is not justified")]
#[case::work_left_undone(2, "one-pass-only", "long-chain", "But the rules allow another step")]
#[case::a_wrong_start(
    1,
    "values-fixed-at-nine",
    "first-steps",
    "wrong candidates before the first step"
)]
#[case::a_candidate_untried(4, "first-guess-only", "hopeless", "was never tried")]
#[case::not_a_candidate(4, "every-value-tried", "hopeless", "is not a candidate there")]
fn the_first_fault_is_marked(
    #[case] lab: u32,
    #[case] mistake: &str,
    #[case] puzzle: &str,
    #[case] phrase: &str,
) {
    Work::holding(&with_mistake(lab, mistake))
        .run(&format!("trace {lab} {puzzle}"))
        .expect(1, &[phrase]);
}

#[rstest]
#[case::a_panic("panic!(\"<oops>\");", "It panicked at labs/2-propagation/src/lib.rs:")]
#[case::a_loop("loop { std::hint::black_box(0); }", "it has an endless loop")]
#[case::a_stack_overflow("fn deeper() -> u8 { deeper() + 1 } deeper();", "Stack overflow")]
fn the_steps_survive(#[case] code: &str, #[case] phrase: &str) {
    let work = Work::holding(&with_code(
        2,
        "propagate",
        &format!("let _ = sweep_cells(grid); print!(\"swept\"); {code}"),
    ));
    work.run("trace 2 first-steps --page").expect(1, &[phrase, "Your code printed: swept"]);
    let page = work.read("target/sudoku-labs/trace.html");
    assert_says(&page, "so no peer can be");
    assert!(!page.contains("<oops>"));
}

#[test]
fn a_proof_is_a_step_and_a_wrong_one_shows_what_it_overlooks() {
    let right = Work::holding(&solutions()).run("trace 7 three-cells");
    right.expect(0, &["which rules out 8 in r2c9", "Every step is justified"]);
    Work::holding(&with_mistake(7, "first-choice-decides"))
        .run("trace 7 two-lines")
        .expect(1, &["Not justified:", "still allows", "A proof is wrong"]);
}
