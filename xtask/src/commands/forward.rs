//! Hands the whole command line to `sudoku-labs`, so that students never build what it needs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::system::cargo;

/// The manifest of `sudoku-labs`, which a handout does not have.
pub(crate) fn manifest() -> Option<PathBuf> {
    // `cargo run` says where the package is now, which is this one or the launcher inside it.
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let folders = Path::new(&package).ancestors().take(2);
    folders.map(|folder| folder.join("classroom").join("Cargo.toml")).find(|file| file.is_file())
}

pub(crate) fn run() -> Result<ExitCode> {
    let manifest = manifest().context("that is for instructors, and a handout does not have it")?;
    let mut cargo = cargo::command(Path::new("."));
    cargo.arg("run").arg("--manifest-path").arg(manifest).arg("--").args(env::args_os().skip(1));
    // In our place, so that a signal meant for the command reaches it.
    #[cfg(unix)]
    let status =
        Err::<std::process::ExitStatus, _>(std::os::unix::process::CommandExt::exec(&mut cargo));
    #[cfg(not(unix))]
    let status = cargo.status();
    let code = status.context("cannot run cargo")?.code();
    Ok(ExitCode::from(code.and_then(|code| u8::try_from(code).ok()).unwrap_or(2)))
}
