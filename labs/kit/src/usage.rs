//! How the tools count a lab's work: the kit reports each use of it, with the caller's line.
//!
//! A count is the same on every machine, so it can tell an endless loop from slow code.

use std::panic::Location;
use std::sync::OnceLock;

/// One use of the kit. `size` is the length of the grid's side.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each variant's sentence names its fields")]
pub enum Use {
    /// A grid was read, copied or compared, or its cells were listed.
    Read { size: usize },
    /// The cell at `index` was written, and has `left` candidates.
    Write { size: usize, index: usize, left: usize },
    /// A guess or a move was recorded.
    Guess,
    /// The function of this name applied a rule of Sudoku for its caller.
    Rule(&'static str),
}

/// A function that is called with each use, and with the line that made it.
pub type Monitor = fn(Use, &'static Location<'static>);

static MONITOR: OnceLock<Monitor> = OnceLock::new();

/// Sets the monitor for the rest of the program, unless there is one already.
pub fn set_monitor(monitor: Monitor) {
    let _ = MONITOR.set(monitor);
}

#[inline]
#[track_caller]
pub(crate) fn report(what: Use) {
    if let Some(monitor) = MONITOR.get() {
        monitor(what, Location::caller());
    }
}

/// A solver is stuck after this many uses without progress, times the cube of the grid's size.
/// That is about 400 times as many as the solutions ever need.
const IDLE_USES: u64 = 5000;

/// Counts the uses since the last *progress*: a guess, or a cell with fewer candidates than ever.
#[derive(Debug, Default)]
pub struct LoopDetector {
    idle: u64,
    /// For each cell, the fewest candidates that it has had.
    fewest: Vec<usize>,
}

impl LoopDetector {
    /// A detector that has seen nothing.
    pub const fn new() -> Self {
        Self { idle: 0, fewest: Vec::new() }
    }

    /// Forgets all that it has seen. It allocates nothing.
    pub fn restart(&mut self) {
        self.idle = 0;
        self.fewest.clear();
    }

    /// Counts one use, and says whether there have been too many without progress.
    pub fn is_stuck_after(&mut self, what: Use) -> bool {
        self.idle += 1;
        let size = match what {
            Use::Read { size } => size,
            Use::Write { size, index, left } => {
                self.fewest.resize(self.fewest.len().max(size * size), usize::MAX);
                if left < self.fewest[index] {
                    self.fewest[index] = left;
                    self.idle = 0;
                }
                size
            }
            Use::Guess => {
                self.restart();
                return false;
            }
            Use::Rule(_) => return false,
        };
        self.idle > IDLE_USES * (size as u64).pow(3)
    }
}
