//! Which system calls a confined program may make: seccomp.
#![allow(clippy::useless_conversion, reason = "a call's number is not `i64` on every processor")]

use std::collections::BTreeMap;
use std::env;

use anyhow::{Context, Result};
use libc::*;
use seccompiler::SeccompCmpOp::{Eq, Lt, MaskedEq};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

type SyscallRules = BTreeMap<i64, Vec<SeccompRule>>;

/// What std needs for memory, threads, time and reading. `execve` starts the program itself, and
/// its limits are set with `prctl`, `prlimit64` and `setitimer`.
#[rustfmt::skip]
const COMPUTE_CALLS: &[c_long] = &[
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise,
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_getpid, SYS_gettid, SYS_getrandom, SYS_uname,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    SYS_clock_gettime, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_ppoll,
    SYS_read, SYS_readv, SYS_write, SYS_writev, SYS_close, SYS_getdents64, SYS_getcwd,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_readlinkat,
    SYS_execve, SYS_exit, SYS_exit_group, SYS_prctl, SYS_setitimer,
    #[cfg(target_arch = "x86_64")] SYS_arch_prctl,
    #[cfg(target_arch = "x86_64")] SYS_poll,
    #[cfg(target_arch = "x86_64")] SYS_access,
    #[cfg(target_arch = "x86_64")] SYS_readlink,
    #[cfg(target_arch = "x86_64")] SYS_stat,
];

/// Work on files, which is safe where Landlock says which files.
#[rustfmt::skip]
const FILE_CALLS: &[c_long] = &[
    SYS_lseek, SYS_pread64, SYS_pwrite64, SYS_ftruncate, SYS_fsync, SYS_fdatasync,
    SYS_mkdirat, SYS_unlinkat, SYS_renameat2,
    #[cfg(target_arch = "x86_64")] SYS_mkdir,
    #[cfg(target_arch = "x86_64")] SYS_unlink,
    #[cfg(target_arch = "x86_64")] SYS_rename,
];

/// The calls that open a file, each with the index of the argument that holds its flags.
#[rustfmt::skip]
const OPEN_CALLS: &[(c_long, u8)] = &[(SYS_openat, 2), #[cfg(target_arch = "x86_64")] (SYS_open, 1)];

/// Student code may make the listed calls only. So it has no sockets and no child processes.
pub(super) fn for_student(has_landlock: bool) -> Result<BpfProgram> {
    let mut rules = always(COMPUTE_CALLS);
    let thread = CLONE_THREAD as u64;
    rules.extend([
        // It may start a thread, but not a process.
        when(SYS_clone, 0, MaskedEq(thread), thread)?,
        // It may abort, but send no other signal.
        when(SYS_tgkill, 2, Eq, SIGABRT as u64)?,
        // It may use its own limits, but not those of another process.
        when(SYS_prlimit64, 0, Eq, 0)?,
        // It may copy a descriptor and set its flags, but not lock a file.
        when(SYS_fcntl, 1, Lt, F_GETLK as u64)?,
    ]);
    if has_landlock {
        rules.extend(always(FILE_CALLS));
        // Before version 3, Landlock lets `O_TRUNC` empty a file that may only be read.
        for &(call, flags) in OPEN_CALLS {
            let safe_flags = [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)];
            for (mask, value) in safe_flags {
                let (call, rule) = when(call, flags, MaskedEq(mask as u64), value as u64)?;
                rules.entry(call).or_default().extend(rule);
            }
        }
    } else {
        // Files can only be read, so a private case cannot write down its inputs for a public one to
        // print. Only the start of a file can be reached, so a case cannot read its token from
        // /proc/self/mem.
        rules.extend([
            when(SYS_openat, 2, MaskedEq((O_ACCMODE | O_CREAT | O_TRUNC) as u64), 0)?,
            when(SYS_pread64, 3, Lt, 1 << 20)?,
        ]);
    }
    // "No such call" makes the C library try an older one, as it must for `clone3`.
    compile(rules, SeccompAction::Errno(ENOSYS as u32), SeccompAction::Allow)
}

/// The compiler runs no student code, and linkers differ in the calls that they make. So every call
/// is allowed, except for a few that no linker needs.
pub(super) fn for_compiler() -> Result<BpfProgram> {
    let mut denied =
        always(&[SYS_socket, SYS_io_uring_setup, SYS_ptrace, SYS_process_vm_readv, SYS_setsid]);
    // The ways to empty a file that Landlock misses before version 3. A filter cannot read the
    // flags of `openat2`.
    denied.extend(always(&[SYS_truncate, SYS_openat2]));
    for &(call, flags) in OPEN_CALLS {
        denied.extend([when(call, flags, MaskedEq((O_ACCMODE | O_TRUNC) as u64), O_TRUNC as u64)?]);
    }
    compile(denied, SeccompAction::Allow, SeccompAction::Errno(EPERM as u32))
}

/// Rules that match these calls, whatever their arguments are.
fn always(calls: &[c_long]) -> SyscallRules {
    calls.iter().map(|&call| (call.into(), Vec::new())).collect()
}

/// A rule that matches `call` if the argument with this index passes the comparison with `value`.
fn when(
    call: c_long,
    argument: u8,
    comparison: SeccompCmpOp,
    value: u64,
) -> Result<(i64, Vec<SeccompRule>)> {
    // An offset has 64 bits. Of the other arguments, the kernel reads only the low 32.
    let width = if call == SYS_pread64 { SeccompCmpArgLen::Qword } else { SeccompCmpArgLen::Dword };
    let condition = SeccompCondition::new(argument, width, comparison, value)?;
    Ok((call.into(), vec![SeccompRule::new(vec![condition])?]))
}

fn compile(
    rules: SyscallRules,
    on_no_match: SeccompAction,
    on_match: SeccompAction,
) -> Result<BpfProgram> {
    let processor = env::consts::ARCH.try_into().context("seccomp does not know this processor")?;
    Ok(SeccompFilter::new(rules, on_no_match, on_match, processor)?.try_into()?)
}
