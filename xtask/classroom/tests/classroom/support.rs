use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::SystemTime;

use tempfile::TempDir;
use xtask::model::{Checkpoint, Course};
use xtask::system::files;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::short_course;

pub const LAB_1: &str = "labs/1-grid/src/lib.rs";
pub const LAB_2: &str = "labs/2-propagation/src/lib.rs";
pub const PRIVATE_SUITE: &str = r#"
use rstest::{fixture, rstest};
use sudoku_harness::Exam;

#[fixture]
fn exam() -> Exam { Exam::begin(1) }

mod task_3_known_value {
    use super::*;

    #[rstest]
    fn hush_hush(exam: Exam) {
        let grid = sudoku_harness::setup::open(sudoku_kit::Shape::FOUR);
        println!("hush: {}", exam.number());
        assert_eq!(lab1_grid::known_value(&grid, sudoku_kit::Cell::new(0, 0)), None, "hush");
    }
}
"#;

pub static COURSE: LazyLock<Course> = LazyLock::new(|| {
    Course::load(Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()).unwrap()
});

static SHORT_COURSE: LazyLock<Vec<(String, String)>> =
    LazyLock::new(|| short_course::files(&COURSE));

pub fn lab(number: u32) -> &'static Checkpoint {
    COURSE.checkpoint(&number.to_string()).unwrap()
}

pub fn solution(number: u32) -> String {
    COURSE.solution(lab(number)).unwrap()
}

/// A solution, with `code` at the top of one function.
pub fn with_code(number: u32, function: &str, code: &str) -> String {
    let solution = solution(number);
    let marker = format!("// lab:begin {function}(");
    assert!(solution.contains(&marker));
    solution.replace(&marker, &format!("{code} {marker}"))
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The files in a zip.
pub fn unzip(bytes: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let count = zip.len();
    let file = |index| {
        let mut file = zip.by_index(index).unwrap();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().into_owned(), bytes)
    };
    (0..count).map(file).collect()
}

/// A submission that earns all of checkpoint 1.
pub fn right() -> Vec<u8> {
    zip(&[(LAB_1, solution(1).as_bytes())])
}

/// One that earns none of it.
pub fn wrong() -> Vec<u8> {
    zip(&[(LAB_1, b"fn unfinished(")])
}

pub fn sample(file: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(file)).unwrap()
}

/// What `Office::class` adds to a command line.
const WEEK_1: &str = "--out out --checkpoints 1 --seed 1 --no-sheets";

/// The stored reports of `right` and `wrong`, with which most tests need compile nothing.
static REPORTS: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let office = Office::new();
    office.write("in/right.zip", right());
    office.write("in/wrong.zip", wrong());
    office.run(&format!("class in {WEEK_1}"), 0, &["2 graded now"]);
    office.stored_reports()
});

/// An instructor's folder.
pub struct Office {
    folder: TempDir,
    course: PathBuf,
}

impl Office {
    /// An office with the short course in `course/`.
    pub fn new() -> Self {
        let mut office = Self::with_whole_course();
        office.course = office.path("course");
        for (file, text) in SHORT_COURSE.iter() {
            office.write(&format!("course/{file}"), text);
        }
        office
    }

    /// An office that uses this checkout as its course. It is inside the workspace, so that a copy
    /// of the course with no manifest of its own uses the harness that is built already.
    pub fn with_whole_course() -> Self {
        let target = COURSE.root.join("target");
        fs::create_dir_all(&target).unwrap();
        Self { folder: TempDir::new_in(target).unwrap(), course: COURSE.root.clone() }
    }

    /// An office with a copy of the whole course in `course/`.
    pub fn with_copy_of_whole_course() -> Self {
        let mut office = Self::with_whole_course();
        office.course = office.path("course");
        office.copy_from_course(&["labs", "solutions"]);
        office
    }

    /// Gives checkpoint 1 of the office's own course a private suite.
    pub fn with_private_suite(self) -> Self {
        self.write("course/private/1-grid.rs", PRIVATE_SUITE);
        self.edit_course("name = \"1-grid\"", "private_suite = \"private/1-grid.rs\"");
        self.edit_course("function = \"known_value\"", "private_points = 5");
        self
    }

    /// An office whose `out` has no class yet, and knows what `right` and `wrong` earn.
    pub fn with_reports() -> Self {
        let office = Self::new();
        for (file, bytes) in REPORTS.iter() {
            office.write(file, bytes);
        }
        office
    }

    pub fn stored_reports(&self) -> Vec<(String, Vec<u8>)> {
        let files = fs::read_dir(self.path("out/.graded")).unwrap().flatten();
        let names = files.map(|file| format!("out/.graded/{}", file.file_name().display()));
        names
            .filter(|name| name.ends_with(".json") && name.len() > 64)
            .map(|name| (name.clone(), self.bytes(&name)))
            .collect()
    }

    /// Grades checkpoint 1 into `out`.
    #[track_caller]
    pub fn class(&self, arguments: &str, status: i32, phrases: &[&str]) -> String {
        self.run(&format!("class {arguments} {WEEK_1}"), status, phrases)
    }

    /// Each grade in the file to import, as `id=grade`. Columns go by the start of their titles.
    pub fn import(&self, id: &str, grade: &str) -> Vec<String> {
        let mut file = csv::Reader::from_path(self.path("out/gradebook-filled.csv")).unwrap();
        let header = file.headers().unwrap().clone();
        let [id, grade] = [id, grade]
            .map(|start| header.iter().position(|title| title.starts_with(start)).unwrap());
        let rows = file.records().map(Result::unwrap).filter(|row| !row[id].is_empty());
        rows.map(|row| format!("{}={}", &row[id], &row[grade])).collect()
    }

    /// Each final grade in the gradebook's points, as `id=grade`, whether or not it is in an import.
    pub fn final_grades(&self) -> Vec<String> {
        let mut grades = csv::Reader::from_path(self.path("out/grades.csv")).unwrap();
        let rows = grades.deserialize::<BTreeMap<String, String>>().map(Result::unwrap);
        let rows = rows.filter(|row| row["final"] == "yes");
        let mut grades =
            Vec::from_iter(rows.map(|row| format!("{}={}", row["id"], row["gradebook_score"])));
        grades.sort();
        grades
    }

    /// Saves a gradebook again, as a new export that nobody has changed.
    pub fn export_again(&self, file: &str) {
        let file = fs::File::options().write(true).open(self.path(file)).unwrap();
        file.set_modified(SystemTime::now()).unwrap();
    }

    pub fn has_import(&self) -> bool {
        self.path("out/gradebook-filled.csv").exists()
    }

    /// Unpacks a sample here.
    pub fn unpack(&self, name: &str) {
        for (path, bytes) in unzip(&sample(name)).iter().filter(|(path, _)| !path.ends_with('/')) {
            self.write(path, bytes);
        }
    }

    pub fn bytes(&self, file: &str) -> Vec<u8> {
        fs::read(self.path(file)).unwrap()
    }

    pub fn copy_from_course(&self, paths: &[&str]) {
        fn copy(from: &Path, to: &Path) {
            let Ok(entries) = fs::read_dir(from) else {
                return files::write(to, fs::read(from).unwrap()).unwrap();
            };
            for entry in entries.flatten() {
                copy(&entry.path(), &to.join(entry.file_name()));
            }
        }
        for path in paths {
            copy(&COURSE.root.join(path), &self.course.join(path));
        }
    }

    /// Puts `new` below the first line of `course.toml` that is `line`.
    pub fn edit_course(&self, line: &str, new: &str) {
        let text = self.read("course/labs/course.toml");
        assert!(text.contains(line));
        self.write("course/labs/course.toml", text.replacen(line, &format!("{line}\n{new}"), 1));
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        files::write(&self.path(file), contents).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-labs"));
        command.args(line.split_whitespace()).current_dir(self.folder.path());
        if !line.contains("--course") {
            command.arg("--course").arg(&self.course);
        }
        if !line.contains("confine") && !cfg!(target_os = "linux") {
            command.arg("--unconfined");
        }
        command
    }

    /// Runs a command that must end with `status` and say `phrases`, and returns what it said.
    #[track_caller]
    pub fn run(&self, line: &str, status: i32, phrases: &[&str]) -> String {
        expect(self.command(line), status, phrases)
    }

    /// One column of `out/grades.csv`, as `student=cell`.
    pub fn column(&self, title: &str) -> Vec<String> {
        let mut grades = csv::Reader::from_path(self.path("out/grades.csv")).unwrap();
        let cell = |row: BTreeMap<String, String>| format!("{}={}", row["student"], row[title]);
        grades.deserialize().map(|row| cell(row.unwrap())).collect()
    }
}

#[track_caller]
pub fn expect(mut command: Command, status: i32, phrases: &[&str]) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{said}");
    for phrase in phrases {
        assert!(said.contains(phrase), "expected {phrase:?} in:\n{said}");
    }
    said
}
