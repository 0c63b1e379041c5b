//! `class`: the download goes in, and the gradebook comes out.

use std::num::NonZero;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use xtask::model::Course;
use xtask::system::parallel;
use xtask::system::process::{self, Interrupted};
use xtask::system::terminal::say;
use xtask::system::text::printable;

use crate::confine;
use crate::export::{self, Results, Summary};
use crate::marking::{Class, CompilingMarker, Request, Store};
use crate::model::{Outcome, digest};

#[derive(clap::Args)]
pub struct Options {
    /// Where the results go. Give the same one again to add work, to adjust, or to resume
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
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
    check_places(options.request.path.as_deref(), &options.out)?;
    let (store, compiler) = (Store::open(&options.out)?, CompilingMarker::default());
    confine_for(&mut course, options, &store)?;
    process::catch_interrupts()?;
    let check_input = |input: &Path| export::check_input(&store.folder, input);
    let class = Class::open(&course, &store, &options.request, &compiler, check_input)?;
    let (policy, gradebook) = (&class.policy, class.gradebook.as_ref());
    let out_of =
        gradebook.map_or(policy.max_score(), |gradebook| gradebook.out_of(policy.max_score()));
    let results =
        Results { policy, folder: &store.folder, out_of, has_sheets: !options.request.no_sheets };
    results.clear()?;

    let jobs = options.jobs.map_or_else(parallel::cores, NonZero::get);
    let outcomes = class.mark(jobs).inspect_err(|error| {
        if error.is::<Interrupted>() {
            eprintln!("Stopped. Run the same command again to go on from here.");
        }
    })?;
    let (conclusion, history) = class.conclude(&outcomes);
    let import = gradebook.map(|gradebook| {
        gradebook.to_import(&conclusion.standings, |one| export::comment(one, policy))
    });
    let similar_pairs =
        results.write(&conclusion, |one| class.graded_work(one), import.transpose()?)?;
    // Only now, so that no change is forgotten before it has been written down.
    class.remember(history)?;
    say(&printable(
        &Summary { policy, conclusion: &conclusion, similar_pairs, folder: &options.out }
            .to_string(),
    ))?;

    let failed =
        outcomes.iter().filter(|outcome| matches!(outcome, Outcome::GraderError(_))).count();
    if failed > 0 {
        bail!(
            "the grader itself failed on {failed} of the submissions, which have no score; fix the cause above and run this again"
        );
    }
    Ok(ExitCode::SUCCESS)
}

fn check_places(submissions: Option<&Path>, out: &Path) -> Result<()> {
    let Some(path) = submissions else {
        if !Store::exists(out) {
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
        bail!("{} is inside --out, whose files are replaced; move it", path.display());
    }
    Ok(())
}

fn confine_for(course: &mut Course, options: &Options, store: &Store) -> Result<()> {
    if options.unconfined {
        confine::apply_what_is_left(course);
        return Ok(());
    }
    if let Some(download) = &options.request.path {
        xtask::cli::refuse_course_inside(course, download)?;
    }
    let folder = digest([real(&store.folder)?.as_os_str().as_encoded_bytes()]);
    let plan = confine::Plan {
        secrets: &Vec::from_iter(
            options.request.path.as_deref().into_iter().chain([&*store.folder]),
        ),
        scratch_name: Some(format!("sudoku-labs-{}", &folder[..16])),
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
