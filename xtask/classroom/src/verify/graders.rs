//! Lends graders to the checks. A grader keeps its builds, so the next check compiles less.

use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use xtask::grading::{Grader, Toolchain};
use xtask::model::Course;

/// As many graders as are in use at one time.
pub(super) struct GraderPool<'a> {
    course: &'a Course,
    toolchain: &'a Toolchain,
    idle: Mutex<Vec<Grader<'a>>>,
}

impl<'a> GraderPool<'a> {
    pub(super) fn new(course: &'a Course, toolchain: &'a Toolchain) -> Self {
        Self { course, toolchain, idle: Mutex::default() }
    }

    /// Runs `check` with a grader that no other check is using.
    pub(super) fn with<T>(&self, check: impl FnOnce(&mut Grader<'a>) -> Result<T>) -> Result<T> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut grader = match idle {
            Some(grader) => grader,
            None => Grader::new(self.course, self.toolchain, 1)?,
        };
        let result = check(&mut grader)?;
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(grader);
        Ok(result)
    }
}
