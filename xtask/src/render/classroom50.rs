//! Classroom 50's `result.json`: one test for each function, in whole points.

use std::env;
use std::time::SystemTime;

use serde_json::json;

use crate::model::{Points, Report, Status};

/// The report as Classroom 50 reads it. Its runner's variables say whose it is.
pub fn render(report: &Report) -> String {
    let required = report.checkpoints.iter().filter(|checkpoint| checkpoint.required);
    let tasks: Vec<_> = required.flat_map(|lab| lab.tasks().map(move |task| (lab, task))).collect();
    let maxima = Vec::from_iter(tasks.iter().map(|(_, task)| task.max_score.value()));
    let whole_maxima = apportion(whole(report.max_score), &maxima, &vec![u64::MAX; tasks.len()]);
    let scores = Vec::from_iter(tasks.iter().map(|(_, task)| task.score.value()));
    let whole_scores = apportion(whole(report.score), &scores, &whole_maxima);
    let mut tests = Vec::new();
    for (index, (checkpoint, task)) in tasks.iter().enumerate() {
        tests.push(json!({
            "test-name": format!("{}: {}", checkpoint.name, task.name),
            "passed": task.cases.iter().all(|case| case.status == Status::Passed),
            "score": whole_scores[index],
            "max-score": whole_maxima[index],
        }));
    }
    let variable = |name: &str| env::var(name).unwrap_or_default();
    let result = json!({
        "schema": "classroom50/result/v1",
        "classroom": variable("CLASSROOM"),
        "assignment": variable("ASSIGNMENT"),
        "submission": variable("SUBMISSION_TAG"),
        "commit": variable("COMMIT_URL"),
        "release": variable("RELEASE_URL"),
        "review": variable("REVIEW_URL"),
        "datetime": humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        "score": whole(report.score),
        "max-score": whole(report.max_score),
        "tests": tests,
    });
    format!("{result:#}")
}

fn whole(points: Points) -> u64 {
    points.value().round() as u64
}

/// Whole numbers near `shares` that add up to `total`. The runner rejects a score above its `cap`.
fn apportion(total: u64, shares: &[f64], caps: &[u64]) -> Vec<u64> {
    let mut wholes: Vec<u64> =
        shares.iter().zip(caps).map(|(&share, &cap)| cap.min(share as u64)).collect();
    // Each point that is left goes to the share with the largest remainder.
    for _ in wholes.iter().sum()..total {
        let remainder = |index: &usize| shares[*index] - wholes[*index] as f64;
        let below_cap = (0..shares.len()).filter(|&index| wholes[index] < caps[index]);
        if let Some(index) =
            below_cap.max_by(|one, other| remainder(one).total_cmp(&remainder(other)))
        {
            wholes[index] += 1;
        }
    }
    wholes
}

#[test]
fn half_points_never_put_a_score_above_its_maximum() {
    let maxima = [2.5, 0.5, 1.5, 0.25, 3.0, 2.5];
    let whole_maxima = apportion(10, &maxima, &[u64::MAX; 6]);
    assert_eq!(whole_maxima.iter().sum::<u64>(), 10);
    for passed in 0..1 << maxima.len() {
        let scores =
            Vec::from_iter((0..6).map(|task| maxima[task] * f64::from(passed >> task & 1)));
        let total = whole(Points::new(scores.iter().sum()));
        let whole_scores = apportion(total, &scores, &whole_maxima);
        assert_eq!(whole_scores.iter().sum::<u64>(), total);
        assert!(
            whole_scores
                .iter()
                .zip(&whole_maxima)
                .all(|(whole_scores, whole_maxima)| whole_scores <= whole_maxima)
        );
    }
}
