//! Grades one submission, the same way for `class` and for Gradescope.

use anyhow::{Result, bail};
use xtask::grading::{Grader, Toolchain};
use xtask::model::{Checkpoint, Course, Report, Submission};

use super::fallback::grade_with_fallback;
use crate::model::Policy;

/// The policy for the `wanted` checkpoints, or else the released ones.
pub fn policy<'a>(
    course: &'a Course,
    wanted: &[String],
    fallback: bool,
    seed: u64,
) -> Result<Policy<'a>> {
    let checkpoints = course.select_released(wanted)?;
    if !checkpoints.iter().any(|checkpoint| checkpoint.required) {
        bail!(
            "none of those checkpoints is required, so every score would be 0; set `required = true` in labs/course.toml"
        );
    }
    if fallback && !course.has_solutions() {
        bail!(
            "this course has no solutions to run later labs on; grade in a clone, or add --no-fallback"
        );
    }
    Ok(Policy { course, checkpoints, seed, fallback, manual: Vec::new() })
}

/// Grades one submission, with a grader of its own, so that nothing of another's is ever in reach.
pub fn grade(policy: &Policy<'_>, toolchain: &Toolchain, work: &Submission) -> Result<Report> {
    grade_with(&mut Grader::new(policy.course, toolchain, 1)?, policy, work)
}

/// An extension that was never begun is left out.
pub fn grade_with(
    grader: &mut Grader<'_>,
    policy: &Policy<'_>,
    work: &Submission,
) -> Result<Report> {
    let counts = |lab: &&Checkpoint| lab.required || work.has_begun(policy.course, lab);
    let checkpoints: Vec<&Checkpoint> = policy.checkpoints.iter().copied().filter(counts).collect();
    if policy.fallback {
        return grade_with_fallback(grader, policy.course, work, &checkpoints, policy.seed);
    }
    grader.grade(work, &checkpoints, policy.seed)
}

/// Proves that right answers get full marks here and now.
pub fn check_solutions(policy: &Policy<'_>, toolchain: &Toolchain) -> Result<()> {
    if !policy.course.has_solutions() {
        return Ok(());
    }
    let report = grade(policy, toolchain, &Submission::solutions(policy.course)?)?;
    if let Some(case) = report.checkpoints.iter().find_map(|lab| lab.first_failure()) {
        bail!(
            "the course's own solutions fail here, so nobody was graded. Check the suites and [limits].\n{} ({}): {}",
            case.name,
            case.status,
            case.message
        );
    }
    Ok(())
}

/// What an instructor would want to know about a zero.
pub fn notes_on(policy: &Policy<'_>, work: &Submission) -> Vec<String> {
    let note = |lab: &&Checkpoint| match work.sources(lab) {
        None => Some(format!("{} is missing.", lab.lab_file())),
        Some(_) if work.has_begun(policy.course, lab) => None,
        Some(_) => Some(format!("{} is the untouched starter.", lab.name)),
    };
    policy.checkpoints.iter().filter(|lab| lab.required).filter_map(note).collect()
}
