//! The time to compare 3,000 submissions, which are drawn from the catalogue's answers. So few
//! answers make far more pairs alike than a real class does. Fails past a minute of CPU time.
//!
//! `cargo bench --profile dev -p sudoku-labs --bench similarity`

#[allow(dead_code, unused_imports, reason = "only the number of matches is read")]
#[path = "../src/similarity/mod.rs"]
mod similarity;

use std::path::Path;

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use similarity::{Profile, Profiler};
use xtask::model::{Checkpoint, Course, Submission};
use xtask::verify::catalogue;

const STUDENTS: usize = 3000;
const TARGET_SECONDS: f64 = 60.0;

fn main() -> Result<()> {
    let course = Course::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let labs: Vec<&Checkpoint> = course.checkpoints.iter().filter(|lab| lab.required).collect();
    let (mut random, mut works) =
        (fastrand::Rng::with_seed(1), vec![Submission::default(); STUDENTS]);
    for lab in &labs {
        let answers = [catalogue::right_answers(&course, lab)?, catalogue::mistakes(&course, lab)?];
        for work in &mut works {
            let answers = &answers[random.usize(..2)];
            // Something of their own, which a few others have too.
            let own = format!("fn own(a: u32) -> u32 {{ a * {} + a % 7 }}", random.u32(..500));
            *work = work
                .clone()
                .with_lib(lab, &(answers[random.usize(..answers.len())].text.clone() + &own));
        }
    }

    let began = ProcessTime::now();
    let profiler = Profiler::new(&course, &labs)?;
    let profile = |(number, work): (usize, _)| profiler.profile(&number.to_string(), work, None);
    let profiles: Vec<Profile> = works.iter().enumerate().map(profile).collect();
    let reading = began.elapsed().as_secs_f64();
    let matches = similarity::compare(&profiler, &profiles).len();
    let seconds = began.elapsed().as_secs_f64();
    println!(
        "{STUDENTS} submissions: {seconds:.1} CPU s, {reading:.1} of them to read; {matches} pairs"
    );
    ensure!(seconds < TARGET_SECONDS, "that is more than {TARGET_SECONDS} s");
    Ok(())
}
