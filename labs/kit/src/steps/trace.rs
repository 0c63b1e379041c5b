use std::cell::RefCell;
use std::rc::Rc;

use super::narrator::narrate;
use super::{Event, Replay, Rules, Step, recorder};
use crate::Grid;

/// A grid, and the steps that a solver took from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    /// The grid before the first step.
    pub start: Grid,
    /// The steps, in order.
    pub steps: Vec<Step>,
}

impl Trace {
    /// Runs `solver` on a copy of `start`. Returns its steps, judged by `rules`, and its result.
    pub fn record<T>(start: &Grid, rules: Rules, solver: impl FnOnce(Grid) -> T) -> (Self, T) {
        let events = Rc::new(RefCell::new(Vec::new()));
        let log = Rc::clone(&events);
        let keep = move |event, _| log.borrow_mut().push(event);
        let result = recorder::record(start, keep, || solver(start.clone()));
        (Self::from_events(start, &events.take(), rules), result)
    }

    /// Explains each of `events`, which began at `start`, by `rules`.
    pub fn from_events(start: &Grid, events: &[Event], rules: Rules) -> Self {
        Self { start: start.clone(), steps: narrate(start, events, rules) }
    }

    /// The position of the first step that no rule allows.
    pub fn first_unjustified(&self) -> Option<usize> {
        self.steps.iter().position(|step| !step.is_justified())
    }

    /// The grid after the first `count` steps.
    pub fn grid_after(&self, count: usize) -> Grid {
        let mut replay = Replay::new(self.start.clone());
        for step in self.steps.iter().take(count) {
            replay.apply(step);
        }
        replay.grid().clone()
    }

    /// The grid after the last step.
    pub fn end(&self) -> Grid {
        self.grid_after(self.steps.len())
    }
}
