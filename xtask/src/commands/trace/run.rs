//! Records a run, and shows it.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use sudoku_kit::steps::{Reason, Trace};
use sudoku_tools::program::Verdict;
use sudoku_tools::viewer::{Lane, page_at};

use super::{player, puzzle};
use crate::commands::book;
use crate::commands::workspace::Workspace;
use crate::model::{Judgement, TraceFindings};
use crate::system::files;
use crate::system::terminal::{self, say};
use crate::system::text::{printable, wrap};

/// How much of what the student's code printed is shown.
const PRINTED_CHARACTERS: usize = 4000;

/// The command's arguments.
#[derive(clap::Args)]
pub struct Options {
    /// The checkpoint whose solver to run
    checkpoint: String,
    /// A name or number from puzzles.txt, a file, or the cells on one line
    puzzle: Option<String>,
    /// Print the steps instead of playing them
    #[arg(long, conflicts_with_all = ["page", "open"])]
    list: bool,
    /// Write a web page that plays them
    #[arg(long)]
    page: bool,
    /// Write that page and open it in your browser
    #[arg(long)]
    open: bool,
}

pub(crate) fn run(workspace: &Workspace<'_>, options: &Options) -> Result<ExitCode> {
    let checkpoint = workspace.course.checkpoint(&options.checkpoint)?;
    let settings = checkpoint.trace.as_ref().with_context(|| {
        format!(
            "{0} has no `trace` in course.toml; run it with `cargo run -p lab{0}`",
            checkpoint.name
        )
    })?;
    let (name, puzzle) =
        puzzle::choose(workspace.course, options.puzzle.as_deref().unwrap_or(&settings.puzzle))?;
    let sources = workspace.sources()?;
    let recorded = workspace.with_grader(|grader| grader.record(&sources, checkpoint, &puzzle))?;
    let recording = match recorded {
        Ok(recording) => recording,
        Err(why_not_built) => {
            say(&why_not_built)?;
            return Ok(ExitCode::FAILURE);
        }
    };
    let Some(findings) = TraceFindings::of(checkpoint, &puzzle, &recording) else {
        let why = printable(recording.stopped.as_deref().unwrap_or_default());
        say(&format!("Your code stopped before it had built the grid.\n{why}"))?;
        return Ok(ExitCode::FAILURE);
    };

    let mut text = printable(&findings.text);
    if findings.judgement == Judgement::Right && is_lucky(&findings.trace) {
        text += "\nNo guess was taken back, so this puzzle did not test that part of your code.";
    }
    let title = format!("Your {} on {name}", checkpoint.name);
    if options.page || options.open {
        let page = write_page(workspace, &title, &text, &findings)?;
        if options.open {
            book::open_in_browser(&std::path::absolute(&page)?);
        }
    } else {
        show_in_terminal(workspace, &title, &findings, options.list)?;
    }
    if !recording.prints.trim().is_empty() {
        let prints: String =
            printable(recording.prints.trim_end()).chars().take(PRINTED_CHARACTERS).collect();
        say(&format!("\nYour code printed:\n{prints}"))?;
    }
    say(&format!("\n{}", text.lines().map(wrap).collect::<Vec<_>>().join("\n")))?;
    let gave_up =
        findings.judgement == Judgement::Unfinished && recording.verdict == Some(Verdict::GaveUp);
    Ok(if findings.judgement == Judgement::Right || gave_up {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn write_page(
    workspace: &Workspace<'_>,
    title: &str,
    text: &str,
    findings: &TraceFindings,
) -> Result<PathBuf> {
    let page = workspace.folder.join("target").join("sudoku-labs").join("trace.html");
    let lane = Lane { faulty_guess: findings.faulty_guess.clone(), ..Lane::of(&findings.trace) };
    files::write(&page, page_at(title, text, lane, findings.opens_at()))?;
    say(&format!("The page is at {}\n", page.display()))?;
    Ok(page)
}

/// Plays the steps if someone is there to press keys, and then lists them.
fn show_in_terminal(
    workspace: &Workspace<'_>,
    title: &str,
    findings: &TraceFindings,
    only_list: bool,
) -> Result<()> {
    let trace = &findings.trace;
    let plays = terminal::is_interactive() && !only_list && !trace.steps.is_empty();
    if plays {
        player::play(title, trace, findings.opens_at(), workspace.style)?;
    }
    let listing = player::listing(trace, findings.fault_at, plays, workspace.style);
    say(&format!("{}\n\n{listing}", workspace.style.strong(title)))
}

/// Whether the solver guessed, and never had to take a guess back.
fn is_lucky(trace: &Trace) -> bool {
    let reasons = || trace.steps.iter().map(|step| step.reason);
    reasons().any(|reason| matches!(reason, Reason::Guess { .. }))
        && !reasons().any(|reason| matches!(reason, Reason::Undo { .. }))
}
