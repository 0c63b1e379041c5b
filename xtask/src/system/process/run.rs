//! Starts a program, and watches it until it ends or passes a limit.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::interrupt::{catch_interrupts, stop_if_interrupted};
use super::limits::{Allowance, DISK_BYTES, End, Finished};
use super::output::Output;
use super::platform::{self, ProcessGroup};
use crate::system::scratch;

/// How often a running program is looked at.
const TICK: Duration = Duration::from_millis(20);
/// However busy the machine, nothing runs for longer than this many times its limits.
const BUSY_ALLOWANCE: u32 = 40;
/// How long a virus scanner may hold a new program before its first instruction.
const START_UP: Duration = Duration::from_secs(120);
/// The waits between attempts to start a program, in milliseconds.
const START_RETRIES: [u64; 5] = [20, 100, 300, 600, 1000];

/// What kind of program is run.
#[derive(Clone, Copy, Debug)]
pub enum Program<'a> {
    /// rustc.
    Compiler,
    /// Student code, which may write [`DISK_BYTES`] in this folder. The program must print something
    /// before that code runs: the wall clock starts then.
    Student(&'a Path),
}

/// Runs `command` with `input`, which must be short, as the whole of its standard input.
pub fn run(
    program: Program<'_>,
    mut command: Command,
    input: &str,
    allowance: Allowance,
) -> Result<Finished> {
    catch_interrupts()?;
    stop_if_interrupted()?;
    // The input is in the pipe before the program starts, so the program never waits on us.
    let (stdin, mut to_stdin) = io::pipe()?;
    to_stdin.write_all(input.as_bytes())?;
    drop(to_stdin);
    let (from_program, stdout) = io::pipe()?;
    command.stdin(Stdio::from(stdin)).stderr(stdout.try_clone()?).stdout(stdout);

    let mut group = retry(|| ProcessGroup::spawn(&mut command, allowance))
        .with_context(|| format!("cannot start {}", command.get_program().display()))?;
    // The command holds our copies of the pipe's writing end, which would keep it open.
    drop(command);
    let output = Output::collect(from_program, allowance.kept_bytes);
    let end = wait(program, &mut group, &output, allowance)?;
    if matches!((program, end), (Program::Compiler, End::Exited(_))) {
        group.spare_servers();
    }
    drop(group);
    Ok(Finished { end, output: output.into_text() })
}

/// A virus scanner may hold a new program for a moment, and a busy system may have no process free.
fn retry<T>(mut start: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for milliseconds in START_RETRIES {
        match start() {
            Err(error) if platform::is_transient(&error) => {
                // `terminal::note` is built on this module, and this text is not a student's.
                let _ = writeln!(io::stderr(), "retry: a program did not start: {error}");
            }
            started => return started,
        }
        thread::sleep(Duration::from_millis(milliseconds));
    }
    start()
}

fn wait(
    program: Program<'_>,
    group: &mut ProcessGroup,
    output: &Output,
    allowance: Allowance,
) -> Result<End> {
    let mut elapsed = Duration::ZERO;
    let mut asleep = Duration::ZERO;
    loop {
        let began = Instant::now();
        if output.wait_for_close(TICK) {
            // A program closes its output a moment before it can be reaped.
            thread::sleep((elapsed / 8).clamp(Duration::from_micros(50), TICK));
        }
        stop_if_interrupted()?;
        // The files are measured after the end too, so that the limit also holds for a quick writer.
        let end = group.end()?;
        if let Program::Student(folder) = program
            && scratch::holds_more_than(folder, DISK_BYTES)
        {
            return Ok(End::Flooded);
        }
        if let Some(end) = end {
            return Ok(end);
        }
        if output.is_flooded() {
            return Ok(End::Flooded);
        }
        // A long tick means that we were suspended or starved, which is not the program's fault.
        let tick = began.elapsed().min(2 * TICK);
        elapsed += tick;
        let is_starting = matches!(program, Program::Student(_)) && output.is_empty();
        if !is_starting && !group.wants_cpu() {
            asleep += tick;
        }
        if asleep > allowance.wall {
            return Ok(End::OutOfWallTime);
        }
        if elapsed > START_UP.max((allowance.wall + allowance.cpu) * BUSY_ALLOWANCE) {
            bail!("this machine is too busy to give a program its CPU time, so nothing was graded");
        }
    }
}

#[test]
fn a_start_is_tried_again_only_if_the_failure_may_pass() {
    let attempts = |kind: io::ErrorKind| {
        let mut count = 0;
        let started = retry(|| {
            count += 1;
            if count < 3 { Err(kind.into()) } else { Ok(()) }
        });
        (started.is_ok(), count)
    };
    assert_eq!(attempts(io::ErrorKind::ExecutableFileBusy), (true, 3));
    assert_eq!(attempts(io::ErrorKind::NotFound), (false, 1));
}
