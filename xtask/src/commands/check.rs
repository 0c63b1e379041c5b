//! `cargo xtask check`: one checkpoint, explained.

use std::process::ExitCode;

use anyhow::{Result, bail};

use super::workspace::{Workspace, first_unfinished};
use crate::grading::{DEFAULT_SEED, Fault, Grader};
use crate::model::{Checkpoint, CheckpointReport, Status, Submission};
use crate::render::text;
use crate::system::terminal::say;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Its number [default: the first that does not pass]
    checkpoint: Option<String>,
    /// Shuffle the puzzles another way
    #[arg(long, default_value_t = DEFAULT_SEED, value_name = "N")]
    seed: u64,
    /// Run only the cases whose names contain this
    #[arg(long, value_name = "NAME", requires = "checkpoint")]
    case: Option<String>,
}

pub(crate) fn run(workspace: &Workspace<'_>, options: &Options) -> Result<ExitCode> {
    let sources = workspace.sources()?;
    let mut candidates = workspace.course.select(options.checkpoint.as_slice())?;
    let narrowed = options.case.as_ref().map(|part| only_cases(candidates[0], part)).transpose()?;
    if let Some(narrowed) = &narrowed {
        candidates = vec![narrowed];
    }
    let (passed, text) = workspace.with_grader(|grader| {
        let (checkpoint, report) = first_unfinished(grader, &sources, &candidates, options.seed)?;
        let mut text = explain(workspace, grader, &sources, checkpoint, &report)?;
        if options.checkpoint.is_some() && has_wrong_answer(&report) {
            text += &trouble_below(workspace, grader, &sources, checkpoint, options.seed)?;
        }
        Ok((report.passed(), text))
    })?;
    say(&text)?;
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn only_cases(checkpoint: &Checkpoint, part: &str) -> Result<Checkpoint> {
    let mut narrowed = checkpoint.clone();
    narrowed.cases.retain(|case| case.name.contains(part));
    if narrowed.cases.is_empty() {
        let names: Vec<&str> = checkpoint.cases.iter().map(|case| case.name.as_str()).collect();
        bail!(
            "no case of {} is called `{part}`. Its cases are:\n{}",
            checkpoint.name,
            names.join("\n")
        );
    }
    Ok(narrowed)
}

/// The first and simplest failure in full, and the rest as a count.
pub(super) fn explain(
    workspace: &Workspace<'_>,
    grader: &mut Grader<'_>,
    sources: &Submission,
    checkpoint: &Checkpoint,
    report: &CheckpointReport,
) -> Result<String> {
    let verdict = format!(
        "{} {}",
        workspace.style.strong(&format!("{}:", checkpoint.name)),
        text::tally(&report.cases, workspace.style)
    );
    let Some(failure) = report.first_failure() else {
        let is_whole =
            report.cases.len() == workspace.course.checkpoint(&checkpoint.name)?.cases.len();
        return Ok(if is_whole {
            format!("{verdict}\n\n{}", workspace.congratulations(checkpoint))
        } else {
            verdict
        });
    };
    let directions = workspace.directions(sources, grader.fault(checkpoint, failure), failure);
    let is_missing = |fault: Fault<'_>| {
        let missing =
            sources.sources(fault.checkpoint).map(|it| fault.checkpoint.missing_tasks(it));
        fault.function.zip(missing).is_some_and(|(function, missing)| missing.contains(&function))
    };
    if failure.status == Status::Todo
        && failure.output.is_empty()
        && !is_missing(grader.fault(checkpoint, failure))
    {
        return Ok(format!("{verdict}\n\n{directions}"));
    }
    // An ignored `Result` or an unused variable is often the very bug.
    let warnings = if has_wrong_answer(report) {
        grader.warnings(sources, checkpoint)?
    } else {
        String::new()
    };
    let first_warning = warnings.split("\n\n").next().filter(|text| text.starts_with("warning"));
    let warning = first_warning.map_or(String::new(), |text| {
        format!("The compiler has a warning, which may be a clue:\n{text}\n\n")
    });
    Ok(format!(
        "{}\n{warning}{verdict}\n{directions}\nStuck?   cargo xtask hint {}",
        text::failure(failure, workspace.style),
        checkpoint.number
    ))
}

fn has_wrong_answer(report: &CheckpointReport) -> bool {
    report
        .first_failure()
        .is_some_and(|case| !matches!(case.status, Status::Todo | Status::NotCompiled))
}

/// A wrong answer here may come from a lab that this one builds on.
fn trouble_below(
    workspace: &Workspace<'_>,
    grader: &mut Grader<'_>,
    sources: &Submission,
    checkpoint: &Checkpoint,
    seed: u64,
) -> Result<String> {
    for name in &checkpoint.builds_on {
        let below = workspace.course.checkpoint(name)?;
        if !grader.check(sources, below, seed)?.passed() {
            let advice = format!(
                "But {name} fails too, and this lab builds on it.\nBegin there: cargo xtask check {}",
                below.number
            );
            return Ok(format!("\n\n{}", workspace.style.strong(&advice)));
        }
    }
    Ok(String::new())
}
