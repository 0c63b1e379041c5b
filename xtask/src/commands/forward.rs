//! Hands the whole command line to `sudoku-labs`, so that students never build what it needs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::model::Course;
use crate::system::cargo;

/// The manifest of `sudoku-labs`, which a handout does not have.
pub(crate) fn manifest() -> Option<PathBuf> {
    let files = xtask_folders().map(|folder| folder.join("classroom").join("Cargo.toml"));
    files.into_iter().find(|file| file.is_file())
}

/// Whether this program's own sources are in `course`, as they are for `cargo xtask`.
pub(super) fn was_built_from(course: &Course) -> bool {
    let Ok(own) = course.root.join("xtask").canonicalize() else { return false };
    xtask_folders().iter().any(|folder| folder.canonicalize().is_ok_and(|folder| folder == own))
}

/// One of these is `xtask/`. `cargo run` says where the package is now, which is that folder or
/// one inside it.
fn xtask_folders() -> [PathBuf; 2] {
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let package = PathBuf::from(package);
    let parent = package.parent().unwrap_or(&package).to_owned();
    [package, parent]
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
