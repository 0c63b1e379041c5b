//! One run of rustc, and whose fault it is if that fails.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail};

use super::toolchain::{self, Toolchain};
use crate::model::Course;
use crate::system::process::{self, Access, Allowance, End, Program, Role};
use crate::system::text::printable;
use crate::system::{files, scratch};

pub(super) const AS_LIBRARY: &str = "--crate-type=rlib";
const SUITE_CRATES: [&str; 2] = ["sudoku_harness", "rstest"];
/// Known to be right, and it uses every crate that a lab or a suite does.
const CONTROL: &str = r#"
#[rstest::rstest]
#[case(sudoku_kit::Shape::NINE)]
fn control(#[case] shape: sudoku_kit::Shape) {
    sudoku_quiet::println!("{}", sudoku_harness::Exam::begin(1).value(shape));
    pretty_assertions::assert_eq!(shape.size(), 9);
}"#;
const COMPILER_MEMORY_BYTES: u64 = 2 << 30;
/// More than any one run of the compiler writes.
const ROOM_BYTES: u64 = 64 << 20;

/// Calls rustc inside a scratch folder.
///
/// Sources are laid out there as in the student's own folder, so messages give the student's paths.
#[derive(Clone, Copy)]
pub(super) struct Compiler<'a> {
    pub(super) course: &'a Course,
    pub(super) toolchain: &'a Toolchain,
    pub(super) scratch: &'a Path,
    /// Where the compiled labs are.
    pub(super) libraries: &'a Path,
    pub(super) incremental: bool,
}

/// How a run of the compiler ended, with what there is to say of it.
pub(super) enum Compiled {
    Success(String),
    Failure(String),
    Crash(String),
    Timeout(String),
}

impl Compiled {
    pub(super) fn error(self) -> Option<String> {
        match self {
            Self::Success(_) => None,
            Self::Failure(text) | Self::Crash(text) | Self::Timeout(text) => Some(text),
        }
    }

    /// A failure that points at no line of code may be a full disk or a passing shortage.
    fn is_unexplained(&self) -> bool {
        matches!(self, Self::Failure(text) | Self::Crash(text) if !text.contains("--> "))
    }
}

impl Compiler<'_> {
    /// Compiles `source`. A failure counts against the student only if the machine is shown sound.
    pub(super) fn rustc(&self, source: &str, name: &str, flags: &[OsString]) -> Result<Compiled> {
        let compiled = self.rustc_unchecked(source, name, flags)?;
        if matches!(compiled, Compiled::Success(_)) {
            return Ok(compiled);
        }
        self.build_control(name, links(flags))?;
        if !compiled.is_unexplained() {
            return Ok(compiled);
        }
        tempfile::tempfile_in(self.scratch)
            .and_then(|mut probe| io::copy(&mut io::repeat(1).take(ROOM_BYTES), &mut probe))
            .with_context(|| {
                let variable = scratch::VARIABLE;
                format!("the temporary folder is full, so nothing was graded; make room, or set {variable} to another")
            })?;
        match self.rustc_unchecked(source, name, flags)? {
            ref again @ Compiled::Failure(ref text) if links(flags) && again.is_unexplained() => {
                bail!(
                    "the linker failed, so nothing was graded. Try again. If it fails again, look for a very large `static` or array:\n{text}"
                )
            }
            again => Ok(again),
        }
    }

    /// Compiles `source`, where a failure is blamed on nobody.
    pub(super) fn rustc_unchecked(
        &self,
        source: &str,
        name: &str,
        flags: &[OsString],
    ) -> Result<Compiled> {
        fs::create_dir_all(self.scratch.join("out"))
            .context("cannot write in the scratch folder")?;
        let mut rustc = self.command(links(flags))?;
        rustc.current_dir(self.scratch).args([source, "--crate-name", name, "--edition=2024"]);
        rustc.args(["--color=never", "--diagnostic-width=80", "--out-dir=out"]);
        rustc.arg("-Cembed-bitcode=no");
        rustc.args(self.toolchain.optimises.then_some("-Copt-level=3"));
        rustc.arg(if self.incremental { "-Cincremental=incremental" } else { "-Ccodegen-units=1" });
        let folders = self.toolchain.dependency_folders().into_iter().chain([self.libraries]);
        rustc.args(folders.map(|folder| path_flag("-Ldependency", folder)));
        // A lab whose tasks are tests asserts outside `#[cfg(test)]`.
        rustc
            .args(self.prebuilt("sudoku_kit")?)
            .args(self.prebuilt("pretty_assertions")?)
            .args(flags);

        let cpu = self.course.limits.build;
        let allowance = Allowance {
            cpu,
            wall: 2 * cpu,
            memory_bytes: COMPILER_MEMORY_BYTES,
            kept_bytes: 4 << 10,
        };
        let finished = process::run_as(Program::Compiler, rustc, "", allowance)?;
        let text = printable(finished.output.trim_end());
        Ok(match finished.end {
            End::Exited(status) if status.success() => Compiled::Success(text),
            // rustc gives a reason for whatever it refuses in a student's code.
            End::Exited(status) if status.code().is_some() && text.is_empty() => {
                bail!(
                    "the compiler was stopped from outside ({status}), so nothing was graded. Run the command again"
                )
            }
            End::Exited(status) if status.code() == Some(1) => Compiled::Failure(text),
            End::Exited(status) => Compiled::Crash(format!(
                "stopped the compiler ({status}), perhaps because compiling it needs over 2 GB of memory.\n\n{text}"
            )),
            // No student code runs here, so nothing that a student wrote can make it wait.
            End::OutOfWallTime => {
                bail!(
                    "the compiler was kept waiting, so nothing was graded; is the machine overloaded?"
                )
            }
            End::OutOfCpu | End::Flooded => Compiled::Timeout(format!(
                "took more than {} s to compile. Look for a macro or a constant that never ends.",
                cpu.as_secs_f64()
            )),
        })
    }

    /// The flags that offer a crate which cargo built.
    pub(super) fn prebuilt(&self, name: &str) -> Result<Vec<OsString>> {
        Ok(self.toolchain.library_files(name)?.iter().map(|file| extern_flag(name, file)).collect())
    }

    pub(super) fn suite_flags(&self) -> Result<Vec<OsString>> {
        let crates: Result<Vec<_>> = SUITE_CRATES.iter().map(|name| self.prebuilt(name)).collect();
        Ok([crates?.concat(), vec!["--test".into()]].concat())
    }

    fn build_control(&self, name: &str, link: bool) -> Result<()> {
        let (name, source) = (format!("control_{name}"), format!("control_{name}.rs"));
        files::write(&self.scratch.join(&source), CONTROL)?;
        let mut flags = [self.suite_flags()?, self.prebuilt("sudoku_quiet")?].concat();
        flags.extend((!link).then(|| "--emit=metadata".into()));
        let Some(message) = self.rustc_unchecked(&source, &name, &flags)?.error() else {
            return Ok(());
        };
        let settings: String =
            toolchain::unusual_settings().iter().map(|setting| format!("  {setting}\n")).collect();
        bail!(
            "the compiler cannot build even a correct program here, so nothing was graded. This is not a fault in the labs.\n\
             The grader calls rustc itself, for this computer and with the usual linker. Try again\n\
             without any target, flags or profile that you set in a .cargo/config.toml or in\n\
             the environment. If that does not help, run `cargo clean`.\n{settings}\n{message}"
        );
    }

    fn command(&self, links: bool) -> Result<Command> {
        let Some(confinement) = &self.course.confinement else {
            let mut rustc = Command::new(&self.toolchain.rustc);
            rustc.env_remove("RUSTC_BOOTSTRAP").env_remove("CARGO_MAKEFLAGS");
            return Ok(rustc);
        };
        let mut read = Vec::from_iter(self.toolchain.dependency_folders());
        read.extend([&self.toolchain.sysroot, self.libraries]);
        let access = Access { role: Role::Compiler, read: &read, write: self.scratch };
        let mut rustc = confinement.command(&self.toolchain.rustc, &access)?;
        // `env!` reads the compiler's environment. Only a linker needs the PATH.
        let own = rustc.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into())));
        let own: Vec<(OsString, OsString)> = own.collect();
        rustc.env_clear().envs(own).env("TMPDIR", self.scratch);
        rustc.envs(env::var_os("PATH").filter(|_| links).map(|path| ("PATH", path)));
        Ok(rustc)
    }
}

fn links(flags: &[OsString]) -> bool {
    !flags.iter().any(|flag| flag == AS_LIBRARY)
}

pub(super) fn extern_flag(name: &str, library: &Path) -> OsString {
    path_flag(&format!("--extern={name}"), library)
}

pub(super) fn path_flag(flag: &str, path: &Path) -> OsString {
    let mut joined = OsString::from(format!("{flag}="));
    joined.push(path);
    joined
}
