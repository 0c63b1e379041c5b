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
/// A file that is removed but still open takes room that no walk of the folder finds.
const STUDENT_OPEN_FILES: u64 = 32;
const COMPILER_FILE_BYTES: u64 = 256 << 20;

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
    let (home, temp) = (env::home_dir(), env::temp_dir());
    let secrets = [&*course.root, &temp].into_iter().chain(home.as_deref());
    secrets.chain(plan.secrets.iter().copied()).try_for_each(paths::refuse_if_readable)?;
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

/// For `--unconfined`. Where that is needed because the kernel has no Landlock, seccomp still stands.
pub fn apply_what_is_left(course: &mut Course) {
    if paths::version() > 0 || install(course, &Plan::default(), 0).is_err() {
        note("Confinement: none. Student code has all your rights.");
    }
}

fn install(course: &mut Course, plan: &Plan<'_>, landlock: i32) -> Result<()> {
    let scratch = scratch_folder(course, plan)?;
    let sandbox = Sandbox {
        rename_shim: (landlock == 1)
            .then(|| build_rename_shim(course, scratch.path()))
            .transpose()?,
        scratch,
        landlock,
        separate_users: plan.separate_users,
        compiler_calls: calls::for_compiler()?.into(),
        student_calls: calls::for_student(landlock > 0)?.into(),
    };
    sandbox.try_out().context("this system does not let a program be confined")?;
    course.confinement = Some(Arc::new(sandbox));
    note(&match (landlock, plan.separate_users) {
        (0, false) => "Confinement: seccomp alone. Student code can read all your files, but can write none, start no program and reach no network.".into(),
        (0, true) => "Confinement: seccomp and separate users.".into(),
        (_, false) => format!("Confinement: Landlock {landlock} and seccomp."),
        (_, true) => format!("Confinement: Landlock {landlock}, seccomp and separate users."),
    });
    Ok(())
}

fn scratch_folder(course: &Course, plan: &Plan<'_>) -> Result<Scratch> {
    let root = scratch::root(&course.spare_scratch_folder())?;
    let named =
        plan.scratch_name.as_ref().and_then(|name| Scratch::replacing(root.join(name)).ok());
    let folder = named.map_or_else(|| Scratch::new_in(&root), Ok)?;
    // Other users may pass through to their own folders, but not list the rest.
    let mode = if plan.separate_users { 0o711 } else { 0o700 };
    fs::set_permissions(folder.path(), Permissions::from_mode(mode))?;
    Ok(folder)
}

fn build_rename_shim(course: &Course, folder: &Path) -> Result<PathBuf> {
    let (source, library) = (folder.join("rename_shim.rs"), folder.join("rename_shim.so"));
    fs::write(&source, include_str!("rename_shim.rs"))?;
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "--crate-type=cdylib", "-Cstrip=symbols", "-o"]);
    if !rustc.args([&library, &source]).current_dir(&course.root).status()?.success() {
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
        let mut command = match self.separate_users {
            true => users::command(program, access, self.scratch.path())?,
            false => Command::new(program),
        };
        let shim = self.rename_shim.as_deref().filter(|_| access.role == Role::Compiler);
        // Named from the compiler's own folder, since the loader splits this variable at spaces.
        let from_its_folder = |shim: &Path| Some(Path::new("..").join(shim.file_name()?));
        command.envs(shim.and_then(from_its_folder).map(|shim| ("LD_PRELOAD", shim)));
        let read: Vec<&Path> = access.read.iter().copied().chain(shim).collect();
        let (program, access) =
            (Path::new(command.get_program()), &Access { read: &read, ..*access });
        let ruleset =
            (self.landlock > 0).then(|| paths::ruleset(self.landlock.into(), program, access));
        let mut ruleset = ruleset.transpose()?;
        let (calls, file_bytes, open_files) = match access.role {
            Role::Compiler => (Arc::clone(&self.compiler_calls), COMPILER_FILE_BYTES, None),
            Role::Student => {
                (Arc::clone(&self.student_calls), STUDENT_FILE_BYTES, Some(STUDENT_OPEN_FILES))
            }
        };
        let confine_self = move || {
            let limit = |value: u64| libc::rlimit { rlim_cur: value as _, rlim_max: value as _ };
            // SAFETY: each limit outlives its call, and the rest are plain numbers. These fail only
            // where the limit is lower already, or the kernel cannot close a range of files.
            unsafe {
                libc::setrlimit(libc::RLIMIT_FSIZE, &limit(file_bytes));
                if let Some(count) = open_files {
                    libc::setrlimit(libc::RLIMIT_NOFILE, &limit(count));
                }
                // A write past the limit then fails, and does not kill.
                libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
                // Whatever the instructor's shell left open is closed by the exec.
                libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC);
            }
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
