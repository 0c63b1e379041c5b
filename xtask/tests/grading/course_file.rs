//! A slip in course.toml or in a suite gets an error with its line.

use rstest::rstest;
use tempfile::TempDir;
use xtask::model::Course;
use xtask::system::files;

use crate::support::assert_says;

const MANIFEST: &str = r#"format = 1
[limits]
cpu_seconds = 1
memory_megabytes = 32
wall_seconds = 3
build_seconds = 30
[[checkpoint]]
name = "1-tiny"
title = "Tiny"
[[checkpoint.task]]
function = "double"
points = 1
hints = ["a", "b", "c"]
"#;

const SUITE: &str = "mod task_1_double {
    #[rstest]
    fn plain(exam: Exam) {}
    #[rstest] #[case::small(1)] #[case(2)]
    fn listed(exam: Exam, #[case] n: u8) {}
}";

fn load(manifest: &str, suite: &str) -> anyhow::Result<Course> {
    let root = TempDir::new()?;
    files::write(&root.path().join("labs/course.toml"), manifest)?;
    files::write(&root.path().join("labs/1-tiny/tests/suite.rs"), suite)?;
    Course::load(root.path())
}

#[test]
fn cases_keep_their_order_and_share_their_tasks_points() {
    let course = load(&format!("\u{feff}{}", MANIFEST.replace('\n', "\r\n")), SUITE).unwrap();
    let cases: Vec<String> = course.checkpoints[0]
        .cases
        .iter()
        .map(|case| format!("{} {}", case.name, case.points))
        .collect();
    assert_eq!(
        cases,
        [
            "task_1_double::plain 0.34",
            "task_1_double::listed::case_1_small 0.33",
            "task_1_double::listed::case_2 0.33"
        ]
    );
}

#[rstest]
#[case::a_later_format("format = 1", "format = 2\nnew = 1", "course.toml:1: this is format 2")]
#[case::a_misspelt_key("points", "pionts", "course.toml:12: unknown field `pionts`")]
#[case::negative_points("points = 1", "points = -1", "course.toml:12: -1 is out of range")]
#[case::no_time("cpu_seconds = 1", "cpu_seconds = nan", "course.toml:3: NaN is out of range")]
#[case::an_unknown_task("\"double\"", "\"triple\"", "course.toml:11: the suite has no cases")]
#[case::an_unknown_lab("1-tiny", "1-huge", "course.toml:8: cannot read labs/1-huge/tests/suite.rs")]
#[case::a_path_for_a_name(
    "1-tiny",
    "1-../x",
    "course.toml:8: `1-../x` should be the name of a folder"
)]
#[case::a_missing_base(
    "title",
    "builds_on = [\"0-none\"]\ntitle",
    "course.toml:9: `0-none` is not an earlier checkpoint"
)]
fn a_slip_in_the_course_file(#[case] find: &str, #[case] put: &str, #[case] message: &str) {
    assert_says(
        &format!("{:#}", load(&MANIFEST.replacen(find, put, 1), SUITE).unwrap_err()),
        message,
    );
}

#[rstest]
#[case::no_proof(
    "plain(exam: Exam)",
    "plain()",
    "suite.rs:3: a case must be an #[rstest] whose first parameter"
)]
#[case::a_result(
    "plain(exam: Exam)",
    "plain(exam: Exam) -> Result<(), ()>",
    "suite.rs:3: a case passes by returning"
)]
#[case::values("#[case] n", "#[values(1)] n", "suite.rs:5: the grader cannot list #[values]")]
#[case::no_task("task_1_double", "tests", "suite.rs:3: put this test in a module")]
fn a_slip_in_a_suite(#[case] find: &str, #[case] put: &str, #[case] message: &str) {
    assert_says(&format!("{:#}", load(MANIFEST, &SUITE.replace(find, put)).unwrap_err()), message);
}
