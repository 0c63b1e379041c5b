//! `cargo xtask check`: one checkpoint, explained.

use std::fs;
use std::process::ExitCode;

use anyhow::{Result, bail};

use super::checker::Checker;
use super::explanation::Explanation;
use super::workspace::Workspace;
use crate::grading::DEFAULT_SEED;
use crate::model::{Checkpoint, Submission};
use crate::render::page::Part;
use crate::system::files;
use crate::system::terminal::say;

/// Holds the number of the checkpoint that the last check stopped at. It is safe to delete.
const MEMORY: &str = "target/sudoku-labs/last-check";

/// The command's arguments.
#[derive(clap::Args)]
pub struct Options {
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
    let narrowed;
    if let Some(part) = &options.case {
        narrowed = only_cases(candidates[0], part)?;
        candidates = vec![&narrowed];
    }
    let (page, status) = workspace.with_grader(|grader| {
        let mut checker = Checker::new(grader, options.seed);
        let mut checked = checker.first_unfinished(&sources, &candidates)?;
        let status = if checked.report.passed() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
        let mut explanation = Explanation::new(workspace, &sources);
        if options.checkpoint.is_none()
            && let Some(passed) = just_passed(workspace, &sources, &candidates, checked.checkpoint)
        {
            explanation.praise(checker.grader, passed)?;
        }
        match checker.cause_below(&sources, &checked)? {
            // A case that is asked for by name is always shown.
            Some(below) if options.case.is_some() => {
                let why = below.why_shown().unwrap_or_default();
                let command = format!("cargo xtask check {}", below.checkpoint.number);
                explanation.page.add(Part::Cause, format!("{why}\nTo see it, run: {command}"));
            }
            Some(below) => checked = below,
            None => {}
        }
        explanation.report(checker.grader, &checked)?;
        Ok((explanation.page, status))
    })?;
    say(&page.text())?;
    Ok(status)
}

/// `checkpoint`, with only the cases whose names contain `part`.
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

/// The checkpoint before `current`, if it has newly passed. It has if the last check stopped before
/// `current`, or if there was none and `current` is not begun. This also remembers `current`.
fn just_passed<'a>(
    workspace: &Workspace<'_>,
    sources: &Submission,
    candidates: &[&'a Checkpoint],
    current: &Checkpoint,
) -> Option<&'a Checkpoint> {
    let memory = workspace.folder.join(MEMORY);
    let last: Option<u32> = fs::read_to_string(&memory).ok().and_then(|text| text.parse().ok());
    let _ = files::write(&memory, current.number.to_string());
    let is_new = match last {
        Some(last) => last < current.number,
        None => !sources.has_begun(workspace.course, current),
    };
    if !is_new {
        return None;
    }
    candidates.iter().copied().rfind(|earlier| earlier.number < current.number)
}
