//! What a program may use, and how it ended.

use std::process::ExitStatus;
use std::time::Duration;
use std::{fmt, io};

/// Whether a program that is waiting for a CPU is sure to be told from one that is asleep.
pub const CAN_DETECT_CPU_WAIT: bool = cfg!(target_os = "linux");
/// How much of the disk the files of one case may take in all.
pub const DISK_BYTES: u64 = 16 << 20;

/// What a program may use.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// CPU time.
    pub cpu: Duration,
    /// Time asleep, or waiting for anything but a CPU.
    pub wall: Duration,
    /// Memory, where the system can limit it.
    pub memory_bytes: u64,
    /// How much of the output's beginning is kept, and how much of its end.
    pub kept_bytes: usize,
}

/// How a program ended.
#[derive(Clone, Copy, Debug)]
pub enum End {
    /// By itself, well or badly. An end that came from outside is an error, and never this.
    Exited(ExitStatus),
    /// It used up its CPU time.
    OutOfCpu,
    /// It slept or waited for too long.
    OutOfWallTime,
    /// It printed, or wrote files, without end.
    Flooded,
}

/// A program's end, and what it printed.
#[derive(Debug)]
pub struct Finished {
    /// How it ended.
    pub end: End,
    /// Standard output and standard error together, with the middle cut if they are long.
    pub output: String,
}

impl Finished {
    /// Whether the program ended by itself with status 0.
    pub fn succeeded(&self) -> bool {
        matches!(self.end, End::Exited(status) if status.success())
    }
}

/// The error for an end that no code in a lab can cause, and that must therefore cost no marks.
#[derive(Debug)]
pub struct StoppedFromOutside(pub ExitStatus);

impl StoppedFromOutside {
    /// This error, if it is what caused `error`.
    pub fn find_in(error: &anyhow::Error) -> Option<&Self> {
        error.chain().find_map(|cause| cause.downcast_ref::<io::Error>()?.get_ref()?.downcast_ref())
    }
}

impl fmt::Display for StoppedFromOutside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(status) = self;
        write!(
            f,
            "a program was stopped from outside ({status}), so nothing was graded. Run the command \
         again. If this happens again, check that the machine has enough free memory"
        )
    }
}

impl std::error::Error for StoppedFromOutside {}

pub(super) fn stopped_from_outside(status: ExitStatus) -> io::Error {
    io::Error::other(StoppedFromOutside(status))
}
