//! Records a run, and shows it.

use std::process::ExitCode;

use anyhow::{Context, Result};
use sudoku_kit::steps::Trace;

use super::{findings, player, puzzle};
use crate::commands::book;
use crate::commands::workspace::Workspace;
use crate::system::files;
use crate::system::terminal::{self, say};
use crate::system::text::{printable, wrap};

#[derive(clap::Args)]
pub(crate) struct Options {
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
    let (usual_puzzle, rules) = checkpoint.trace.as_ref().with_context(|| {
        format!("{0} does not work on a grid of candidates, so it has no trace; run it with `cargo run -p lab{0}`", checkpoint.name)
    })?;
    let (name, puzzle) =
        puzzle::choose(workspace.course, options.puzzle.as_deref().unwrap_or(usual_puzzle))?;
    let sources = workspace.sources()?;
    let recording =
        match workspace.with_grader(|grader| grader.record(&sources, checkpoint, &puzzle))? {
            Ok(recording) => recording,
            Err(why_not_built) => return say(&why_not_built).map(|()| ExitCode::FAILURE),
        };
    let Some(start) = &recording.start else {
        let why = printable(recording.stopped.as_deref().unwrap_or_default());
        return say(&format!("Your code stopped before it had built the grid.\n{why}"))
            .map(|()| ExitCode::FAILURE);
    };

    let trace = Trace::from_events(start, &recording.events, *rules);
    // Checkpoint 1 only builds the grid, so it is not blamed for the work that is left.
    let deduces = !checkpoint.builds_on.is_empty();
    let findings = findings::examine(&puzzle, &trace, &recording, deduces.then_some(*rules));
    let title = format!("Your {} on {name}", checkpoint.name);
    if options.page || options.open {
        let page = workspace.folder.join("target").join("sudoku-labs").join("trace.html");
        files::write(&page, sudoku_kit::viewer::page(&title, &findings.text, &trace))?;
        say(&format!("The page is at {}\n", page.display()))?;
        if options.open {
            book::open_in_browser(&std::path::absolute(&page)?);
        }
    } else {
        let playing = terminal::is_interactive() && !options.list && !trace.steps.is_empty();
        if playing {
            player::play(&title, &trace, workspace.style)?;
        }
        say(&format!(
            "{}\n\n{}",
            workspace.style.strong(&title),
            player::listing(&trace, playing, workspace.style)
        ))?;
    }
    if !recording.prints.trim().is_empty() {
        let prints: String = printable(recording.prints.trim_end()).chars().take(4000).collect();
        say(&format!("\nYour code printed:\n{prints}"))?;
    }
    say(&format!("\n{}", findings.text.lines().map(wrap).collect::<Vec<_>>().join("\n")))?;
    Ok(if findings.all_is_well { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
