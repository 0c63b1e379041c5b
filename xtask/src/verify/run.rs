//! Lists what there is to check, and runs it.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};
use sudoku_tools::read::Entry;

use super::catalogue::{self, Answer};
use super::checks::{self, Finding};
use super::marks::Marks;
use super::traces::{self, Ending};
use crate::grading::{DEFAULT_SEED, Grader, LAST_TRY, Toolchain};
use crate::model::{Checkpoint, Course, Limits, Submission};
use crate::system::parallel;
use crate::system::terminal::{Style, say};

/// The solutions must pass with every limit but CPU time divided by this.
const MARGIN: u32 = 10;
/// Code that is this many times slower than a solution must still finish a case's last try.
const SLOWDOWN: u32 = 100;
const RIGHT_ANSWERS_WANTED: usize = 2;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Verify only these, as in 1,2
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    checkpoints: Vec<String>,
    /// How many seeds to try on each mistake and right answer
    #[arg(long, default_value_t = 3, value_name = "N", value_parser = clap::value_parser!(u64).range(2..=10_000))]
    seeds: u64,
    /// How many seeds to try on each solution, under tight limits
    #[arg(long, default_value_t = 20, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000))]
    solution_seeds: u64,
    /// Verify only the checks whose names contain this
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
    /// Trace every answer on every puzzle, however large or slow
    #[arg(long)]
    all_traces: bool,
}

enum Check {
    Starter,
    Solution,
    Right(Answer),
    Mistake(Answer, Marks),
}

impl Check {
    fn name(&self) -> String {
        match self {
            Self::Starter => "starter".into(),
            Self::Solution => "solution".into(),
            Self::Right(answer) => format!("right/{}", answer.name),
            Self::Mistake(answer, _) => answer.name.clone(),
        }
    }
}

/// The puzzles that answers are traced on.
struct Traces {
    all: Vec<Entry>,
    for_mistakes: Vec<Entry>,
    /// By checkpoint, what its solution makes of each of those.
    right: BTreeMap<u32, Vec<Ending>>,
}

impl Traces {
    fn new(
        course: &Course,
        toolchain: &Toolchain,
        checks: &[(&Checkpoint, Check)],
        options: &Options,
    ) -> Result<Self> {
        let all = traces::puzzles(course)?;
        let mut for_mistakes = all.clone();
        for_mistakes.retain(|entry| options.all_traces || entry.puzzle.shape().size() <= 9);
        let has_mistakes = |(lab, check): &&(&Checkpoint, Check)| {
            lab.trace.is_some() && matches!(check, Check::Mistake(..))
        };
        let mut labs: Vec<&Checkpoint> =
            checks.iter().filter(has_mistakes).map(|(lab, _)| *lab).collect();
        labs.dedup_by_key(|lab| lab.number);
        let solutions = Submission::solutions(course)?;
        let right = parallel::map(parallel::cores(), &labs, |lab| {
            let grader = &mut Grader::new(course, toolchain, 1)?;
            let puzzles = catalogue::traced_on(course, lab, &for_mistakes)?;
            Ok((lab.number, traces::endings(grader, &solutions, lab, &puzzles)?))
        })?;
        Ok(Self { all, for_mistakes, right: right.into_iter().collect() })
    }
}

pub(crate) fn run(course: &Course, work: &Path, options: &Options) -> Result<ExitCode> {
    let all = list_checks(course, options)?;
    let toolchain =
        Toolchain::prepare(course)?.with_suites(course, &course.select(&options.checkpoints)?)?;
    let traces = Traces::new(course, &toolchain, &all, options)?;
    let style = Style::for_stdout();
    let held = parallel::map(parallel::cores(), &all, |(checkpoint, check)| {
        let finding = test(course, work, &toolchain, &traces, checkpoint, check, options)?;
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
            |(_, check)| if let Check::Mistake(answer, _) = check { Some(answer) } else { None },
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
        let mistakes = catalogue::mistakes_with_marks(course, checkpoint)?;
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
            .chain(mistakes.into_iter().map(|(answer, marks)| Check::Mistake(answer, marks)));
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
    traces: &Traces,
    checkpoint: &Checkpoint,
    check: &Check,
    options: &Options,
) -> Result<Finding> {
    let seeds = |count: u64| (DEFAULT_SEED..).take(count as usize).collect::<Vec<u64>>();
    let cpu = course.limits.cpu * LAST_TRY / SLOWDOWN;
    let strict =
        Course { limits: Limits { cpu, ..course.limits.divided_by(MARGIN) }, ..course.clone() };
    let grader = &mut match check {
        Check::Solution => Grader::new(&strict, toolchain, 1)?.with_one_try(),
        _ => Grader::new(course, toolchain, 1)?,
    };
    let solutions = Submission::solutions(course)?;
    let submission = match check {
        Check::Starter => return checks::starter(grader, course, work, checkpoint),
        Check::Solution => solutions,
        Check::Right(answer) | Check::Mistake(answer, _) => {
            solutions.with_lib(checkpoint, &answer.text)
        }
    };
    let seeds = seeds(if matches!(check, Check::Solution) {
        options.solution_seeds
    } else {
        options.seeds
    });
    let graded = match check {
        Check::Mistake(answer, marks) => {
            checks::caught_and_marked(grader, &submission, checkpoint, answer, marks, &seeds)?
        }
        _ => checks::full_marks(grader, &submission, checkpoint, &seeds)?,
    };
    let (Ok(graded), Some(_)) = (&graded, &checkpoint.trace) else { return Ok(graded) };
    if let Check::Right(answer) = check
        && catalogue::has_own_rules(course, checkpoint, answer)?
    {
        return Ok(Ok(graded.clone()));
    }
    let is_quick = !options.all_traces && !matches!(check, Check::Solution);
    let traced = match check {
        Check::Mistake(..) => {
            let puzzles = &catalogue::traced_on(course, checkpoint, &traces.for_mistakes)?;
            let right = &traces.right[&checkpoint.number];
            traces::never_praised(grader, &submission, checkpoint, puzzles, right, is_quick)?
        }
        _ => {
            let puzzles = &catalogue::traced_on(course, checkpoint, &traces.all)?;
            traces::never_blamed(grader, &submission, checkpoint, puzzles, is_quick)?
        }
    };
    Ok(traced.map(|traced| format!("{graded}; {traced}")))
}
