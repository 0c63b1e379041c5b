//! Puts Landlock and seccomp on a program between fork and exec.
#![allow(unsafe_code, reason = "std offers work between fork and exec only as unsafe")]

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{env, io};

use anyhow::{Context, Result, bail};
use seccompiler::BpfProgram;
use xtask::model::Course;
use xtask::system::process::{Access, Confinement, Role};
use xtask::system::scratch::{self, Scratch};
use xtask::system::terminal::note;

use super::plan::Plan;
use super::{calls, paths, users};

const STUDENT_FILE_BYTES: u64 = 1 << 20;
/// This limits the disk space of files that are deleted but still open, which cannot be measured.
const STUDENT_OPEN_FILES: u64 = 32;
const COMPILER_FILE_BYTES: u64 = 256 << 20;
const RENAME_SHIM: &str = "rename_shim.so";

#[derive(Debug)]
struct Sandbox {
    scratch: Scratch,
    /// Its version, or 0 for none.
    landlock: i32,
    rename_shim: Option<PathBuf>,
    separate_users: bool,
    compiler_calls: Arc<BpfProgram>,
    student_calls: Arc<BpfProgram>,
}

/// Confines all student code that is run for `course`.
pub fn apply(course: &mut Course, plan: &Plan<'_>) -> Result<()> {
    let landlock = paths::version();
    if landlock == 0 && !plan.separate_users {
        bail!("this kernel has no Landlock, which came with Linux 5.13, or it is switched off");
    }
    paths::refuse_if_readable(&course.root)?;
    paths::refuse_if_readable(&env::temp_dir())?;
    if let Some(home) = env::home_dir() {
        paths::refuse_if_readable(&home)?;
    }
    for secret in plan.secrets {
        paths::refuse_if_readable(secret)?;
    }
    if plan.separate_users {
        // SAFETY: neither call touches memory or can fail.
        if unsafe { libc::geteuid() } != 0 {
            bail!("only root can run student code as another user");
        }
        // SAFETY: as above. From here on, what we write is for nobody else to read.
        unsafe { libc::umask(0o077) };
    }
    install(course, plan, landlock)
}

/// For `--unconfined`. If the kernel has no Landlock, the flag was the only way to grade at all, so
/// seccomp is still applied.
pub fn apply_unconfined(course: &mut Course) {
    if paths::version() > 0 || install(course, &Plan::default(), 0).is_err() {
        note("Confinement: none. Student code has all your rights.");
    }
}

fn install(course: &mut Course, plan: &Plan<'_>, landlock: i32) -> Result<()> {
    let scratch = scratch_folder(course, plan)?;
    let rename_shim =
        if landlock == 1 { Some(build_rename_shim(course, scratch.path())?) } else { None };
    let sandbox = Sandbox {
        rename_shim,
        scratch,
        landlock,
        separate_users: plan.separate_users,
        compiler_calls: calls::for_compiler()?.into(),
        student_calls: calls::for_student(landlock > 0)?.into(),
    };
    sandbox.try_out().context("this system does not let a program be confined")?;
    course.confinement = Some(Arc::new(sandbox));
    note(&format!("Confinement: {}", describe(landlock, plan)));
    Ok(())
}

fn describe(landlock: i32, plan: &Plan<'_>) -> String {
    match landlock {
        0 if plan.separate_users => "seccomp and separate users.".into(),
        0 => "seccomp alone. Student code can read all your files, but can write none, start no program and reach no network.".into(),
        _ if plan.separate_users => format!("Landlock {landlock}, seccomp and separate users."),
        _ => format!("Landlock {landlock} and seccomp."),
    }
}

fn scratch_folder(course: &Course, plan: &Plan<'_>) -> Result<Scratch> {
    let root = scratch::root(&course.spare_scratch_folder())?;
    let folder = if let Some(name) = &plan.scratch_name
        && let Ok(named) = Scratch::replacing(root.join(name))
    {
        named
    } else {
        Scratch::new_in(&root)?
    };
    // Other users may pass through to their own folders, but not list the rest.
    let mode = if plan.separate_users { 0o711 } else { 0o700 };
    fs::set_permissions(folder.path(), Permissions::from_mode(mode))?;
    Ok(folder)
}

fn build_rename_shim(course: &Course, folder: &Path) -> Result<PathBuf> {
    let source = folder.join(RENAME_SHIM).with_extension("rs");
    let library = folder.join(RENAME_SHIM);
    fs::write(&source, include_str!("rename_shim.rs"))?;
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "--crate-type=cdylib", "-Cstrip=symbols", "-o"]);
    rustc.args([&library, &source]).current_dir(&course.root);
    if !rustc.status()?.success() {
        bail!("cannot build what rustc needs under version 1 of Landlock; the reason is above");
    }
    fs::set_permissions(&library, Permissions::from_mode(0o755))?;
    Ok(library)
}

impl Sandbox {
    /// Some containers refuse seccomp or Landlock. That must not look like 300 crashes.
    fn try_out(&self) -> Result<()> {
        let room = Scratch::new_in(self.scratch.path())?;
        let access = Access { role: Role::Compiler, read: &[], write: room.path() };
        let mut shell = self.command(Path::new("/bin/sh"), &access)?;
        let status =
            shell.args(["-c", ":"]).current_dir(room.path()).stdin(Stdio::null()).status()?;
        if !status.success() {
            bail!("a shell ended with {status}");
        }
        Ok(())
    }
}

impl Confinement for Sandbox {
    fn scratch_root(&self) -> &Path {
        self.scratch.path()
    }

    fn command(&self, program: &Path, access: &Access<'_>) -> Result<Command> {
        let mut command = if self.separate_users {
            users::command(program, access, self.scratch.path())?
        } else {
            Command::new(program)
        };
        let mut read = access.read.to_vec();
        if access.role == Role::Compiler
            && let Some(shim) = &self.rename_shim
        {
            // The loader splits this variable at spaces, so the path is from the compiler's folder.
            command.env("LD_PRELOAD", Path::new("..").join(RENAME_SHIM));
            read.push(shim);
        }
        let mut ruleset = None;
        if self.landlock > 0 {
            let program = Path::new(command.get_program());
            let access = Access { read: &read, ..*access };
            ruleset = Some(paths::ruleset(self.landlock.into(), program, &access)?);
        }
        let role = access.role;
        let calls = match role {
            Role::Compiler => Arc::clone(&self.compiler_calls),
            Role::Student => Arc::clone(&self.student_calls),
        };
        let confine_self = move || {
            limit_files(role);
            if let Some(ruleset) = ruleset.take() {
                ruleset.restrict_self().map_err(|_| io::Error::last_os_error())?;
            }
            seccompiler::apply_filter(&calls).map_err(|_| io::Error::last_os_error())
        };
        // SAFETY: `confine_self` only makes system calls. It takes no lock and allocates nothing.
        unsafe { command.pre_exec(confine_self) };
        Ok(command)
    }
}

/// Limits the files of the calling process. It runs between fork and exec, so it must not allocate.
fn limit_files(role: Role) {
    let limit = |value: u64| libc::rlimit { rlim_cur: value as _, rlim_max: value as _ };
    // SAFETY: each limit outlives its call, and the rest are plain numbers. These fail only where
    // the limit is lower already, or the kernel cannot close a range of files.
    unsafe {
        if role == Role::Student {
            libc::setrlimit(libc::RLIMIT_FSIZE, &limit(STUDENT_FILE_BYTES));
            libc::setrlimit(libc::RLIMIT_NOFILE, &limit(STUDENT_OPEN_FILES));
        } else {
            libc::setrlimit(libc::RLIMIT_FSIZE, &limit(COMPILER_FILE_BYTES));
        }
        // A write past the limit then returns an error, and does not kill the program.
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
        // Whatever the instructor's shell left open is closed by the exec.
        libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC);
    }
}
