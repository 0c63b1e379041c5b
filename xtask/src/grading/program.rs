//! Runs a small program of ours on a student's labs, confined and limited as a case is.

use std::path::Path;

use anyhow::Result;

use super::case;
use super::grader::Grader;
use super::library::Build;
use crate::model::{Checkpoint, Course, Submission};

impl<'a> Grader<'a> {
    /// The course that it grades.
    pub fn course(&self) -> &'a Course {
        self.course
    }

    /// Builds a program that uses `labs`. It replaces the one that was built before.
    pub fn build_program(
        &mut self,
        submission: &Submission,
        labs: &[&Checkpoint],
        main: &str,
    ) -> Result<Build> {
        for lab in labs {
            self.build_library(submission, lab)?;
            // The last library that did compile is still on disk, and it may be the solution's.
            if let Some(message) = self.library_error(lab) {
                return Ok(Err(message));
            }
        }
        self.compiler().program_of(labs, main)
    }

    /// What `program` printed, if it ended well. It must print before it calls a lab.
    pub fn run_program(&self, program: &Path, input: &str) -> Result<Option<String>> {
        let run =
            case::run_student(self.course, self.course.limits, program, &[], input, 64 << 10)?;
        Ok(run.finished.succeeded().then_some(run.finished.output))
    }
}
