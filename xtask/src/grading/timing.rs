//! Times a lab's program.

use anyhow::Result;
use sudoku_tools::program::Timing;

use super::grader::Grader;
use super::launch::{Launch, StudentRun};
use crate::model::{Checkpoint, Submission};
use crate::system::process::End;
use crate::system::text::printable;

/// One pass over all the puzzles may take as long as this many cases.
const CPU_FACTOR: u32 = 60;
/// Passes are repeated for this long.
const MILLISECONDS: &str = "500";
const KEPT_BYTES: usize = 1 << 20;
const SHOWN_LINES: usize = 30;

impl Grader<'_> {
    /// Runs the lab's program on the text of `puzzles`, and returns its timing or why there is none.
    pub(crate) fn time(
        &mut self,
        submission: &Submission,
        checkpoint: &Checkpoint,
        puzzles: &str,
    ) -> Result<Result<Timing, String>> {
        let program = match self.builds.program(submission, checkpoint)? {
            Ok(program) => program,
            Err(message) => return Ok(Err(message)),
        };
        let launch = Launch {
            arguments: &["--bench", MILLISECONDS],
            input: puzzles,
            kept_bytes: KEPT_BYTES,
            ..Launch::new(&program, self.course.limits.with_cpu_times(CPU_FACTOR))
        };
        let run = launch.run(self.course)?;
        Ok(Timing::parse(&run.finished.output).ok_or_else(|| why_not_timed(run)))
    }
}

fn why_not_timed(run: StudentRun) -> String {
    let has_exited = matches!(run.finished.end, End::Exited(status) if status.code().is_some());
    if !has_exited {
        return run.failure_if_unfinished.message;
    }
    // The program's last lines say what is unfinished, or where it panicked.
    let output = printable(run.finished.output.trim());
    let lines: Vec<&str> = output.lines().collect();
    lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n")
}
