//! `cargo xtask hint`: a small hint, then the idea, then pseudocode.

use std::fs;
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::checker::{Checked, Checker};
use super::misplaced;
use super::workspace::Workspace;
use crate::grading::{DEFAULT_SEED, Fault, Grader};
use crate::model::{CaseReport, Checkpoint, Status, Submission};
use crate::render::page::{Page, Part, is_picture};
use crate::system::files;
use crate::system::terminal::say;
use crate::system::text::wrap;

const LEVELS: [&str; 3] = ["a small hint", "the idea", "pseudocode"];
/// Holds the last function asked about and how far its hints went. It is safe to delete.
const MEMORY: &str = "target/sudoku-labs/last-hint";

/// The command's arguments.
#[derive(clap::Args)]
pub struct Options {
    /// Its number [default: the first that does not pass]
    checkpoint: Option<String>,
    /// 1 for a small hint, 2 for the idea, 3 for pseudocode [default: one more than last time]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=3))]
    level: Option<u8>,
}

pub(crate) fn run(workspace: &Workspace<'_>, options: &Options) -> Result<ExitCode> {
    let sources = workspace.sources()?;
    let candidates = workspace.course.select(options.checkpoint.as_slice())?;
    let page = workspace.with_grader(|grader| {
        let mut checker = Checker::new(grader, DEFAULT_SEED);
        let checked = checker.first_unfinished(&sources, &candidates)?;
        let checked = checker.cause_below(&sources, &checked)?.unwrap_or(checked);
        let mut page = Page::default();
        page.add(Part::Cause, checked.why_shown().unwrap_or_default());
        match checked.failure() {
            Some(failure) => {
                let lab = checker.grader.fault(checked.checkpoint, failure).checkpoint;
                page.add(Part::Cause, describe_failure(workspace, &sources, lab, failure));
            }
            None => page.add(Part::Passed, workspace.congratulations(checked.checkpoint)),
        }
        add_hints(&mut page, workspace, checker.grader, &checked, options.level.map(usize::from))?;
        Ok(page)
    })?;
    say(&page.text())?;
    Ok(ExitCode::SUCCESS)
}

/// The failure in words, without its grids. It is empty for a function that is not begun.
fn describe_failure(
    workspace: &Workspace<'_>,
    work: &Submission,
    lab: &Checkpoint,
    failure: &CaseReport,
) -> String {
    let misplaced = || misplaced::note(workspace, work, lab);
    match failure.status {
        Status::Todo => misplaced().unwrap_or_default(),
        Status::NotCompiled => {
            misplaced().map_or(String::new(), |note| note + "\n\n") + &failure.message
        }
        _ => {
            let is_words =
                |text: &&str| !is_picture(text) && !text.starts_with("Run this case again");
            let words: Vec<&str> = failure.message.split("\n\n").filter(is_words).collect();
            let heading =
                workspace.style.strong(&format!("What goes wrong now, in {}", failure.name));
            format!("{heading}\n  {}", words.join("\n").replace('\n', "\n  "))
        }
    }
}

/// Adds the hints so far for the function at fault in `checked`, and one more.
pub(super) fn add_hints(
    page: &mut Page,
    workspace: &Workspace<'_>,
    grader: &Grader<'_>,
    checked: &Checked<'_>,
    level: Option<usize>,
) -> Result<()> {
    let Some(failure) = checked.failure() else { return Ok(()) };
    let Fault { checkpoint, item: Some(item) } = grader.fault(checked.checkpoint, failure) else {
        page.add(
            Part::Hint,
            "Fix the first error above. You can get hints once your code compiles.",
        );
        return Ok(());
    };
    let task = checkpoint.task_of(item).context("the failing case has no task")?;

    let memory = workspace.folder.join(MEMORY);
    let key = format!("{} {} ", checkpoint.name, task.name);
    let last = fs::read_to_string(&memory).unwrap_or_default();
    let shown: usize = last.strip_prefix(&key).and_then(|level| level.parse().ok()).unwrap_or(0);
    // A hint that the instructor holds back is empty.
    let given = task.hints.iter().take_while(|hint| !hint.is_empty()).count();
    let level = level.unwrap_or(shown.saturating_add(1)).min(given);
    // In a folder that cannot be written, --level still reaches every hint.
    let _ = files::write(&memory, format!("{key}{level}"));

    for (number, (kind, hint)) in (1..=level).zip(LEVELS.iter().zip(&task.hints)) {
        let heading = format!("Hint {number} of {given} for `{}`: {kind}", task.main_item());
        let heading = workspace.style.strong(&heading);
        let body = if hint.contains('\n') { hint.clone() } else { wrap(hint) };
        let part = if number == level { Part::Hint } else { Part::EarlierHint };
        page.add(part, format!("{heading}\n  {}", body.trim_end().replace('\n', "\n  ")));
    }
    let closing = match LEVELS[..given].get(level) {
        Some(next) => format!("Ask again for {next}."),
        None => after_the_last_hint(checkpoint, given),
    };
    page.add(if given == 0 { Part::Hint } else { Part::EarlierHint }, closing);
    Ok(())
}

fn after_the_last_hint(checkpoint: &Checkpoint, given: usize) -> String {
    let last =
        if given == 0 { "Your instructor has turned hints off." } else { "That is the last hint." };
    if checkpoint.trace.is_none() {
        return last.to_owned();
    }
    format!("{last} To watch your own code work: cargo xtask trace {}", checkpoint.number)
}
