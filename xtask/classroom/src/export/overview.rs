//! The instructor's page: how the class did, and what to go over in the next lecture.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use askama::Template;
use xtask::model::{Case, CaseReport, Checkpoint, Points, Report, Status};

use super::html::{self, Fraction};
use super::message::{self, Block};
use super::records::Reproduction;
use super::similar::{PUBLISHED, SimilarPair};
use crate::model::{Change, Conclusion, Graded, Mark, Outcome, Policy, Standing};

const BINS: usize = 10;

/// Counts that are gathered one report at a time.
pub struct Overview<'a> {
    policy: &'a Policy<'a>,
    /// By checkpoint and case: how many passed, and how many were run.
    cases: BTreeMap<(String, String), Fraction>,
    /// By checkpoint and description.
    mistakes: BTreeMap<(String, String), Mistake<'a>>,
}

struct Mistake<'a> {
    example: String,
    command: String,
    students: Vec<&'a Standing<'a>>,
}

#[derive(Template)]
#[template(path = "class.html")]
struct OverviewPage<'a> {
    title: &'a str,
    policy: &'a Policy<'a>,
    conclusion: &'a Conclusion<'a>,
    /// How many students have each name.
    names: BTreeMap<&'a str, usize>,
    to_look_at: Vec<&'a Standing<'a>>,
    struggling: Vec<(&'a Standing<'a>, &'a Graded)>,
    similar: &'a [SimilarPair<'a>],
    /// Whether some totals wait for marks, so that the chart shows what the code earned.
    is_waiting: bool,
    scored: usize,
    histogram: Option<Histogram>,
    mistakes: Vec<(&'a (String, String), &'a Mistake<'a>)>,
    pass_rates: Vec<(&'a str, Vec<(&'a Case, Fraction)>)>,
}

struct Histogram {
    median: Points,
    mean: Points,
    /// Each one's lowest score, and its students out of the tallest one's.
    bins: Vec<(Points, Fraction)>,
}

impl<'a> Overview<'a> {
    pub fn new(policy: &'a Policy<'a>) -> Self {
        Self { policy, cases: BTreeMap::new(), mistakes: BTreeMap::new() }
    }

    pub fn add(
        &mut self,
        standing: &'a Standing<'a>,
        report: &Report,
        reproduce: &[Reproduction<'_>],
    ) {
        for lab in &report.checkpoints {
            for case in &lab.cases {
                let passed = self.cases.entry((lab.name.clone(), case.name.clone())).or_default();
                passed.part += usize::from(case.status == Status::Passed);
                passed.whole += 1;
            }
        }
        // Cases go simplest first, so later failures mostly follow from the first.
        let first = report.checkpoints.iter().find_map(|lab| Some((lab, lab.first_failure()?)));
        let Some((lab, case)) = first else { return };
        let is_missing =
            standing.outcome.graded().is_some_and(|graded| graded.missing.contains(&lab.name));
        let (what, example) = match is_missing {
            true => {
                ("not handed in".to_owned(), format!("{} was not in what you handed in.", lab.name))
            }
            false => (describe(case), case.message.clone()),
        };
        let command = reproduce.first().map(|how| how.command.clone()).unwrap_or_default();
        let mistake = self.mistakes.entry((lab.name.clone(), what));
        mistake
            .or_insert(Mistake { example, command, students: Vec::new() })
            .students
            .push(standing);
    }

    pub fn render(
        &self,
        conclusion: &Conclusion<'_>,
        similar: &[SimilarPair<'_>],
    ) -> Result<String> {
        let (standings, code_points) = (&conclusion.standings, self.policy.code_points().value());
        let is_waiting =
            self.policy.manual.iter().any(|item| !conclusion.awaiting(&item.name).is_empty());
        let max_score = if is_waiting { code_points } else { self.policy.max_score().value() };
        let score = |one: &Standing<'_>| if is_waiting { one.earned() } else { one.score() };
        let scores = Vec::from_iter(standings.iter().filter_map(score).map(Points::value));
        let mut mistakes: Vec<_> = self.mistakes.iter().collect();
        mistakes.sort_by_key(|(_, mistake)| Reverse(mistake.students.len()));
        let mut struggling =
            Vec::from_iter(standings.iter().filter_map(|one| Some((one, one.outcome.graded()?))));
        struggling.retain(|(one, graded)| {
            2.0 * graded.score.value() < code_points && one.mark != Some(Mark::Excused)
        });
        struggling.sort_by_key(|(_, graded)| graded.score);
        let mut names = BTreeMap::new();
        standings.iter().for_each(|one| *names.entry(&*one.student.name).or_default() += 1);
        let labs = self.policy.checkpoints.iter().map(|lab| (&*lab.name, self.pass_rates(lab)));
        html::render(&OverviewPage {
            title: "the class",
            policy: self.policy,
            conclusion,
            names,
            to_look_at: conclusion.to_look_at(),
            struggling,
            similar,
            is_waiting,
            scored: scores.len(),
            histogram: Histogram::of(scores, max_score),
            mistakes,
            pass_rates: labs.filter(|(_, cases)| !cases.is_empty()).collect(),
        })
    }

    fn pass_rates(&self, lab: &'a Checkpoint) -> Vec<(&'a Case, Fraction)> {
        let rate =
            |case: &'a Case| Some((case, *self.cases.get(&(lab.name.clone(), case.name.clone()))?));
        lab.cases.iter().filter_map(rate).collect()
    }
}

impl OverviewPage<'_> {
    fn has_namesake(&self, standing: &Standing<'_>) -> bool {
        self.names[&*standing.student.name] > 1
    }

    fn standing_of(&self, change: &Change) -> Option<&Standing<'_>> {
        self.conclusion.standings.iter().find(|one| one.student.key == change.student)
    }
}

/// Where the grader failed there is no feedback, and the record says why.
fn page_of(standing: &Standing<'_>) -> String {
    match standing.outcome {
        Outcome::GraderError(_) => format!("reports/{}.json", standing.student.slug),
        _ => format!("feedback/{}.html", standing.student.slug),
    }
}

impl Histogram {
    fn of(mut scores: Vec<f64>, max_score: f64) -> Option<Self> {
        scores.sort_by(f64::total_cmp);
        let count = scores.len();
        let median = Points::new(scores[count.checked_sub(1)? / 2].midpoint(scores[count / 2]));
        let mean = Points::new(scores.iter().sum::<f64>() / count as f64);
        let mut bins = [0; BINS];
        for score in &scores {
            bins[((score * BINS as f64 / max_score) as usize).min(BINS - 1)] += 1;
        }
        let whole = bins.into_iter().max()?;
        let bin = |(index, part)| {
            (Points::new(max_score * index as f64 / BINS as f64), Fraction { part, whole })
        };
        Some(Self { median, mean, bins: bins.into_iter().enumerate().map(bin).collect() })
    }
}

fn describe(case: &CaseReport) -> String {
    match (&case.pattern, case.status) {
        (Some(pattern), _) => format!("{pattern}, in {}", case.task),
        (None, Status::NotCompiled) => "does not compile".to_owned(),
        (None, Status::Todo) => format!("{} is not written", case.task),
        (None, Status::Failed) => format!("fails {}", case.name),
        (None, status) => format!("{status} in {}", case.task),
    }
}
