//! "You fail this case. What went wrong?"

use super::listing::listing;
use super::question::{Kind, Question};
use crate::model::{CaseReport, Course, Report, Status, Submission, Task};

/// A longer message would push the other questions off the page.
const LINES_SHOWN: usize = 36;

/// A question about the first function that went wrong in a public case, if one did. A `todo!` is
/// not wrong.
pub fn about_failure(
    course: &Course,
    submission: &Submission,
    report: &Report,
) -> Option<Question> {
    let lab = report.checkpoints.iter().find(|lab| lab.cases.iter().any(went_wrong))?;
    let first = lab.cases.iter().find(|case| went_wrong(case))?;
    let mut of_function =
        lab.cases.iter().filter(|case| went_wrong(case) && case.task == first.task);
    let fits = |case: &&CaseReport| count_lines(&split_message(case).shown) <= LINES_SHOWN;
    let case = of_function.find(fits).unwrap_or(first);
    let Paragraphs { shown, key } = split_message(case);

    let checkpoint = course.checkpoint(&lab.name).ok()?;
    let function = checkpoint.task(&case.task).map_or(&*case.task, Task::main_item);
    let mut text = question_text(&lab.name, function, case, key.is_some());
    if lab.fallback.is_some() {
        text += " The case ran on the course's earlier labs, in place of yours.";
    }
    let mut code = String::new();
    if case.status != Status::NotCompiled {
        code = listing(submission, checkpoint, function);
    }
    let answer = answer_text(case, key);
    let question = Question::new(&lab.name, Kind::Failure, text);
    Some(Question { code, listing: shortened(shown), answer, ..question })
}

fn question_text(lab: &str, function: &str, case: &CaseReport, has_key: bool) -> String {
    if case.status == Status::NotCompiled {
        return format!("{lab} could not be built. What is the problem, and how would you fix it?");
    }
    let name = case.name.rsplit("::").next().unwrap_or_default();
    if did_not_finish(case) && !has_key {
        return format!(
            "Your `{function}` does not finish the case `{name}`. Why, and what would you change?"
        );
    }
    format!(
        "Your `{function}` fails the case `{name}`. What went wrong, and what would you change?"
    )
}

fn answer_text(case: &CaseReport, key: Option<&str>) -> String {
    if case.status == Status::NotCompiled {
        return "The first error in the message, in their own words, and the line to change".into();
    }
    if let Some(key) = key {
        return key.replace('\n', " ");
    }
    if did_not_finish(case) {
        return "The loop or the call that does not end, and what should end it".into();
    }
    "The grader knows no cause. Look for the line that gives this result".into()
}

fn did_not_finish(case: &CaseReport) -> bool {
    matches!(case.status, Status::Timeout | Status::OutOfMemory)
}

fn went_wrong(case: &CaseReport) -> bool {
    !case.private && !matches!(case.status, Status::Passed | Status::Todo | Status::Skipped)
}

/// The paragraphs of a case's message.
struct Paragraphs<'a> {
    shown: Vec<&'a str>,
    /// The one that names the cause. It is the key, so it is not shown with the question.
    key: Option<&'a str>,
}

fn split_message(case: &CaseReport) -> Paragraphs<'_> {
    let is_key = |text: &&str| case.pattern.as_ref().is_some_and(|name| text.contains(name));
    let paragraphs = case.message.split("\n\n").filter(|text| !text.contains("cargo xtask check"));
    let (keys, shown): (Vec<&str>, Vec<&str>) = paragraphs.partition(is_key);
    Paragraphs { shown, key: keys.first().copied() }
}

fn count_lines(paragraphs: &[&str]) -> usize {
    paragraphs.iter().map(|paragraph| paragraph.lines().count()).sum()
}

/// A paragraph is shown whole or not at all, since part of a grid may lack the cells that matter.
fn shortened(mut paragraphs: Vec<&str>) -> String {
    let count = paragraphs.len();
    while paragraphs.len() > 1 && count_lines(&paragraphs) > LINES_SHOWN {
        paragraphs.pop();
    }
    if paragraphs.len() < count {
        paragraphs.push("The rest of this message is too long to show here.");
    }
    paragraphs.join("\n\n")
}
