//! "You fail this case. What went wrong?"

use super::question::{Kind, Question};
use crate::model::{CaseReport, Course, Report, Status};

const LINES_SHOWN: usize = 22;

/// A question about the first public case that went wrong, if one did. A `todo!` is not wrong.
pub fn about_failure(course: &Course, report: &Report) -> Option<Question> {
    let went_wrong = |case: &&CaseReport| {
        !case.private && !matches!(case.status, Status::Passed | Status::Todo | Status::Skipped)
    };
    let (lab, case) = (report.checkpoints.iter())
        .find_map(|lab| Some((lab, lab.cases.iter().find(went_wrong)?)))?;
    // The paragraph that names the pattern is the key, so it is not shown with the question.
    let is_key = |text: &&str| case.pattern.as_ref().is_some_and(|name| text.contains(name));
    let paragraphs = case.message.split("\n\n").filter(|text| !text.contains("cargo xtask check"));
    let (key, shown): (Vec<&str>, Vec<&str>) = paragraphs.partition(is_key);
    let listing = shown.join("\n\n").lines().take(LINES_SHOWN).collect::<Vec<_>>().join("\n");

    let task =
        course.checkpoint(&lab.name).ok()?.tasks.iter().find(|it| it.function == case.task)?;
    let function = &case.task;
    let (text, answer) = match (case.status, key.first()) {
        (Status::NotCompiled, _) => (
            format!("{} could not be built. What is the problem, and how would you fix it?", lab.name),
            "The first error in the message, in their own words, and the line to change".into(),
        ),
        (_, key) => (
            format!("Your `{function}` fails this case. What went wrong, and what would you change?"),
            key.map_or(
                format!("The grader knows no cause. Look for the line of `{function}` that gives this result"),
                |pattern| pattern.replace('\n', " "),
            ),
        ),
    };
    let why =
        if case.status == Status::NotCompiled { String::new() } else { task.hints[0].clone() };
    Some(Question { listing, answer, why, ..Question::new(&lab.name, Kind::Failure, text) })
}
