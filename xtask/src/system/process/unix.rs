//! Limits on Linux and macOS: a process group, a CPU timer and resource limits.
#![allow(
    unsafe_code,
    reason = "limits are set between fork and exec, which std offers only as unsafe"
)]

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};
use std::{io, ptr};

use super::limits::{Allowance, End, stopped_from_outside};

/// The signals that a program brings on itself: by an abort, a stack overflow or a bad instruction.
const OWN_SIGNALS: [libc::c_int; 6] =
    [libc::SIGABRT, libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGTRAP];

/// A process and whatever it starts. Dropping it kills them all.
pub(super) struct ProcessGroup {
    child: Child,
}

impl ProcessGroup {
    pub(super) fn spawn(command: &mut Command, allowance: Allowance) -> io::Result<Self> {
        // SAFETY: `limit_self` only makes system calls. It takes no lock and allocates nothing.
        unsafe { command.pre_exec(move || limit_self(allowance)) };
        // SAFETY: the same holds for `block_terminal_signals`.
        unsafe { command.pre_exec(block_terminal_signals) };
        Ok(Self { child: command.process_group(0).spawn()? })
    }

    pub(super) fn end(&mut self) -> io::Result<Option<End>> {
        let Some(status) = self.child.try_wait()? else { return Ok(None) };
        match status.signal() {
            Some(libc::SIGPROF | libc::SIGXCPU) => Ok(Some(End::OutOfCpu)),
            Some(signal) if !OWN_SIGNALS.contains(&signal) => Err(stopped_from_outside(status)),
            _ => Ok(Some(End::Exited(status))),
        }
    }

    /// Whether some thread is running, or would be if the machine were less busy.
    #[cfg(not(target_os = "macos"))]
    pub(super) fn wants_cpu(&mut self) -> bool {
        let is_awake = |thread: std::fs::DirEntry| {
            let stat = std::fs::read_to_string(thread.path().join("stat")).unwrap_or_default();
            stat.rsplit_once(") ").is_some_and(|(_, state)| state.starts_with(['R', 'D']))
        };
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id()));
        threads.is_ok_and(|threads| threads.flatten().any(is_awake))
    }

    /// The kernel counts a thread as running while it is in the queue for a CPU too.
    #[cfg(target_os = "macos")]
    pub(super) fn wants_cpu(&mut self) -> bool {
        // SAFETY: the struct is all integers.
        let mut task: libc::proc_taskinfo = unsafe { std::mem::zeroed() };
        let id = self.child.id() as i32;
        let size = size_of_val(&task) as i32;
        // SAFETY: the pointer and size describe `task`, which is of the type that the flavour names.
        unsafe { libc::proc_pidinfo(id, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size) };
        task.pti_numrunning > 0
    }

    /// No compiler here starts a server that others share.
    pub(super) fn spare_servers(&mut self) {}
}

/// Whether a program that could not be started may start a moment later.
pub(super) fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::ExecutableFileBusy | io::ErrorKind::WouldBlock)
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // SAFETY: no memory is involved, and the group is the one that `spawn` made.
        unsafe { libc::killpg(self.child.id() as libc::pid_t, libc::SIGKILL) };
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// These are meant for the grader, which then kills the program. They are blocked, not ignored,
/// because rustc sets a handler that turns SIGINT into the exit status of a compile error.
fn block_terminal_signals() -> io::Result<()> {
    // SAFETY: the set is plain data, `sigemptyset` prepares it, and it outlives each call.
    let result = unsafe {
        let mut signals: libc::sigset_t = std::mem::zeroed();
        libc::sigemptyset(&mut signals);
        libc::sigaddset(&mut signals, libc::SIGINT);
        libc::sigaddset(&mut signals, libc::SIGHUP);
        libc::sigprocmask(libc::SIG_BLOCK, &signals, ptr::null_mut())
    };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

fn limit_self(allowance: Allowance) -> io::Result<()> {
    let lower = |resource, value: u64| {
        let limit =
            libc::rlimit { rlim_cur: value as libc::rlim_t, rlim_max: value as libc::rlim_t };
        // SAFETY: `limit` outlives the call. It fails only where the limit is lower already.
        unsafe { libc::setrlimit(resource, &limit) };
    };
    lower(libc::RLIMIT_CORE, 0);
    // In whole seconds only, so the timer below comes first. This one also binds child processes.
    lower(libc::RLIMIT_CPU, allowance.cpu.as_secs() + 2);
    if cfg!(target_os = "linux") {
        lower(libc::RLIMIT_DATA, allowance.memory_bytes);
    }
    #[cfg(target_os = "linux")]
    // SAFETY: plain numbers. The child dies with us even if we are killed outright.
    unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL)
    };

    let timer = libc::itimerval {
        it_interval: libc::timeval { tv_sec: 0, tv_usec: 0 },
        it_value: libc::timeval {
            tv_sec: allowance.cpu.as_secs() as _,
            tv_usec: allowance.cpu.subsec_micros() as _,
        },
    };
    // SAFETY: `timer` outlives the call, and the old value is not asked for. The timer survives exec.
    match unsafe { libc::setitimer(libc::ITIMER_PROF, &timer, ptr::null_mut()) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
