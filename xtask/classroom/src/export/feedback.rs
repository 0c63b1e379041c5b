//! What one student is told. It is made from `Report::for_student` alone.

use anyhow::Result;
use askama::Template;
use xtask::model::{CaseReport, Checkpoint, CheckpointReport, Points, Report, Status, TaskReport};

use super::html::{self, Fraction};
use super::message::{self, Block};
use crate::model::{ManualMark, Mark, Policy, Standing};

pub struct Feedback {
    name: String,
    headline: String,
    /// How the headline comes from the points below it.
    workings: Vec<String>,
    notes: Vec<String>,
    manual: Vec<ManualMark>,
    labs: Vec<Lab>,
    seed: Option<u64>,
}

struct Lab {
    report: CheckpointReport,
    /// Why none of its cases ran, if none did.
    unbuilt: Option<Unbuilt>,
}

enum Unbuilt {
    Missing,
    /// The fault is in this other lab.
    Needs(String),
    Error(String),
}

#[derive(Template)]
#[template(path = "feedback.html")]
struct FeedbackPage<'a> {
    title: &'a str,
    feedback: &'a Feedback,
}

#[derive(Template)]
#[template(path = "feedback.txt")]
struct FeedbackText<'a> {
    feedback: &'a Feedback,
}

impl Feedback {
    /// `out_of` is what the student's gradebook shows the score out of.
    pub fn new(
        standing: &Standing<'_>,
        report: Option<&Report>,
        policy: &Policy<'_>,
        out_of: Points,
    ) -> Self {
        let max_score = policy.max_score();
        let headline = match standing.mark {
            Some(Mark::Score(score)) => {
                format!("{} of {out_of}", Mark::scale(score, max_score, out_of))
            }
            Some(Mark::Excused) => "Excused".to_owned(),
            None if standing.student.attempts.is_empty() && standing.doubts.is_empty() => {
                "Nothing was handed in".to_owned()
            }
            None if standing.earned().is_some() => "No total yet".to_owned(),
            None => "Not graded yet".to_owned(),
        };
        let is_held = standing.mark.is_some() && !standing.doubts.is_empty();
        let scaled = standing.score().filter(|_| out_of != max_score);
        let is_all = standing.earned() == standing.score() && policy.manual.is_empty();
        let what = if policy.manual.is_empty() { "The work itself" } else { "Your code" };
        let workings = [
            is_held.then(|| "This score is not final.".to_owned()),
            scaled.map(|score| format!("That is {score} of {max_score} in the course's points, which the rest of this page uses.")),
            (standing.earned().filter(|_| !is_all)).map(|earned| format!("{what} earned {earned} of {}.", policy.code_points())),
        ];
        let mut labs: Vec<Lab> = Vec::new();
        for report in
            report.map(Report::for_student).into_iter().flat_map(|report| report.checkpoints)
        {
            let unbuilt = why_unbuilt(&report, &labs, standing, policy);
            labs.push(Lab { report, unbuilt });
        }
        Self {
            name: standing.student.name.clone(),
            headline,
            workings: workings.into_iter().flatten().collect(),
            notes: standing.student_notes(),
            manual: standing.manual.clone(),
            labs,
            seed: report.map(|report| report.seed),
        }
    }

    /// For work that several students get back at once. It says nothing that is about only one.
    pub fn shared(
        members: &[&Standing<'_>],
        report: Option<&Report>,
        policy: &Policy<'_>,
        out_of: Points,
    ) -> Self {
        let (first, mut standing) = (members[0], members[0].clone());
        let is_alike = |one: &&Standing<'_>| {
            (one.mark, &one.adjustments, &one.manual)
                == (first.mark, &first.adjustments, &first.manual)
        };
        let name = first.student.group.clone().unwrap_or_else(|| first.student.name.clone());
        if members.iter().all(is_alike) {
            return Self { name, ..Self::new(first, report, policy, out_of) };
        }
        (standing.mark, standing.manual) = (first.earned().map(Mark::Score), Vec::new());
        standing.adjustments = vec![
            "This is what the group's work earned. Your own grade is in the gradebook.".into(),
        ];
        let code =
            Policy { checkpoints: policy.checkpoints.clone(), manual: Vec::new(), ..*policy };
        let out_of = if policy.manual.is_empty() { out_of } else { code.max_score() };
        Self { name, ..Self::new(&standing, report, &code, out_of) }
    }

    pub fn to_html(&self) -> Result<String> {
        html::render(&FeedbackPage { title: &self.name, feedback: self })
    }

    pub fn to_text(&self) -> Result<String> {
        html::render(&FeedbackText { feedback: self })
    }

    /// The lab to fix first: later failures mostly follow from its first.
    fn start(&self) -> Option<&Lab> {
        self.labs.iter().find(|lab| !lab.report.passed())
    }

    fn is_start(&self, lab: &Lab) -> bool {
        self.start().is_some_and(|start| start.report.name == lab.report.name)
    }
}

/// A lab that is missing or does not compile gives its message to all that build on it.
fn why_unbuilt(
    lab: &CheckpointReport,
    before: &[Lab],
    standing: &Standing<'_>,
    policy: &Policy<'_>,
) -> Option<Unbuilt> {
    let mut public = lab.cases.iter().filter(|case| !case.private);
    let error = &public.clone().next()?.message;
    if !public.all(|case| case.status == Status::NotCompiled) {
        return None;
    }
    let missing = &standing.outcome.graded()?.missing;
    if missing.contains(&lab.name) {
        return Some(Unbuilt::Missing);
    }
    let below = policy.course.foundations(policy.course.checkpoint(&lab.name).ok()?);
    let absent = below.iter().map(|below| &below.name).find(|name| missing.contains(name));
    let is_same =
        |other: &&Lab| matches!(&other.unbuilt, Some(Unbuilt::Error(same)) if same == error);
    Some(match before.iter().find(is_same).map(|other| &other.report.name).or(absent) {
        Some(other) => Unbuilt::Needs(other.clone()),
        None => Unbuilt::Error(error.clone()),
    })
}

impl Lab {
    /// A function that is not written says the same for each of its cases.
    fn failures(&self) -> Vec<&CaseReport> {
        let mut failures =
            Vec::from_iter(self.report.cases.iter().filter(|case| case.status != Status::Passed));
        failures.dedup_by(|next, one| next.message == one.message && !next.private);
        failures
    }

    /// What is wrong, if no case ran.
    fn fault(&self) -> Option<String> {
        let name = &self.report.name;
        Some(match self.unbuilt.as_ref()? {
            Unbuilt::Missing => format!(
                "{name} was not in what you handed in. Run `cargo xtask submit`, and hand in the zip that it writes."
            ),
            Unbuilt::Needs(other) => format!(
                "{name} builds on {other}, so it cannot be tested until that is handed in and compiles."
            ),
            Unbuilt::Error(_) => format!("{name} did not compile, so it could not be tested."),
        })
    }

    fn compiler_message(&self) -> Option<&str> {
        if let Some(Unbuilt::Error(message)) = &self.unbuilt { Some(message) } else { None }
    }
}

fn passed(task: &TaskReport<'_>) -> Fraction {
    let part = task.cases.iter().filter(|case| case.status == Status::Passed).count();
    Fraction { part, whole: task.cases.len() }
}

/// One line for a gradebook's column of comments. A system may show it as HTML, so it has none of
/// a user's own words.
pub fn comment(standing: &Standing<'_>, policy: &Policy<'_>) -> String {
    let lab = |(place, lab): (usize, &&Checkpoint)| {
        let worth: Points = lab.cases.iter().map(|case| case.points).sum();
        Some(format!("{} earned {} of {worth}.", lab.name, standing.checkpoint(place)?))
    };
    let mut sentences = Vec::from_iter(policy.checkpoints.iter().enumerate().filter_map(lab));
    sentences.extend(standing.manual.iter().map(|mark| mark.in_words() + "."));
    let notes =
        standing.adjustments.iter().filter(|sentence| Some(*sentence) != standing.note.as_ref());
    sentences.extend(notes.cloned());
    let failure = standing.outcome.graded().and_then(|graded| graded.first_failure.as_ref());
    sentences.extend(failure.map(|(lab, function)| match function {
        Some(function) => format!("Start with {function} in {lab}."),
        None => format!("Start with {lab}, which is missing or did not compile."),
    }));
    sentences.join(" ")
}
