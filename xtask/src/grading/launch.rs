//! Runs a program that holds student code: in an empty folder, under limits, and with nothing in
//! its environment about the user.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::record;
use super::runaway::{self, Runaway};
use super::toolchain::scratch_folder;
use crate::model::{Course, Limits};
use crate::system::process::{self, Access, Allowance, End, Finished, Program, Role};
use crate::system::scratch;

/// The harness limits the heap. The system's limit is higher by this much, for stacks and code.
const MEMORY_HEADROOM: u64 = 256 << 20;
/// Rust's usual stack for a thread. It is set, because std is free to change it.
const STACK_BYTES: usize = 2 << 20;
const USUAL_KEPT_BYTES: usize = 64 << 10;

/// How to run a student's program.
pub(super) struct Launch<'a> {
    pub(super) program: &'a Path,
    pub(super) arguments: &'a [&'a str],
    /// Environment variables to set to 1.
    pub(super) variables: &'a [&'a str],
    /// The whole of its standard input.
    pub(super) input: &'a str,
    pub(super) limits: Limits,
    /// How much of its output is kept.
    pub(super) kept_bytes: usize,
}

/// How a student's program ended.
pub(super) struct StudentRun {
    pub(super) finished: Finished,
    /// What to report if the program turns out to have ended before its work was done.
    pub(super) failure_if_unfinished: Runaway,
}

impl<'a> Launch<'a> {
    /// With no arguments and no input.
    pub(super) fn new(program: &'a Path, limits: Limits) -> Self {
        let kept_bytes = USUAL_KEPT_BYTES;
        Self { program, arguments: &[], variables: &[], input: "", limits, kept_bytes }
    }

    pub(super) fn run(&self, course: &Course) -> Result<StudentRun> {
        let folder = scratch_folder(course)?;
        let folder = folder.path();
        let command = self.command(course, folder)?;
        let allowance = Allowance {
            cpu: self.limits.cpu,
            wall: self.limits.wall,
            memory_bytes: self.limits.memory_bytes + MEMORY_HEADROOM,
            kept_bytes: self.kept_bytes,
        };
        let finished = process::run(Program::Student(folder), command, self.input, allowance)?;
        let filled_folder = matches!(finished.end, End::Flooded)
            && scratch::holds_more_than(folder, process::DISK_BYTES);
        let runaway = runaway::diagnose(&finished, self.limits, filled_folder);
        Ok(StudentRun { finished, failure_if_unfinished: runaway })
    }

    fn command(&self, course: &Course, folder: &Path) -> Result<Command> {
        let mut command = match &course.confinement {
            Some(confinement) => {
                let access = Access { role: Role::Student, read: &[], write: folder };
                confinement.command(self.program, &access)?
            }
            None => Command::new(self.program),
        };
        command.args(self.arguments).current_dir(folder).env_clear();
        // Programs on Windows need this one to load some of the system's libraries.
        if let Some(root) = env::var_os("SystemRoot") {
            command.env("SystemRoot", root);
        }
        command.env(scratch::VARIABLE, folder);
        command.env("RUST_MIN_STACK", STACK_BYTES.to_string());
        command.env("SUDOKU_LABS_GRADER", record::FORMAT.to_string());
        for variable in self.variables {
            command.env(variable, "1");
        }
        Ok(command)
    }
}
