//! The progress bar, which appears only on a terminal and only if the work takes a while.

use std::io::{IsTerminal, stderr};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);
const WITHOUT_END: &str = "{spinner} {human_pos} puzzles in {elapsed}";
const WITH_END: &str = "{bar:30} {percent:>3}%  {human_pos} puzzles in {elapsed}, {eta} to go";

pub struct Progress(Option<ProgressBar>);

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("our templates are well formed")
}

impl Progress {
    pub fn new(is_wanted: bool) -> Self {
        if !is_wanted || !stderr().is_terminal() {
            return Self(None);
        }
        let bar = ProgressBar::hidden().with_style(style(WITHOUT_END));
        let shared = bar.clone();
        // If no thread can be had, the bar just stays hidden.
        let _ = thread::Builder::new().spawn(move || {
            thread::sleep(PATIENCE);
            shared.set_draw_target(ProgressDrawTarget::stderr());
            while !shared.is_finished() {
                shared.tick();
                thread::sleep(TICK);
            }
        });
        Self(Some(bar))
    }

    pub fn expect(&self, jobs: u64) {
        if let Some(bar) = &self.0 {
            if bar.length().is_none() {
                bar.set_style(style(WITH_END));
            }
            bar.set_length(jobs);
        }
    }

    /// Expects the rest of the input to hold jobs as densely as the part that has been read.
    pub fn estimate(&self, jobs: u64, bytes_read: u64, total_bytes: Option<u64>) {
        if let (1.., Some(total)) = (jobs.min(bytes_read), total_bytes) {
            self.expect((jobs as f64 * total as f64 / bytes_read as f64) as u64);
        }
    }

    pub fn advance(&self, jobs: usize) {
        if let Some(bar) = &self.0 {
            bar.inc(jobs as u64);
        }
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn clear(&self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
