//! Save to verdict in `cargo xtask watch`, against a warm `cargo test -p` of the same lab.
//!
//! Run it with `cargo bench -p xtask --bench watch`. It works in a clone of the last commit, and
//! the two take turns, so that both meet the same machine.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use xtask::model::{Checkpoint, Course};
use xtask::system::files;

const ROUNDS: usize = 7;

fn main() -> Result<()> {
    let clone = tempfile::tempdir()?;
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    succeed(Command::new("git").args(["clone", "--quiet"]).arg(repository).arg(clone.path()))?;
    let course = Course::load(clone.path())?;
    succeed(&mut cargo(&course, &["build", "--package", "xtask"]))?;

    println!("lab                 watch  cargo test  ratio   (medians of {ROUNDS})");
    for checkpoint in course.checkpoints.iter().filter(|checkpoint| checkpoint.required) {
        let (watch, cargo) = compare(&course, checkpoint)?;
        println!(
            "{:17} {:5.2} s {:9.2} s {:6.2}",
            checkpoint.name,
            watch.as_secs_f64(),
            cargo.as_secs_f64(),
            watch.div_duration_f64(cargo)
        );
        files::write(&course.root.join(checkpoint.lab_file()), course.solution(checkpoint)?)?;
    }
    Ok(())
}

/// Times both on a lab whose last function is wrong, which is where a student spends the evening.
fn compare(course: &Course, checkpoint: &Checkpoint) -> Result<(Duration, Duration)> {
    let marker = format!("// lab:begin {}(", checkpoint.tasks.last().context("no tasks")?.name);
    let solution = course.solution(checkpoint)?;
    let save = |round: usize| {
        let edit = format!("if std::hint::black_box(true) {{ panic!(\"{round}\") }} {marker}");
        files::write(&course.root.join(checkpoint.lab_file()), solution.replace(&marker, &edit))
    };
    save(0)?;
    let mut watch = Command::new(course.root.join("target/debug/xtask"));
    watch.args(["watch", &checkpoint.name]).current_dir(&course.root).env("TMPDIR", &course.root);
    let mut watch = watch.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
    let mut lines =
        BufReader::new(watch.stdout.take().context("no output")?).lines().map_while(Result::ok);

    let (mut watched, mut tested) = (Vec::new(), Vec::new());
    for round in 0..=ROUNDS {
        save(round)?;
        let saved = Instant::now();
        ensure!(lines.any(|line| line.starts_with("Watching")), "watch stopped");
        watched.push(saved.elapsed());

        let began = Instant::now();
        let output =
            cargo(course, &["test", "--package", &format!("lab{}", checkpoint.name)]).output()?;
        ensure!(
            String::from_utf8_lossy(&output.stdout).contains("test result: FAILED"),
            "the suite did not run"
        );
        tested.push(began.elapsed());
    }
    watch.kill()?;
    watch.wait()?;
    // The first round only warms both up.
    Ok((median(&mut watched[1..]), median(&mut tested[1..])))
}

fn cargo(course: &Course, arguments: &[&str]) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(arguments).arg("--quiet").current_dir(&course.root).env_remove("CARGO_TARGET_DIR");
    cargo
}

fn succeed(command: &mut Command) -> Result<()> {
    ensure!(command.status()?.success(), "{command:?} failed");
    Ok(())
}

fn median(times: &mut [Duration]) -> Duration {
    times.sort();
    times[times.len() / 2]
}
