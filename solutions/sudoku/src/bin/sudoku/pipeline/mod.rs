//! Runs a stream of jobs on several cores, and prints their results in order.
//!
//! The calling thread feeds the [`Queue`], and workers take batches from it and hand their
//! [`Report`]s to the [`Output`]. With one core there is no queue, and no other thread.
//!
//! Nothing is held back while someone waits: jobs are sent on before every read of the input, and
//! results are flushed whenever a worker is idle or starts on a slow job.

mod feeder;
mod output;
mod progress;
mod queue;

use std::cell::Cell;
use std::io::{self, Read};
use std::thread;

use anyhow::{Context, Result};
use feeder::{Feeder, InPlace, Queued};
use output::Output;
pub use output::Report;
use progress::Progress;
use queue::Queue;

use crate::input::{InputArguments, Sourced};
use crate::options::Work;
use crate::tally::Tally;

/// As much as the main thread usually has, so that a search which fits on one core fits on all.
const WORKER_STACK: usize = 8 << 20;

/// Runs `work` on every puzzle of `input`. Puzzles before an unreadable one are still answered.
pub fn over_puzzles<'a>(
    input: &'a InputArguments,
    flags: &Work,
    is_quick: impl Fn(&Sourced<'a>) -> bool,
    work: impl Fn(&Sourced<'a>, &mut Report) + Sync,
) -> Result<Tally> {
    let progress = Progress::new(!flags.quiet && !input.is_keyboard());
    let total_bytes = input.total_bytes();
    let bytes_read = Cell::new(0);
    run(flags.threads(), &progress, &work, |feeder| {
        let before_read = || progress.estimate(feeder.ship(), bytes_read.get(), total_bytes);
        for file in input.paths() {
            // Opening a named pipe waits for its writer.
            feeder.ship();
            let bytes = Watched { bytes: input.open(file)?, before_read, count: &bytes_read };
            for puzzle in input.puzzles(file, bytes) {
                let puzzle = puzzle?;
                let is_quick = is_quick(&puzzle);
                feeder.push(puzzle, is_quick);
            }
        }
        progress.expect(feeder.ship());
        Ok(())
    })
}

/// Runs `work` on every number below `count`.
pub fn over_numbers(
    count: u64,
    flags: &Work,
    is_quick: bool,
    work: impl Fn(&u64, &mut Report) + Sync,
) -> Result<Tally> {
    let progress = Progress::new(!flags.quiet);
    progress.expect(count);
    run(flags.threads(), &progress, &work, |feeder| {
        for number in 0..count {
            feeder.push(number, is_quick);
        }
        Ok(())
    })
}

fn run<Job: Send>(
    threads: usize,
    progress: &Progress,
    work: &(impl Fn(&Job, &mut Report) + Sync),
    feed: impl FnOnce(&dyn Feeder<Job>) -> Result<()>,
) -> Result<Tally> {
    let output = Output::new(progress);
    // What was read before an error is still answered.
    let feed = |feeder: &dyn Feeder<Job>| {
        let fed = feed(feeder);
        feeder.ship();
        fed
    };
    if threads == 1 {
        feed(&InPlace::new(work, &output))?;
        return Ok(output.into_tally());
    }
    let queue = Queue::new(threads);
    let worker = || {
        let _guard = ExitOnPanic;
        let mut printed = 0;
        while let Some(batch) = queue.take(printed, || output.flush()) {
            if !batch.is_quick {
                output.flush();
            }
            let mut report = Report::with_room_for(batch.jobs.len());
            for job in &batch.jobs {
                report.cover(job, work);
            }
            printed = output.deliver(batch.first, report);
        }
    };
    let fed = thread::scope(|scope| {
        let _guard = ExitOnPanic;
        let spawn = |_| thread::Builder::new().stack_size(WORKER_STACK).spawn_scoped(scope, worker);
        let fed = (0..threads)
            .try_for_each(|number| spawn(number).map(drop))
            .context("cannot start a thread; try fewer --threads")
            .and_then(|()| feed(&Queued::new(&queue)));
        queue.close();
        fed
    });
    output.flush();
    fed.map(|()| output.into_tally())
}

/// Input that counts its bytes, and gives notice before each read, since a read may wait for long.
struct Watched<'a, Notice> {
    bytes: Box<dyn Read>,
    before_read: Notice,
    count: &'a Cell<u64>,
}

impl<Notice: Fn()> Read for Watched<'_, Notice> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.before_read)();
        let count = self.bytes.read(buffer)?;
        self.count.update(|total| total + count as u64);
        Ok(count)
    }
}

/// After a bug in one thread, the others would wait for it without end.
struct ExitOnPanic;

impl Drop for ExitOnPanic {
    fn drop(&mut self) {
        if thread::panicking() {
            std::process::exit(101);
        }
    }
}
