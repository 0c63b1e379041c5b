//! The checks that `verify` makes. Each returns what it found, or what is wrong.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};

use super::catalogue::Mistake;
use xtask::grading::{DEFAULT_SEED, Grader};
use xtask::model::{
    CaseReport, Checkpoint, CheckpointReport, Course, Points, Status, Submission, Task, starter,
};
use xtask::system::files;
use xtask::system::terminal::note;

/// What was found, or what is wrong.
pub type CheckResult = Result<String, String>;

/// The committed starter is the generated one, has no warnings, and stops at its own `todo!`s.
pub(super) fn starter(
    grader: &mut Grader<'_>,
    course: &Course,
    work: &Path,
    checkpoint: &Checkpoint,
) -> Result<CheckResult> {
    let starter = course.starter(checkpoint)?;
    let lab_file = checkpoint.lab_file();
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
    if let Err(error) = starter::check_against_tasks(&starter, checkpoint) {
        return Ok(Err(error.to_string()));
    }
    let report = grader.check(&submission, checkpoint, DEFAULT_SEED)?;
    // A method's cases need a value to call it on, so they may stop at another task's `todo!`.
    let has_types = !checkpoint.tasks.iter().all(Task::is_one_function);
    let mut unproved_tasks = BTreeSet::new();
    for case in &report.cases {
        let Some(problem) = missed_todo(grader, checkpoint, case) else { continue };
        if !has_types || case.status != Status::Todo {
            return Ok(Err(problem));
        }
        unproved_tasks.insert(case.task.as_str());
    }
    for task in checkpoint.tasks.iter().filter(|task| unproved_tasks.contains(&*task.name)) {
        if let Some(problem) = missed_todo_of_one_task(grader, course, checkpoint, task)? {
            return Ok(Err(format!("with only `{}` unwritten, {problem}", task.name)));
        }
    }
    Ok(Ok(format!("all {} cases are todo", report.cases.len())))
}

/// Runs the cases of `task` on the solution, with only that task unwritten.
fn missed_todo_of_one_task(
    grader: &mut Grader<'_>,
    course: &Course,
    checkpoint: &Checkpoint,
    task: &Task,
) -> Result<Option<String>> {
    let text = starter::with_task_unwritten(&course.solution(checkpoint)?, checkpoint, task);
    let submission = Submission::solutions(course)?.with_lib(checkpoint, &text);
    let mut narrowed = checkpoint.clone();
    narrowed.cases.retain(|case| case.task == task.name);
    let report = grader.check(&submission, &narrowed, DEFAULT_SEED)?;
    Ok(report.cases.iter().find_map(|case| missed_todo(grader, checkpoint, case)))
}

/// What is wrong, unless `case` stopped at a `todo!` of its own task.
fn missed_todo(grader: &Grader<'_>, checkpoint: &Checkpoint, case: &CaseReport) -> Option<String> {
    let blamed = grader.fault(checkpoint, case).item.and_then(|item| checkpoint.task_of(item));
    if case.status == Status::Todo && blamed.is_some_and(|task| task.name == case.task) {
        return None;
    }
    Some(format!(
        "{} should stop at the todo! of `{}`, but {}",
        case.name,
        case.task,
        outcome(case)
    ))
}

/// What a timeout means.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OnTimeout {
    Fail,
    /// For tight limits. A pause of a virtual machine is charged as CPU time, and can fill one.
    RetryOnce,
}

/// Every case passes on every seed.
pub(super) fn full_marks(
    grader: &mut Grader<'_>,
    submission: &Submission,
    checkpoint: &Checkpoint,
    seeds: &[u64],
    on_timeout: OnTimeout,
) -> Result<CheckResult> {
    let seeded = seeded_part(checkpoint);
    for (index, &seed) in seeds.iter().enumerate() {
        let checkpoint = if index == 0 { checkpoint } else { &seeded };
        let mut report = grader.check(submission, checkpoint, seed)?;
        if let Some(case) = report.first_failure()
            && case.status == Status::Timeout
            && on_timeout == OnTimeout::RetryOnce
        {
            note(&format!(
                "retry: {} of {} ran out of time on seed {seed}",
                case.name, checkpoint.name
            ));
            report = grader.check(submission, checkpoint, seed)?;
        }
        if let Some(case) = report.first_failure() {
            return Ok(Err(format!("on seed {seed}, {}: {}", case.name, outcome(case))));
        }
    }
    Ok(Ok(format!("full marks on {} seeds", seeds.len())))
}

/// `checkpoint` with only the cases that another seed can change.
fn seeded_part(checkpoint: &Checkpoint) -> Checkpoint {
    let mut part = checkpoint.clone();
    part.cases.retain(|case| case.uses_seed);
    part
}

/// The mistake compiles, loses the same cases on every seed, gets the marks that the catalogue
/// says, and gets its own diagnosis or none.
pub(super) fn caught(
    grader: &mut Grader<'_>,
    submission: &Submission,
    checkpoint: &Checkpoint,
    mistake: &Mistake,
    seeds: &[u64],
) -> Result<CheckResult> {
    let mut seeds = seeds.to_vec();
    if mistake.passes_default_seed {
        if !grader.check(submission, checkpoint, DEFAULT_SEED)?.passed() {
            let problem = "it no longer passes on the default seed, so its remembered answers are out of date";
            return Ok(Err(problem.into()));
        }
        seeds.retain(|&seed| seed != DEFAULT_SEED);
    }
    let (&first_seed, later_seeds) = seeds.split_first().context("there is no seed to try")?;
    let first = grader.check(submission, checkpoint, first_seed)?;
    if let Err(problem) = judge_report(&first, mistake) {
        return Ok(Err(format!("on seed {first_seed}, {problem}")));
    }
    let seeded = seeded_part(checkpoint);
    for &seed in later_seeds {
        let later = grader.check(submission, &seeded, seed)?;
        if let Err(problem) = judge_later_report(&later, &first, mistake) {
            return Ok(Err(format!("on seed {seed}, {problem}")));
        }
    }
    let diagnosis = mistake.pattern.as_deref().unwrap_or("no diagnosis");
    Ok(Ok(format!("{} of {}, {diagnosis}", first.score, first.max_score)))
}

fn judge_report(report: &CheckpointReport, mistake: &Mistake) -> Result<(), String> {
    if let Some(case) = report.cases.iter().find(|case| case.status == Status::NotCompiled) {
        return Err(outcome(case));
    }
    if report.score == report.max_score {
        return Err("it loses no marks".into());
    }
    marks_within_bounds(report, mistake)?;
    own_diagnosis(report, mistake)
}

/// `later` has only the seeded cases, and `first` has all of them on another seed.
fn judge_later_report(
    later: &CheckpointReport,
    first: &CheckpointReport,
    mistake: &Mistake,
) -> Result<(), String> {
    for now in &later.cases {
        let before = first.cases.iter().find(|case| case.name == now.name);
        if let Some(before) = before
            && now.score != before.score
        {
            return Err(format!(
                "{} is {}, but on an earlier seed it was {}",
                now.name, now.status, before.status
            ));
        }
    }
    let shown = |report: &CheckpointReport| report.first_failure().map(|case| case.name.clone());
    if shown(later) == shown(first) {
        return own_diagnosis(later, mistake);
    }
    Ok(())
}

fn marks_within_bounds(report: &CheckpointReport, mistake: &Mistake) -> Result<(), String> {
    for (name, &most) in &mistake.at_most {
        let score = score_of(report, name)?;
        if score.value() > most {
            return Err(format!("{name} earns {score}, and should earn {most} at most"));
        }
    }
    for (name, &least) in &mistake.at_least {
        let score = score_of(report, name)?;
        if score.value() < least {
            return Err(format!("{name} earns {score}, and should earn {least} at least"));
        }
    }
    let Some(allowed) = &mistake.loses_only else { return Ok(()) };
    for task in report.tasks() {
        if task.score < task.max_score && !allowed.iter().any(|name| name == task.name) {
            return Err(format!("it loses marks in `{}` too", task.name));
        }
    }
    Ok(())
}

/// The score of the task called `name`, or of the whole for the name `checkpoint`.
fn score_of(report: &CheckpointReport, name: &str) -> Result<Points, String> {
    match report.tasks().find(|task| task.name == name) {
        Some(task) => Ok(task.score),
        None if name == "checkpoint" => Ok(report.score),
        None => Err(format!("the catalogue bounds the marks of `{name}`, which is not a task")),
    }
}

fn own_diagnosis(report: &CheckpointReport, mistake: &Mistake) -> Result<(), String> {
    if mistake.any_pattern {
        return Ok(());
    }
    for case in &report.cases {
        if case.pattern.is_some() && case.pattern != mistake.pattern {
            return Err(format!(
                "{} gives a diagnosis that is not this mistake's: {}",
                case.name, case.message
            ));
        }
    }
    // `check` shows only the first failure, so that is where the diagnosis has to be.
    if let Some(pattern) = &mistake.pattern
        && let Some(shown) = report.first_failure()
        && shown.pattern.is_none()
    {
        return Err(format!("the first failure does not name `{pattern}`: {}", outcome(shown)));
    }
    Ok(())
}

fn outcome(case: &CaseReport) -> String {
    format!("it ended as {}\n{}", case.status, case.message)
}
