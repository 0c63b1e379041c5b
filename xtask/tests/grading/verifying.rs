//! `verify` can fail. CI runs the whole of it; these weaken one thing at a time.

use xtask::verify::catalogue;
use xtask::verify::checks::caught;

use crate::support::{COURSE, Work, assert_says, grader_for, lab, solutions, starters};

#[test]
fn a_weakened_suite_lets_a_mistake_through() {
    let mistakes = catalogue::mistakes(&COURSE, lab(1)).unwrap();
    let mistake = mistakes.iter().find(|mistake| mistake.name == "empty-cell-ignored").unwrap();
    let submission = solutions().with_lib(lab(1), &mistake.text);
    let verdict = |checkpoint| {
        caught(&mut grader_for(&COURSE), &submission, checkpoint, mistake, &[1, 2]).unwrap()
    };
    assert!(verdict(lab(1)).is_ok());

    let mut weakened = lab(1).clone();
    weakened.cases.retain(|case| !["is_impossible", "is_solved"].contains(&&*case.task));
    assert_says(&verdict(&weakened).unwrap_err(), "it loses no marks");
}

#[test]
fn another_mistakes_diagnosis_is_refused() {
    let mut mistake = catalogue::mistakes(&COURSE, lab(1)).unwrap().swap_remove(0);
    mistake.pattern = Some("something-else".into());
    let submission = solutions().with_lib(lab(1), &mistake.text);
    let verdict = caught(&mut grader_for(&COURSE), &submission, lab(1), &mistake, &[1]).unwrap();
    assert_says(&verdict.unwrap_err(), "a diagnosis that is not this mistake's");
}

#[test]
fn a_starter_that_has_drifted_is_refused() {
    Work::holding(&starters())
        .run("verify --checkpoints 1 --only starter")
        .expect(0, &["cases are todo"]);
    Work::holding(&solutions())
        .run("verify --checkpoints 1 --only starter")
        .expect(1, &["is not the generated starter"]);
}
