//! The instructor's page: how the class did, and what to go over in the next lecture.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use askama::Template;
use xtask::course::{Case, Checkpoint};
use xtask::report::{CaseReport, Points, Report, Status};

use super::html::{self, Fraction};
use super::records::Reproduction;
use crate::model::{Policy, Standing, Student};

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
    students: Vec<&'a Student>,
}

#[derive(Template)]
#[template(path = "class.html")]
struct OverviewPage<'a> {
    title: &'a str,
    policy: &'a Policy<'a>,
    standings: &'a [Standing<'a>],
    warnings: &'a [String],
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

    pub fn add(&mut self, student: &'a Student, report: &Report, reproduce: &[Reproduction<'_>]) {
        let mut seen: Vec<&str> = Vec::new();
        for lab in &report.checkpoints {
            for case in &lab.cases {
                let passed = self.cases.entry((lab.name.clone(), case.name.clone())).or_default();
                passed.part += usize::from(case.status == Status::Passed);
                passed.whole += 1;
            }
            // Cases go simplest first, so later failures mostly follow from the first. A lab that
            // does not compile gives its message to all that build on it.
            let Some(case) = lab.first_failure().filter(|case| !seen.contains(&&*case.message))
            else {
                continue;
            };
            seen.push(&case.message);
            let command = reproduce.iter().find(|how| how.checkpoint == lab.name);
            let mistake =
                self.mistakes.entry((lab.name.clone(), describe(case))).or_insert_with(|| {
                    Mistake {
                        example: case.message.clone(),
                        command: command.map(|how| how.command.clone()).unwrap_or_default(),
                        students: Vec::new(),
                    }
                });
            mistake.students.push(student);
        }
    }

    pub fn render(&self, standings: &[Standing<'_>], warnings: &[String]) -> Result<String> {
        let scores: Vec<f64> =
            standings.iter().filter_map(|one| Some(one.score()?.value())).collect();
        let mut mistakes: Vec<_> = self.mistakes.iter().collect();
        mistakes.sort_by_key(|(_, mistake)| Reverse(mistake.students.len()));
        let labs = self.policy.checkpoints.iter().map(|lab| (&*lab.name, self.pass_rates(lab)));
        html::render(&OverviewPage {
            title: "the class",
            policy: self.policy,
            standings,
            warnings,
            scored: scores.len(),
            histogram: Histogram::of(scores, self.policy.max_score().value()),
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
        (None, Status::NotCompiled) => "missing, or does not compile".to_owned(),
        (None, Status::Todo) => format!("{} is not written", case.task),
        (None, Status::Failed) => format!("fails {}", case.name),
        (None, status) => format!("{status} in {}", case.task),
    }
}
