//! A stored report is reused only if nothing that could change it has changed.

use anyhow::Result;
use xtask::course::{Checkpoint, Course};
use xtask::submission::Submission;

use crate::bundle::Bundle;
use crate::model::digest;

/// Everything that is the same for the whole class.
pub fn of_policy(
    course: &Course,
    graded: &[&Checkpoint],
    seed: u64,
    fallback: bool,
) -> Result<String> {
    let mut given = Bundle::default();
    given.add_folder(&course.root, "labs/kit/src")?;
    given.add_folder(&course.root, "labs/harness")?;
    for checkpoint in graded {
        let Checkpoint { name, required, builds_on, suite, private_suite, cases, .. } = checkpoint;
        given.add(name, format!("{:?}", (required, builds_on, suite, private_suite, cases)));
        for lab in course.foundations(checkpoint).iter().filter(|_| fallback) {
            given.add(&lab.solution_file(), course.solution(lab)?);
        }
    }
    let (tool, confined) = (env!("CARGO_PKG_VERSION"), course.confinement.is_some());
    given.add("settings", format!("{:?}", (tool, confined, course.limits, seed, fallback)));
    Ok(digest(given.files.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes])))
}

/// The policy, and those of a student's files that the graded checkpoints use.
pub fn of_work(policy: &str, course: &Course, graded: &[&Checkpoint], work: &Submission) -> String {
    let used = graded.iter().flat_map(|&lab| course.foundations(lab).into_iter().chain([lab]));
    let files = used.flat_map(|lab| {
        let sources = work.sources(lab).into_iter().flatten();
        sources.flat_map(|(path, bytes)| [lab.name.as_bytes(), path.as_bytes(), bytes])
    });
    digest([policy.as_bytes()].into_iter().chain(files))
}
