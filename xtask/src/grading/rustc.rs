//! One run of rustc, and whose fault it is if that fails.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail};

use super::toolchain::{self, Toolchain};
use crate::model::{Checkpoint, Course};
use crate::system::process::{self, Access, Allowance, End, Program, Role};
use crate::system::terminal::note;
use crate::system::text::printable;
use crate::system::{files, scratch};

pub(super) const AS_LIBRARY: &str = "--crate-type=rlib";
const FIXED_FLAGS: [&str; 5] = [
    "--edition=2024",
    "--color=never",
    "--diagnostic-width=80",
    "--out-dir=out",
    "-Cembed-bitcode=no",
];
/// A correct program that uses every crate that a lab or a suite does.
const CONTROL: &str = r#"
#[rstest::rstest]
#[case(sudoku_kit::Shape::NINE)]
fn control(#[case] shape: sudoku_kit::Shape) {
    sudoku_quiet::println!("{}", sudoku_harness::Exam::begin(1).value(shape));
    pretty_assertions::assert_eq!(shape.size(), 9);
}"#;
const COMPILER_MEMORY_BYTES: u64 = 2 << 30;
const KEPT_MESSAGE_BYTES: usize = 4 << 10;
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

/// How a run of the compiler ended, with its warnings or the reason why it failed.
pub(super) enum Compiled {
    Success(String),
    Failure(String),
    Crash(String),
    Timeout(String),
}

impl Compiled {
    pub(super) fn is_success(&self) -> bool {
        matches!(self, Self::Success(_))
    }

    pub(super) fn error(self) -> Option<String> {
        match self {
            Self::Success(_) => None,
            Self::Failure(text) | Self::Crash(text) | Self::Timeout(text) => Some(text),
        }
    }

    /// A failure that points at no line of code may come from the machine, and not from the code.
    fn is_unexplained(&self) -> bool {
        matches!(self, Self::Failure(text) | Self::Crash(text) if !text.contains("--> "))
    }
}

impl Compiler<'_> {
    /// Compiles `source`. A failure is returned only after checking that the machine did not cause it.
    pub(super) fn compile(&self, source: &str, name: &str, flags: &[OsString]) -> Result<Compiled> {
        let compiled = self.try_compile(source, name, flags)?;
        if compiled.is_success() {
            return Ok(compiled);
        }
        self.build_control(name, links(flags))?;
        if !compiled.is_unexplained() {
            return Ok(compiled);
        }

        self.check_free_space()?;
        // The machine may have been short of memory, or a virus scanner may have held a file.
        note(&format!("retry: the compiler failed on {source}, and named no line of code"));
        let again = self.try_compile(source, name, flags)?;
        if let Compiled::Failure(text) = &again
            && again.is_unexplained()
            && links(flags)
        {
            bail!(
                "the linker failed, so nothing was graded. Try again. If it fails again, look for a very large `static` or array:\n{text}"
            );
        }
        Ok(again)
    }

    /// Compiles `source` once. A failure may be the machine's, so it must not cost any points.
    pub(super) fn try_compile(
        &self,
        source: &str,
        name: &str,
        flags: &[OsString],
    ) -> Result<Compiled> {
        fs::create_dir_all(self.scratch.join("out"))
            .context("cannot write in the scratch folder")?;
        let mut rustc = self.command(links(flags))?;
        rustc.current_dir(self.scratch).args([source, "--crate-name", name]);
        rustc.args(self.common_flags()?).args(flags);

        let cpu = self.course.limits.build;
        let allowance = Allowance {
            cpu,
            wall: 2 * cpu,
            memory_bytes: COMPILER_MEMORY_BYTES,
            kept_bytes: KEPT_MESSAGE_BYTES,
        };
        let finished = process::run(Program::Compiler, rustc, "", allowance)?;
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

    fn common_flags(&self) -> Result<Vec<OsString>> {
        let mut flags = Vec::from(FIXED_FLAGS.map(OsString::from));
        if self.toolchain.optimises_without_checks {
            flags.push("-Copt-level=3".into());
        }
        if self.incremental {
            flags.push("-Cincremental=incremental".into());
        } else {
            flags.push("-Ccodegen-units=1".into());
        }
        for folder in self.toolchain.dependency_folders() {
            flags.push(path_flag("-Ldependency", folder));
        }
        flags.push(path_flag("-Ldependency", self.libraries));
        flags.extend(self.prebuilt("sudoku_kit")?);
        // A lab whose tasks are tests asserts outside `#[cfg(test)]`.
        flags.extend(self.prebuilt("pretty_assertions")?);
        Ok(flags)
    }

    fn check_free_space(&self) -> Result<()> {
        let fill = || -> io::Result<u64> {
            let mut file = tempfile::tempfile_in(self.scratch)?;
            io::copy(&mut io::repeat(1).take(ROOM_BYTES), &mut file)
        };
        fill().with_context(|| {
            format!(
                "the temporary folder is full, so nothing was graded; make room, or set {} to another",
                scratch::VARIABLE
            )
        })?;
        Ok(())
    }

    /// The flags that offer a crate which cargo built.
    pub(super) fn prebuilt(&self, name: &str) -> Result<Vec<OsString>> {
        Ok(self.toolchain.library_files(name)?.iter().map(|file| extern_flag(name, file)).collect())
    }

    /// The flags that the suites of `checkpoints` are compiled with.
    pub(super) fn suite_flags(&self, checkpoints: &[&Checkpoint]) -> Result<Vec<OsString>> {
        let harness = self.toolchain.harness_files(self.course, checkpoints)?;
        let mut flags: Vec<OsString> =
            harness.iter().map(|file| extern_flag("sudoku_harness", file)).collect();
        flags.extend(self.prebuilt("rstest")?);
        flags.push("--test".into());
        Ok(flags)
    }

    /// Fails if even a correct program cannot be built here.
    fn build_control(&self, failed_name: &str, links: bool) -> Result<()> {
        let name = format!("control_{failed_name}");
        let source = format!("{name}.rs");
        files::write(&self.scratch.join(&source), CONTROL)?;
        let mut flags = self.suite_flags(&[])?;
        flags.extend(self.prebuilt("sudoku_quiet")?);
        if !links {
            flags.push("--emit=metadata".into());
        }
        let Some(message) = self.try_compile(&source, &name, &flags)?.error() else {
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
        // `env!` reads the compiler's environment, so only what the confinement set is kept.
        let mut kept: Vec<(OsString, OsString)> = Vec::new();
        for (name, value) in rustc.get_envs() {
            if let Some(value) = value {
                kept.push((name.into(), value.into()));
            }
        }
        rustc.env_clear().envs(kept).env("TMPDIR", self.scratch);
        // Only a linker needs the PATH.
        if links && let Some(path) = env::var_os("PATH") {
            rustc.env("PATH", path);
        }
        Ok(rustc)
    }
}

fn links(flags: &[OsString]) -> bool {
    !flags.iter().any(|flag| flag == AS_LIBRARY)
}

pub(super) fn extern_flag(name: &str, library: &Path) -> OsString {
    path_flag(&format!("--extern={name}"), library)
}

fn path_flag(flag: &str, path: &Path) -> OsString {
    let mut joined = OsString::from(format!("{flag}="));
    joined.push(path);
    joined
}
