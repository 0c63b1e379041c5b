//! Reads `course.toml`, and checks that it agrees with the suites.

use std::env;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde::de::IgnoredAny;
use sudoku_kit::steps::Rules;
use toml::Spanned;

use super::cases::{self, TaskTable};
use super::suite;
use super::toml_file::TomlFile;
use crate::load::starters::given_folder;
use crate::model::{Checkpoint, Course, Limits, MANIFEST, PrivateSuite, TraceSettings};
use crate::system::files;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CourseTable {
    #[serde(rename = "format")]
    _format: u32,
    limits: LimitsTable,
    checkpoint: Vec<CheckpointTable>,
    hints: Option<HintsTable>,
    /// Only `class` reads these.
    #[serde(default, rename = "manual")]
    _manual: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HintsTable {
    levels: Spanned<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LimitsTable {
    cpu_seconds: Spanned<f64>,
    memory_megabytes: Spanned<f64>,
    wall_seconds: Spanned<f64>,
    build_seconds: Spanned<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CheckpointTable {
    name: Spanned<String>,
    title: String,
    required: Option<bool>,
    released: Option<bool>,
    private_suite: Option<Spanned<String>>,
    #[serde(default)]
    builds_on: Vec<Spanned<String>>,
    run_with: Option<String>,
    trace: Option<TraceTable>,
    task: Vec<TaskTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TraceTable {
    puzzle: String,
    rules: RulesName,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum RulesName {
    Propagation,
    HiddenSingles,
}

impl Course {
    /// The course at `path`, or else the one around the current folder.
    pub fn find(path: Option<&Path>) -> Result<Self> {
        if let Some(path) = path {
            if !path.join(MANIFEST).is_file() {
                bail!(
                    "{} has no {MANIFEST}; give --course the folder that holds puzzles.txt",
                    path.display()
                );
            }
            return Self::load(path);
        }
        let here = env::current_dir().context("cannot tell which folder this is")?;
        let root = here.ancestors().find(|folder| folder.join(MANIFEST).is_file()).context(
            "there is no course here. Unzip your instructor's handout, then run this inside its \
             folder, or name that folder with --course PATH",
        )?;
        Self::load(root)
    }

    /// The course whose top folder is `root`.
    pub fn load(root: &Path) -> Result<Self> {
        read(std::path::absolute(root)?)
    }
}

fn read(root: PathBuf) -> Result<Course> {
    let file = TomlFile::read(&root, MANIFEST)?;
    let table: CourseTable = file.parse(1)?;
    let seconds =
        |number: &Spanned<f64>| file.within(number, 0.1, 3600.0).map(Duration::from_secs_f64);
    let megabytes = file.within(&table.limits.memory_megabytes, 4.0, 16384.0)?;
    let limits = Limits {
        cpu: seconds(&table.limits.cpu_seconds)?,
        wall: seconds(&table.limits.wall_seconds)?,
        build: seconds(&table.limits.build_seconds)?,
        memory_bytes: (megabytes * f64::from(1 << 20)) as u64,
    };
    let mut checkpoints = Vec::new();
    for table in table.checkpoint {
        checkpoints.push(checkpoint(&file, &root, table, &checkpoints)?);
    }
    if let Some(HintsTable { levels }) = table.hints {
        hold_back_hints(&file, &levels, &mut checkpoints)?;
    }
    if !checkpoints.iter().any(|checkpoint| checkpoint.released) {
        return Err(
            file.error(0..0, "the course needs at least one [[checkpoint]] that is released")
        );
    }
    Ok(Course { root, limits, confinement: None, checkpoints })
}

/// Empties every hint above the level that the instructor allows.
fn hold_back_hints(
    file: &TomlFile,
    levels: &Spanned<usize>,
    checkpoints: &mut [Checkpoint],
) -> Result<()> {
    for task in checkpoints.iter_mut().flat_map(|lab| &mut lab.tasks) {
        let Some(held_back) = task.hints.get_mut(*levels.get_ref()..) else {
            return Err(file.error(levels.span(), "there are 3 levels; write 0, 1, 2 or 3"));
        };
        held_back.fill(String::new());
    }
    Ok(())
}

fn checkpoint(
    file: &TomlFile,
    root: &Path,
    table: CheckpointTable,
    earlier: &[Checkpoint],
) -> Result<Checkpoint> {
    let name = table.name.get_ref().clone();
    let at_name = |message: String| file.error(table.name.span(), message);
    let Some(number) = number_in(&name) else {
        return Err(at_name(format!(
            "`{name}` should be the name of a folder in labs/, such as 1-grid"
        )));
    };
    if let Some(last) = earlier.last().filter(|last| last.number >= number) {
        return Err(at_name(format!(
            "{name} comes after {}; list each checkpoint once, in order",
            last.name
        )));
    }
    let released = table.released.unwrap_or(true);
    for foundation in &table.builds_on {
        let Some(lab) = earlier.iter().find(|lab| lab.name == *foundation.get_ref()) else {
            let message = format!("`{foundation}` is not an earlier checkpoint of this course");
            return Err(file.error(foundation.span(), message));
        };
        if released && !lab.released {
            let message = format!(
                "{name} builds on {foundation}, which is not released; give {name} `released = false` too"
            );
            return Err(file.error(foundation.span(), message));
        }
    }

    let suite_file = format!("labs/{name}/tests/suite.rs");
    let suite =
        files::read_text(&given_folder(root, &name).join("tests/suite.rs")).map_err(|_| {
            at_name(format!("cannot read {suite_file}; check the name, or restore that file"))
        })?;
    let private_suite =
        table.private_suite.as_ref().map(|path| private_suite(file, root, path)).transpose()?;
    let public = suite::list_cases(&suite, &suite_file)?;
    let private = match &private_suite {
        Some(suite) => suite::list_cases(&suite.text, &suite.file)?,
        None => Vec::new(),
    };
    let cases = cases::share_points(file, &table.name, &table.task, &public, &private)?;
    Ok(Checkpoint {
        name,
        number,
        title: table.title,
        required: table.required.unwrap_or(true),
        released,
        builds_on: table.builds_on.into_iter().map(Spanned::into_inner).collect(),
        run_with: table.run_with.unwrap_or_else(|| "puzzles.txt".into()),
        trace: table.trace.map(|trace| TraceSettings {
            puzzle: trace.puzzle,
            rules: match trace.rules {
                RulesName::Propagation => Rules::Propagation,
                RulesName::HiddenSingles => Rules::HiddenSingles,
            },
        }),
        tasks: cases::tasks(file, &table.task)?,
        suite,
        private_suite,
        cases,
    })
}

/// The number of a checkpoint whose name is like `1-grid`.
fn number_in(name: &str) -> Option<u32> {
    if !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
        return None;
    }
    name.split_once('-')?.0.parse().ok()
}

fn private_suite(file: &TomlFile, root: &Path, path: &Spanned<String>) -> Result<PrivateSuite> {
    let name = path.get_ref();
    let is_plain = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    if !is_plain || !Path::new(name).starts_with("private") {
        let message = format!(
            "keep `{name}` in private/ at the top of the course, which is never handed out"
        );
        return Err(file.error(path.span(), message));
    }
    let text = files::read_text(&root.join(name))
        .map_err(|error| file.error(path.span(), format!("{error:#}")))?;
    Ok(PrivateSuite { file: name.clone(), text })
}
