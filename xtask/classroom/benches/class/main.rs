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
use std::time::Instant;
use std::{env, fs};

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
    let (scratch, mut generator) = (TempDir::new()?, students::Generator::new(&course)?);
    let (submissions, mut expected) = (scratch.path().join("submissions"), BTreeMap::new());
    for size in sizes {
        for number in expected.len()..size {
            expected.extend([generator.write(number, &submissions)?]);
        }
        let out = scratch.path().join(format!("out-{size}"));
        let class = |jobs: &str| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-labs"));
            command.arg("class").arg(&submissions).arg("--out").arg(&out).args(["--jobs", jobs]);
            command.arg("--course").arg(&course.root).args(["--checkpoints", "1,2,3,4"]);
            command
        };
        let began = Instant::now();
        let (seconds, (killed, resumed)) = cpu::of_children(|| {
            Ok((watch(class("2"), Some(size / 3))?, watch(class("3"), None)?))
        })?;
        compare(&out, &expected)?;
        let gradable = expected.values().filter(|score| !score.is_empty()).count();
        ensure!(killed.graded + resumed.graded <= gradable, "the restart graded someone again");
        println!(
            "{size} students, all as expected: {} graded before the kill and {} after; {seconds:.0} CPU s ({:.2} each), {:.0} s of wall time, grader's peak memory {:.1} MB",
            killed.graded,
            resumed.graded,
            seconds / size as f64,
            began.elapsed().as_secs_f64(),
            killed.peak_kilobytes.max(resumed.peak_kilobytes) as f64 / 1024.0
        );
        let (seconds, again) = cpu::of_children(|| watch(class("1"), None))?;
        compare(&out, &expected)?;
        ensure!(again.graded == 0, "a run with nothing changed graded someone again");
        println!("{size} students, exported again with no regrade: {seconds:.1} CPU s");
    }
    Ok(())
}

struct Run {
    graded: usize,
    peak_kilobytes: u64,
}

/// Runs `class` to its end, or kills it outright once it has graded `kill_after` students.
fn watch(mut class: Command, kill_after: Option<usize>) -> Result<Run> {
    let mut child = class.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let progress = BufReader::new(child.stderr.take().context("no stderr")?);
    let status_file = format!("/proc/{}/status", child.id());
    let memory = std::thread::spawn(move || {
        let peak = || {
            let status = fs::read_to_string(&status_file).ok()?;
            std::thread::sleep(std::time::Duration::from_millis(50));
            status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<u64>().ok()
        };
        std::iter::from_fn(peak).max().unwrap_or(0)
    });
    let mut graded = 0;
    for line in progress.lines() {
        let line = line?;
        eprintln!("{line}");
        graded += usize::from(line.starts_with("graded "));
        if Some(graded) == kill_after {
            child.kill()?;
        }
    }
    let ended = child.wait_with_output()?;
    let as_planned =
        if kill_after.is_some() { ended.status.code().is_none() } else { ended.status.success() };
    ensure!(
        as_planned,
        "class ended with {}:\n{}",
        ended.status,
        String::from_utf8_lossy(&ended.stdout)
    );
    Ok(Run { graded, peak_kilobytes: memory.join().unwrap_or(0) })
}

fn compare(out: &Path, expected: &BTreeMap<String, String>) -> Result<()> {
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
