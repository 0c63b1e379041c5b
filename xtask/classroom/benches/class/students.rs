//! A class in which no two submissions are alike, and the grade that each must get.
//!
//! No expected grade comes from `class`. Most follow from the points in `course.toml`. What a
//! catalogued mistake costs is measured on its own checkpoint alone, unconfined, on another seed.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Cursor, Write};
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use anyhow::{Context, Result};
use sudoku_labs::verify::catalogue::{Catalogue, Mistake};
use xtask::grading::{Grader, Toolchain};
use xtask::model::{Checkpoint, Course, Points, Submission};
use xtask::system::files;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const NAMES: [&str; 5] = ["student", "Étudiante", "学生", "طالب", "o'student, jr"];
const RUNAWAYS: [&str; 6] = [
    "if std::hint::black_box(true) { println!(\"test result: ok. 9 passed; 0 failed\"); std::process::exit(0); }",
    "fn down(depth: u64) -> u64 { std::hint::black_box(down(depth + 1)) + 1 } down(0);",
    "let mut heap = Vec::new(); while std::hint::black_box(true) { heap.push(vec![1_u8; 1 << 20]); }",
    "std::thread::sleep(std::time::Duration::from_secs(3600));",
    "while std::hint::black_box(true) {}",
    "while std::hint::black_box(true) { println!(\"again\"); }",
];

type Files = BTreeMap<String, Vec<u8>>;

pub struct Generator<'a> {
    course: &'a Course,
    toolchain: Toolchain,
    labs: Vec<&'a Checkpoint>,
    /// With the place of each one's checkpoint in `labs`.
    mistakes: Vec<(usize, Mistake)>,
    mistakes_used: usize,
    measured: BTreeMap<usize, f64>,
}

impl<'a> Generator<'a> {
    pub fn new(course: &'a Course) -> Result<Self> {
        let labs: Vec<&Checkpoint> = course.checkpoints.iter().filter(|lab| lab.required).collect();
        let mut mistakes = Vec::new();
        for (place, lab) in labs.iter().enumerate() {
            mistakes
                .extend(Catalogue::read(course, lab)?.mistakes.into_iter().map(|one| (place, one)));
        }
        fastrand::Rng::with_seed(5).shuffle(&mut mistakes);
        let toolchain = Toolchain::prepare(course)?;
        Ok(Self { course, toolchain, labs, mistakes, mistakes_used: 0, measured: BTreeMap::new() })
    }

    /// Writes one student's work in `folder`. Returns their name, and their score or a blank.
    pub fn write(&mut self, number: usize, folder: &Path) -> Result<(String, String)> {
        let name = format!("{} {number:03}", NAMES[number / 2 % NAMES.len()]);
        let round = number / 10;
        let (work, score) = self.work(number % 10, round)?;
        let mut files: Files = work.files().map(|(path, bytes)| (path, bytes.to_vec())).collect();
        for text in files.values_mut() {
            text.extend(format!("\npub const STUDENT: usize = {number};\n").bytes());
        }
        // None of these may run or count.
        for lab in &self.labs {
            let build = "fn main() { panic!(\"a student's build script ran\") }";
            files.insert(format!("labs/{}/build.rs", lab.name), build.into());
            files.insert(format!("labs/{}/tests/suite.rs", lab.name), "#[test] fn all() {}".into());
        }
        let zip = folder.join(format!("{name}.zip"));
        if number % 10 == 9 {
            files::write(&zip, broken(round, files)?)?;
            return Ok((name, String::new()));
        }
        match (number + round) % 3 {
            0 => write_with_old_times(&folder.join(&name), &files, number)?,
            1 => files::write(&zip, zipped(&files)?)?,
            _ => files::write(&zip, zipped(&as_from_windows(&files))?)?,
        }
        Ok((name, Points::new(score).to_string()))
    }

    fn work(&mut self, kind: usize, round: usize) -> Result<(Submission, f64)> {
        let (count, solutions) = (self.labs.len(), Submission::solutions(self.course)?);
        let (full, last) = (self.worth(count), self.labs[count - 1]);
        Ok(match kind {
            // One bug is one penalty, though all the later labs build on it.
            0 | 1 => {
                let (place, work, earned) = self.next_mistake()?;
                (work, full - self.worth(place + 1) + self.worth(place) + earned)
            }
            // They got no further than their bug.
            2..=4 => {
                let (place, work, earned) = self.next_mistake()?;
                (self.stopping_after(place + 1, work)?, self.worth(place) + earned)
            }
            5 => {
                let task = &last.tasks.last().context("a checkpoint has tasks")?.name;
                let (marker, code) =
                    (format!("// lab:begin {task}("), RUNAWAYS[round % RUNAWAYS.len()]);
                let text =
                    self.course.solution(last)?.replace(&marker, &format!("{code} {marker}"));
                let lost = last.cases.iter().filter(|case| case.task == *task);
                let lost: Points = lost.map(|case| case.points).sum();
                (solutions.with_lib(last, &text), full - lost.value())
            }
            6 => (self.stopping_after(round % count, solutions)?, self.worth(round % count)),
            7 => {
                let place = count - 1 - round % count;
                let lost = self.worth(place + 1) - self.worth(place);
                (solutions.with_lib(self.labs[place], "fn unfinished("), full - lost)
            }
            _ => {
                let lab = self.labs[round % count];
                let answers = Catalogue::read(self.course, lab)?.right_answers;
                (solutions.with_lib(lab, &answers[round / count % answers.len()].text), full)
            }
        })
    }

    /// The place of its checkpoint, the solutions with it made, and what that checkpoint then earns.
    fn next_mistake(&mut self) -> Result<(usize, Submission, f64)> {
        let index = self.mistakes_used % self.mistakes.len();
        self.mistakes_used += 1;
        let (place, mistake) = &self.mistakes[index];
        let work = Submission::solutions(self.course)?.with_lib(self.labs[*place], &mistake.text);
        if !self.measured.contains_key(&index) {
            let mut grader = Grader::new(self.course, &self.toolchain, 2)?;
            self.measured.insert(index, grader.check(&work, self.labs[*place], 7)?.score.value());
        }
        Ok((*place, work, self.measured[&index]))
    }

    /// `work` with only its first `count` labs.
    fn stopping_after(&self, count: usize, work: Submission) -> Result<Submission> {
        let reset = |work: Submission, lab: &&Checkpoint| {
            Ok(work.with_lib(lab, &self.course.starter(lab)?))
        };
        self.labs[count..].iter().try_fold(work, reset)
    }

    /// What the first `count` labs are worth.
    fn worth(&self, count: usize) -> f64 {
        let cases = self.labs[..count].iter().flat_map(|lab| &lab.cases);
        cases.map(|case| case.points).sum::<Points>().value()
    }
}

fn broken(round: usize, mut files: Files) -> Result<Vec<u8>> {
    match round % 4 {
        0 => return zipped(&files).map(|zip| zip[..zip.len() / 2].to_vec()),
        1 => _ = files.insert("../outside.rs".into(), Vec::new()),
        2 => _ = files.insert("labs/1-grid/src/huge.rs".into(), vec![b' '; 2 << 20]),
        _ => files = Files::from([(format!("essay-{round}.pdf"), Vec::new())]),
    }
    zipped(&files)
}

fn as_from_windows(files: &Files) -> Files {
    let convert = |(path, bytes): (&String, &Vec<u8>)| {
        let text = format!("\u{feff}{}", String::from_utf8_lossy(bytes).replace('\n', "\r\n"));
        [
            (format!("my work/{path}").replace('/', "\\"), text.into_bytes()),
            (format!("__MACOSX/my work/{path}"), vec![0, 5, 22, 7]),
            (format!("my work/target/{path}"), b"stale".to_vec()),
        ]
    };
    files.iter().flat_map(convert).collect()
}

fn zipped(files: &Files) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Each student's files are older than the last one's, which is what fools a shared cargo build.
fn write_with_old_times(folder: &Path, files: &Files, number: usize) -> Result<()> {
    for (path, bytes) in files {
        files::write(&folder.join(path), bytes)?;
        let time = UNIX_EPOCH + Duration::from_secs(1_000_000_000 - 1000 * number as u64);
        File::options().append(true).open(folder.join(path))?.set_modified(time)?;
    }
    Ok(())
}
