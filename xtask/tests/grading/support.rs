use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::catalogue::Catalogue;
use tempfile::TempDir;
use xtask::grading::{Grader, Toolchain};
use xtask::model::Submission;
use xtask::model::{Checkpoint, Course};
use xtask::system::files;

pub static COURSE: LazyLock<Course> = LazyLock::new(|| {
    Course::load(Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()).unwrap()
});
pub static TOOLCHAIN: LazyLock<Toolchain> = LazyLock::new(|| Toolchain::prepare(&COURSE).unwrap());

pub fn grader() -> Grader<'static> {
    grader_for(&COURSE)
}

pub fn grader_for(course: &Course) -> Grader<'_> {
    Grader::new(course, &TOOLCHAIN, 1).unwrap()
}

/// The course, with this limit on the CPU time of a case's first try.
pub fn with_cpu_millis(millis: u64) -> Course {
    let mut course = COURSE.clone();
    course.limits.cpu = std::time::Duration::from_millis(millis);
    course
}

pub fn lab(number: u32) -> &'static Checkpoint {
    COURSE.checkpoint(&number.to_string()).unwrap()
}

pub fn required() -> Vec<&'static Checkpoint> {
    COURSE.checkpoints.iter().filter(|checkpoint| checkpoint.required).collect()
}

pub fn solutions() -> Submission {
    Submission::solutions(&COURSE).unwrap()
}

pub fn starters() -> Submission {
    Submission::starters(&COURSE).unwrap()
}

/// The solutions, with `code` at the top of one function.
pub fn with_code(number: u32, function: &str, code: &str) -> Submission {
    let (solution, marker) =
        (COURSE.solution(lab(number)).unwrap(), format!("// lab:begin {function}("));
    assert!(solution.contains(&marker));
    solutions().with_lib(lab(number), &solution.replace(&marker, &format!("{code} {marker}")))
}

pub fn with_mistake(number: u32, name: &str) -> Submission {
    let mistakes = Catalogue::read(&COURSE, lab(number)).unwrap().mistakes;
    solutions()
        .with_lib(lab(number), &mistakes.iter().find(|mistake| mistake.name == name).unwrap().text)
}

/// A student's folder.
pub struct Work(TempDir);

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Work {
    pub fn holding(submission: &Submission) -> Self {
        let work = Self(TempDir::new().unwrap());
        work.save(submission);
        work
    }

    pub fn save(&self, submission: &Submission) {
        submission
            .files()
            .for_each(|(path, bytes)| files::write(&self.path(&path), bytes).unwrap());
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
        command.args(line.split_whitespace()).arg("--course").arg(&COURSE.root).args([
            "--work",
            ".",
            "--unconfined",
        ]);
        command.current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.run_with_input(line, "")
    }

    pub fn run_with_input(&self, line: &str, input: &str) -> Ran {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).unwrap();
        file.rewind().unwrap();
        Ran::of(self.command(line).stdin(file))
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn expect(self, status: i32, phrases: &[&str]) -> Self {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, status, "{said}");
        phrases.iter().for_each(|phrase| assert_says(&said, phrase));
        self
    }
}

/// Ignores where lines are broken, and which way paths lean.
#[track_caller]
pub fn assert_says(text: &str, phrase: &str) {
    let flat = text.replace('\\', "/").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(flat.contains(phrase), "expected {phrase:?} in:\n{text}");
}
