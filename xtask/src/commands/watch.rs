//! `cargo xtask watch`: check again whenever a source changes.
//!
//! It rereads the sources instead of asking the system for events. They are a few small files, and
//! this way works under WSL, on network drives, and with editors that save by renaming.

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use crossterm::event::KeyCode;

use super::checker::{Checked, Checker};
use super::explanation::Explanation;
use super::hint;
use super::workspace::Workspace;
use crate::grading::{DEFAULT_SEED, Grader};
use crate::load::files_beside;
use crate::model::{Checkpoint, Submission};
use crate::render::page::{Page, Part, Window};
use crate::system::terminal::{self, Busy, Keyboard, say};
use crate::system::{parallel, process};

const POLL: Duration = Duration::from_millis(40);
/// How long a changed file must stay the same, so that half a save is not checked.
const SETTLE: Duration = Duration::from_millis(10);

/// The command's arguments.
#[derive(clap::Args)]
pub struct Options {
    /// The checkpoint to begin at [default: the first that does not pass]
    checkpoint: Option<String>,
    /// Shuffle the puzzles another way
    #[arg(long, default_value_t = DEFAULT_SEED, value_name = "N")]
    seed: u64,
}

/// The files as they were last read.
#[derive(PartialEq)]
struct Snapshot {
    /// The sources, or why they could not be read.
    work: Result<Submission, String>,
    /// The other files of each lab, since work may be saved in one of those by mistake.
    beside: Vec<BTreeMap<String, Vec<u8>>>,
}

enum WatchEvent {
    Saved(Snapshot),
    Resized,
    Hint,
    Quit,
}

pub(crate) fn run(workspace: &Workspace<'_>, options: &Options) -> Result<ExitCode> {
    let mut from = match &options.checkpoint {
        Some(wanted) => workspace.course.checkpoint(wanted)?.number,
        None => 0,
    };
    let toolchain = workspace.toolchain()?;
    let mut grader = Grader::new(workspace.course, &toolchain, parallel::cores())?.incremental();
    let mut checker = Checker::new(&mut grader, options.seed);
    let mut snapshot = take_snapshot(workspace);
    let mut is_first_check = true;
    loop {
        let mut page = Page::default();
        let mut latest = None;
        match &snapshot.work {
            Err(problem) => page.add(Part::Cause, problem),
            Ok(work) => {
                let mut explanation = Explanation::new(workspace, work);
                let checked = check(&mut explanation, &mut checker, work, from, is_first_check)?;
                from = checked.reached_from.unwrap_or(checked.checkpoint).number;
                page = explanation.page;
                latest = Some(checked);
            }
        }
        let mut shown = page.clone();
        let saved = loop {
            let window = show(&shown)?;
            match wait(workspace, &snapshot, window)? {
                // The last row has no line end, and the shell's prompt needs one.
                WatchEvent::Quit => {
                    say("")?;
                    return Ok(ExitCode::SUCCESS);
                }
                WatchEvent::Saved(now) => break now,
                WatchEvent::Resized => {}
                WatchEvent::Hint => {
                    shown = page.clone();
                    if let Some(checked) = &latest {
                        hint::add_hints(&mut shown, workspace, checker.grader, checked, None)?;
                    }
                }
            }
        };
        // An edit to an earlier lab may have broken it, so go back and see.
        if let Some(changed) = first_changed(workspace, &snapshot, &saved) {
            from = from.min(changed);
        }
        snapshot = saved;
        is_first_check = false;
    }
}

/// Explains the first problem that there is from checkpoint number `from` on.
fn check<'a>(
    explanation: &mut Explanation<'_>,
    checker: &mut Checker<'_, 'a>,
    work: &Submission,
    from: u32,
    is_first_check: bool,
) -> Result<Checked<'a>> {
    let _busy = Busy::with("Checking...");
    let all = &checker.grader.course().checkpoints;
    let ahead: Vec<&Checkpoint> = all.iter().filter(|lab| lab.number >= from).collect();
    let checked = checker.first_unfinished(work, &ahead)?;
    // A student who comes back to a lab that is begun knows that the one before it passes.
    let is_news = !is_first_check || !work.has_begun(checker.grader.course(), checked.checkpoint);
    if is_news
        && let Some(passed) = ahead.iter().rfind(|lab| lab.number < checked.checkpoint.number)
    {
        explanation.praise(checker.grader, passed)?;
    }
    let checked = checker.cause_below(work, &checked)?.unwrap_or(checked);
    explanation.report(checker.grader, &checked)?;
    Ok(checked)
}

fn take_snapshot(workspace: &Workspace<'_>) -> Snapshot {
    let labs = workspace.course.checkpoints.iter();
    Snapshot {
        work: workspace.sources().map_err(|error| format!("{error:#}")),
        beside: labs.map(|lab| files_beside(workspace.folder, lab)).collect(),
    }
}

fn first_changed(workspace: &Workspace<'_>, before: &Snapshot, now: &Snapshot) -> Option<u32> {
    let before = before.work.as_ref().ok()?;
    let now = now.work.as_ref().ok()?;
    let mut labs = workspace.course.checkpoints.iter();
    labs.find(|lab| before.sources(lab) != now.sources(lab)).map(|lab| lab.number)
}

/// Shows `page`, and returns the window that it was fitted to.
fn show(page: &Page) -> Result<Option<Window>> {
    if !terminal::is_interactive() {
        say(&format!("{}\n\nWatching for a save.", page.text()))?;
        return Ok(None);
    }
    let window = window();
    terminal::clear_screen()?;
    terminal::draw(&window.map_or_else(|| page.with_footer(), |window| page.fitted(window)))?;
    Ok(window)
}

/// The size of the terminal, if it has one.
fn window() -> Option<Window> {
    let (columns, rows) = crossterm::terminal::size().ok()?;
    if columns == 0 || rows == 0 {
        return None;
    }
    Some(Window { columns: columns.into(), rows: rows.into() })
}

fn wait(
    workspace: &Workspace<'_>,
    checked: &Snapshot,
    fitted_to: Option<Window>,
) -> Result<WatchEvent> {
    let keyboard = terminal::is_interactive().then(Keyboard::open).transpose()?;
    loop {
        process::stop_if_interrupted()?;
        let now = take_snapshot(workspace);
        if now != *checked {
            thread::sleep(SETTLE);
            if take_snapshot(workspace) == now {
                return Ok(WatchEvent::Saved(now));
            }
        }
        let Some(keyboard) = &keyboard else {
            thread::sleep(POLL);
            continue;
        };
        match keyboard.key(POLL)? {
            Some(KeyCode::Char('q' | 'Q')) => return Ok(WatchEvent::Quit),
            Some(KeyCode::Char('h' | 'H')) => return Ok(WatchEvent::Hint),
            _ if fitted_to.is_some() && window() != fitted_to => return Ok(WatchEvent::Resized),
            _ => {}
        }
    }
}
