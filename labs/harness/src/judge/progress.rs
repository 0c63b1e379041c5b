use sudoku_kit::{Contradiction, Grid};

use crate::Failure;

/// What a function that may change the grid returns.
pub type Progress = Result<bool, Contradiction>;

/// Why `answer` is not what `function` should have returned for turning `before` into `after`.
pub(super) fn wrong_flag(function: &str, before: &Grid, after: &Grid, answer: Progress) -> Failure {
    let changed =
        before.shape().cells().find(|&cell| before.candidates(cell) != after.candidates(cell));
    let truth = changed.map_or("changed nothing".into(), |cell| format!("changed {cell}"));
    let should = changed.is_some();
    Failure::new(format!(
        "`{function}` {truth}, so it should return Ok({should}), but it returned {answer:?}."
    ))
    .showing("Your grid afterwards", after)
    .focus(changed)
}
