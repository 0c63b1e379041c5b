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

/// What a student has done.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Every lab, with one mistake from the catalogue.
    OneMistake,
    /// The labs up to the one that has their mistake.
    StoppedAtMistake,
    /// Every lab, with a last function that never returns.
    Runaway,
    /// The first few labs.
    StoppedEarly,
    OneLabDoesNotCompile,
    OtherRightAnswer,
    BrokenUpload,
}

/// Each ten students are one round of these kinds. Every round varies them.
const ROUND: [Kind; 10] = [
    Kind::OneMistake,
    Kind::OneMistake,
    Kind::StoppedAtMistake,
    Kind::StoppedAtMistake,
    Kind::StoppedAtMistake,
    Kind::Runaway,
    Kind::StoppedEarly,
    Kind::OneLabDoesNotCompile,
    Kind::OtherRightAnswer,
    Kind::BrokenUpload,
];

/// The solutions, with one mistake made in them.
struct FaultyWork {
    submission: Submission,
    /// The index of the lab that has the mistake.
    lab: usize,
    /// What that lab earns.
    earned: f64,
}

type Files = BTreeMap<String, Vec<u8>>;

pub struct Generator<'a> {
    course: &'a Course,
    toolchain: Toolchain,
    labs: Vec<&'a Checkpoint>,
    /// Each comes with the index of its lab.
    mistakes: Vec<(usize, Mistake)>,
    mistakes_used: usize,
    /// By the index of a mistake: what its lab earns.
    measured: BTreeMap<usize, f64>,
}

impl<'a> Generator<'a> {
    pub fn new(course: &'a Course) -> Result<Self> {
        let labs: Vec<&Checkpoint> = course.checkpoints.iter().filter(|lab| lab.required).collect();
        let mut mistakes = Vec::new();
        for (index, lab) in labs.iter().enumerate() {
            for mistake in Catalogue::read(course, lab)?.mistakes {
                mistakes.push((index, mistake));
            }
        }
        fastrand::Rng::with_seed(5).shuffle(&mut mistakes);
        let toolchain = Toolchain::prepare(course)?;
        Ok(Self { course, toolchain, labs, mistakes, mistakes_used: 0, measured: BTreeMap::new() })
    }

    /// Writes one student's work in `folder`. Returns their name, and their score or a blank.
    pub fn write(&mut self, number: usize, folder: &Path) -> Result<(String, String)> {
        let name = format!("{} {number:03}", NAMES[number / 2 % NAMES.len()]);
        let round = number / ROUND.len();
        let kind = ROUND[number % ROUND.len()];
        let (work, score) = self.work(kind, round)?;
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
        if kind == Kind::BrokenUpload {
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

    /// A submission, and the score that it must get.
    fn work(&mut self, kind: Kind, round: usize) -> Result<(Submission, f64)> {
        let count = self.labs.len();
        let solutions = Submission::solutions(self.course)?;
        let full = self.worth_of_first(count);
        match kind {
            // One bug is one penalty, though all the later labs build on it.
            Kind::OneMistake => {
                let FaultyWork { submission, lab, earned } = self.next_mistake()?;
                Ok((submission, full - self.worth_of(lab) + earned))
            }
            Kind::StoppedAtMistake => {
                let FaultyWork { submission, lab, earned } = self.next_mistake()?;
                Ok((self.stopping_after(lab + 1, submission)?, self.worth_of_first(lab) + earned))
            }
            Kind::Runaway => {
                let lab = self.labs[count - 1];
                let task = &lab.tasks.last().context("a checkpoint has tasks")?.name;
                let marker = format!("// lab:begin {task}(");
                let code = RUNAWAYS[round % RUNAWAYS.len()];
                let text = self.course.solution(lab)?.replace(&marker, &format!("{code} {marker}"));
                let lost_cases = lab.cases.iter().filter(|case| case.task == *task);
                let lost: Points = lost_cases.map(|case| case.points).sum();
                Ok((solutions.with_lib(lab, &text), full - lost.value()))
            }
            Kind::StoppedEarly => {
                let finished = round % count;
                Ok((self.stopping_after(finished, solutions)?, self.worth_of_first(finished)))
            }
            Kind::OneLabDoesNotCompile => {
                let lab = count - 1 - round % count;
                let work = solutions.with_lib(self.labs[lab], "fn unfinished(");
                Ok((work, full - self.worth_of(lab)))
            }
            Kind::OtherRightAnswer | Kind::BrokenUpload => {
                let lab = self.labs[round % count];
                let answers = Catalogue::read(self.course, lab)?.right_answers;
                let answer = &answers[round / count % answers.len()];
                Ok((solutions.with_lib(lab, &answer.text), full))
            }
        }
    }

    fn next_mistake(&mut self) -> Result<FaultyWork> {
        let index = self.mistakes_used % self.mistakes.len();
        self.mistakes_used += 1;
        let (lab, mistake) = &self.mistakes[index];
        let checkpoint = self.labs[*lab];
        let submission = Submission::solutions(self.course)?.with_lib(checkpoint, &mistake.text);
        if !self.measured.contains_key(&index) {
            let mut grader = Grader::new(self.course, &self.toolchain, 2)?;
            let report = grader.check(&submission, checkpoint, 7)?;
            self.measured.insert(index, report.score.value());
        }
        Ok(FaultyWork { submission, lab: *lab, earned: self.measured[&index] })
    }

    /// `work` with the starters in place of all but its first `count` labs.
    fn stopping_after(&self, count: usize, mut work: Submission) -> Result<Submission> {
        for lab in &self.labs[count..] {
            work = work.with_lib(lab, &self.course.starter(lab)?);
        }
        Ok(work)
    }

    fn worth_of(&self, lab: usize) -> f64 {
        self.labs[lab].cases.iter().map(|case| case.points).sum::<Points>().value()
    }

    fn worth_of_first(&self, count: usize) -> f64 {
        (0..count).map(|lab| self.worth_of(lab)).sum()
    }
}

/// A zip that cannot be graded, for one of four reasons.
fn broken(round: usize, mut files: Files) -> Result<Vec<u8>> {
    match round % 4 {
        0 => {
            let mut zip = zipped(&files)?;
            zip.truncate(zip.len() / 2);
            return Ok(zip);
        }
        1 => {
            files.insert("../outside.rs".into(), Vec::new());
        }
        2 => {
            files.insert("labs/1-grid/src/huge.rs".into(), vec![b' '; 2 << 20]);
        }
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
