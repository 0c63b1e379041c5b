//! What one student is told. It is made from `Report::for_student` alone.

use anyhow::Result;
use askama::Template;
use xtask::model::{CaseReport, CheckpointReport, Report, Status, TaskReport};

use super::html::{self, Fraction};
use super::message::{self, Block};
use crate::model::{Grade, ManualMark, Outcome, Policy, Scale, Score};
use crate::scoring::feedback_plan::is_shared_whole;

const UNUSABLE: &str = "Your upload could not be used. Please hand it in again.";

pub struct Feedback {
    name: String,
    headline: String,
    /// How the headline comes from the points below it.
    workings: Vec<String>,
    notes: Vec<String>,
    manual: Vec<ManualMark>,
    labs: Vec<Lab>,
    /// How to run the cases again, if any were run.
    rerun: Option<String>,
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
    pub fn new(grade: &Grade, report: Option<&Report>, policy: &Policy<'_>, scale: Scale) -> Self {
        let mut labs: Vec<Lab> = Vec::new();
        for report in
            report.map(Report::for_student).into_iter().flat_map(|report| report.checkpoints)
        {
            let unbuilt = why_unbuilt(&report, &labs, grade, policy);
            labs.push(Lab { report, unbuilt });
        }
        Self {
            name: grade.student.name.clone(),
            headline: headline(grade, scale),
            workings: workings(grade, scale),
            notes: grade.student_notes(),
            manual: grade.manual.clone(),
            labs,
            rerun: report.map(rerun),
        }
    }

    /// For work that several students get back at once. It says nothing that is about only one.
    pub fn shared(
        members: &[&Grade],
        report: Option<&Report>,
        policy: &Policy<'_>,
        scale: Scale,
    ) -> Self {
        let first = members[0];
        let mut feedback = Self::new(first, report, policy, scale);
        if let (Some(group), [_, _, ..]) = (&first.student.group, members) {
            feedback.name.clone_from(group);
        }
        if is_shared_whole(members.iter().copied()) {
            return feedback;
        }
        if let Some(graded) = first.outcome.graded() {
            // The gradebook's scale includes the manual items, which differ between the members.
            feedback.headline = match policy.manual[..] {
                [] => scale.show(scale.score(graded.score.value())),
                _ => format!("{} of {}", graded.score, graded.max_score),
            };
        } else {
            feedback.headline = UNUSABLE.to_owned();
        }
        feedback.workings = vec![
            "This is what the group's work earned. Your own grade is in the gradebook.".into(),
        ];
        feedback.notes = first.outcome.notes();
        feedback.manual.clear();
        feedback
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

fn headline(grade: &Grade, scale: Scale) -> String {
    match (grade.score, &grade.outcome) {
        (Some(Score::Excused), _) => "Excused".to_owned(),
        (Some(score), _) => scale.show(score),
        (None, Outcome::Graded(_)) => "No total yet".to_owned(),
        (None, Outcome::Unusable(_)) => UNUSABLE.to_owned(),
        (None, Outcome::Missing) if grade.holds.is_empty() => "Nothing was handed in".to_owned(),
        (None, _) => "Not graded yet".to_owned(),
    }
}

/// A student's own grader has no private suite and no solutions, so its score may differ.
fn rerun(report: &Report) -> String {
    let seed = report.seed;
    let labs = &report.checkpoints;
    let names = Vec::from_iter(labs.iter().map(|lab| lab.name.as_str())).join(",");
    let mut text = format!(
        "To run the public cases on the same puzzles, use `cargo xtask grade --seed {seed} --checkpoints {names}`."
    );
    if labs.iter().any(|lab| lab.fallback.is_some()) {
        text += " That command gives a lower score than this page, because it runs every lab on your own earlier labs.";
    }
    if labs.iter().flat_map(|lab| &lab.cases).any(|case| case.private) {
        text += " It leaves out the private cases and their points.";
    }
    text
}

fn workings(grade: &Grade, scale: Scale) -> Vec<String> {
    let mut sentences = Vec::new();
    if grade.score.is_some() && !grade.holds.is_empty() {
        sentences.push("This score is not final.".to_owned());
    }
    let in_course = grade.score.and_then(Score::in_course);
    if let Some(points) = in_course
        && scale.differs()
    {
        let out_of = scale.course;
        sentences.push(format!(
            "That is {points} of {out_of} in the course's points, which the parts below use."
        ));
    }
    if let Some(graded) = grade.outcome.graded()
        && (in_course != Some(graded.score) || !grade.manual.is_empty())
    {
        let what = if grade.manual.is_empty() { "The work itself" } else { "Your code" };
        sentences.push(format!("{what} earned {} of {}.", graded.score, graded.max_score));
    }
    sentences
}

/// A lab that is missing or does not compile gives its message to all that build on it.
fn why_unbuilt(
    lab: &CheckpointReport,
    before: &[Lab],
    grade: &Grade,
    policy: &Policy<'_>,
) -> Option<Unbuilt> {
    let mut public = lab.cases.iter().filter(|case| !case.private);
    let error = &public.clone().next()?.message;
    if !public.all(|case| case.status == Status::NotCompiled) {
        return None;
    }
    let missing = &grade.outcome.graded()?.missing;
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
