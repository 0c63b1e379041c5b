//! Marks, and the forms in which they are reported.

use pretty_assertions::assert_eq;
use xtask::model::{Report, Status};
use xtask::system::files;

use crate::support::{
    COURSE, Work, assert_says, grader, lab, required, solutions, starters, with_code, with_mistake,
};

#[test]
fn solutions_1_to_n_pass_exactly_checkpoints_1_to_n() {
    let (mut grader, mut submission) = (grader(), starters());
    for (solved, score) in (0..).zip([0.0, 20.0, 45.0, 70.0, 100.0]) {
        if solved > 0 {
            submission = submission.with_lib(lab(solved), &COURSE.solution(lab(solved)).unwrap());
        }
        let report = grader.grade(&submission, &required(), 7).unwrap();
        assert_eq!((report.score.value(), report.max_score.value()), (score, 100.0));
        for (number, checkpoint) in (1..).zip(&report.checkpoints) {
            let status = if number <= solved { Status::Passed } else { Status::Todo };
            assert_eq!(checkpoint.count(status), checkpoint.cases.len(), "{}", checkpoint.name);
        }
    }
}

#[test]
fn a_lab_that_does_not_compile_leaves_earlier_marks() {
    let broken = with_code(3, "places", "let count: usize = \"nine\";");
    let line = COURSE
        .solution(lab(3))
        .unwrap()
        .lines()
        .position(|line| line.contains("begin places("))
        .unwrap()
        + 1;
    let report = grader().grade(&broken, &required(), 1).unwrap();
    assert_eq!(report.score.value(), 45.0);
    for case in report.checkpoints[2..].iter().flat_map(|checkpoint| &checkpoint.cases) {
        assert_eq!(case.status, Status::NotCompiled);
        assert_says(&case.message, &format!("--> labs/3-hidden-singles/src/lib.rs:{line}:"));
    }
}

#[test]
fn a_changed_signature_is_explained() {
    let private = COURSE.solution(lab(1)).unwrap().replace("pub fn is_solved", "fn is_solved");
    let report = grader().check(&solutions().with_lib(lab(1), &private), lab(1), 1).unwrap();
    assert_says(&report.cases[0].message, "is private. Write `pub fn is_solved`");
}

#[test]
fn a_grader_never_reuses_the_build_of_other_sources() {
    let mut grader = grader().incremental();
    assert!(grader.check(&solutions(), lab(2), 1).unwrap().passed());
    assert!(
        !grader.check(&with_mistake(1, "first-candidate-is-known"), lab(2), 1).unwrap().passed()
    );
    assert!(grader.check(&solutions(), lab(2), 1).unwrap().passed());
}

#[test]
fn only_sources_are_taken_from_a_submission() {
    let work = Work::holding(&with_mistake(1, "solved-only-counts"));
    files::write(&work.path("labs/1-grid/tests/suite.rs"), "").unwrap();
    files::write(&work.path("labs/1-grid/build.rs"), "compile_error!();").unwrap();
    files::write(&work.path("labs/1-grid/Cargo.toml"), "not toml").unwrap();

    let ran = work
        .run("grade --checkpoints 1 --seed 9 --format json")
        .expect(0, &[r#""max_score": 20,"#]);
    let report: Report = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!((report.format, report.seed, report.checkpoints.len()), (1, 9, 1));
    assert_eq!(report.checkpoints[0].count(Status::Failed), 7);
    assert_eq!(
        report.checkpoints[0].first_failure().unwrap().pattern.as_deref(),
        Some("solved-only-counts")
    );
}

#[test]
fn a_lab_may_have_modules_of_its_own() {
    let work = Work::holding(&solutions().with_lib(lab(1), "mod my_work; pub use my_work::*;"));
    files::write(&work.path("labs/1-grid/src/my_work/mod.rs"), COURSE.solution(lab(1)).unwrap())
        .unwrap();
    work.run("grade --checkpoints 1 --fail-under 20").expect(0, &["Total 20 / 20"]);
}

#[test]
fn a_low_score_fails_only_when_asked_to() {
    let work = Work::holding(&starters());
    work.run("grade --checkpoints 1")
        .expect(0, &["Total 0 / 20", "write `starting_candidates` in labs/1-grid/src/lib.rs:"]);
    work.run("grade --checkpoints 1 --fail-under 0.5").expect(1, &["Total 0 / 20"]);
}

#[test]
fn junit_keeps_a_students_text_as_text() {
    let work = Work::holding(&with_code(
        1,
        "is_solved",
        r#"print!("</testcase>\0"); panic!("<b> & \"");"#,
    ));
    let ran = work
        .run("grade --checkpoints 1 --format junit")
        .expect(0, &["&lt;/testcase&gt;\u{fffd}", "&lt;b&gt; &amp; &quot;", r#"failures="9""#]);
    assert_eq!(ran.stdout.matches("</testcase>").count(), 9);
}

#[test]
fn bad_arguments_are_the_tools_failure() {
    let work = Work::holding(&starters());
    work.run("check 99").expect(2, &["no checkpoint `99`", "1-grid"]);
    work.run("check 1 --case nonsense").expect(2, &["no case of 1-grid is called `nonsense`"]);
    work.run("grade --fail-under NaN").expect(2, &["give a number"]);
}
