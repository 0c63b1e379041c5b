//! Tasks that are types and `impl`s, in a course of one small checkpoint.

use rstest::rstest;
use tempfile::TempDir;
use xtask::model::{CaseReport, CheckpointReport, Course, Report, Status, Submission, starter};
use xtask::questions;
use xtask::system::files;

use crate::support::{COURSE, Work, assert_says, grader_for, lab, starters};

const MANIFEST: &str = r#"format = 1
limits = { cpu_seconds = 1, memory_megabytes = 32, wall_seconds = 3, build_seconds = 30 }
[[checkpoint]]
name = "1-tiny"
title = "Tiny"
required = false
task = [
    { name = "bag", items = ["Bag"], points = 1, hints = ["", "", ""] },
    { name = "size", items = ["Bag::size"], points = 1, hints = ["", "", ""] },
    { name = "display", items = ["Bag::fmt"], points = 1, hints = ["", "", ""] },
    { name = "rule", items = ["Even"], points = 1, hints = ["", "", ""] },
]
"#;

const SOLUTION: &str = r#"use std::fmt::{self, Display};
#[derive(Clone)]
pub struct Bag {
    // lab:begin
    count: u8,
    // lab:end
}
impl Bag {
    pub fn new(count: u8) -> Self {
        // lab:begin Bag::new(count)
        Self { count }
        // lab:end
    }
    pub fn size(&self) -> u8 {
        // lab:begin Bag::size()
        self.count
        // lab:end
    }
}
impl Display for Bag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // lab:begin Bag::fmt(f)
        write!(f, "{}", self.count)
        // lab:end
    }
}
pub trait Rule {
    fn allows(&self, value: u8) -> bool;
}
pub struct Even;
impl Rule for Even {
    fn allows(&self, value: u8) -> bool {
        // lab:begin Even::allows(value)
        value % 2 == 0
        // lab:end
    }
}
"#;

const SUITE: &str = r#"use lab1_tiny::{Bag, Even, Rule};
use rstest::{fixture, rstest};
use sudoku_harness::Exam;
#[fixture] fn exam() -> Exam { Exam::begin(1) }
mod task_1_bag { use super::*; #[rstest] fn a(exam: Exam) { Bag::new(2).clone(); } }
mod task_2_size { use super::*; #[rstest] fn b(exam: Exam) { assert_eq!(Bag::new(2).size(), 2); } }
mod task_3_display { use super::*; #[rstest] fn c(exam: Exam) { Bag::new(2).to_string(); } }
mod task_4_rule { use super::*; #[rstest] fn d(exam: Exam) { assert!(Even.allows(2)); } }
"#;

/// The course, and the folder that must outlive it.
fn tiny_course(manifest: &str) -> anyhow::Result<(TempDir, Course)> {
    let root = TempDir::new()?;
    files::write(&root.path().join("labs/course.toml"), manifest)?;
    files::write(&root.path().join("labs/1-tiny/tests/suite.rs"), SUITE)?;
    files::write(&root.path().join("solutions/1-tiny/src/lib.rs"), SOLUTION)?;
    let course = Course::load(root.path())?;
    Ok((root, course))
}

/// The report on `lib`, and the item that is blamed for its first failure.
fn check(lib: &str) -> (CheckpointReport, Option<String>) {
    let (_root, course) = tiny_course(MANIFEST).unwrap();
    let lab = &course.checkpoints[0];
    let mut grader = grader_for(&course);
    let report = grader.check(&Submission::default().with_lib(lab, lib), lab, 1).unwrap();
    let blamed = report.first_failure().and_then(|case| grader.fault(lab, case).item);
    let blamed = blamed.map(str::to_owned);
    (report, blamed)
}

fn lost_tasks(report: &CheckpointReport) -> Vec<&str> {
    let lost = report.cases.iter().filter(|case| case.status != Status::Passed);
    lost.map(|case| case.task.as_str()).collect()
}

/// The solution without the text from `start` up to `end`.
fn without(start: &str, end: &str) -> String {
    let (before, rest) = SOLUTION.split_once(start).unwrap();
    let after = rest.find(end).map_or("", |index| &rest[index..]);
    format!("{before}{after}")
}

#[rstest]
#[case::a_method(without("    pub fn size", "}\nimpl Display"), "size", "`Bag::size` is missing")]
#[case::an_impl(
    without("impl Display", "pub trait"),
    "display",
    "`impl Display for Bag` is missing"
)]
#[case::a_trait_and_a_type(without("pub trait", "the end"), "rule", "`Even` is missing")]
#[case::a_derive(without("#[derive(Clone)]", "pub struct"), "bag", "`#[derive(Clone)]`")]
#[case::a_renamed_method(SOLUTION.replace("fn size", "fn length"), "size", "rename it to `size`")]
fn a_missing_item_costs_only_its_own_cases(
    #[case] lib: String,
    #[case] task: &str,
    #[case] phrase: &str,
) {
    let (report, _) = check(&lib);
    assert_eq!(lost_tasks(&report), [task], "{report:?}");
    assert_says(&report.first_failure().unwrap().message, phrase);
}

#[rstest]
#[case::by_deref(
    "pub struct Inner; impl Inner { pub fn size(&self) -> u8 { 2 } }
     impl std::ops::Deref for Bag { type Target = Inner; fn deref(&self) -> &Inner { &Inner } }"
)]
#[case::by_a_macro(
    "macro_rules! getter { ($name:ident) => { impl Bag { pub fn $name(&self) -> u8 { 2 } } } }
     getter!(size);"
)]
fn a_method_that_is_written_another_way_is_not_replaced(#[case] code: &str) {
    let (report, _) = check(&(without("    pub fn size", "}\nimpl Display") + code));
    assert!(report.passed(), "{report:?}");
}

#[rstest]
#[case::a_private_type("pub struct Even", "struct Even", "lib.rs:30 is private. Write `pub struct")]
#[case::a_private_method("pub fn size", "fn size", "`Bag::size` at labs/1-tiny/src/lib.rs:14 is")]
#[case::a_parameter("size(&self)", "size(&self, _: u8)", "result: pub fn size(&self) -> u8")]
fn a_change_that_the_suite_cannot_use_is_named(
    #[case] find: &str,
    #[case] put: &str,
    #[case] phrase: &str,
) {
    let (report, _) = check(&SOLUTION.replace(find, put));
    assert_says(&report.first_failure().unwrap().message, phrase);
}

#[test]
fn a_todo_blames_its_method_and_a_panic_blames_the_task() {
    let (_root, course) = tiny_course(MANIFEST).unwrap();
    let lab = &course.checkpoints[0];
    let (report, blamed) = check(&starter::with_task_unwritten(SOLUTION, lab, &lab.tasks[0]));
    assert_eq!(lost_tasks(&report), ["bag", "size", "display"]);
    assert_eq!(blamed.as_deref(), Some("Bag::new"));
    let (_, blamed) = check(&SOLUTION.replace("value % 2 == 0", "panic!()"));
    assert_eq!(blamed.as_deref(), Some("Even"));
}

#[test]
fn an_untouched_task_is_reported_at_its_first_todo() {
    let (_root, course) = tiny_course(MANIFEST).unwrap();
    let work = Submission::starters(&course).unwrap();
    let report = grader_for(&course).grade(&work, &[&course.checkpoints[0]], 1).unwrap();
    let message = &report.checkpoints[0].cases[0].message;
    assert_eq!(message, "`Bag::new` is not written yet: labs/1-tiny/src/lib.rs:8");
}

#[rstest]
#[case::none("[]", "course.toml:11: `rule` has no items")]
#[case::an_impl(r#"["impl Rule for Even"]"#, "an `impl` is named by its methods")]
#[case::taken(r#"["Bag"]"#, "`Bag` belongs to `bag` already")]
#[case::unknown(r#"["Odd"]"#, "does not declare `Odd`")]
#[case::too_few(r#"["Rule"]"#, "`Even::allows` belongs to no task")]
fn wrong_items_are_refused(#[case] items: &str, #[case] phrase: &str) {
    let checked =
        tiny_course(&MANIFEST.replace(r#"["Even"]"#, items)).and_then(|(_root, course)| {
            let lab = &course.checkpoints[0];
            starter::check_against_tasks(&course.starter(lab)?, lab)
        });
    assert_says(&format!("{:#}", checked.unwrap_err()), phrase);
}

#[test]
fn the_commands_name_a_method_with_its_line() {
    let solution = COURSE.solution(lab(9)).unwrap();
    let lib = starter::with_task_unwritten(&solution, lab(9), lab(9).task("display").unwrap());
    let line = lib.lines().position(|line| line.contains("fn fmt(")).unwrap() + 1;
    let work = Work::holding(&starters().with_lib(lab(9), &lib));
    files::write(&work.path("labs/9-types/src/mine.rs"), solution).unwrap();
    work.run("check 9 --case task_3_display").expect(
        1,
        &[
            "You have written `Values::fmt` in labs/9-types/src/mine.rs",
            &format!("write `Values::fmt` in labs/9-types/src/lib.rs:{line} "),
        ],
    );
    let panicking = COURSE.solution(lab(9)).unwrap().replace("self.given += 1;", "panic!();");
    let line = panicking.lines().position(|line| line.contains("panic!();")).unwrap() + 1;
    work.save(&starters().with_lib(lab(9), &panicking));
    work.run("check 9 --case example_of_iter")
        .expect(1, &[&format!("fix `Iter::next` in labs/9-types/src/lib.rs:{line} ")]);
    work.save(&starters());
    work.run("hint 9").expect(0, &["Hint 1 of 3 for `Values`"]);
}

#[test]
fn a_question_about_a_failed_type_shows_its_methods() {
    let (_root, course) = tiny_course(MANIFEST).unwrap();
    let lab = &course.checkpoints[0];
    let case = CaseReport::new(&lab.cases[3], Status::Failed, "Wrong.".into());
    let report = Report::new(1, vec![CheckpointReport::new(lab, vec![case])]);
    let work = Submission::solutions(&course).unwrap();
    let question = questions::about_failure(&course, &work, &report).unwrap();
    assert_says(&question.text, "Your `Even` fails");
    assert_says(&question.code, "fn allows(&self, value: u8) -> bool { value % 2 == 0 }");
}
