//! The name under which a report is stored: a digest of all that decides it.

use anyhow::Result;
use serde_json::json;
use xtask::model::{Course, Limits, Submission};

use crate::bundle::Bundle;
use crate::model::{Policy, digest, digest_of_value};
use crate::store::Snapshot;

/// The part of the key that the whole class shares. It has the grader and the compiler of the
/// folder's `snapshot`, and not those of today, so an upgrade alone regrades nobody.
pub fn of_class(policy: &Policy<'_>, snapshot: &Snapshot) -> Result<String> {
    let course = of_course(policy)?;
    Ok(digest_of_value(&(course, policy.seed, policy.fallback, &snapshot.grader, &snapshot.rustc)))
}

/// The key of the class, with those of a student's files that the graded checkpoints use.
pub fn of_work(class_key: &str, policy: &Policy<'_>, work: &Submission) -> String {
    digest([class_key.as_bytes()].into_iter().chain(graded_files(policy, work)))
}

/// The lab, the path and the contents of each file that the graded checkpoints use.
pub fn graded_files<'a>(policy: &'a Policy<'_>, work: &'a Submission) -> Vec<&'a [u8]> {
    let mut parts = Vec::new();
    for lab in policy.needed() {
        for (path, bytes) in work.sources(lab).into_iter().flatten() {
            parts.extend([lab.name.as_bytes(), path.as_bytes(), bytes]);
        }
    }
    parts
}

/// What the course says about the graded checkpoints. Hints and later checkpoints do not count.
pub fn of_course(policy: &Policy<'_>) -> Result<String> {
    let course = policy.course;
    let mut labs = Vec::new();
    for lab in &policy.checkpoints {
        let mut solutions = Vec::new();
        if course.has_solutions() {
            for below in course.foundations(lab) {
                solutions.push(course.solution(below)?);
            }
        }
        labs.push(json!({
            "name": lab.name,
            "required": lab.required,
            "suite": lab.suite,
            "private_suite": lab.private_suite.as_ref().map(|suite| &suite.text),
            "points": Vec::from_iter(lab.cases.iter().map(|case| case.points)),
            "solutions_below": solutions,
        }));
    }
    let Limits { cpu, wall, memory_bytes, build } = course.limits;
    Ok(digest_of_value(&(labs, (cpu, wall, memory_bytes, build), of_libraries(course)?)))
}

/// The sources of the kit and the harness.
pub fn of_libraries(course: &Course) -> Result<String> {
    let mut sources = Bundle::default();
    for folder in ["labs/kit/src", "labs/harness"] {
        if course.root.join(folder).is_dir() {
            sources.add_folder(&course.root, folder)?;
        }
    }
    Ok(digest(sources.files.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes])))
}
