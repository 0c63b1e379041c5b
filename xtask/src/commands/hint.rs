//! `cargo xtask hint`: a small hint, then the idea, then pseudocode.

use std::fs;
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::explanation::is_picture;
use super::workspace::{Workspace, first_unfinished};
use crate::grading::{DEFAULT_SEED, Fault, Grader};
use crate::model::{Checkpoint, CheckpointReport, Status};
use crate::system::files;
use crate::system::terminal::say;
use crate::system::text::wrap;

const LEVELS: [&str; 3] = ["a small hint", "the idea", "pseudocode"];
/// Holds the last function asked about and how far its hints went. Losing it loses nothing.
const MEMORY: &str = "target/sudoku-labs/last-hint";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Its number [default: the first that does not pass]
    checkpoint: Option<String>,
    /// 1 for a small hint, 2 for the idea, 3 for pseudocode [default: one more than last time]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=3))]
    level: Option<u8>,
}

pub(crate) fn run(workspace: &Workspace<'_>, options: &Options) -> Result<ExitCode> {
    let (sources, candidates) =
        (workspace.sources()?, workspace.course.select(options.checkpoint.as_slice())?);
    say(&workspace.with_grader(|grader| {
        let (checkpoint, report) = first_unfinished(grader, &sources, &candidates, DEFAULT_SEED)?;
        next_hint(workspace, grader, checkpoint, &report, options.level.map(usize::from), true)
    })?)?;
    Ok(ExitCode::SUCCESS)
}

/// The hints so far for the function that fails first in `report`, and one more.
///
/// They open with the failure at hand, unless that is on the screen already.
pub(super) fn next_hint(
    workspace: &Workspace<'_>,
    grader: &Grader<'_>,
    checkpoint: &Checkpoint,
    report: &CheckpointReport,
    level: Option<usize>,
    recalls_failure: bool,
) -> Result<String> {
    let Some(failure) = report.first_failure() else {
        return Ok(workspace.congratulations(checkpoint));
    };
    let Fault { checkpoint, function: Some(function) } = grader.fault(checkpoint, failure) else {
        let advice =
            "Start with the first error above. Hints for your functions follow once it compiles.";
        let errors =
            if recalls_failure { format!("{}\n\n", failure.message) } else { String::new() };
        return Ok(errors + advice);
    };
    let task = checkpoint
        .tasks
        .iter()
        .find(|task| task.function == function)
        .context("the failing case has no task")?;

    let (memory, key) = (workspace.folder.join(MEMORY), format!("{} {function} ", checkpoint.name));
    let shown: usize = fs::read_to_string(&memory)
        .ok()
        .and_then(|last| last.strip_prefix(&key)?.parse().ok())
        .unwrap_or(0);
    let given = task.hints.iter().take_while(|hint| !hint.is_empty()).count();
    let level = level.unwrap_or(shown.saturating_add(1)).min(given);
    // In a folder that cannot be written, --level still reaches every hint.
    let _ = files::write(&memory, format!("{key}{level}"));

    let mut text = String::new();
    if recalls_failure && failure.status != Status::Todo {
        // The last paragraph is the command that runs the case again.
        let words =
            failure.message.rsplit_once("\n\n").map_or(&*failure.message, |(words, _)| words);
        let words: Vec<&str> = words.split("\n\n").filter(|text| !is_picture(text)).collect();
        let heading = workspace.style.strong(&format!("What goes wrong now, in {}", failure.name));
        text += &format!("{heading}\n  {}\n\n", words.join("\n").replace('\n', "\n  "));
    }
    for (number, (kind, hint)) in (1..=level).zip(LEVELS.iter().zip(&task.hints)) {
        let heading =
            workspace.style.strong(&format!("Hint {number} of {given} for `{function}`: {kind}"));
        let body = if hint.contains('\n') { hint.clone() } else { wrap(hint) };
        text += &format!("{heading}\n  {}\n\n", body.replace('\n', "\n  "));
    }
    let last =
        if given == 0 { "Your instructor has turned hints off." } else { "That is the last hint." };
    Ok(text
        + &match LEVELS[..given].get(level) {
            Some(next) => format!("Ask again for {next}."),
            None if checkpoint.trace.is_some() => format!(
                "{last} To watch your own code work: cargo xtask trace {}",
                checkpoint.number
            ),
            None => last.to_owned(),
        })
}
