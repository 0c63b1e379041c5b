//! A stored report is reused only if nothing that could change it has changed.

use std::collections::BTreeMap;

use anyhow::Result;
use xtask::model::{MANIFEST, Submission};

use crate::bundle::Bundle;
use crate::model::{Cause, Policy, digest};

/// What some of the things that decide a grade are now.
pub type Basis = BTreeMap<Cause, String>;

/// A digest of the grader's own sources, from `build.rs`.
pub const GRADER: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("GRADER_SOURCES"));

/// What the instructor chose.
pub fn of_settings(policy: &Policy<'_>) -> Basis {
    let numbers = Vec::from_iter(policy.checkpoints.iter().map(|lab| lab.number.to_string()));
    Basis::from([
        (Cause::Checkpoints, numbers.join(",")),
        (Cause::Seed, policy.seed.to_string()),
        (Cause::Fallback, policy.fallback.to_string()),
        (Cause::Confinement, policy.course.confinement.is_some().to_string()),
    ])
}

/// The course's own files that the graded checkpoints use.
pub fn of_course(policy: &Policy<'_>) -> Result<String> {
    let (course, mut given) = (policy.course, Bundle::default());
    given.add_file(&course.root, MANIFEST)?;
    given.add_folder(&course.root, "labs/kit/src")?;
    given.add_folder(&course.root, "labs/harness")?;
    for checkpoint in &policy.checkpoints {
        given
            .add(&checkpoint.name, format!("{:?}", (&checkpoint.suite, &checkpoint.private_suite)));
        for lab in course.foundations(checkpoint).iter().filter(|_| course.has_solutions()) {
            given.add(&lab.solution_file(), course.solution(lab)?);
        }
    }
    Ok(digest(given.files.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes])))
}

/// The class's `basis`, and those of a student's files that the graded checkpoints use.
pub fn of_work(basis: &Basis, policy: &Policy<'_>, work: &Submission) -> String {
    let files = policy.needed().into_iter().flat_map(|lab| {
        let sources = work.sources(lab).into_iter().flatten();
        sources.flat_map(|(path, bytes)| [lab.name.as_bytes(), path.as_bytes(), bytes])
    });
    digest(basis.values().map(String::as_bytes).chain(files))
}
