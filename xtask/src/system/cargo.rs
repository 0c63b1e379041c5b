//! Starts cargo.

use std::env;
use std::path::Path;
use std::process::Command;

/// The cargo that started this program, or else the one on the PATH, to be run in `folder`.
pub fn command(folder: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder);
    cargo
}
