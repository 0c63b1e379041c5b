//! Lists what there is to check, and runs it.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};

use super::catalogue::{self, Answer};
use super::checks::{self, Finding};
use crate::grading::{DEFAULT_SEED, Grader, Toolchain};
use crate::model::{Checkpoint, Course, Submission};
use crate::system::parallel;
use crate::system::terminal::{Style, say};

/// The solutions must pass with every limit divided by this.
const MARGIN: u32 = 10;
const RIGHT_ANSWERS_WANTED: usize = 2;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Verify only these, as in 1,2
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    checkpoints: Vec<String>,
    /// How many seeds to try on each mistake and right answer
    #[arg(long, default_value_t = 3, value_name = "N", value_parser = clap::value_parser!(u64).range(2..=10_000))]
    seeds: u64,
    /// How many seeds to try on each solution, at a tenth of every limit
    #[arg(long, default_value_t = 20, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000))]
    solution_seeds: u64,
    /// Verify only the checks whose names contain this
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
}

enum Check {
    Starter,
    Solution,
    Right(Answer),
    Mistake(Answer),
}

impl Check {
    fn name(&self) -> String {
        match self {
            Self::Starter => "starter".into(),
            Self::Solution => "solution".into(),
            Self::Right(answer) => format!("right/{}", answer.name),
            Self::Mistake(answer) => answer.name.clone(),
        }
    }
}

pub(crate) fn run(course: &Course, work: &Path, options: &Options) -> Result<ExitCode> {
    let all = list_checks(course, options)?;
    let toolchain =
        Toolchain::prepare(course)?.with_suites(course, &course.select(&options.checkpoints)?)?;
    let style = Style::for_stdout();
    let held = parallel::map(parallel::cores(), &all, |(checkpoint, check)| {
        let finding = test(course, work, &toolchain, checkpoint, check, options)?;
        let (mark, text) = match &finding {
            Ok(found) => (style.good("ok  "), found),
            Err(wrong) => (style.bad("FAIL"), wrong),
        };
        say(&format!("{mark} {} {}: {text}", checkpoint.number, check.name()))?;
        Ok(finding.is_ok())
    })?;

    let mistakes: Vec<&Answer> = all
        .iter()
        .filter_map(
            |(_, check)| if let Check::Mistake(answer) = check { Some(answer) } else { None },
        )
        .collect();
    let diagnosed = mistakes.iter().filter(|mistake| mistake.pattern.is_some()).count();
    let failed = held.iter().filter(|&&held| !held).count();
    say(&format!(
        "\n{diagnosed} of {} mistakes have a diagnosis.\nverify: {} passed, {failed} failed",
        mistakes.len(),
        held.len() - failed
    ))?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn list_checks<'a>(course: &'a Course, options: &Options) -> Result<Vec<(&'a Checkpoint, Check)>> {
    let mut checks = Vec::new();
    for checkpoint in course.select(&options.checkpoints)? {
        let mistakes = catalogue::mistakes(course, checkpoint)?;
        let right = catalogue::right_answers(course, checkpoint)?;
        if right.len() < RIGHT_ANSWERS_WANTED {
            bail!(
                "solutions/mistakes/{}/right needs {RIGHT_ANSWERS_WANTED} answers that are written differently",
                checkpoint.name
            );
        }
        let all = [Check::Starter, Check::Solution]
            .into_iter()
            .chain(right.into_iter().map(Check::Right))
            .chain(mistakes.into_iter().map(Check::Mistake));
        let is_wanted =
            |check: &Check| options.only.as_ref().is_none_or(|part| check.name().contains(part));
        checks.extend(all.filter(is_wanted).map(|check| (checkpoint, check)));
    }
    if checks.is_empty() {
        bail!(
            "no check's name contains that; try starter, solution, right/ or the name of a mistake"
        );
    }
    Ok(checks)
}

fn test(
    course: &Course,
    work: &Path,
    toolchain: &Toolchain,
    checkpoint: &Checkpoint,
    check: &Check,
    options: &Options,
) -> Result<Finding> {
    let seeds = |count: u64| (DEFAULT_SEED..).take(count as usize).collect::<Vec<u64>>();
    let strict = Course { limits: course.limits.divided_by(MARGIN), ..course.clone() };
    let grader = &mut Grader::new(
        if matches!(check, Check::Solution) { &strict } else { course },
        toolchain,
        1,
    )?;
    let solutions = Submission::solutions(course)?;
    match check {
        Check::Starter => checks::starter(grader, course, work, checkpoint),
        Check::Solution => {
            checks::full_marks(grader, &solutions, checkpoint, &seeds(options.solution_seeds))
        }
        Check::Right(answer) => checks::full_marks(
            grader,
            &solutions.with_lib(checkpoint, &answer.text),
            checkpoint,
            &seeds(options.seeds),
        ),
        Check::Mistake(answer) => checks::caught(
            grader,
            &solutions.with_lib(checkpoint, &answer.text),
            checkpoint,
            answer,
            &seeds(options.seeds),
        ),
    }
}
