//! Checks the places that the command line names, confines student code, and carries out one run.

use std::num::NonZero;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use xtask::model::Course;
use xtask::system::parallel;
use xtask::system::process::{self, Interrupted};
use xtask::system::terminal::{note, say};

use super::request::Request;
use super::stages::{Ending, Runner};
use crate::confine;
use crate::grading::CompilingBackend;
use crate::model::digest;
use crate::store::Folder;

#[derive(clap::Args)]
pub struct Options {
    /// How many students to grade at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Run student code without Landlock, so that it can read all your files
    #[arg(long)]
    unconfined: bool,
    #[command(flatten)]
    request: Request,
}

pub fn run(mut course: Course, options: &Options) -> Result<ExitCode> {
    let request = &options.request;
    check_places(request.path.as_deref(), &request.out)?;
    let folder = Folder::open(&request.out, request.dry_run)?;
    confine_for(&mut course, options, &folder)?;
    process::catch_interrupts()?;

    let backend = CompilingBackend::new(&course);
    let jobs = options.jobs.map_or_else(parallel::cores, NonZero::get);
    let runner = Runner { folder: &folder, course: &course, backend: &backend, jobs };
    let Ending { summary, failures } = runner.run(request).inspect_err(|error| {
        if error.is::<Interrupted>() {
            note(
                "Stopped, and no grade has changed. Run the same command again to go on from here.",
            );
        }
    })?;
    say(&summary)?;
    if failures > 0 {
        bail!(
            "the grader itself failed on {failures} of the submissions, which have no score; fix the cause above and run this again"
        );
    }
    Ok(ExitCode::SUCCESS)
}

fn check_places(submissions: Option<&Path>, out: &Path) -> Result<()> {
    let Some(path) = submissions else {
        if !Folder::has_class(out) {
            bail!(
                "{} has no class yet; give the download too, as in `class submissions.zip`",
                out.display()
            );
        }
        return Ok(());
    };
    path.metadata().with_context(|| format!("cannot use {}", path.display()))?;
    if real(out)?.starts_with(real(path)?) {
        bail!(
            "--out is inside {}, where it would be taken for a student; put it elsewhere",
            path.display()
        );
    }
    if real(path)?.starts_with(real(out)?) {
        bail!("{} is inside --out, where it could be taken for a result; move it", path.display());
    }
    Ok(())
}

fn confine_for(course: &mut Course, options: &Options, folder: &Folder) -> Result<()> {
    if options.unconfined {
        confine::apply_unconfined(course);
        return Ok(());
    }
    if let Some(download) = &options.request.path {
        xtask::commands::ownership::refuse_course_inside(course, download)?;
    }
    let name = digest([real(&folder.path)?.as_os_str().as_encoded_bytes()]);
    let mut secrets = vec![folder.path.as_path()];
    secrets.extend(options.request.path.as_deref());
    let plan = confine::Plan {
        secrets: &secrets,
        scratch_name: Some(format!("sudoku-labs-{}", &name[..16])),
        separate_users: false,
    };
    confine::apply(course, &plan).context(
        "student code cannot be confined, so nobody was graded. To let it read all your files, best in a virtual machine, add --unconfined. The reason",
    )
}

/// `path` with links followed, as far as it exists.
fn real(path: &Path) -> Result<PathBuf> {
    let path = path::absolute(path)?;
    let resolved =
        |part: &Path| Some(part.canonicalize().ok()?.join(path.strip_prefix(part).ok()?));
    Ok(path.ancestors().find_map(resolved).unwrap_or_else(|| path.clone()))
}
