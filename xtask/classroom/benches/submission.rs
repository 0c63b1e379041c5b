//! The CPU time of grading one submission, beside a fresh `cargo test` of it, and beside the floor:
//! compiling its libraries and nothing else. It also gives what a check-off sheet adds.
//!
//! `cargo bench --profile dev -p sudoku-labs --bench submission`

mod cpu;

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use tempfile::TempDir;
use xtask::grading::Toolchain;
use xtask::model::{Checkpoint, Course, Submission};
use xtask::system::files;

const STUDENTS: usize = 10;

fn main() -> Result<()> {
    let course = Course::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let labs: Vec<&Checkpoint> = course.checkpoints.iter().filter(|lab| lab.required).collect();
    let scratch = TempDir::new()?;
    let toolchain = Toolchain::prepare(&course)?;

    // The difference between two classes leaves out what a class pays only once.
    let each = |options: &[&str]| {
        let large = class(&course, &labs, 1 + STUDENTS, options)?;
        let small = class(&course, &labs, 1, options)?;
        anyhow::Ok((large - small) / STUDENTS as f64)
    };
    let graded = each(&["--no-sheets"])?;
    let sheet = each(&[])? - graded;
    let each_student = labs.iter().cycle().take(STUDENTS * labs.len());
    let compilers = each_student.map(|lab| rustc(&course, &toolchain, lab, scratch.path()));
    let floor = seconds(compilers.collect::<Result<_>>()?)? / STUDENTS as f64;
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["test", "--quiet", "--test", "suite", "--target-dir"])
        .arg(scratch.path().join("target"));
    cargo
        .args(labs.iter().map(|lab| format!("--package=solution{}", lab.name)))
        .current_dir(&course.root);
    let fresh = seconds(vec![cargo])?;

    println!("fresh cargo test  {fresh:6.2} CPU s");
    println!("class, a student  {graded:6.2} CPU s, 1/{:.1} of that", fresh / graded);
    println!(
        "libraries alone   {floor:6.2} CPU s, so class costs {:.1} times the floor",
        graded / floor
    );
    println!("a check-off sheet {sheet:6.2} CPU s, {:.0}% more", 100.0 * sheet / graded);
    Ok(())
}

fn class(course: &Course, labs: &[&Checkpoint], students: usize, options: &[&str]) -> Result<f64> {
    let scratch = TempDir::new()?;
    for number in 0..students {
        // Work that is the same as another's would be graded only once.
        let text = format!("{}// {number}\n", course.solution(labs[0])?);
        let work = Submission::solutions(course)?.with_lib(labs[0], &text);
        files::write(&scratch.path().join(format!("in/{number}.zip")), work.to_zip()?)?;
    }
    let mut class = Command::new(env!("CARGO_BIN_EXE_sudoku-labs"));
    class
        .args(["class", "in", "--out", "out", "--course"])
        .arg(&course.root)
        .current_dir(scratch.path());
    class.args(labs.iter().map(|lab| format!("--checkpoints={}", lab.number))).args(options);
    seconds(vec![class])
}

fn rustc(course: &Course, toolchain: &Toolchain, lab: &Checkpoint, out: &Path) -> Result<Command> {
    let mut rustc = Command::new(&toolchain.rustc);
    rustc.arg(course.root.join(lab.solution_file())).args(["--crate-name", &lab.crate_name()]);
    rustc.args([
        "--edition=2024",
        "--crate-type=rlib",
        "-Cembed-bitcode=no",
        "-Ccodegen-units=1",
        "-L.",
    ]);
    for folder in toolchain.dependency_folders() {
        rustc.arg(format!("-Ldependency={}", folder.display()));
    }
    for file in toolchain.library_files("sudoku_kit")? {
        rustc.arg(format!("--extern=sudoku_kit={}", file.display()));
    }
    for earlier in &lab.builds_on {
        rustc.arg(format!("--extern={}", course.checkpoint(earlier)?.crate_name()));
    }
    rustc.current_dir(out);
    Ok(rustc)
}

fn seconds(mut commands: Vec<Command>) -> Result<f64> {
    let run = |command: &mut Command| {
        ensure!(command.stdout(Stdio::null()).status()?.success(), "{command:?} failed");
        Ok(())
    };
    Ok(cpu::of_children(|| commands.iter_mut().try_for_each(run))?.0)
}
