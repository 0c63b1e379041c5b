//! The record that tells the grader how a case ended. `xtask/src/grading/record.rs` reads it.

use std::cell::RefCell;

use super::failure::Failure;

const FORMAT: u32 = 2;

thread_local! {
    /// The grader's one-time token. Under plain `cargo test` there is none, and no record.
    static TOKEN: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// How a case ended.
pub(super) struct Record {
    pub status: Status,
    /// For the student. The grader shows it, and never looks inside.
    pub message: String,
    pub pattern: Option<&'static str>,
    pub fault: Option<Fault>,
}

/// The function to fix.
pub(super) struct Fault {
    pub function: String,
    pub file: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    Passed,
    Todo,
    /// It was stopped in a loop that made no progress.
    Timeout,
    Failed,
}

/// Tells the grader that what follows may be printed by lab code.
pub(super) fn begin(token: String) {
    TOKEN.set(Some(token));
    println!("\nsudoku-labs: begin");
}

/// Finding a cause takes long, so the grader asks for it only for each task's first failure.
pub fn wants_the_cause() -> bool {
    std::env::var_os("SUDOKU_LABS_NO_CAUSE").is_none()
}

/// Reports `failure` now, in case the process is stopped while the cause is being looked for.
pub fn report_for_now(failure: &Failure) {
    Record::failed(failure).print("\tinterim=1");
}

impl Record {
    pub fn new(status: Status, message: String) -> Self {
        Self { status, message, pattern: None, fault: None }
    }

    pub fn failed(failure: &Failure) -> Self {
        let status = if failure.is_loop { Status::Timeout } else { Status::Failed };
        let pattern = failure.pattern.as_ref().map(|pattern| pattern.name);
        Self { status, message: failure.to_string(), pattern, fault: None }
    }

    pub fn report(&self) {
        self.print("");
    }

    fn print(&self, more_fields: &str) {
        let Some(token) = TOKEN.with_borrow(Clone::clone) else {
            return;
        };
        let status = match self.status {
            Status::Passed => "passed",
            Status::Todo => "todo",
            Status::Timeout => "timeout",
            Status::Failed => "failed",
        };
        let mut fields = format!("\tformat={FORMAT}{more_fields}");
        if let Some(pattern) = self.pattern {
            fields += &field("pattern", pattern);
        }
        if let Some(fault) = &self.fault {
            fields += &field("function", &fault.function);
            fields += &field("file", &fault.file);
        }
        println!("\n{token} {status}\n{}\n{token}{fields}", self.message);
    }
}

fn field(key: &str, value: &str) -> String {
    format!("\t{key}={}", value.replace(char::is_control, " "))
}
