//! Grades generated classes of the given sizes, and fails unless every grade is the expected one.
//! Each class is killed a third of the way through, and restarted with another `--jobs`.
//!
//! `cargo bench --profile dev -p sudoku-labs --bench class -- 30 300`

#[path = "../cpu.rs"]
mod cpu;
mod students;

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use xtask::model::Course;

fn main() -> Result<()> {
    let mut sizes: Vec<usize> = env::args().filter_map(|size| size.parse().ok()).collect();
    sizes.sort_unstable();
    ensure!(
        sizes.first().is_some_and(|&size| size >= 10),
        "give sizes of at least 10, as in: -- 30 300"
    );
    let course = Course::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let scratch = TempDir::new()?;
    let submissions = scratch.path().join("submissions");
    let mut generator = students::Generator::new(&course)?;
    let mut expected = Scores::new();
    for size in sizes {
        // Each class is the one before it, with more students.
        for number in expected.len()..size {
            let (name, score) = generator.write(number, &submissions)?;
            expected.insert(name, score);
        }
        let out = scratch.path().join(format!("out-{size}"));
        measure(&course, &submissions, &out, &expected)?;
    }
    Ok(())
}

/// By student: the cell that `grades.csv` must have.
type Scores = BTreeMap<String, String>;

fn measure(course: &Course, submissions: &Path, out: &Path, expected: &Scores) -> Result<()> {
    let size = expected.len();
    let class = |jobs: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-labs"));
        command.arg("class").arg(submissions).arg("--out").arg(out).args(["--jobs", jobs]);
        command.arg("--course").arg(&course.root).args(["--checkpoints", "1,2,3,4"]);
        command
    };
    let began = Instant::now();
    let killed = watch(class("2"), Some(size / 3))?;
    let resumed = watch(class("3"), None)?;
    let wall_seconds = began.elapsed().as_secs_f64();
    compare(out, expected)?;
    let gradable = expected.values().filter(|score| !score.is_empty()).count();
    ensure!(killed.graded + resumed.graded <= gradable, "the restart graded someone again");

    let seconds = killed.cpu_seconds + resumed.cpu_seconds;
    let each = seconds / size as f64;
    let megabytes = killed.peak_kilobytes.max(resumed.peak_kilobytes) as f64 / 1024.0;
    println!(
        "{size} students, all as expected: {} graded before the kill and {} after; {seconds:.0} CPU s ({each:.2} each), {wall_seconds:.0} s of wall time, grader's peak memory {megabytes:.1} MB",
        killed.graded, resumed.graded
    );

    let again = watch(class("1"), None)?;
    compare(out, expected)?;
    ensure!(again.graded == 0, "a run with nothing changed graded someone again");
    println!("{size} students, exported again with no regrade: {:.1} CPU s", again.cpu_seconds);
    Ok(())
}

struct Run {
    graded: usize,
    cpu_seconds: f64,
    peak_kilobytes: u64,
}

/// Runs `class` to its end, or kills it outright once it has graded `kill_after` students.
fn watch(mut class: Command, kill_after: Option<usize>) -> Result<Run> {
    let mut child = class.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let progress = BufReader::new(child.stderr.take().context("no stderr")?);
    let process_id = child.id();
    let memory = thread::spawn(move || peak_kilobytes(process_id));
    let mut graded = 0;
    for line in progress.lines() {
        let line = line?;
        eprintln!("{line}");
        if line.starts_with("graded ") {
            graded += 1;
        }
        if Some(graded) == kill_after {
            child.kill()?;
        }
    }
    let (cpu_seconds, ended) = cpu::of_children(|| Ok(child.wait_with_output()?))?;
    let as_planned =
        if kill_after.is_some() { ended.status.code().is_none() } else { ended.status.success() };
    ensure!(
        as_planned,
        "class ended with {}:\n{}",
        ended.status,
        String::from_utf8_lossy(&ended.stdout)
    );
    Ok(Run { graded, cpu_seconds, peak_kilobytes: memory.join().unwrap_or(0) })
}

/// Follows a process until it ends, and returns the most memory that it used.
fn peak_kilobytes(process_id: u32) -> u64 {
    let read = || {
        let status = fs::read_to_string(format!("/proc/{process_id}/status")).ok()?;
        let (_, rest) = status.split_once("VmHWM:")?;
        rest.split_whitespace().next()?.parse::<u64>().ok()
    };
    let mut peak = 0;
    while let Some(kilobytes) = read() {
        peak = peak.max(kilobytes);
        thread::sleep(Duration::from_millis(50));
    }
    peak
}

fn compare(out: &Path, expected: &Scores) -> Result<()> {
    let mut wrong = Vec::new();
    let rows: Vec<BTreeMap<String, String>> =
        csv::Reader::from_path(out.join("grades.csv"))?.deserialize().collect::<Result<_, _>>()?;
    for row in &rows {
        let score = expected.get(&row["student"]);
        if score != Some(&row["score"]) || row["status"] == "grader-error" {
            wrong.push(format!("expected {score:?} in {row:?}"));
        }
    }
    ensure!(wrong.is_empty(), "{}", wrong.join("\n"));
    ensure!(rows.len() == expected.len(), "{} rows for {} students", rows.len(), expected.len());
    Ok(())
}
