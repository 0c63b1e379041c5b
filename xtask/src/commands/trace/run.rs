//! Records a run, and shows it.

use std::process::ExitCode;

use anyhow::{Context, Result};
use sudoku_kit::steps::{Reason, Trace};
use sudoku_tools::program::{Verdict, take_proofs};
use sudoku_tools::viewer::{Lane, page_at};

use super::{player, puzzle};
use crate::commands::book;
use crate::commands::workspace::Workspace;
use crate::model::{Findings, Judgement};
use crate::system::files;
use crate::system::terminal::{self, say};
use crate::system::text::{printable, wrap};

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
    let (usual_puzzle, _) = checkpoint.trace.as_ref().with_context(|| {
        format!(
            "{0} has no `trace` in course.toml; run it with `cargo run -p lab{0}`",
            checkpoint.name
        )
    })?;
    let (name, puzzle) =
        puzzle::choose(workspace.course, options.puzzle.as_deref().unwrap_or(usual_puzzle))?;
    let sources = workspace.sources()?;
    let mut recording =
        match workspace.with_grader(|grader| grader.record(&sources, checkpoint, &puzzle))? {
            Ok(recording) => recording,
            Err(why_not_built) => return say(&why_not_built).map(|()| ExitCode::FAILURE),
        };
    let Some(findings) = Findings::of(checkpoint, &puzzle, &recording) else {
        let why = printable(recording.stopped.as_deref().unwrap_or_default());
        return say(&format!("Your code stopped before it had built the grid.\n{why}"))
            .map(|()| ExitCode::FAILURE);
    };

    let trace = &findings.trace;
    let mut text = printable(&findings.text);
    if findings.judgement == Judgement::Right && is_lucky(trace) {
        text += "\nNo guess was taken back, so this puzzle did not test that part of your code.";
    }
    let title = format!("Your {} on {name}", checkpoint.name);
    if options.page || options.open {
        let page = workspace.folder.join("target").join("sudoku-labs").join("trace.html");
        let lane = Lane { faulty_guess: findings.faulty_guess.clone(), ..Lane::of(trace) };
        files::write(&page, page_at(&title, &text, lane, findings.opens_at()))?;
        say(&format!("The page is at {}\n", page.display()))?;
        if options.open {
            book::open_in_browser(&std::path::absolute(&page)?);
        }
    } else {
        let playing = terminal::is_interactive() && !options.list && !trace.steps.is_empty();
        if playing {
            player::play(&title, trace, findings.opens_at(), workspace.style)?;
        }
        say(&format!(
            "{}\n\n{}",
            workspace.style.strong(&title),
            player::listing(trace, findings.fault_at, playing, workspace.style)
        ))?;
    }
    take_proofs(&mut recording.prints, puzzle.shape());
    if !recording.prints.trim().is_empty() {
        let prints: String = printable(recording.prints.trim_end()).chars().take(4000).collect();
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

/// Whether the solver guessed, and never had to take a guess back.
fn is_lucky(trace: &Trace) -> bool {
    let reasons = || trace.steps.iter().map(|step| step.reason);
    reasons().any(|reason| matches!(reason, Reason::Guess { .. }))
        && !reasons().any(|reason| matches!(reason, Reason::Undo { .. }))
}
