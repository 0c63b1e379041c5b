//! Limits on Windows: a job object.
#![allow(unsafe_code, reason = "std has no job objects, and no CPU times")]

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{io, ptr};

use windows_sys::Win32::Foundation::{FILETIME, HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_JOB_MEMORY, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicAccountingInformation, JobObjectExtendedLimitInformation,
    QueryInformationJobObject, SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, GetThreadTimes, OpenThread, THREAD_QUERY_INFORMATION,
};

use super::limits::{Allowance, End, stopped_from_outside};

/// Windows charges CPU time in steps of 16 ms, so it is read only this often.
const SAMPLE: Duration = Duration::from_millis(250);
/// A program that got this share of a core is working, on a machine that may be very busy.
const AWAKE_SHARE: f64 = 0.02;
/// The exceptions that a program brings on itself.
const OWN_EXCEPTIONS: [u32; 7] = [
    0xC000_0005, // An access violation.
    0xC000_0017, // No memory.
    0xC000_001D, // An illegal instruction.
    0xC000_0094, // A division by zero.
    0xC000_00FD, // A stack overflow.
    0xC000_0374, // A damaged heap.
    0xC000_0409, // An abort.
];
/// `DBG_TERMINATE_PROCESS`.
const ENDED_AT_LOG_OFF: u32 = 0x4001_0004;

/// A process and whatever it starts. Dropping it closes the job, which kills them all.
pub(super) struct ProcessGroup {
    child: Child,
    job: OwnedHandle,
    cpu_limit: Duration,
    cpu_used: Duration,
    sampled: Instant,
    is_awake: bool,
}

impl ProcessGroup {
    pub(super) fn spawn(command: &mut Command, allowance: Allowance) -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the handle is new.
        let job = unsafe { own(CreateJobObjectW(ptr::null(), ptr::null())) }?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_JOB_MEMORY
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        limits.JobMemoryLimit = usize::try_from(allowance.memory_bytes).unwrap_or(usize::MAX);
        set_limits(&job, &limits)?;

        // In a group of its own, so that Ctrl-C reaches only us and is not taken for a crash.
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        let mut group = Self {
            child,
            job,
            cpu_limit: allowance.cpu,
            cpu_used: Duration::ZERO,
            sampled: Instant::now(),
            is_awake: true,
        };
        // SAFETY: both handles are open.
        let assigned = check(unsafe {
            AssignProcessToJobObject(group.job.as_raw_handle(), group.child.as_raw_handle())
        });
        // A process that has ended already cannot join, and need not.
        if group.child.try_wait()?.is_none() {
            assigned?;
        }
        Ok(group)
    }

    pub(super) fn end(&mut self) -> io::Result<Option<End>> {
        if let Some(status) = self.child.try_wait()? {
            if status.code().is_some_and(|code| came_from_outside(code as u32)) {
                return Err(stopped_from_outside(status));
            }
            return Ok(Some(End::Exited(status)));
        }
        if self.sampled.elapsed() >= SAMPLE {
            let used = match self.job_time()? {
                // Wine keeps no accounts for a job.
                Duration::ZERO => thread_time(self.child.id())?,
                used => used,
            };
            self.is_awake = used > self.cpu_used + self.sampled.elapsed().mul_f64(AWAKE_SHARE);
            self.cpu_used = used;
            self.sampled = Instant::now();
        }
        Ok((self.cpu_used > self.cpu_limit).then_some(End::OutOfCpu))
    }

    pub(super) fn wants_cpu(&mut self) -> bool {
        self.is_awake
    }

    /// Microsoft's linker may leave a `mspdbsrv.exe` that other links are using. It ends by itself.
    pub(super) fn spare_servers(&mut self) {
        let _ = set_limits(&self.job, &JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default());
    }

    fn job_time(&self) -> io::Result<Duration> {
        let mut used = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let job = self.job.as_raw_handle();
        let class = JobObjectBasicAccountingInformation;
        let size = size_of_val(&used) as u32;
        let into = (&raw mut used).cast();
        // SAFETY: the pointer and size describe `used`, which is of the type that `class` names.
        check(unsafe { QueryInformationJobObject(job, class, into, size, ptr::null_mut()) })?;
        Ok(Duration::from_nanos((used.TotalUserTime + used.TotalKernelTime) as u64 * 100))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Whether the system ended a program for a reason that is not in its code, as for a closed console.
fn came_from_outside(code: u32) -> bool {
    let is_system_error = code >> 16 == 0xC000 && !OWN_EXCEPTIONS.contains(&code);
    is_system_error || code == ENDED_AT_LOG_OFF
}

/// Virus scanners make a start fail with many different codes.
pub(super) fn is_transient(error: &io::Error) -> bool {
    error.kind() != io::ErrorKind::NotFound
}

/// The CPU time of the threads of a process.
fn thread_time(process: u32) -> io::Result<Duration> {
    // SAFETY: plain numbers, and the handle is new.
    let snapshot = unsafe { own(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0)) }?;
    let mut entry = THREADENTRY32::default();
    entry.dwSize = size_of_val(&entry) as u32;
    let mut total = 0;
    let mut next = Thread32First as unsafe extern "system" fn(_, _) -> _;
    // SAFETY: the snapshot is open, and `entry` holds its own size.
    while unsafe { next(snapshot.as_raw_handle(), &raw mut entry) } != 0 {
        next = Thread32Next;
        if entry.th32OwnerProcessID != process {
            continue;
        }
        // SAFETY: plain numbers, and the handle is new.
        let thread = unsafe { own(OpenThread(THREAD_QUERY_INFORMATION, 0, entry.th32ThreadID)) };
        let Ok(thread) = thread else { continue };
        let [began, ended, kernel, user] = &mut [FILETIME::default(); 4];
        // SAFETY: the handle is open, and the four times outlive the call.
        unsafe { GetThreadTimes(thread.as_raw_handle(), began, ended, kernel, user) };
        for time in [kernel, user] {
            total += u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
        }
    }
    Ok(Duration::from_nanos(total * 100))
}

fn set_limits(job: &OwnedHandle, limits: &JOBOBJECT_EXTENDED_LIMIT_INFORMATION) -> io::Result<()> {
    let class = JobObjectExtendedLimitInformation;
    let size = size_of_val(limits) as u32;
    let limits = ptr::from_ref(limits).cast();
    // SAFETY: the pointer and size describe `limits`, which is of the type that `class` names.
    check(unsafe { SetInformationJobObject(job.as_raw_handle(), class, limits, size) })
}

/// # Safety
/// `handle` is what a call has just returned, and nothing else owns it.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    check(i32::from(!handle.is_null() && handle != INVALID_HANDLE_VALUE))?;
    // SAFETY: it is open, and the caller hands it over.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
