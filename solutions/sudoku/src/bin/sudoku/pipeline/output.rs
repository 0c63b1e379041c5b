//! Puts the workers' reports back in order, and prints them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Mutex;

use super::progress::Progress;
use crate::status;
use crate::tally::Tally;

const BUFFER: usize = 64 << 10;
/// Room for a 9x9 on one line.
const USUAL_ANSWER: usize = 82;

/// All that a batch of jobs has to say.
pub struct Report {
    /// For standard output.
    pub out: Vec<u8>,
    pub tally: Tally,
    /// Lines for standard error, each with how much of `out` comes before it.
    notes: Vec<(usize, String)>,
    failure: Option<(usize, anyhow::Error)>,
    jobs: usize,
}

impl Report {
    pub(super) fn with_room_for(jobs: usize) -> Self {
        let out = Vec::with_capacity(jobs * USUAL_ANSWER);
        Self { out, tally: Tally::default(), notes: Vec::new(), failure: None, jobs: 0 }
    }

    /// Adds what `work` says of `job`. Returns how many jobs are now covered.
    pub(super) fn cover<Job>(&mut self, job: &Job, work: impl Fn(&Job, &mut Self)) -> usize {
        work(job, self);
        self.jobs += 1;
        self.jobs
    }

    pub fn line(&mut self, text: impl Display) {
        use std::io::Write;
        writeln!(self.out, "{text}").expect("a Vec takes any bytes");
    }

    pub fn note(&mut self, text: String) {
        self.notes.push((self.out.len(), text));
    }

    /// Ends the command with `error`, once everything before it is printed.
    pub fn fail(&mut self, error: anyhow::Error) {
        self.failure.get_or_insert((self.out.len(), error));
    }
}

pub struct Output<'a> {
    state: Mutex<State>,
    progress: &'a Progress,
}

#[derive(Default)]
struct State {
    /// The reports that came before their turn, by their first job.
    early: BTreeMap<u64, Report>,
    next_job: u64,
    buffer: Vec<u8>,
    tally: Tally,
}

impl<'a> Output<'a> {
    pub fn new(progress: &'a Progress) -> Self {
        Self { state: Mutex::default(), progress }
    }

    /// Takes the report on the jobs from `first` on. Returns how many jobs' turn has come by that.
    pub fn deliver(&self, first: u64, report: Report) -> usize {
        self.progress.advance(report.jobs);
        let state = &mut *self.state.lock().unwrap();
        state.early.insert(first, report);
        let before = state.next_job;
        while let Some(report) = state.early.remove(&state.next_job) {
            state.next_job += report.jobs as u64;
            state.tally.merge(&report.tally);
            self.print(report, &mut state.buffer);
        }
        (state.next_job - before) as usize
    }

    pub fn flush(&self) {
        self.write(&mut self.state.lock().unwrap().buffer);
    }

    pub fn into_tally(self) -> Tally {
        self.state.into_inner().unwrap().tally
    }

    fn print(&self, report: Report, buffer: &mut Vec<u8>) {
        let end = report.failure.as_ref().map_or(report.out.len(), |&(end, _)| end);
        let mut start = 0;
        for (position, note) in report.notes.iter().filter(|(position, _)| *position <= end) {
            buffer.extend(&report.out[start..*position]);
            start = *position;
            self.write(buffer);
            self.progress.aside(|| status::note(note));
        }
        buffer.extend(&report.out[start..end]);
        if buffer.len() >= BUFFER || report.failure.is_some() {
            self.write(buffer);
        }
        if let Some((_, error)) = report.failure {
            self.exit(&error);
        }
    }

    fn write(&self, buffer: &mut Vec<u8>) {
        if !buffer.is_empty()
            && let Err(error) = self.progress.aside(|| status::print(&buffer))
        {
            self.exit(&error);
        }
        buffer.clear();
    }

    /// The feeder may be waiting for input and the other workers deep in a search, so there is no
    /// quick way back to `main`.
    fn exit(&self, error: &anyhow::Error) -> ! {
        self.progress.clear();
        std::process::exit(status::report(error) as i32)
    }
}
