//! Classroom 50's `result.json`: one test for each function, in whole points.

use std::env;
use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::json;

use crate::model::{Points, Report, Status};

/// The report as Classroom 50 reads it. Its runner's variables say whose it is.
pub fn render(report: &Report) -> String {
    let required = report.checkpoints.iter().filter(|checkpoint| checkpoint.required);
    let tasks: Vec<_> = required.flat_map(|lab| lab.tasks().map(move |task| (lab, task))).collect();
    let worths = Vec::from_iter(tasks.iter().map(|(_, task)| task.max_score.value()));
    let offered = apportion(whole(report.max_score), &worths, &vec![u64::MAX; tasks.len()]);
    let earnings = Vec::from_iter(tasks.iter().map(|(_, task)| task.score.value()));
    let earned = apportion(whole(report.score), &earnings, &offered);
    let mut tests = Vec::new();
    for (index, (checkpoint, task)) in tasks.iter().enumerate() {
        tests.push(json!({
            "test-name": format!("{}: {}", checkpoint.name, task.function),
            "passed": task.cases.iter().all(|case| case.status == Status::Passed),
            "score": earned[index],
            "max-score": offered[index],
        }));
    }
    let given = |name: &str| env::var(name).unwrap_or_default();
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let result = json!({
        "schema": "classroom50/result/v1",
        "classroom": given("CLASSROOM"),
        "assignment": given("ASSIGNMENT"),
        "submission": given("SUBMISSION_TAG"),
        "commit": given("COMMIT_URL"),
        "release": given("RELEASE_URL"),
        "review": given("REVIEW_URL"),
        "datetime": utc(now.as_secs()),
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
    let mut wholes =
        Vec::from_iter(shares.iter().zip(caps).map(|(&share, &cap)| cap.min(share as u64)));
    for _ in wholes.iter().sum()..total {
        let owed = |index: &usize| shares[*index] - wholes[*index] as f64;
        let open = (0..shares.len()).filter(|&index| wholes[index] < caps[index]);
        if let Some(index) = open.max_by(|one, other| owed(one).total_cmp(&owed(other))) {
            wholes[index] += 1;
        }
    }
    wholes
}

/// The one date that this crate writes. A calendar crate would cost every student's first build.
fn utc(seconds: u64) -> String {
    let (mut year, mut month, mut day) = (1970, 1, seconds / 86_400);
    loop {
        let length = match month {
            2 => 28 + u64::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if day < length {
            break;
        }
        (year, month, day) = (year + month / 12, month % 12 + 1, day - length);
    }
    let (hour, minute, second) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    format!("{year}-{month:02}-{:02}T{hour:02}:{minute:02}:{second:02}Z", day + 1)
}

#[test]
fn half_points_never_put_a_score_above_its_maximum() {
    let worths = [2.5, 0.5, 1.5, 0.25, 3.0, 2.5];
    let offered = apportion(10, &worths, &[u64::MAX; 6]);
    assert_eq!(offered.iter().sum::<u64>(), 10);
    for passed in 0..1 << worths.len() {
        let earnings =
            Vec::from_iter((0..6).map(|task| worths[task] * f64::from(passed >> task & 1)));
        let total = whole(Points::new(earnings.iter().sum()));
        let earned = apportion(total, &earnings, &offered);
        assert_eq!(earned.iter().sum::<u64>(), total);
        assert!(earned.iter().zip(&offered).all(|(earned, offered)| earned <= offered));
    }
}

#[test]
fn dates_cross_leap_days_and_years() {
    assert_eq!(utc(951_868_799), "2000-02-29T23:59:59Z");
    assert_eq!(utc(1_798_761_600), "2027-01-01T00:00:00Z");
}
