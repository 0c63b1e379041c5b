//! The compiler, and the crates that every lab and suite links against.
//!
//! Cargo promises nothing about its folders, so every path comes from its JSON messages.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Context, Error, Result, anyhow, bail};
use serde::Deserialize;

use crate::model::Course;
use crate::system::process::Interrupted;
use crate::system::scratch::{self, Scratch};
use crate::system::{cargo, process};

/// A disk with less room than this is too full to build on.
const ROOM_BYTES: u64 = 16 << 20;

/// Built once by cargo. After that only rustc runs, so no file time ever decides what is graded.
#[derive(Clone, Debug)]
pub struct Toolchain {
    /// The compiler itself, not rustup's stand-in for it.
    pub rustc: PathBuf,
    pub(super) sysroot: PathBuf,
    version: String,
    /// Each crate's files. Its metadata may be in its `.rlib`, or beside it.
    crates: Vec<(String, Vec<PathBuf>)>,
    pub(super) optimises: bool,
    pub(super) optimises_labs: bool,
    _copies: Option<Arc<Scratch>>,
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
        let (rustc, sysroot) = find_rustc(course)?;
        let mut cargo = cargo::command(&course.root);
        cargo.args(["build", "--quiet", "--package", "sudoku-harness"]);
        // A results folder's copy of the course runs only suites, so it has no tools.
        if course.root.join("labs/tools").is_dir() {
            cargo.args(["--package", "sudoku-tools"]);
        }
        cargo.args(["--message-format", "json-render-diagnostics"]);
        // A crate can be read only by the compiler that wrote it, whatever `build.rustc` says.
        let messages = match stdout_of(cargo.env("RUSTC", &rustc)) {
            Ok(messages) => messages,
            Err(error) => return Err(why_not_built(course, error)),
        };
        let mut crates: Vec<(String, Vec<PathBuf>)> = messages
            .lines()
            .filter_map(|line| serde_json::from_str::<Artifact>(line).ok())
            .filter(|built| built.target.crate_types != ["bin"])
            .map(|built| (built.target.name, built.filenames))
            .collect();
        let copies = course.confinement.as_ref().map(|_| copy_out(course, &mut crates));
        let _copies = copies.transpose()?.map(Arc::new);
        let version = Self::version_of(course)?;
        Ok(Self {
            rustc,
            sysroot,
            version,
            crates,
            optimises: false,
            optimises_labs: false,
            _copies,
        })
    }

    /// This toolchain, building labs for speed.
    pub(crate) fn optimising(self) -> Self {
        Self { optimises: true, ..self }
    }

    /// This toolchain, building labs for speed but with all their checks, so that they give the
    /// same answers.
    pub(super) fn optimising_labs(self) -> Self {
        Self { optimises_labs: true, ..self }
    }

    /// What `rustc -vV` says.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// Like [`version`](Self::version), with nothing built.
    pub fn version_of(course: &Course) -> Result<String> {
        stdout_of(rustc_on_path(course).arg("-vV"))
    }

    /// The `.rlib` of a prebuilt crate.
    pub fn library(&self, name: &str) -> Result<&Path> {
        let files = self.library_files(name)?;
        Ok(files
            .into_iter()
            .find(|file| has_extension(file, "rlib"))
            .context("it is no library")?)
    }

    /// The files of a prebuilt crate, each of which rustc needs as an `--extern`.
    pub fn library_files(&self, name: &str) -> Result<Vec<&PathBuf>> {
        let (_, files) =
            (self.crates.iter().find(|(built, _)| built == name)).with_context(|| {
                format!("cargo did not build `{name}`; is a file missing from labs/harness?")
            })?;
        let is_library =
            |file: &&PathBuf| has_extension(file, "rlib") || has_extension(file, "rmeta");
        Ok(files.iter().filter(is_library).collect())
    }

    /// The folders in which the prebuilt crates lie.
    pub fn dependency_folders(&self) -> BTreeSet<&Path> {
        self.crates.iter().flat_map(|(_, files)| files).filter_map(|file| file.parent()).collect()
    }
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
fn copy_out(course: &Course, crates: &mut [(String, Vec<PathBuf>)]) -> Result<Scratch> {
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
