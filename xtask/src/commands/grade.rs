//! `cargo xtask grade`: every checkpoint, scored.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::forward;
use super::status::Progress;
use super::workspace::Workspace;
use crate::grading::DEFAULT_SEED;
use crate::model::{CaseReport, Course, Report, Status, Submission};
use crate::render::{self, classroom50, gradescope, junit, text};
use crate::system::terminal::say;

/// The command's arguments.
#[derive(clap::Args)]
pub struct Options {
    /// Grade the course's own answers
    #[arg(long, conflicts_with = "submission")]
    pub solutions: bool,
    /// Grade a folder or zip that holds labs/<checkpoint>/src/
    #[arg(long, value_name = "PATH")]
    pub submission: Option<PathBuf>,
    /// Grade only these, as in 1,2
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    pub checkpoints: Vec<String>,
    /// Shuffle the puzzles another way
    #[arg(long, default_value_t = DEFAULT_SEED, value_name = "N")]
    pub seed: u64,
    /// Where an earlier lab is wrong, also run later ones on top of the solutions, as `class` does
    #[arg(long)]
    pub fallback: bool,
    /// How to write the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Exit with status 1 if the score is lower than this
    #[arg(long, value_name = "SCORE", value_parser = parse_score)]
    fail_under: Option<f64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Junit,
    Gradescope,
    Classroom50,
}

fn parse_score(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|score: &f64| score.is_finite()).ok_or("give a number such as 100")
}

impl Options {
    /// The work to grade. `submitted` is what was read from the path that `--submission` names.
    pub fn choose_work(
        &self,
        workspace: &Workspace<'_>,
        submitted: Option<Submission>,
    ) -> Result<Submission> {
        match submitted {
            Some(work) => Ok(work),
            None if self.solutions => Submission::solutions(workspace.course),
            None => workspace.sources(),
        }
    }

    /// Whether `sudoku-labs` should grade this. It has the fallback, and it finds work that is not
    /// laid out as `submit` lays it out.
    pub(crate) fn is_for_sudoku_labs(&self, course: &Course) -> bool {
        let needs_finding = |path: &PathBuf| Submission::from_zip(path, course).is_err();
        self.fallback
            || forward::is_possible() && self.submission.as_ref().is_some_and(needs_finding)
    }
}

pub(crate) fn run(
    workspace: &Workspace<'_>,
    options: &Options,
    submitted: Option<Submission>,
) -> Result<ExitCode> {
    let checkpoints = workspace.course.select_released(&options.checkpoints)?;
    let work = options.choose_work(workspace, submitted)?;
    let progress = Progress::measure(workspace, &work, &checkpoints, options.seed)?;
    show(workspace, options, &progress)
}

/// Prints the report in the chosen format, and returns the exit status.
pub fn show(workspace: &Workspace<'_>, options: &Options, progress: &Progress) -> Result<ExitCode> {
    let Progress { report, next } = progress;
    say(&match options.format {
        Format::Json => render::json(report)?,
        Format::Junit => junit::render(report),
        Format::Gradescope => gradescope::render(report, &[]),
        Format::Classroom50 => classroom50::render(report),
        Format::Text if options.solutions || options.submission.is_some() => {
            card_with_failures(workspace, report)
        }
        Format::Text => format!("{}\n{next}", card_with_failures(workspace, report)),
    })?;
    let too_low = options.fail_under.is_some_and(|minimum| report.score.value() < minimum);
    Ok(if too_low { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// Each checkpoint's first real failure, then the score card, where the eye ends up.
fn card_with_failures(workspace: &Workspace<'_>, report: &Report) -> String {
    let is_real = |case: &&CaseReport| !matches!(case.status, Status::Passed | Status::Todo);
    let mut failures: Vec<&CaseReport> = report
        .checkpoints
        .iter()
        .filter_map(|checkpoint| checkpoint.cases.iter().find(is_real))
        .collect();
    // A lab that does not compile gives its message to all that build on it.
    failures.dedup_by(|later, earlier| later.message == earlier.message);
    let failures: String =
        failures.iter().map(|case| text::failure(case, workspace.style) + "\n").collect();
    failures + &text::score_card(report, workspace.style)
}
