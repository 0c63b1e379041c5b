//! The files that version 0.1.0 wrote still open.

use std::path::PathBuf;

use xtask::model::handout::Contents;
use xtask::model::{Checkpoint, Course, REPORT_FORMAT, Report, Submission};
use xtask::render::json;
use xtask::system::files::{read_text, write};

use crate::support::{COURSE, Work, grader_for, lab, starters};

fn sample(name: &str) -> PathBuf {
    COURSE.root.join("xtask/tests/released").join(name)
}

#[test]
fn its_course_without_checkpoint_9_is_graded_out_of_100() {
    let manifest = read_text(&COURSE.root.join("labs/course.toml")).unwrap();
    let (older, _) = manifest.split_once("[[checkpoint]]\nname = \"9-types\"").unwrap();
    let work = Work::holding(&starters());
    write(&work.path("labs/course.toml"), older).unwrap();
    for lab in &COURSE.checkpoints {
        write(&work.path(&format!("labs/{}/tests/suite.rs", lab.name)), &lab.suite).unwrap();
        let solution = work.path(&format!("solutions/{}/src/lib.rs", lab.name));
        write(&solution, COURSE.solution(lab).unwrap()).unwrap();
    }

    let course = Course::load(&work.path("")).unwrap();
    let all: Vec<&Checkpoint> = course.checkpoints.iter().collect();
    let submission = Submission::read(&work.path(""), &course).unwrap();
    let submission = submission.with_lib(lab(1), &COURSE.solution(lab(1)).unwrap());
    let report = grader_for(&course).grade(&submission, &all, 1).unwrap();
    assert_eq!(report.checkpoints.len(), 8);
    assert_eq!((report.score.value(), report.max_score.value()), (20.0, 100.0));
}

#[test]
fn its_submission_opens() {
    let submission = Submission::read(&sample("submission.zip"), &COURSE).unwrap();
    assert_eq!(submission, Submission::default().with_lib(lab(1), "// mine\n"));
}

#[test]
fn its_report_opens_and_is_written_back_the_same() {
    let text = read_text(&sample("report.json")).unwrap();
    let report: Report = serde_json::from_str(&text).unwrap();
    assert_eq!((report.format, json(&report).unwrap()), (REPORT_FORMAT, text.trim_end().into()));
}

#[test]
fn its_list_of_a_handouts_files_is_written_the_same() {
    let contents = Contents::of(&[("puzzles.txt".into(), b"old\r\n".into())].into());
    let text = read_text(&sample("contents.json")).unwrap();
    assert_eq!(serde_json::to_string_pretty(&contents).unwrap(), text.trim_end());
}

#[test]
fn its_backup_comes_back() {
    let work = Work::holding(&starters());
    write(&work.path(".backups/1-grid/1/src/lib.rs"), "// mine\n").unwrap();
    work.run("reset 1 --undo").expect(0, &["back as it was"]);
    assert_eq!(work.read("labs/1-grid/src/lib.rs"), "// mine\n");
}
