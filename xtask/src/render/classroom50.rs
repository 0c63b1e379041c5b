//! Classroom 50's `result.json`: one test for each function, in whole points.

use std::env;
use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::json;

use crate::model::{Points, Report, Status};

/// The report as Classroom 50 reads it. Its runner's variables say whose it is.
pub fn render(report: &Report) -> String {
    // Running totals are rounded, and not each test, so that the tests add up to the score.
    let whole = |points: Points| points.value().round() as u64;
    let (mut earned, mut offered) = (Points::default(), Points::default());
    let mut tests = Vec::new();
    for checkpoint in report.checkpoints.iter().filter(|checkpoint| checkpoint.required) {
        for task in checkpoint.tasks() {
            let before = (whole(earned), whole(offered));
            earned = [earned, task.score].into_iter().sum();
            offered = [offered, task.max_score].into_iter().sum();
            tests.push(json!({
                "test-name": format!("{}: {}", checkpoint.name, task.function),
                "passed": task.cases.iter().all(|case| case.status == Status::Passed),
                "score": whole(earned) - before.0,
                "max-score": whole(offered) - before.1,
            }));
        }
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
fn dates_cross_leap_days_and_years() {
    assert_eq!(utc(951_868_799), "2000-02-29T23:59:59Z");
    assert_eq!(utc(1_798_761_600), "2027-01-01T00:00:00Z");
}
