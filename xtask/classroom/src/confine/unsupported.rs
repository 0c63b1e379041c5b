//! Windows and macOS.

use anyhow::{Result, bail};
use xtask::model::Course;
use xtask::system::terminal::note;

use super::plan::Plan;

pub fn apply(_course: &mut Course, _plan: &Plan<'_>) -> Result<()> {
    bail!("student code can be confined only on Linux")
}

pub fn apply_unconfined(_course: &mut Course) {
    note("Confinement: none. Student code has all your rights.");
}
