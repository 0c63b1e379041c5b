//! The checks that `verify` makes. Each returns what it found, or what is wrong.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;

use super::catalogue::Answer;
use super::marks::Marks;
use crate::grading::{DEFAULT_SEED, Grader};
use crate::model::{CaseReport, Checkpoint, CheckpointReport, Course, Status, Submission};
use crate::system::files;

/// A virtual machine's hiccup is charged as CPU time, and can fill a tight limit. A case that
/// is really too slow is too slow every time.
const RETRIES: u32 = 2;

/// What was found, or what is wrong.
pub type Finding = Result<String, String>;

/// The committed starter is the generated one, has no warnings, and stops at its own `todo!`s.
pub(super) fn starter(
    grader: &mut Grader<'_>,
    course: &Course,
    work: &Path,
    checkpoint: &Checkpoint,
) -> Result<Finding> {
    let (starter, lab_file) = (course.starter(checkpoint)?, checkpoint.lab_file());
    if files::read_text(&work.join(&lab_file)).ok().as_ref() != Some(&starter) {
        return Ok(Err(format!(
            "{lab_file} is not the generated starter; `cargo xtask starters` writes it, and keeps a backup"
        )));
    }
    // On top of solved labs, so that no earlier `todo!` hides a case that this starter passes.
    let submission = Submission::solutions(course)?.with_lib(checkpoint, &starter);
    let warnings = grader.warnings(&submission, checkpoint)?;
    if !warnings.is_empty() {
        return Ok(Err(format!("the compiler is not silent:\n{warnings}")));
    }
    let report = grader.check(&submission, checkpoint, DEFAULT_SEED)?;
    let stops_at_its_task = |case: &&CaseReport| {
        case.status == Status::Todo && grader.fault(checkpoint, case).function == Some(&case.task)
    };
    Ok(match report.cases.iter().find(|case| !stops_at_its_task(case)) {
        Some(case) => Err(format!(
            "{} should stop at the todo! of `{}`, but {}",
            case.name,
            case.task,
            outcome(case)
        )),
        None => Ok(format!("all {} cases are todo", report.cases.len())),
    })
}

/// Every case passes on every seed.
pub(super) fn full_marks(
    grader: &mut Grader<'_>,
    submission: &Submission,
    checkpoint: &Checkpoint,
    seeds: &[u64],
) -> Result<Finding> {
    for &seed in seeds {
        let mut report = grader.check(submission, checkpoint, seed)?;
        for _ in 0..RETRIES {
            if report.first_failure().is_some_and(|case| case.status == Status::Timeout) {
                report = grader.check(submission, checkpoint, seed)?;
            }
        }
        if let Some(case) = report.first_failure() {
            return Ok(Err(format!("on seed {seed}, {}: {}", case.name, outcome(case))));
        }
    }
    Ok(Ok(format!("full marks on {} seeds", seeds.len())))
}

/// The mistake compiles, loses the same cases on every seed, and gets its own diagnosis or none.
pub fn caught(
    grader: &mut Grader<'_>,
    submission: &Submission,
    checkpoint: &Checkpoint,
    mistake: &Answer,
    seeds: &[u64],
) -> Result<Finding> {
    caught_and_marked(grader, submission, checkpoint, mistake, &Marks::default(), seeds)
}

/// That, and it gets the `marks` that it should.
pub(super) fn caught_and_marked(
    grader: &mut Grader<'_>,
    submission: &Submission,
    checkpoint: &Checkpoint,
    mistake: &Answer,
    marks: &Marks,
    seeds: &[u64],
) -> Result<Finding> {
    let mut first: Option<CheckpointReport> = None;
    for &seed in seeds {
        let report = grader.check(submission, checkpoint, seed)?;
        if seed == DEFAULT_SEED && mistake.passes_default_seed {
            if !report.passed() {
                return Ok(Err("it no longer passes on the default seed, so its remembered answers are out of date".into()));
            }
            continue;
        }
        let misnamed = || misnamed(&report, mistake).filter(|_| !marks.any_pattern);
        if let Some(problem) = problem_with(&report, first.as_ref())
            .or_else(|| marks.problem_with(&report))
            .or_else(misnamed)
        {
            return Ok(Err(format!("on seed {seed}, {problem}")));
        }
        first.get_or_insert(report);
    }
    let marks =
        first.map_or(String::new(), |report| format!("{} of {}", report.score, report.max_score));
    Ok(Ok(format!("{marks}, {}", mistake.pattern.as_deref().unwrap_or("no diagnosis"))))
}

fn problem_with(report: &CheckpointReport, first: Option<&CheckpointReport>) -> Option<String> {
    if let Some(case) = report.cases.iter().find(|case| case.status == Status::NotCompiled) {
        return Some(outcome(case));
    }
    if report.score == report.max_score {
        return Some("it loses no marks".into());
    }
    let differs = |&(now, before): &(&CaseReport, &CaseReport)| now.score != before.score;
    if let Some((now, before)) =
        first.and_then(|first| report.cases.iter().zip(&first.cases).find(differs))
    {
        return Some(format!(
            "{} is {}, but on an earlier seed it was {}",
            now.name, now.status, before.status
        ));
    }
    None
}

fn misnamed(report: &CheckpointReport, mistake: &Answer) -> Option<String> {
    if let Some(case) =
        report.cases.iter().find(|case| case.pattern.is_some() && case.pattern != mistake.pattern)
    {
        return Some(format!(
            "{} gives a diagnosis that is not this mistake's: {}",
            case.name, case.message
        ));
    }
    // `check` shows only the first failure, so that is where the diagnosis has to be.
    let shown: BTreeSet<&String> =
        report.first_failure().iter().filter_map(|case| case.pattern.as_ref()).collect();
    let missing = mistake.pattern.as_ref().filter(|pattern| !shown.contains(pattern))?;
    Some(format!(
        "the first failure does not name `{missing}`: {}",
        outcome(report.first_failure()?)
    ))
}

fn outcome(case: &CaseReport) -> String {
    format!("it ended as {}\n{}", case.status, case.message)
}
