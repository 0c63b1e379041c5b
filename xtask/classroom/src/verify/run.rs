//! Lists what there is to check, and runs it.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};
use xtask::grading::{DEFAULT_SEED, Grader, LAST_TRY, Toolchain};
use xtask::model::{Checkpoint, Course, Limits, Submission};
use xtask::system::parallel;
use xtask::system::terminal::{Style, say};

use super::catalogue::{Catalogue, Mistake, RightAnswer};
use super::checks::{self, CheckResult, OnTimeout};
use super::graders::GraderPool;
use super::traces::Tracer;

/// The solutions must pass with every limit but CPU time divided by this.
const MARGIN: u32 = 10;
/// Code that is this many times slower than a solution must still finish a case's last try.
const SLOWDOWN: u32 = 100;
const RIGHT_ANSWERS_WANTED: usize = 2;

#[derive(clap::Args)]
pub struct Options {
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

/// The `lib.rs` that a check is about.
enum Answer {
    Starter,
    Solution,
    Right(RightAnswer),
    Mistake(Mistake),
}

impl Answer {
    fn name(&self) -> String {
        match self {
            Self::Starter => "starter".into(),
            Self::Solution => "solution".into(),
            Self::Right(answer) => format!("right/{}", answer.name),
            Self::Mistake(mistake) => mistake.name.clone(),
        }
    }
}

/// The answers to one checkpoint that are to be checked.
struct Lab<'a> {
    checkpoint: &'a Checkpoint,
    answers: Vec<Answer>,
    /// Present if the checkpoint has a `trace`.
    tracer: Option<Tracer<'a>>,
}

/// What every check needs.
struct Verifier<'a> {
    course: &'a Course,
    /// The folder whose `labs/` holds the committed starters.
    work: &'a Path,
    toolchain: &'a Toolchain,
    graders: GraderPool<'a>,
    options: &'a Options,
}

pub fn run(course: &Course, work: &Path, options: &Options) -> Result<ExitCode> {
    let checkpoints = course.select(&options.checkpoints)?;
    let mut labs = Vec::new();
    for checkpoint in &checkpoints {
        labs.push(Lab::read(course, checkpoint, options)?);
    }
    let checks: Vec<(&Lab<'_>, &Answer)> =
        labs.iter().flat_map(|lab| lab.answers.iter().map(move |answer| (lab, answer))).collect();
    if checks.is_empty() {
        bail!(
            "no check's name contains that; try starter, solution, right/ or the name of a mistake"
        );
    }

    let toolchain = Toolchain::prepare(course)?;
    let graders = GraderPool::new(course, &toolchain);
    let verifier = Verifier { course, work, toolchain: &toolchain, graders, options };
    let results = parallel::map(parallel::cores(), &checks, |(lab, answer)| {
        let result = verifier.check(lab, answer)?;
        show(lab.checkpoint, answer, &result)?;
        Ok(result)
    })?;

    let failed = results.iter().filter(|result| result.is_err()).count();
    let passed = results.len() - failed;
    say(&format!("\n{}\nverify: {passed} passed, {failed} failed", count_diagnoses(&labs)))?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl<'a> Lab<'a> {
    fn read(course: &'a Course, checkpoint: &'a Checkpoint, options: &Options) -> Result<Self> {
        let catalogue = Catalogue::read(course, checkpoint)?;
        if catalogue.right_answers.len() < RIGHT_ANSWERS_WANTED {
            bail!(
                "solutions/mistakes/{}/right needs {RIGHT_ANSWERS_WANTED} answers that are written differently",
                checkpoint.name
            );
        }
        let mut answers = vec![Answer::Starter, Answer::Solution];
        answers.extend(catalogue.right_answers.into_iter().map(Answer::Right));
        answers.extend(catalogue.mistakes.into_iter().map(Answer::Mistake));
        if let Some(part) = &options.only {
            answers.retain(|answer| answer.name().contains(part));
        }
        let mut tracer = None;
        if checkpoint.trace.is_some() {
            let names = catalogue.traced_on.as_deref();
            tracer = Some(Tracer::new(course, checkpoint, names, options.all_traces)?);
        }
        Ok(Self { checkpoint, answers, tracer })
    }
}

impl Verifier<'_> {
    fn check(&self, lab: &Lab<'_>, answer: &Answer) -> Result<CheckResult> {
        let solutions = Submission::solutions(self.course)?;
        let work = match answer {
            Answer::Starter | Answer::Solution => solutions,
            Answer::Right(answer) => solutions.with_lib(lab.checkpoint, &answer.text),
            Answer::Mistake(mistake) => solutions.with_lib(lab.checkpoint, &mistake.text),
        };
        self.graders.with(|grader| {
            let graded = self.check_marks(grader, lab, answer, &work)?;
            let (Ok(marks), Some(tracer)) = (&graded, &lab.tracer) else { return Ok(graded) };
            let traced = match answer {
                Answer::Starter => return Ok(graded),
                Answer::Solution => tracer.never_blames_on_any_puzzle(grader, &work)?,
                Answer::Right(answer) if answer.has_own_rules => return Ok(graded),
                Answer::Right(_) => tracer.never_blames(grader, &work)?,
                Answer::Mistake(_) => tracer.never_praises(grader, &work)?,
            };
            Ok(traced.map(|traces| format!("{marks}; {traces}")))
        })
    }

    fn check_marks(
        &self,
        grader: &mut Grader<'_>,
        lab: &Lab<'_>,
        answer: &Answer,
        work: &Submission,
    ) -> Result<CheckResult> {
        let checkpoint = lab.checkpoint;
        let seeds = first_seeds(self.options.seeds);
        match answer {
            Answer::Starter => checks::starter(grader, self.course, self.work, checkpoint),
            Answer::Solution => self.check_solution(checkpoint, work),
            Answer::Right(_) => {
                checks::full_marks(grader, work, checkpoint, &seeds, OnTimeout::Fail)
            }
            Answer::Mistake(mistake) => checks::caught(grader, work, checkpoint, mistake, &seeds),
        }
    }

    /// The solution gets one try at each case, under tight limits.
    fn check_solution(
        &self,
        checkpoint: &Checkpoint,
        solutions: &Submission,
    ) -> Result<CheckResult> {
        let cpu = self.course.limits.cpu * LAST_TRY / SLOWDOWN;
        let limits = Limits { cpu, ..self.course.limits.divided_by(MARGIN) };
        let strict = Course { limits, ..self.course.clone() };
        let mut grader = Grader::new(&strict, self.toolchain, 1)?.with_one_try();
        let seeds = first_seeds(self.options.solution_seeds);
        checks::full_marks(&mut grader, solutions, checkpoint, &seeds, OnTimeout::RetryOnce)
    }
}

fn first_seeds(count: u64) -> Vec<u64> {
    (DEFAULT_SEED..DEFAULT_SEED + count).collect()
}

fn show(checkpoint: &Checkpoint, answer: &Answer, result: &CheckResult) -> Result<()> {
    let style = Style::for_stdout();
    let name = format!("{} {}", checkpoint.number, answer.name());
    say(&match result {
        Ok(found) => format!("{} {name}: {found}", style.good("ok  ")),
        Err(problem) => format!("{} {name}: {problem}", style.bad("FAIL")),
    })
}

fn count_diagnoses(labs: &[Lab<'_>]) -> String {
    let mut mistakes = 0;
    let mut diagnosed = 0;
    for answer in labs.iter().flat_map(|lab| &lab.answers) {
        if let Answer::Mistake(mistake) = answer {
            mistakes += 1;
            diagnosed += usize::from(mistake.pattern.is_some());
        }
    }
    format!("{diagnosed} of {mistakes} mistakes have a diagnosis.")
}
