//! The instructor's page: how the class did, and what to go over in the next lecture.

use std::collections::BTreeMap;

use anyhow::Result;
use askama::Template;
use xtask::model::{Case, Checkpoint, Points};

use super::analysis::Analysis;
use super::attention::{self, ActionItem};
use super::conclusion::Conclusion;
use super::html::{self, Fraction};
use super::message::{self, Block};
use super::similar::PUBLISHED;
use crate::model::{Grade, Graded, Outcome, Policy, Score};

const BINS: usize = 10;

#[derive(Template)]
#[template(path = "class.html")]
struct OverviewPage<'a> {
    title: &'a str,
    policy: &'a Policy<'a>,
    conclusion: &'a Conclusion<'a>,
    analysis: &'a Analysis,
    by_key: BTreeMap<&'a str, &'a Grade>,
    /// How many students have each name.
    name_counts: BTreeMap<&'a str, usize>,
    to_look_at: Vec<ActionItem<'a>>,
    set_by_hand: Vec<(&'a Grade, &'a str)>,
    struggling: Vec<(&'a Grade, &'a Graded)>,
    /// Whether some totals wait for marks, so that the chart shows what the code earned.
    is_waiting: bool,
    scored: usize,
    histogram: Option<Histogram>,
    /// The checkpoints that anyone has a score in.
    labs: Vec<&'a Checkpoint>,
}

struct Histogram {
    median: Points,
    mean: Points,
    /// Each one's lowest score, and its students out of the tallest one's.
    bins: Vec<(Points, Fraction)>,
}

pub(super) fn render(conclusion: &Conclusion<'_>, analysis: &Analysis) -> Result<String> {
    let Conclusion { policy, grades, scale, .. } = conclusion;
    let is_waiting = policy.manual.iter().any(|item| !conclusion.awaiting(&item.name).is_empty());
    let out_of = if is_waiting { policy.code_points() } else { scale.gradebook };
    let score = |grade: &Grade| {
        if is_waiting { grade.earned() } else { grade.score.and_then(Score::in_gradebook) }
    };
    let scores = Vec::from_iter(grades.iter().filter_map(score).map(Points::value));
    let mut name_counts = BTreeMap::new();
    for grade in grades {
        *name_counts.entry(grade.student.name.as_str()).or_default() += 1;
    }
    let mut labs = policy.checkpoints.clone();
    labs.retain(|lab| analysis.pass_rates.contains_key(&lab.name));
    html::render(&OverviewPage {
        title: "the class",
        policy,
        conclusion,
        analysis,
        by_key: grades.iter().map(|grade| (grade.student.key.as_str(), grade)).collect(),
        name_counts,
        to_look_at: attention::to_look_at(conclusion),
        set_by_hand: attention::set_by_hand(conclusion),
        struggling: struggling(grades),
        is_waiting,
        scored: scores.len(),
        histogram: Histogram::of(scores, out_of.value()),
        labs,
    })
}

/// Those whose code earned less than half of its points, the lowest first.
fn struggling(grades: &[Grade]) -> Vec<(&Grade, &Graded)> {
    let mut struggling = Vec::new();
    for grade in grades {
        if let Some(graded) = grade.outcome.graded()
            && 2.0 * graded.score.value() < graded.max_score.value()
            && grade.score != Some(Score::Excused)
            && !grade.student.has_dropped
        {
            struggling.push((grade, graded));
        }
    }
    struggling.sort_by_key(|(_, graded)| graded.score);
    struggling
}

impl OverviewPage<'_> {
    fn has_namesake(&self, grade: &Grade) -> bool {
        self.name_counts[grade.student.name.as_str()] > 1
    }

    fn grade_at(&self, index: &usize) -> &Grade {
        &self.conclusion.grades[*index]
    }

    fn pass_rates<'c>(&self, lab: &'c Checkpoint) -> Vec<(&'c Case, Fraction)> {
        let rates = &self.analysis.pass_rates[&lab.name];
        lab.cases.iter().filter_map(|case| Some((case, *rates.get(&case.name)?))).collect()
    }
}

/// Where the grader failed there is no feedback, and the record says why.
fn page_of(grade: &Grade) -> String {
    match grade.outcome {
        Outcome::GraderError(_) => format!("reports/{}.json", grade.student.slug),
        _ => format!("feedback/{}.html", grade.student.slug),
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
