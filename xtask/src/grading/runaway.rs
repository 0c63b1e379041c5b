//! Says why a program stopped before its work was done.
//!
//! Rust's own words for an overflow and a failed allocation are not promised. If they change, the
//! case is still lost, as a plain crash.

use std::process::ExitStatus;

use crate::model::{Limits, Status};
use crate::system::process::{DISK_BYTES, End, Finished};

/// `sudoku-quiet` stops printing after this many bytes.
const MUCH_PRINTING: usize = 16 << 10;
const STACK_OVERFLOW: u32 = 0xC000_00FD;
/// What Windows has in place of signals. `abort` ends a program with the first.
const EXCEPTIONS: [(u32, &str); 7] = [
    (0xC000_0409, "abort"),
    (STACK_OVERFLOW, "stack overflow"),
    (0xC000_0005, "access violation"),
    (0xC000_0017, "no memory"),
    (0xC000_001D, "illegal instruction"),
    (0xC000_0374, "heap corruption"),
    (0x8000_0003, "breakpoint"),
];

/// Why a program ended before its work was done.
pub(super) struct Runaway {
    pub(super) status: Status,
    /// For the student.
    pub(super) message: String,
}

/// `filled_folder` is whether the program wrote more to files than it may.
pub(super) fn diagnose(finished: &Finished, limits: Limits, filled_folder: bool) -> Runaway {
    let timeout = |message: String| Runaway { status: Status::Timeout, message };
    let cpu = limits.cpu.as_secs_f64();
    match finished.end {
        End::Flooded if filled_folder => timeout(format!(
            "Endless writing: your code was stopped after it wrote {} MB of files. A lab needs no files.",
            DISK_BYTES >> 20
        )),
        End::Flooded => {
            timeout("Endless printing: your code was stopped after 64 MB of output.".into())
        }
        // These two come before the time limits, because a system may keep a crashed program alive
        // while it writes a report.
        _ if has_overflowed_its_stack(finished) => Runaway {
            status: Status::Crashed,
            message: "Stack overflow: a function keeps calling itself. Does each call get a smaller problem?".into(),
        },
        _ if failed_saying(finished, "memory allocation of") => Runaway {
            status: Status::OutOfMemory,
            message: format!(
                "Out of memory: your code asked for more than {} MB. Does a collection or a recursion grow without end?",
                limits.memory_bytes >> 20
            ),
        },
        End::OutOfCpu if has_printed_much(finished) => timeout(format!(
            "Out of time: your code printed a lot, and had not finished after {cpu} s of CPU time. Is there a print in a loop that never ends?"
        )),
        End::OutOfCpu => timeout(format!(
            "Out of time: your code had not finished after {cpu} s of CPU time. Either it is very slow, or one of its loops never ends."
        )),
        End::OutOfWallTime => timeout(format!(
            "Asleep: your code was still sleeping or waiting after {} s.",
            limits.wall.as_secs_f64()
        )),
        End::Exited(status) => Runaway { status: Status::Crashed, message: crash(status) },
    }
}

fn has_overflowed_its_stack(finished: &Finished) -> bool {
    if let End::Exited(status) = finished.end
        && status.code() == Some(STACK_OVERFLOW as i32)
    {
        return true;
    }
    failed_saying(finished, "has overflowed its stack")
}

fn failed_saying(finished: &Finished, words: &str) -> bool {
    !finished.succeeded() && finished.output.contains(words)
}

pub(super) fn has_printed_much(finished: &Finished) -> bool {
    finished.output.len() >= MUCH_PRINTING
}

fn crash(status: ExitStatus) -> String {
    let Some(code) = status.code() else {
        return format!("Crash: your code was ended by {status}.");
    };
    match exception(code as u32) {
        Some(exception) => format!("Crash: your code was ended by {exception}."),
        None => format!(
            "Early exit: your code ended the whole program with exit({code}) before it had finished. Return a value instead."
        ),
    }
}

fn exception(code: u32) -> Option<String> {
    match EXCEPTIONS.iter().find(|(known, _)| *known == code) {
        Some((_, name)) => Some(format!("exception {code:#X} ({name})")),
        None => (code >> 16 == 0xC000).then(|| format!("exception {code:#X}")),
    }
}

#[test]
fn an_exception_of_windows_is_not_taken_for_a_call_to_exit() {
    assert_eq!(exception(-1_073_740_791_i32 as u32).unwrap(), "exception 0xC0000409 (abort)");
    assert_eq!(exception(0xC000_0094).unwrap(), "exception 0xC0000094");
    assert_eq!([0, 3, -1_i32 as u32].map(exception), [None, None, None]);
}
