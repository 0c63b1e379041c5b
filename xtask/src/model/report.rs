//! The result of grading. Its JSON form is `--format json`.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::course::{Case, Checkpoint};
use super::points::Points;

/// The version of the JSON form. Fields may be added without changing it.
pub const REPORT_FORMAT: u32 = 1;

/// One submission's result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// See [`REPORT_FORMAT`].
    pub format: u32,
    /// The seed from which puzzles were shuffled.
    pub seed: u64,
    /// What the required checkpoints earned.
    pub score: Points,
    /// What they are worth.
    pub max_score: Points,
    /// Every checkpoint that was graded, required or not.
    pub checkpoints: Vec<CheckpointReport>,
}

/// One checkpoint's result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckpointReport {
    /// Such as `2-propagation`.
    pub name: String,
    /// Whether it counts toward the report's score.
    pub required: bool,
    /// What its cases earned.
    pub score: Points,
    /// What they are worth.
    pub max_score: Points,
    /// Simplest first.
    pub cases: Vec<CaseReport>,
    /// Present if these points were earned on top of the solutions to earlier checkpoints.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fallback: Option<Fallback>,
}

/// One task's result.
#[derive(Clone, Copy, Debug)]
pub struct TaskReport<'a> {
    /// The task's name.
    pub name: &'a str,
    /// What its cases earned.
    pub score: Points,
    /// What they are worth.
    pub max_score: Points,
    /// Simplest first.
    pub cases: &'a [CaseReport],
}

/// A checkpoint did better on top of the course's earlier labs than on top of the student's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fallback {
    /// What it earned on top of the student's own.
    pub own_score: Points,
}

/// One case's result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseReport {
    /// Its name under `cargo test`.
    pub name: String,
    /// The name of the task that it tests.
    pub task: String,
    /// Whether it is from a private suite. See [`Report::for_student`].
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
    /// How it ended.
    pub status: Status,
    /// Why it did not pass, or nothing.
    pub message: String,
    /// What the student's code printed, if the case did not pass.
    pub output: String,
    /// The name of the known mistake's pattern that the message points out.
    pub pattern: Option<String>,
    /// All of `max_score`, or nothing.
    pub score: Points,
    /// What it is worth.
    pub max_score: Points,
}

/// How a case ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// It ran to its end.
    Passed,
    /// An answer was wrong, or the code panicked.
    Failed,
    /// It reached a `todo!`.
    Todo,
    /// It looped, slept or printed past a limit.
    Timeout,
    /// It allocated past the limit.
    OutOfMemory,
    /// The process ended early, as by a stack overflow or a call to `exit`.
    Crashed,
    /// There was no program to run.
    NotCompiled,
    /// It was left out.
    Skipped,
}

impl Report {
    /// Adds up the required checkpoints.
    pub fn new(seed: u64, checkpoints: Vec<CheckpointReport>) -> Self {
        let required = || checkpoints.iter().filter(|checkpoint| checkpoint.required);
        let score = required().map(|checkpoint| checkpoint.score).sum();
        let max_score = required().map(|checkpoint| checkpoint.max_score).sum();
        Self { format: REPORT_FORMAT, seed, score, max_score, checkpoints }
    }

    /// The report with nothing left of each private case but its task and its points.
    ///
    /// Names, messages and prints all go, since student code can print what it is given.
    pub fn for_student(&self) -> Self {
        let mut report = self.clone();
        for checkpoint in &mut report.checkpoints {
            let private_cases = checkpoint.cases.iter_mut().filter(|case| case.private);
            for (number, case) in (1..).zip(private_cases) {
                *case = case.without_details(number);
            }
        }
        report
    }
}

impl CheckpointReport {
    /// Adds up the cases.
    pub fn new(checkpoint: &Checkpoint, cases: Vec<CaseReport>) -> Self {
        Self {
            name: checkpoint.name.clone(),
            required: checkpoint.required,
            score: cases.iter().map(|case| case.score).sum(),
            max_score: cases.iter().map(|case| case.max_score).sum(),
            cases,
            fallback: None,
        }
    }

    /// A sentence that says so, if the points were earned on top of the course's earlier labs.
    pub fn fallback_note(&self) -> Option<String> {
        let own_score = self.fallback?.own_score;
        Some(format!(
            "{} earned {} on top of the course's earlier labs, and {} on top of the submitted ones. The better result counts.",
            self.name, self.score, own_score
        ))
    }

    /// The cases, task by task.
    pub fn tasks(&self) -> impl Iterator<Item = TaskReport<'_>> {
        self.cases.chunk_by(|one, next| one.task == next.task).map(|cases| TaskReport {
            name: &cases[0].task,
            score: cases.iter().map(|case| case.score).sum(),
            max_score: cases.iter().map(|case| case.max_score).sum(),
            cases,
        })
    }

    /// The simplest case that did not pass.
    pub fn first_failure(&self) -> Option<&CaseReport> {
        self.cases.iter().find(|case| case.status != Status::Passed)
    }

    /// Whether every case passed.
    pub fn passed(&self) -> bool {
        self.first_failure().is_none()
    }

    /// How many cases ended with `status`.
    pub fn count(&self, status: Status) -> usize {
        self.cases.iter().filter(|case| case.status == status).count()
    }
}

impl CaseReport {
    /// This private case with only its task and its points. `number` replaces its name.
    fn without_details(&self, number: usize) -> Self {
        let (status, message) = match self.status {
            Status::Passed => (Status::Passed, ""),
            _ => (Status::Failed, "This case is private, so its details are not shown."),
        };
        Self {
            name: format!("{}::private_case_{number}", self.task),
            task: self.task.clone(),
            private: true,
            status,
            message: message.to_owned(),
            output: String::new(),
            pattern: None,
            score: self.score,
            max_score: self.max_score,
        }
    }

    /// A case that ended with `status`, having printed nothing.
    pub fn new(case: &Case, status: Status, message: String) -> Self {
        Self {
            name: case.name.clone(),
            task: case.task.clone(),
            private: case.private,
            status,
            message,
            output: String::new(),
            pattern: None,
            score: if status == Status::Passed { case.points } else { Points::default() },
            max_score: case.points,
        }
    }
}

/// The same word as in JSON.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
