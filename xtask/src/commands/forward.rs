//! Hands the whole command line to `sudoku-labs`, so that students never build what it needs.

use std::env;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus};

use anyhow::{Context, Result, bail};

use crate::model::Course;
use crate::system::cargo;

/// Builds and runs `sudoku-labs` with this program's arguments.
pub(crate) fn run() -> Result<ExitCode> {
    if !is_possible() {
        bail!("that is for instructors, and a handout does not have it");
    }
    let mut cargo = cargo::command(Path::new("."));
    cargo.arg("run").arg("--manifest-path").arg(classroom_manifest());
    cargo.arg("--").args(env::args_os().skip(1));
    let status = run_in_our_place(&mut cargo).context("cannot run cargo")?;
    let code = status.code().and_then(|code| u8::try_from(code).ok());
    Ok(ExitCode::from(code.unwrap_or(2)))
}

/// Whether the sources of `sudoku-labs` are here. A clone has them, and a handout does not.
pub(crate) fn is_possible() -> bool {
    classroom_manifest().is_file()
}

/// Whether this program's own sources are in `course`, as they are for `cargo xtask`.
pub(super) fn was_built_from(course: &Course) -> bool {
    let in_course = course.root.join("xtask").canonicalize();
    let own = xtask_folder().canonicalize();
    matches!((in_course, own), (Ok(in_course), Ok(own)) if in_course == own)
}

fn classroom_manifest() -> PathBuf {
    xtask_folder().join("classroom").join("Cargo.toml")
}

/// Where `xtask/` is. `cargo run` says where the running package is now, in case it has moved.
fn xtask_folder() -> PathBuf {
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let mut folder = PathBuf::from(package);
    if folder.ends_with("classroom") {
        folder.pop();
    }
    folder
}

/// Replaces this process, so that a signal meant for the command reaches it.
#[cfg(unix)]
fn run_in_our_place(command: &mut Command) -> io::Result<ExitStatus> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn run_in_our_place(command: &mut Command) -> io::Result<ExitStatus> {
    command.status()
}
