//! A student's first waits in a fresh clone of the last commit, beside the same in an earlier one.
//! Each clone starts with the crates downloaded and nothing built.
//!
//! `cargo bench --profile dev -p xtask --bench first_build -- COMMIT`, on an idle machine.

#[path = "../classroom/benches/cpu.rs"]
mod cpu;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use xtask::system::cargo;

const LAB: &str = "1-grid/src/lib.rs";

/// What something took, in seconds.
#[derive(Clone, Copy)]
struct Cost {
    cpu: f64,
    wall: f64,
}

/// The time from the clone to each of two results.
struct Waits {
    first_status: Cost,
    first_check: Cost,
}

fn main() -> Result<()> {
    let commit = env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let commit = commit.context("name the commit to compare with, as in: -- HEAD~1")?;
    let earlier = measure(&commit)?;
    let now = measure("HEAD")?;
    show("the first `cargo xtask`", now.first_status, earlier.first_status);
    show("the first `check 1`, with every build", now.first_check, earlier.first_check);
    Ok(())
}

fn measure(commit: &str) -> Result<Waits> {
    let folder = tempfile::tempdir()?;
    let clone = folder.path();
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    run(Command::new("git").arg("clone").arg(repository).arg(clone))?;
    run(Command::new("git").args(["checkout", commit]).current_dir(clone))?;
    run(cargo::command(clone).arg("fetch"))?;

    let first_status = time_xtask(clone, &[])?;
    fs::copy(clone.join("solutions").join(LAB), clone.join("labs").join(LAB))?;
    let check = time_xtask(clone, &["check", "1"])?;
    let first_check =
        Cost { cpu: first_status.cpu + check.cpu, wall: first_status.wall + check.wall };
    Ok(Waits { first_status, first_check })
}

fn time_xtask(clone: &Path, arguments: &[&str]) -> Result<Cost> {
    let mut command = cargo::command(clone);
    command.arg("xtask").args(arguments).env_remove("CARGO_TARGET_DIR");
    let began = Instant::now();
    let (cpu, ()) = cpu::of_children(|| run(&mut command))?;
    Ok(Cost { cpu, wall: began.elapsed().as_secs_f64() })
}

fn run(command: &mut Command) -> Result<()> {
    let output = command.stdin(Stdio::null()).output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed:\n{errors}");
    Ok(())
}

fn show(name: &str, now: Cost, earlier: Cost) {
    println!("{name}");
    let compare = |unit: &str, now: f64, earlier: f64| {
        println!("  {now:5.1} {unit} against {earlier:5.1}, a ratio of {:.2}", now / earlier);
    };
    compare("CPU s ", now.cpu, earlier.cpu);
    compare("wall s", now.wall, earlier.wall);
}
