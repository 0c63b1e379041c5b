//! What `class` costs apart from grading, in a class of 3,000. The students share ten pieces of
//! work, so little is compiled.
//!
//! `cargo bench --profile dev -p sudoku-labs --bench rerun`

mod cpu;

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use tempfile::TempDir;
use xtask::model::{Course, Submission};
use xtask::system::files;

const STUDENTS: usize = 3000;
const WORKS: usize = 10;

fn main() -> Result<()> {
    let course = Course::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let scratch = TempDir::new()?;
    let desk = scratch.path();
    write_class(&course, desk)?;
    let class = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-labs"));
        command.args(["class", "--out", "out", "--no-sheets", "--course"]).arg(&course.root);
        command.args(arguments.split(' ')).current_dir(desk).stdout(Stdio::null());
        let (seconds, status) = cpu::of_children(|| Ok(command.status()?))?;
        ensure!(status.success(), "class {arguments} failed");
        Ok(seconds)
    };

    let first = class("in --gradebook gradebook.csv --checkpoints 1,2,3,4")?;
    files::write(&desk.join("late.csv"), "student,add_points\nlogin7,2\n")?;
    let one_row = class("--adjustments late.csv")?;
    let nobody = class("--gradebook strangers.csv --adjustments none")?;
    println!("the first run             {first:6.1} CPU s");
    println!("one row changed           {one_row:6.1} CPU s, {:.2} of the first", one_row / first);
    println!("no work matches a student {nobody:6.1} CPU s, {:.2} of the first", nobody / first);
    Ok(())
}

fn write_class(course: &Course, desk: &Path) -> Result<()> {
    let lab = &course.checkpoints[0];
    let mut works = Vec::new();
    for number in 0..WORKS {
        let text = format!("{}// {number}\n", course.solution(lab)?);
        works.push(Submission::solutions(course)?.with_lib(lab, &text).to_zip()?);
    }
    let header = "Student,ID,SIS Login ID,Section,Lab (1)\nPoints Possible,,,,100\n";
    let mut gradebook = header.to_owned();
    let mut strangers = header.to_owned();
    for number in 0..STUDENTS {
        files::write(&desk.join(format!("in/login{number}.zip")), &works[number % WORKS])?;
        gradebook += &format!("Given{number} Family{number},{number},login{number},A,\n");
        strangers += &format!("Given{number} Family{number},{number},other{number},A,\n");
    }
    files::write(&desk.join("gradebook.csv"), gradebook)?;
    files::write(&desk.join("strangers.csv"), strangers)
}
