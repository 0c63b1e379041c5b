//! `cargo xtask reset`: back to the starter, with a way to return.

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::workspace::Workspace;
use crate::model::Checkpoint;
use crate::system::terminal::{confirm, say};
use crate::system::{Backups, files};

/// The command's arguments.
#[derive(clap::Args)]
pub struct Options {
    /// Its number
    checkpoint: String,
    /// Bring back the newest backup instead. What is there now is backed up too
    #[arg(long)]
    undo: bool,
    /// Do not ask before replacing your work
    #[arg(long, short)]
    yes: bool,
}

pub(crate) fn run(workspace: &Workspace<'_>, options: &Options) -> Result<ExitCode> {
    let checkpoint = workspace.course.checkpoint(&options.checkpoint)?;
    if !options.undo && !options.yes && !may_replace(workspace, &[checkpoint])? {
        return Ok(ExitCode::SUCCESS);
    }
    say(&if options.undo {
        undo(workspace, checkpoint)?
    } else {
        to_starter(workspace, checkpoint)?
    })?;
    Ok(ExitCode::SUCCESS)
}

/// Whether these labs may be replaced. If any holds work, the user is asked.
pub fn may_replace(workspace: &Workspace<'_>, checkpoints: &[&Checkpoint]) -> Result<bool> {
    let mut begun = Vec::new();
    for checkpoint in checkpoints {
        let folder = workspace.folder.join(checkpoint.source_folder());
        if folder.exists() && !holds_only(&folder, &workspace.course.starter(checkpoint)?) {
            begun.push(&*checkpoint.name);
        }
    }
    let question = format!(
        "This replaces your work in {} with the starter.\nA backup is kept. Continue?",
        begun.join(", ")
    );
    let agreed = begun.is_empty() || confirm(&question)?;
    if !agreed {
        say("Nothing was changed.")?;
    }
    Ok(agreed)
}

/// Replaces a lab with its starter, keeps a backup, and returns what to say of that.
pub fn to_starter(workspace: &Workspace<'_>, checkpoint: &Checkpoint) -> Result<String> {
    let starter = workspace.course.starter(checkpoint)?;
    let lab_file = checkpoint.lab_file();
    let folder = workspace.folder.join(checkpoint.source_folder());
    if holds_only(&folder, &starter) {
        return Ok(format!("{lab_file} is the starter already."));
    }
    // The starter is whole on the disk before the work is moved, so a full disk changes nothing.
    let draft = draft_folder(&folder, &starter)
        .with_context(|| format!("cannot write a new {lab_file}, so nothing was changed"))?;
    let kept = back_up(workspace, checkpoint, &folder)?;
    fs::rename(draft.path().join("src"), &folder)
        .with_context(|| format!("cannot write {lab_file}; your work is in .backups/"))?;
    let way_back = kept.map(|kept| {
        format!(
            "Your work is in {kept}. To bring it back: cargo xtask reset {} --undo",
            checkpoint.number
        )
    });
    Ok(format!("{lab_file} is the starter again.\n{}", way_back.unwrap_or_default()))
}

/// A hidden folder beside `folder`, with `starter` as its `src/lib.rs`.
fn draft_folder(folder: &Path, starter: &str) -> Result<TempDir> {
    let lab = folder.parent().unwrap_or(folder);
    fs::create_dir_all(lab)?;
    let draft = TempDir::new_in(lab)?;
    files::write_atomically(&draft.path().join("src").join("lib.rs"), starter)?;
    Ok(draft)
}

fn undo(workspace: &Workspace<'_>, checkpoint: &Checkpoint) -> Result<String> {
    let latest = Backups::of(workspace.folder, &checkpoint.name)
        .latest()
        .filter(|slot| slot.join("src").is_dir());
    let latest = latest.with_context(|| {
        format!(
            "there is no backup of {} in .backups/, so there is nothing to undo",
            checkpoint.name
        )
    })?;
    let folder = workspace.folder.join(checkpoint.source_folder());
    let kept = if holds_only(&folder, &workspace.course.starter(checkpoint)?) {
        fs::remove_dir_all(&folder)
            .with_context(|| format!("cannot replace {}", folder.display()))?;
        None
    } else {
        back_up(workspace, checkpoint, &folder)?
    };
    fs::rename(latest.join("src"), &folder)
        .with_context(|| format!("cannot move {} back; copy it by hand", latest.display()))?;
    let _ = fs::remove_dir(&latest);
    // The files keep their old times, and cargo would go on testing the starter that it last built.
    let _ = fs::File::options()
        .append(true)
        .open(folder.join("lib.rs"))
        .and_then(|lib| lib.set_modified(std::time::SystemTime::now()));
    let note = kept.map(|kept| {
        format!("What you had written since is in {kept}. Running --undo again swaps them.")
    });
    Ok(format!("{} is back as it was.\n{}", checkpoint.source_folder(), note.unwrap_or_default()))
}

/// Moves the whole folder, so that notes and other files in it are kept too.
fn back_up(
    workspace: &Workspace<'_>,
    checkpoint: &Checkpoint,
    folder: &Path,
) -> Result<Option<String>> {
    if !folder.exists() {
        return Ok(None);
    }
    let kept = Backups::of(workspace.folder, &checkpoint.name).take(folder)?;
    Ok(Some(workspace.show(&kept)))
}

/// Whether `folder` holds the starter, and nothing else.
fn holds_only(folder: &Path, starter: &str) -> bool {
    fs::read_dir(folder).is_ok_and(|entries| entries.count() == 1)
        && files::read_text(&folder.join("lib.rs")).is_ok_and(|lib| lib == starter)
}
