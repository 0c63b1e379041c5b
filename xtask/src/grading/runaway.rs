//! Names the end of a program that stopped before its work was done.
//!
//! Rust's own words for an overflow and a failed allocation are not promised. If they change, the
//! case is still lost, as a plain crash.

use std::process::ExitStatus;

use crate::model::{Limits, Status};
use crate::system::process::{DISK_BYTES, End, Finished};

/// `sudoku-quiet` falls silent after this much.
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

/// The status and the message. `filled_folder` is whether the program wrote more than it may.
pub(super) fn diagnose(
    finished: &Finished,
    limits: Limits,
    filled_folder: bool,
) -> (Status, String) {
    let said = |words: &str| !finished.succeeded() && finished.output.contains(words);
    let (cpu, wall) = (limits.cpu.as_secs_f64(), limits.wall.as_secs_f64());
    let overflowed =
        matches!(finished.end, End::Exited(status) if status.code() == Some(STACK_OVERFLOW as i32));
    match finished.end {
        End::Flooded if filled_folder => (
            Status::Timeout,
            format!("Endless writing: your code was stopped after it wrote {} MB of files. A lab needs no files.", DISK_BYTES >> 20),
        ),
        End::Flooded => (Status::Timeout, "Endless printing: your code was stopped after 64 MB of output.".into()),
        // A system may keep a crashed program alive while it writes a report.
        _ if overflowed || said("has overflowed its stack") => {
            (Status::Crashed, "Stack overflow: a function keeps calling itself. Does each call get a smaller problem?".into())
        }
        _ if said("memory allocation of") => (
            Status::OutOfMemory,
            format!("Out of memory: your code asked for more than {} MB. Does a collection or a recursion grow without end?", limits.memory_bytes >> 20),
        ),
        End::OutOfCpu if has_printed_much(finished) => {
            (Status::Timeout, format!("Out of time: your code printed a lot, and had not finished after {cpu} s of CPU time. Is there a print in a loop that never ends?"))
        }
        End::OutOfCpu => (
            Status::Timeout,
            format!("Out of time: your code had not finished after {cpu} s of CPU time. Either it is very slow, or one of its loops never ends."),
        ),
        End::OutOfWallTime => (Status::Timeout, format!("Asleep: your code was still sleeping or waiting after {wall} s.")),
        End::Exited(status) => (Status::Crashed, crash(status)),
    }
}

pub(super) fn has_printed_much(finished: &Finished) -> bool {
    finished.output.len() >= MUCH_PRINTING
}

fn crash(status: ExitStatus) -> String {
    match status.code().map(|code| exception(code as u32).ok_or(code)) {
        Some(Err(code)) => format!(
            "Early exit: your code ended the whole program with exit({code}) before it had finished. Return a value instead."
        ),
        Some(Ok(exception)) => format!("Crash: your code was ended by {exception}."),
        None => format!("Crash: your code was ended by {status}."),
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
