//! A tiny course, and a backend that grades it with no compiler.

use std::path::Path;

use anyhow::Result;
use xtask::model::{CaseReport, CheckpointReport, Course, MANIFEST, Points, Report, Status};
use xtask::system::files;

use super::world::{self, LABS, MOST_EARNED, TALK};
use crate::grading::{Backend, Findings, Job};
use crate::model::Policy;

/// Each lab is `worth` so many points, and the first few are `released`. The manual item counts only
/// when every lab is graded.
pub fn write(root: &Path, worth: u64, released: usize) -> Course {
    let limits = "cpu_seconds = 1\nmemory_megabytes = 9\nwall_seconds = 1\nbuild_seconds = 1";
    let mut manifest = format!("format = 1\n[limits]\n{limits}\n");
    for lab in 1..=LABS {
        let is_released = lab <= released;
        manifest +=
            &format!("[[checkpoint]]\nname = '{lab}-lab'\ntitle = ''\nreleased = {is_released}\n");
        manifest += &format!(
            "[[checkpoint.task]]\nfunction = 'f{lab}'\npoints = {worth}\nhints = ['', '', '']\n"
        );
        let suite = format!("mod task_1_f{lab} {{ #[rstest] fn works(exam: Exam) {{}} }}");
        files::write(&root.join(format!("labs/{lab}-lab/tests/suite.rs")), suite).unwrap();
        files::write(&root.join(format!("solutions/{lab}-lab/src/lib.rs")), "").unwrap();
    }
    manifest += &format!("[[manual]]\nname = 'talk'\npoints = {TALK}\ncheckpoint = {LABS}\n");
    files::write(&root.join(MANIFEST), manifest).unwrap();
    Course::load(root).unwrap()
}

/// Reads what a lab earns from its first line.
pub struct FakeBackend {
    /// The version of the grader and of Rust.
    pub version: u32,
}

impl Backend for FakeBackend {
    fn grader_version(&self) -> String {
        format!("grader {}", self.version)
    }

    fn rustc_version(&self) -> Result<String> {
        Ok(format!("rustc {}", self.version))
    }

    fn prepare(&self, _: &Policy<'_>) -> Result<()> {
        Ok(())
    }

    fn grade(&self, policy: &Policy<'_>, Job { work, .. }: Job<'_>) -> Result<Findings> {
        let earns = |lab| {
            let text = str::from_utf8(&work.sources(lab)?["lib.rs"]).ok()?;
            text.lines().next()?.strip_prefix("// ")?.parse().ok()
        };
        let labs = Vec::from_iter(policy.course.checkpoints.iter().map(earns));
        let reports = policy.checkpoints.iter().enumerate().map(|(index, lab)| {
            let case = &lab.cases[0];
            let tenths = world::tenths(&labs, index, policy.fallback, policy.seed);
            let score = Points::new(case.points.value() * tenths as f64 / MOST_EARNED as f64);
            let report = CaseReport::new(case, Status::Failed, String::new());
            CheckpointReport::new(lab, vec![CaseReport { score, ..report }])
        });
        Ok(Findings { report: Report::new(policy.seed, reports.collect()), questions: Vec::new() })
    }

    fn announce(&self, _: &str) {}
}
