//! The time to compare 3,000 submissions, which are drawn from the catalogue's answers. So few
//! answers make far more pairs alike than a real class does.
//!
//! `cargo bench --profile dev -p sudoku-labs --bench similarity`

use std::path::Path;

use anyhow::Result;
use cpu_time::ProcessTime;
use sudoku_labs::similarity::{self, Profile, Profiler};
use sudoku_labs::verify::catalogue::Catalogue;
use xtask::model::{Checkpoint, Course, Submission};

const STUDENTS: usize = 3000;

fn main() -> Result<()> {
    let course = Course::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let labs: Vec<&Checkpoint> = course.checkpoints.iter().filter(|lab| lab.required).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut works = vec![Submission::default(); STUDENTS];
    for lab in &labs {
        let catalogue = Catalogue::read(&course, lab)?;
        for work in &mut works {
            let text = if random.bool() {
                &catalogue.right_answers[random.usize(..catalogue.right_answers.len())].text
            } else {
                &catalogue.mistakes[random.usize(..catalogue.mistakes.len())].text
            };
            // Something of their own, which a few others have too.
            let own = format!("fn own(a: u32) -> u32 {{ a * {} + a % 7 }}", random.u32(..500));
            *work = work.clone().with_lib(lab, &format!("{text}{own}"));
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
    Ok(())
}
