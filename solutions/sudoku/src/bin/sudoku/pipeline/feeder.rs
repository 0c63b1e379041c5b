//! Where the jobs go as they are read.

use std::cell::{Cell, RefCell};

use super::output::{Output, Report};
use super::queue::Queue;

/// How many quick jobs are gathered before they are sent on.
const SHIPMENT: usize = 512;

pub trait Feeder<Job> {
    fn add(&self, job: Job, is_quick: bool);

    /// Sends on whatever has been gathered, and returns how many jobs have gone in all.
    fn ship(&self) -> u64;

    /// Quick jobs travel together, and a slow one alone.
    fn push(&self, job: Job, is_quick: bool) {
        if !is_quick {
            self.ship();
        }
        self.add(job, is_quick);
    }
}

/// For one core: does each job at once, while its memory is still warm, and gathers the results.
pub struct InPlace<'a, Work> {
    work: &'a Work,
    output: &'a Output<'a>,
    report: RefCell<Report>,
    shipped: Cell<u64>,
}

impl<'a, Work> InPlace<'a, Work> {
    pub fn new(work: &'a Work, output: &'a Output<'a>) -> Self {
        Self { work, output, report: Report::with_room_for(SHIPMENT).into(), shipped: Cell::new(0) }
    }
}

impl<Job, Work: Fn(&Job, &mut Report)> Feeder<Job> for InPlace<'_, Work> {
    fn add(&self, job: Job, is_quick: bool) {
        let jobs = self.report.borrow_mut().cover(&job, self.work);
        if jobs == SHIPMENT || !is_quick {
            self.ship();
        }
    }

    fn ship(&self) -> u64 {
        let report = self.report.replace(Report::with_room_for(SHIPMENT));
        let printed = self.output.deliver(self.shipped.get(), report);
        self.output.flush();
        self.shipped.update(|shipped| shipped + printed as u64);
        self.shipped.get()
    }
}

/// For several cores: gathers jobs for the workers.
pub struct Queued<'a, Job> {
    queue: &'a Queue<Job>,
    waiting: RefCell<Vec<Job>>,
    shipped: Cell<u64>,
}

impl<'a, Job> Queued<'a, Job> {
    pub fn new(queue: &'a Queue<Job>) -> Self {
        Self { queue, waiting: RefCell::default(), shipped: Cell::new(0) }
    }

    fn send(&self, is_quick: bool) {
        let jobs = &mut *self.waiting.borrow_mut();
        self.shipped.update(|shipped| shipped + jobs.len() as u64);
        self.queue.add(jobs.drain(..), is_quick);
    }
}

impl<Job> Feeder<Job> for Queued<'_, Job> {
    fn add(&self, job: Job, is_quick: bool) {
        self.waiting.borrow_mut().push(job);
        if self.waiting.borrow().len() == SHIPMENT || !is_quick {
            self.send(is_quick);
        }
    }

    fn ship(&self) -> u64 {
        if !self.waiting.borrow().is_empty() {
            self.send(true);
        }
        self.shipped.get()
    }
}
