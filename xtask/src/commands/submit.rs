//! `cargo xtask submit`: the zip to hand in, and what it scores.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};

use super::workspace::Workspace;
use super::{losses, ownership};
use crate::grading::DEFAULT_SEED;
use crate::model::{ANSWERS, Submission};
use crate::render::text;
use crate::system::terminal::say;
use crate::system::{Backups, files};

/// The command's arguments.
#[derive(clap::Args)]
pub struct Options {
    /// Where to write it [default: submission.zip, beside labs/]
    #[arg(long, value_name = "FILE.zip")]
    out: Option<PathBuf>,
}

pub(crate) fn run(workspace: &Workspace<'_>, options: &Options) -> Result<ExitCode> {
    let out = options.out.clone().unwrap_or_else(|| workspace.folder.join("submission.zip"));
    if out.is_dir() || !out.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip")) {
        bail!("{} is not the name of a zip; give --out one such as submission.zip", out.display());
    }
    let zip = workspace.sources()?.to_zip()?;
    let mut note = String::new();
    if out.exists() && fs::read(&out).ok().as_ref() != Some(&zip) {
        let kept = Backups::of(workspace.folder, "submissions").copy(&out)?;
        note = format!("The file that was there is now {}.\n", workspace.show(&kept));
    }
    files::write_atomically(&out, &zip)?;
    ownership::remember_zip(workspace.folder, &zip);

    // The zip itself is graded, so the score is that of what is handed in.
    let handed_in = Submission::read(&out, workspace.course)?;
    let checkpoints = workspace.course.select(&[])?;
    let answered = checkpoints.iter().filter(|lab| handed_in.answers(lab).is_some());
    note.extend(answered.map(|lab| format!("The zip includes labs/{}/{ANSWERS}.\n", lab.name)));
    let report =
        workspace.with_grader(|grader| grader.grade(&handed_in, &checkpoints, DEFAULT_SEED))?;
    say(&format!(
        "{}\n{note}Wrote {}.\nNothing has been sent: upload it as your instructor asks.\nIt scores {} of {} on the public suites. Your instructor's run decides.",
        text::score_card(&report, workspace.style),
        workspace.style.strong(&workspace.show(&out)),
        report.score,
        report.max_score
    ))?;

    // These come last, where the student is sure to see them.
    let mut problems = losses::misplaced_work(workspace, &handed_in);
    if let Some(error) = losses::first_error(&report)
        && let Some(cost) = losses::cost_of_first_error(&report)
    {
        problems += &format!("{error}\n\n{cost}\n\n");
    }
    if !problems.is_empty() {
        let advice =
            workspace.style.bad("Fix that, and run cargo xtask submit again before you upload.");
        say(&format!("\n{problems}{advice}"))?;
    }
    Ok(ExitCode::SUCCESS)
}
