//! `verify` can fail. CI runs the whole of it, and these tests weaken one thing at a time.

use xtask::grading::{Grader, Toolchain};
use xtask::model::Submission;
use xtask::system::files;

use super::catalogue::Catalogue;
use super::checks;
use crate::testing::{COURSE, assert_says, lab};

#[test]
fn a_weakened_suite_or_a_wrong_diagnosis_is_refused() {
    let toolchain = Toolchain::prepare(&COURSE).unwrap();
    let mut grader = Grader::new(&COURSE, &toolchain, 1).unwrap();
    let mistakes = Catalogue::read(&COURSE, lab(1)).unwrap().mistakes;
    let mistake = mistakes.iter().find(|mistake| mistake.name == "empty-cell-ignored").unwrap();
    let work = Submission::solutions(&COURSE).unwrap().with_lib(lab(1), &mistake.text);
    let mut caught = |checkpoint, mistake| {
        checks::caught(&mut grader, &work, checkpoint, mistake, &[1]).unwrap()
    };
    assert!(caught(lab(1), mistake).is_ok());

    let mut weakened = lab(1).clone();
    weakened.cases.retain(|case| !["is_impossible", "is_solved"].contains(&&*case.task));
    assert_says(&caught(&weakened, mistake).unwrap_err(), "it loses no marks");

    let mut misnamed = mistake.clone();
    misnamed.pattern = Some("something-else".into());
    assert_says(&caught(lab(1), &misnamed).unwrap_err(), "a diagnosis that is not this mistake's");
}

#[test]
fn a_starter_that_has_drifted_is_refused() {
    let toolchain = Toolchain::prepare(&COURSE).unwrap();
    let mut grader = Grader::new(&COURSE, &toolchain, 1).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let mut check = |text: String| {
        files::write(&folder.path().join(lab(1).lab_file()), text).unwrap();
        checks::starter(&mut grader, &COURSE, folder.path(), lab(1)).unwrap()
    };
    assert_says(&check(COURSE.starter(lab(1)).unwrap()).unwrap(), "cases are todo");
    assert_says(
        &check(COURSE.solution(lab(1)).unwrap()).unwrap_err(),
        "is not the generated starter",
    );
}
