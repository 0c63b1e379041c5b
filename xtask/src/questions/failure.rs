//! "You fail this case. What went wrong?"

use super::listing::listing;
use super::question::{Kind, Question};
use crate::model::{CaseReport, Course, Report, Status, Submission};

const LINES_SHOWN: usize = 18;

/// A question about the first public case that went wrong, if one did. A `todo!` is not wrong.
pub fn about_failure(
    course: &Course,
    submission: &Submission,
    report: &Report,
) -> Option<Question> {
    let went_wrong = |case: &&CaseReport| {
        !case.private && !matches!(case.status, Status::Passed | Status::Todo | Status::Skipped)
    };
    let (lab, case) = (report.checkpoints.iter())
        .find_map(|lab| Some((lab, lab.cases.iter().find(went_wrong)?)))?;
    // The paragraph that names the pattern is the key, so it is not shown with the question.
    let is_key = |text: &&str| case.pattern.as_ref().is_some_and(|name| text.contains(name));
    let paragraphs = case.message.split("\n\n").filter(|text| !text.contains("cargo xtask check"));
    let (key, shown): (Vec<&str>, Vec<&str>) = paragraphs.partition(is_key);
    let message = shown.join("\n\n").lines().take(LINES_SHOWN).collect::<Vec<_>>().join("\n");

    let checkpoint = course.checkpoint(&lab.name).ok()?;
    let task = checkpoint.tasks.iter().find(|it| it.function == case.task)?;
    let (function, name) = (&case.task, case.name.rsplit("::").next().unwrap_or_default());
    let (text, answer) = match (case.status, key.first()) {
        (Status::NotCompiled, _) => (
            format!("{} could not be built. What is the problem, and how would you fix it?", lab.name),
            "The first error in the message, in their own words, and the line to change".into(),
        ),
        (Status::Timeout | Status::OutOfMemory, None) => (
            format!("Your `{function}` does not finish the case `{name}`. Why, and what would you change?"),
            "The loop or the call that does not end, and what should end it".into(),
        ),
        (_, key) => (
            format!("Your `{function}` fails the case `{name}`. What went wrong, and what would you change?"),
            key.map_or(
                format!("The grader knows no cause. Look for the line of `{function}` that gives this result"),
                |pattern| pattern.replace('\n', " "),
            ),
        ),
    };
    let (why, code) = match case.status {
        Status::NotCompiled => Default::default(),
        _ => (task.hints[0].clone(), listing(submission, checkpoint, function)),
    };
    Some(Question {
        code,
        listing: message,
        answer,
        why,
        ..Question::new(&lab.name, Kind::Failure, text)
    })
}
