//! `cargo xtask watch`: check again whenever a source changes.
//!
//! It rereads the sources instead of asking the system for events. They are a few small files, and
//! this way works under WSL, on network drives, and with editors that save by renaming.

use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use crossterm::event::KeyCode;

use super::explanation::{Explanation, Part};
use super::hint;
use super::workspace::{Workspace, first_unfinished};
use crate::grading::{DEFAULT_SEED, Grader};
use crate::model::{Checkpoint, Submission};
use crate::system::terminal::{self, Busy, Keyboard, say};
use crate::system::{parallel, process};

const POLL: Duration = Duration::from_millis(40);
/// How long a changed file must stay the same, so that half a save is not checked.
const SETTLE: Duration = Duration::from_millis(10);

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The checkpoint to begin at [default: the first that does not pass]
    checkpoint: Option<String>,
    /// Shuffle the puzzles another way
    #[arg(long, default_value_t = DEFAULT_SEED, value_name = "N")]
    seed: u64,
}

/// The sources as last read, or why they could not be.
type Reading = Result<Submission, String>;

enum WatchEvent {
    Saved(Reading),
    Hint,
    Quit,
}

pub(crate) fn run(workspace: &Workspace<'_>, options: &Options) -> Result<ExitCode> {
    let first = options
        .checkpoint
        .as_deref()
        .map(|wanted| workspace.course.checkpoint(wanted))
        .transpose()?;
    let toolchain = workspace.toolchain()?;
    let mut grader = Grader::new(workspace.course, &toolchain, parallel::cores())?.incremental();
    let mut from = first.map_or(0, |checkpoint| checkpoint.number);
    let mut reading = read(workspace);
    loop {
        let mut latest = None;
        let mut screen = Explanation::default();
        match &reading {
            Err(problem) => screen.add(Part::Cause, problem),
            Ok(sources) => {
                let _busy = Busy::with("Checking...");
                let ahead: Vec<&Checkpoint> = workspace
                    .course
                    .checkpoints
                    .iter()
                    .filter(|checkpoint| checkpoint.number >= from)
                    .collect();
                let (checkpoint, report) =
                    first_unfinished(&mut grader, sources, &ahead, options.seed)?;
                let just_passed = ahead.iter().rfind(|earlier| earlier.number < checkpoint.number);
                if let Some(passed) = just_passed {
                    screen.praise(workspace, &grader, passed)?;
                }
                screen.report(workspace, &mut grader, sources, checkpoint, &report)?;
                from = checkpoint.number;
                latest = Some((checkpoint, report));
            }
        }
        show(screen.clone())?;
        loop {
            match (wait(workspace, &reading)?, &latest) {
                (WatchEvent::Quit, _) => return Ok(ExitCode::SUCCESS),
                (WatchEvent::Hint, None) => {}
                (WatchEvent::Hint, Some((checkpoint, report))) => {
                    let mut with_hint = screen.clone();
                    let hints =
                        hint::next_hint(workspace, &grader, checkpoint, report, None, false)?;
                    with_hint.add(Part::Directions, hints);
                    show(with_hint)?;
                }
                (WatchEvent::Saved(now), _) => {
                    // An edit to an earlier lab may have broken it, so go back and see.
                    from = from.min(first_changed(workspace, &reading, &now).unwrap_or(from));
                    reading = now;
                    break;
                }
            }
        }
    }
}

fn read(workspace: &Workspace<'_>) -> Reading {
    workspace.sources().map_err(|error| format!("{error:#}"))
}

fn first_changed(workspace: &Workspace<'_>, before: &Reading, now: &Reading) -> Option<u32> {
    let (before, now) = (before.as_ref().ok()?, now.as_ref().ok()?);
    let changed = workspace
        .course
        .checkpoints
        .iter()
        .find(|checkpoint| before.sources(checkpoint) != now.sources(checkpoint));
    changed.map(|checkpoint| checkpoint.number)
}

fn show(screen: Explanation) -> Result<()> {
    if !terminal::is_interactive() {
        return say(&format!("{}\n\nWatching for a save.", screen.text()));
    }
    // The footer takes two rows, and the cursor one.
    let text = match crossterm::terminal::size() {
        Ok((columns, rows @ 4..)) => screen.fitted(columns.into(), usize::from(rows) - 3),
        _ => screen.text(),
    };
    terminal::clear_screen()?;
    say(&format!("{text}\n\nWatching for a save. Keys: h hint, q quit"))
}

fn wait(workspace: &Workspace<'_>, checked: &Reading) -> Result<WatchEvent> {
    let keyboard = terminal::is_interactive().then(Keyboard::open).transpose()?;
    loop {
        process::stop_if_interrupted()?;
        let now = read(workspace);
        if now != *checked {
            thread::sleep(SETTLE);
            if read(workspace) == now {
                return Ok(WatchEvent::Saved(now));
            }
        }
        match keyboard.as_ref().map(|keyboard| keyboard.key(POLL)).transpose()? {
            Some(Some(KeyCode::Char('q' | 'Q'))) => return Ok(WatchEvent::Quit),
            Some(Some(KeyCode::Char('h' | 'H'))) => return Ok(WatchEvent::Hint),
            Some(_) => {}
            None => thread::sleep(POLL),
        }
    }
}
