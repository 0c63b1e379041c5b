//! The compiler, and the crates that every lab and suite links against.
//!
//! Cargo promises nothing about its folders, so every path comes from its JSON messages.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, fs};

use anyhow::{Context, Error, Result, anyhow, bail};
use serde::Deserialize;

use crate::model::{Checkpoint, Course};
use crate::system::process::Interrupted;
use crate::system::scratch::{self, Scratch};
use crate::system::terminal::Busy;
use crate::system::{cargo, process};

/// A disk with less room than this is too full to build on.
const ROOM_BYTES: u64 = 16 << 20;

const HARNESS: &str = "sudoku_harness";

/// Each crate's files, by its name. Its metadata may be in its `.rlib`, or beside it.
type Crates = Vec<(String, Vec<PathBuf>)>;

/// Built once by cargo. After that only rustc runs, so no file time ever decides what is graded.
#[derive(Clone, Debug)]
pub struct Toolchain {
    /// The compiler itself, not rustup's stand-in for it.
    pub rustc: PathBuf,
    pub(super) sysroot: PathBuf,
    version: String,
    crates: Crates,
    /// The same crates with the tasks of the optional checkpoints, once those are built.
    extended_crates: Arc<Mutex<Option<Crates>>>,
    pub(super) optimises_without_checks: bool,
    pub(super) optimises_with_checks: bool,
    _copies: Option<Arc<Scratch>>,
}

/// Which tasks the harness is built with.
#[derive(Clone, Copy, PartialEq)]
enum Tasks {
    Required,
    All,
}

#[derive(Deserialize)]
struct Artifact {
    target: Target,
    filenames: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    crate_types: Vec<String>,
}

impl Toolchain {
    /// Builds the course's kit, tools and harness, if they are not built yet.
    pub fn prepare(course: &Course) -> Result<Self> {
        Self::with_tasks(course, Tasks::All)
    }

    /// Like [`prepare`](Self::prepare), but the tasks of the optional checkpoints are built only
    /// when a suite needs them. That shortens a student's first check.
    pub fn prepare_lazily(course: &Course) -> Result<Self> {
        // A confined compiler can read only what was copied for it at the start.
        let tasks = if course.confinement.is_some() { Tasks::All } else { Tasks::Required };
        Self::with_tasks(course, tasks)
    }

    fn with_tasks(course: &Course, tasks: Tasks) -> Result<Self> {
        let (rustc, sysroot) = find_rustc(course)?;
        let mut crates = build_crates(course, &rustc, tasks)?;
        let mut copies = None;
        if course.confinement.is_some() {
            copies = Some(Arc::new(copy_out(course, &mut crates)?));
        }
        let extended_crates = (tasks == Tasks::All).then(|| crates.clone());
        Ok(Self {
            rustc,
            sysroot,
            version: Self::version_of(course)?,
            crates,
            extended_crates: Arc::new(Mutex::new(extended_crates)),
            optimises_without_checks: false,
            optimises_with_checks: false,
            _copies: copies,
        })
    }

    /// This toolchain, building labs for speed.
    pub(crate) fn optimising(self) -> Self {
        Self { optimises_without_checks: true, ..self }
    }

    /// This toolchain, building labs for speed but with all their checks, so that they give the
    /// same answers.
    pub(super) fn optimising_with_checks(self) -> Self {
        Self { optimises_with_checks: true, ..self }
    }

    /// What `rustc -vV` says.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// Like [`version`](Self::version), with nothing built.
    pub fn version_of(course: &Course) -> Result<String> {
        stdout_of(rustc_on_path(course).arg("-vV"))
    }

    /// The files of a prebuilt crate, each of which rustc needs as an `--extern`.
    pub fn library_files(&self, name: &str) -> Result<Vec<PathBuf>> {
        library_files(&self.crates, name)
    }

    /// The files of a harness that has the tasks of `checkpoints`.
    pub(super) fn harness_files(
        &self,
        course: &Course,
        checkpoints: &[&Checkpoint],
    ) -> Result<Vec<PathBuf>> {
        if !checkpoints.iter().any(|checkpoint| may_use_extensions(course, checkpoint)) {
            return self.library_files(HARNESS);
        }
        let mut extended = self.extended_crates.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(crates) = &*extended {
            return library_files(crates, HARNESS);
        }
        let _busy =
            Busy::with("Building the optional checkpoints' tests (slow only the first time)...");
        let crates = build_crates(course, &self.rustc, Tasks::All)?;
        library_files(extended.insert(crates), HARNESS)
    }

    /// The folders in which the prebuilt crates lie.
    pub fn dependency_folders(&self) -> BTreeSet<&Path> {
        self.crates.iter().flat_map(|(_, files)| files).filter_map(|file| file.parent()).collect()
    }
}

fn build_crates(course: &Course, rustc: &Path, tasks: Tasks) -> Result<Crates> {
    let mut cargo = cargo::command(&course.root);
    // A results folder's copy of the course runs only suites, so it has no tools.
    let has_tools = course.root.join("labs/tools").is_dir();
    let package = if has_tools { "sudoku-prebuilt" } else { "sudoku-harness" };
    cargo.args(["build", "--quiet", "--package", package]);
    if tasks == Tasks::All {
        cargo.arg("--all-features");
    }
    cargo.args(["--message-format", "json-render-diagnostics"]);
    // A crate can be read only by the compiler that wrote it, whatever `build.rustc` says.
    cargo.env("RUSTC", rustc);
    let messages = stdout_of(&mut cargo).map_err(|error| why_not_built(course, error))?;
    let artifacts = messages.lines().filter_map(|line| serde_json::from_str::<Artifact>(line).ok());
    let libraries = artifacts.filter(|built| built.target.crate_types != ["bin"]);
    Ok(libraries.map(|built| (built.target.name, built.filenames)).collect())
}

fn library_files(crates: &Crates, name: &str) -> Result<Vec<PathBuf>> {
    let Some((_, files)) = crates.iter().find(|(built, _)| built == name) else {
        bail!("cargo did not build `{name}`; is a file missing from labs/harness?");
    };
    let mut files = files.clone();
    files.retain(|file| has_extension(file, "rlib") || has_extension(file, "rmeta"));
    Ok(files)
}

/// A lab's manifest asks for the harness's feature `extensions` if its suite uses those tasks.
/// Wherever that cannot be known, the answer is yes, which costs only time.
fn may_use_extensions(course: &Course, checkpoint: &Checkpoint) -> bool {
    let manifest = fs::read_to_string(course.given_folder(&checkpoint.name).join("Cargo.toml"));
    let Ok(manifest) = manifest else { return true };
    manifest.contains("extensions") || checkpoint.private_suite.is_some()
}

/// Why cargo could not build the harness. The machine is ruled out before anyone's edit is blamed.
fn why_not_built(course: &Course, error: Error) -> Error {
    if error.is::<Interrupted>() {
        return error;
    }
    let target = target_folder(course);
    let existing = target.ancestors().find(|folder| folder.exists()).unwrap_or(&target);
    let probe = tempfile::tempfile_in(existing)
        .and_then(|mut probe| io::copy(&mut io::repeat(1).take(ROOM_BYTES), &mut probe));
    match probe {
        Err(why) => anyhow!(
            "nothing was graded, because cargo cannot write in {}: {why}. Copy the course to a \
             folder in which you can write, or set CARGO_TARGET_DIR to one",
            target.display()
        ),
        Ok(_) => error.context(
            "cannot build the kit and the suites' harness. The first build needs a network. \
             If you changed labs/kit, labs/tools, labs/harness or a Cargo.toml, put the original back",
        ),
    }
}

/// Where cargo builds the course.
fn target_folder(course: &Course) -> PathBuf {
    #[derive(Deserialize)]
    struct Metadata {
        target_directory: PathBuf,
    }
    let mut cargo = cargo::command(&course.root);
    let json = cargo.args(["metadata", "--no-deps", "--format-version=1"]).output();
    let json = json.map(|output| output.stdout).unwrap_or_default();
    match serde_json::from_slice::<Metadata>(&json) {
        Ok(metadata) => metadata.target_directory,
        Err(_) => course.root.join("target"),
    }
}

/// A new empty folder in which the course's programs may be built and run.
pub(super) fn scratch_folder(course: &Course) -> Result<Scratch> {
    match &course.confinement {
        Some(confinement) => Scratch::new_in(confinement.scratch_root()),
        None => Scratch::new_in(&scratch::root(&course.spare_scratch_folder())?),
    }
}

/// The settings in the environment that change what cargo builds, for an error to name.
pub(super) fn unusual_settings() -> Vec<String> {
    let prefixes = ["CARGO_BUILD_", "CARGO_PROFILE_", "CARGO_UNSTABLE_", "RUSTC"];
    let matters = |name: &str| {
        prefixes.iter().any(|prefix| name.starts_with(prefix)) || name.ends_with("RUSTFLAGS")
    };
    let settings: BTreeMap<_, _> = env::vars_os().collect();
    let set = settings.iter().filter(|(name, _)| name.to_str().is_some_and(matters));
    set.map(|(name, value)| format!("{}={}", name.display(), value.display())).collect()
}

/// Asked in the course's folder, where rustup obeys its `rust-toolchain.toml`.
fn rustc_on_path(course: &Course) -> Command {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.current_dir(&course.root);
    rustc
}

fn find_rustc(course: &Course) -> Result<(PathBuf, PathBuf)> {
    let mut rustc = rustc_on_path(course);
    let sysroot = PathBuf::from(stdout_of(rustc.args(["--print", "sysroot"]))?.trim());
    let own = sysroot.join("bin").join(format!("rustc{}", env::consts::EXE_SUFFIX));
    Ok((if own.is_file() { own } else { rustc.get_program().into() }, sysroot))
}

/// Moves the crates to a folder of their own. cargo's also holds the compiled solutions, and may
/// change while a class is being graded.
fn copy_out(course: &Course, crates: &mut Crates) -> Result<Scratch> {
    let folder = scratch_folder(course)?;
    for file in crates.iter_mut().flat_map(|(_, files)| files) {
        let copy = folder.path().join(file.file_name().unwrap_or_default());
        fs::copy(&file, &copy).with_context(|| format!("cannot write {}", copy.display()))?;
        *file = copy;
    }
    Ok(folder)
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|end| end == extension)
}

fn stdout_of(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("cannot run {name}; is Rust installed and on the PATH?"))?;
    process::stop_if_interrupted()?;
    if !output.status.success() {
        bail!("{name} failed; the reason is above");
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
