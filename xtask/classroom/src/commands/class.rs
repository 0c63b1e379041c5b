//! `class`: the download goes in, and the gradebook comes out.

use std::num::NonZero;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use xtask::course::Course;
use xtask::parallel;
use xtask::process::Interrupted;
use xtask::report::Points;
use xtask::submission::Submission;
use xtask::terminal::{printable, say};

use crate::confine;
use crate::export::{self, Results, jplag};
use crate::lms::{Gradebook, Layout, Roster};
use crate::marking::{Store, adjustments, batch, grading};
use crate::model::{Adjustment, Outcome, Standing, Student, digest};

#[derive(clap::Args)]
pub struct Options {
    /// A Canvas or Moodle download, or a folder with a folder or zip for each student
    path: PathBuf,
    /// Where the results go. Give the same one again to resume, or to regrade what changed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Your Canvas gradebook or Moodle worksheet, to be filled in [remembered in DIR]
    #[arg(long, value_name = "FILE.csv")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column to fill, if there could be doubt [remembered in DIR]
    #[arg(long, value_name = "TITLE")]
    column: Option<String>,
    /// Late penalties, extensions and overrides [remembered in DIR]
    #[arg(long, value_name = "FILE.csv")]
    adjustments: Option<PathBuf>,
    /// Grade only these, as in 1,2 [default: those released]
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    checkpoints: Vec<String>,
    /// How the puzzles are shuffled [default: chosen at random, and remembered in DIR]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many students to grade at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// How the files are named [default: told from their names]
    #[arg(long, value_parser = Layout::parser())]
    layout: Option<Layout>,
    /// Let a bug in one lab cost marks in the labs that build on it
    #[arg(long)]
    no_fallback: bool,
    /// Run student code without Landlock, so that it can read all your files
    #[arg(long)]
    unconfined: bool,
}

pub fn run(mut course: Course, options: &Options) -> Result<ExitCode> {
    let roster = Roster::read(&options.path, options.layout)?;
    if real(&options.out)?.starts_with(real(&options.path)?) {
        bail!(
            "--out is inside {}, where it would be taken for a student; put it elsewhere",
            options.path.display()
        );
    }
    if real(&options.path)?.starts_with(real(&options.out)?) {
        bail!("{} is inside --out, whose files are replaced; move it", options.path.display());
    }
    let store = Store::open(&options.out)?;
    confine_for(&mut course, options, &store)?;

    let mut settings = store.settings()?;
    let given = |file: &Option<PathBuf>| file.as_deref().map(path::absolute).transpose();
    settings.seed = options.seed.unwrap_or(settings.seed);
    settings.adjustments = given(&options.adjustments)?.or(settings.adjustments);
    settings.gradebook = given(&options.gradebook)?.or(settings.gradebook);
    settings.column = options.column.clone().or(settings.column);
    let policy =
        grading::policy(&course, &options.checkpoints, !options.no_fallback, settings.seed)?;
    let max_score = policy.max_score();

    // The instructor's files are read first, so that a slip in them costs no wait.
    let mut results = Results::new(&policy, &store.folder);
    let (adjustments_file, gradebook_file) =
        (settings.adjustments.as_deref(), settings.gradebook.as_deref());
    [adjustments_file, gradebook_file]
        .into_iter()
        .flatten()
        .try_for_each(|input| results.check_input(input))?;
    if max_score == Points::default() {
        bail!("those checkpoints are worth no points; give their tasks some in labs/course.toml");
    }
    let adjustments =
        adjustments_file.map(|path| adjustments::read(path, &roster.students, max_score));
    let adjustments = adjustments.transpose()?.unwrap_or_default();
    let gradebook =
        gradebook_file.map(|path| Gradebook::read(path, settings.column.as_deref(), roster.layout));
    let gradebook = gradebook.transpose()?;
    store.save_settings(&settings)?;
    results.clear()?;

    let on_found = |student: &Student, work: &Submission| {
        jplag::write_submission(&store.folder, student, work)
    };
    let jobs = options.jobs.map_or_else(parallel::cores, NonZero::get);
    let outcomes =
        batch::mark_all(&policy, &roster, &store, jobs, &on_found).inspect_err(|error| {
            if error.is::<Interrupted>() {
                eprintln!("Stopped. Run the same command again to go on from here.");
            }
        })?;

    let (mut standings, mut warnings, none) = (Vec::new(), Vec::new(), Adjustment::default());
    for (student, outcome) in roster.students.iter().zip(&outcomes) {
        let (report, adjustment) =
            (store.report_of(student, outcome)?, adjustments.get(&student.key));
        let standing =
            Standing::new(&policy, student, outcome, report.as_ref(), adjustment.unwrap_or(&none));
        results.add(&standing, report.as_ref())?;
        warnings.extend(export::warning(&standing, outcome, adjustment));
        standings.push(standing);
    }
    let marks: Vec<_> = standings.iter().map(|one| (one.student, one.mark)).collect();
    let (filled, notes) =
        gradebook.map(|gradebook| gradebook.fill(&marks, max_score)).transpose()?.unzip();
    warnings.extend(notes.into_iter().flatten());
    results.finish(&standings, filled, &warnings)?;
    let adjusted = adjustments_file.map(|path| (adjustments.len(), path));
    say(&printable(&export::summary(
        &policy,
        &outcomes,
        &warnings,
        adjusted,
        gradebook_file.is_some(),
        &options.out,
    )))?;

    let failed =
        outcomes.iter().filter(|outcome| matches!(outcome, Outcome::GraderError(_))).count();
    if failed > 0 {
        bail!(
            "the grader itself failed on {failed} of the submissions, which have no score; mend the cause above and run this again"
        );
    }
    Ok(ExitCode::SUCCESS)
}

fn confine_for(course: &mut Course, options: &Options, store: &Store) -> Result<()> {
    if options.unconfined {
        confine::apply_what_is_left(course);
        return Ok(());
    }
    let folder = digest([real(&store.folder)?.as_os_str().as_encoded_bytes()]);
    let plan = confine::Plan {
        secrets: &[&options.path, &store.folder],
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
