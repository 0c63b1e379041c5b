//! Times a lab's program.

use anyhow::Result;
use sudoku_tools::program::Timing;

use super::case;
use super::grader::Grader;
use crate::model::{Checkpoint, Limits, Submission};
use crate::system::process::End;
use crate::system::text::printable;

/// One pass over all the puzzles may take as long as this many cases.
const CPU_FACTOR: u32 = 60;
/// Passes are repeated for this long.
const MILLISECONDS: &str = "500";
const SHOWN_LINES: usize = 30;

impl Grader<'_> {
    /// Runs the lab's program on the text of `puzzles`, and returns its timing or why there is none.
    pub(crate) fn time(
        &mut self,
        submission: &Submission,
        checkpoint: &Checkpoint,
        puzzles: &str,
    ) -> Result<Result<Timing, String>> {
        let program = match self.program(submission, checkpoint)? {
            Ok(program) => program,
            Err(message) => return Ok(Err(message)),
        };
        let limits = Limits { cpu: self.course.limits.cpu * CPU_FACTOR, ..self.course.limits };
        let arguments = ["--bench", MILLISECONDS];
        let run = case::run_student(self.course, limits, &program, &arguments, puzzles, 1 << 20)?;
        Ok(Timing::parse(&run.finished.output).ok_or_else(|| {
            let output = printable(run.finished.output.trim());
            let lines: Vec<&str> = output.lines().collect();
            match run.finished.end {
                // The program says for itself what is unfinished, or where it panicked.
                End::Exited(status) if status.code().is_some() => {
                    lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n")
                }
                _ => run.runaway.1,
            }
        }))
    }
}
