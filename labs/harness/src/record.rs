//! The record that tells the grader how a case ended. `xtask/src/grading/record.rs` reads it.

const FORMAT: u32 = 2;

/// How a case ended.
#[derive(Default)]
pub(crate) struct Record {
    pub(crate) status: Status,
    /// For the student. The grader shows it, and never looks inside.
    pub(crate) message: String,
    /// The known mistake that a judge recognised.
    pub(crate) pattern: Option<&'static str>,
    /// The function that is at fault, and its file.
    pub(crate) fault: Option<(String, String)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Status {
    Passed,
    Todo,
    /// It was stopped in a loop that made no progress.
    Timeout,
    #[default]
    Failed,
}

/// Tells the grader that what follows may be lab code's doing.
pub(crate) fn print_begin() {
    println!("\nsudoku-labs: begin");
}

impl Record {
    /// The fields follow the second token, where a grader of format 1 does not look.
    ///
    /// An `interim` record stands only if the case is cut short before it writes another.
    pub(crate) fn print(&self, token: &str, interim: bool) {
        let status = match self.status {
            Status::Passed => "passed",
            Status::Todo => "todo",
            Status::Timeout => "timeout",
            Status::Failed => "failed",
        };
        let mut fields = format!("\tformat={FORMAT}");
        let mut add = |key: &str, value: &str| {
            fields += &format!("\t{key}={}", value.replace(char::is_control, " "));
        };
        if interim {
            add("interim", "1");
        }
        if let Some(pattern) = self.pattern {
            add("pattern", pattern);
        }
        if let Some((function, file)) = &self.fault {
            add("function", function);
            add("file", file);
        }
        println!("\n{token} {status}\n{}\n{token}{fields}", self.message);
    }
}
