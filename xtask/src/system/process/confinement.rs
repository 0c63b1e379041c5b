//! Where a sandbox plugs in. The sandbox itself is the instructor's, so students do not build it.

use std::fmt::Debug;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

/// Keeps student code, and the compiler that reads it, away from the rest of the machine.
pub trait Confinement: Debug + Send + Sync {
    /// The folder in which every scratch folder is made.
    fn scratch_root(&self) -> &Path;

    /// A command for `program` that can touch only what `access` names, and the system's libraries.
    fn command(&self, program: &Path, access: &Access<'_>) -> Result<Command>;
}

/// What one run of a program needs.
#[derive(Debug)]
pub struct Access<'a> {
    /// What the program is.
    pub role: Role,
    /// Files and folders that it reads.
    pub read: &'a [&'a Path],
    /// The one folder in which it writes.
    pub write: &'a Path,
}

/// What a confined program is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// rustc, which may start a linker.
    Compiler,
    /// A program that holds student code.
    Student,
}
