//! Runs programs on a student's labs, confined and limited as a case is: the lab's own `main.rs`
//! for `trace`, and small programs of ours for questions.

use std::path::Path;

use anyhow::Result;
use sudoku_kit::Puzzle;
use sudoku_tools::program::Recording;

use super::grader::Grader;
use super::launch::Launch;
use super::library::Build;
use crate::model::{Checkpoint, OUT_OF_TIME, Submission};
use crate::system::process::End;

/// A trace draws harder puzzles than a case does, and prints every step.
const TRACE_CPU_FACTOR: u32 = 8;
const KEPT_TRACE_BYTES: usize = 32 << 20;

impl Grader<'_> {
    /// Runs the lab's program on `puzzle`, and returns what it did, or why it could not be built.
    pub fn record(
        &mut self,
        submission: &Submission,
        checkpoint: &Checkpoint,
        puzzle: &Puzzle,
    ) -> Result<Result<Recording, String>> {
        let program = match self.builds.program(submission, checkpoint)? {
            Ok(program) => program,
            Err(message) => return Ok(Err(message)),
        };
        let launch = Launch {
            arguments: &["--record"],
            input: &format!("{}\n{puzzle}\n", puzzle.shape().size()),
            kept_bytes: KEPT_TRACE_BYTES,
            ..Launch::new(&program, self.course.limits.with_cpu_times(TRACE_CPU_FACTOR))
        };
        let run = launch.run(self.course)?;
        let mut recording = Recording::parse(&run.finished.output, puzzle.shape());
        if recording.verdict.is_none() && recording.stopped.is_none() {
            recording.stopped = Some(match run.finished.end {
                End::OutOfCpu => OUT_OF_TIME.to_owned(),
                _ => run.failure_if_unfinished.message,
            });
        }
        Ok(Ok(recording))
    }

    /// Builds a program that uses `labs`. It replaces the one that was built before.
    pub fn build_program(
        &mut self,
        submission: &Submission,
        labs: &[&Checkpoint],
        main: &str,
    ) -> Result<Build> {
        for lab in labs {
            self.builds.build_lab(submission, lab)?;
            // The last library that did compile is still on disk, and it may be the solution's.
            if let Some(message) = self.builds.library_error(lab) {
                return Ok(Err(message));
            }
        }
        self.builds.compiler().program_of(labs, main)
    }

    /// What `program` printed, if it ended well. It must print before it calls a lab.
    pub fn run_program(&self, program: &Path, input: &str) -> Result<Option<String>> {
        let run = Launch { input, ..Launch::new(program, self.course.limits) }.run(self.course)?;
        Ok(run.finished.succeeded().then_some(run.finished.output))
    }
}
