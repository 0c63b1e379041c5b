//! `gradescope`: an autograder's zip, and the command that its `run_autograder` runs.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use serde_json::json;
use xtask::grading::Toolchain;
use xtask::model::{Course, MANIFEST};
use xtask::render::gradescope;
use xtask::system::files;
use xtask::system::terminal::say;
use xtask::system::text::printable;

use super::handout::rust_version;
use super::handout::workspace::{self, GRADER};
use crate::bundle::{Bundle, check_zip_name};
use crate::confine;
use crate::grading::submission;
use crate::intake::is_system_error;
use crate::locate::find_work;
use crate::model::Policy;
use crate::store::new_seed;

const SCRIPTS: [(&str, &str); 2] = [
    ("setup.sh", include_str!("../../templates/setup.sh")),
    ("run_autograder", include_str!("../../templates/run_autograder")),
];
const CLASSROOM: &str = "xtask/classroom";

#[derive(clap::Args)]
pub struct Options {
    /// Where to write it
    #[arg(long, value_name = "FILE.zip", default_value = "autograder.zip")]
    out: PathBuf,
    #[command(flatten)]
    grading: GradingOptions,
}

#[derive(clap::Args)]
struct GradingOptions {
    /// Grade only these, as in 1,2 [default: those released]
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    checkpoints: Vec<String>,
    /// How the puzzles are shuffled [default: chosen at random, and kept in the zip]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Let a bug in one lab cost marks in the labs that build on it
    #[arg(long)]
    no_fallback: bool,
}

#[derive(clap::Args)]
pub struct RunOptions {
    /// The folder that holds submission/ and results/. With none, the solutions are tried
    autograder: Option<PathBuf>,
    #[command(flatten)]
    grading: GradingOptions,
}

impl GradingOptions {
    fn policy<'a>(&self, course: &'a Course) -> Result<Policy<'a>> {
        let seed = self.seed.unwrap_or_else(new_seed);
        submission::policy(course, &self.checkpoints, !self.no_fallback, seed)
    }
}

/// Writes the zip.
pub fn pack(course: &Course, options: &Options) -> Result<ExitCode> {
    check_zip_name(&options.out)?;
    if !course.has_solutions() {
        bail!(
            "an autograder is made from a clone of Sudoku Labs, and this course has no solutions/"
        );
    }
    let policy = options.grading.policy(course)?;
    let mut zip = Bundle::default();
    let members = [&GRADER[..], &[CLASSROOM]].concat();
    for folder in &members {
        workspace::add_package(&mut zip, course, folder)?;
    }
    zip.add_file(&course.root, MANIFEST)?;
    for checkpoint in &course.checkpoints {
        zip.add(&format!("labs/{}/tests/suite.rs", checkpoint.name), checkpoint.suite.clone());
        zip.add(&checkpoint.solution_file(), course.solution(checkpoint)?);
        if let Some(private) = &checkpoint.private_suite {
            zip.add(&private.file, private.text.clone());
        }
    }
    workspace::complete(&mut zip, course, &members, &[CLASSROOM], false)?;

    let numbers: Vec<String> =
        policy.checkpoints.iter().map(|lab| lab.number.to_string()).collect();
    let fallback = if policy.fallback { "" } else { " --no-fallback" };
    let arguments = format!("--checkpoints {} --seed {}{fallback}", numbers.join(","), policy.seed);
    let rust = rust_version::in_use(course)?;
    for (name, script) in SCRIPTS {
        let script = script.replace("\r\n", "\n");
        zip.add(name, script.replace("@ARGUMENTS@", &arguments).replace("@RUST@", &rust));
    }
    zip.write_zip(&options.out, "")?;
    say(&format!(
        "Wrote {}, which grades with: {arguments}\nIt installs Rust {rust}.\nIt holds the solutions, so give it only to Gradescope. Set the autograder's points to {}.",
        options.out.display(),
        policy.max_score()
    ))?;
    Ok(ExitCode::SUCCESS)
}

/// Grades one submission. If the grader fails, it writes no results, and Gradescope says so.
pub fn run(mut course: Course, options: &RunOptions) -> Result<ExitCode> {
    let plan = confine::Plan { separate_users: true, ..confine::Plan::default() };
    confine::apply(&mut course, &plan)?;
    let policy = options.grading.policy(&course)?;
    let Some(autograder) = &options.autograder else {
        submission::check_solutions(&policy, &Toolchain::prepare(&course)?)?;
        say("The solutions get full marks.")?;
        return Ok(ExitCode::SUCCESS);
    };
    let results = match find_work(&autograder.join("submission"), &course) {
        Ok(mut found) => {
            let toolchain = Toolchain::prepare(&course)?;
            let report = submission::grade(&policy, &toolchain, &found.submission)?;
            found.notes.extend(submission::notes_on(&policy, &found.submission));
            gradescope::render(&report, &found.notes)
        }
        Err(error) if is_system_error(&error) => return Err(error),
        Err(error) => {
            let why = printable(&format!("{error:#}"));
            let output = format!(
                "Nothing could be graded: {why}\n\nRun `cargo xtask submit`, and upload the zip that it writes."
            );
            json!({ "score": 0, "output": output, "output_format": "text" }).to_string()
        }
    };
    files::write_atomically(&autograder.join("results").join("results.json"), results)?;
    Ok(ExitCode::SUCCESS)
}
