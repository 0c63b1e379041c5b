//! `starters`: writes each lab's starter afresh from its solution.

use std::process::ExitCode;

use anyhow::Result;
use xtask::commands::{Workspace, reset};
use xtask::system::terminal::say;

pub fn run(workspace: &Workspace<'_>) -> Result<ExitCode> {
    let checkpoints = workspace.course.select(&[])?;
    if reset::may_replace(workspace, &checkpoints)? {
        for checkpoint in checkpoints {
            say(&reset::to_starter(workspace, checkpoint)?)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
