//! When to start afresh, and when to forget. Time is counted in conflicts, so every run is alike.

const SHORTEST_RUN: usize = 300;
const FEWEST_LEARNTS_KEPT: usize = 500;

pub struct Schedule {
    conflicts: usize,
    restarts: usize,
    next_restart: usize,
    next_pruning: usize,
}

impl Schedule {
    pub fn new() -> Self {
        Self {
            conflicts: 0,
            restarts: 0,
            next_restart: SHORTEST_RUN,
            next_pruning: FEWEST_LEARNTS_KEPT,
        }
    }

    pub fn count_conflict(&mut self) {
        self.conflicts += 1;
    }

    /// Is a restart due? Nobody knows the best length for a run, so they go 1, 1, 2, 1, 4, 1, 2,
    /// 1, 8 like the marks on a ruler, and every length gets an equal share of the time.
    /// Pruning needs a restart too.
    pub fn take_restart(&mut self) -> bool {
        let is_due = self.conflicts >= self.next_restart.min(self.next_pruning);
        if is_due {
            self.restarts += 1;
            self.next_restart = self.conflicts + (SHORTEST_RUN << self.restarts.trailing_zeros());
        }
        is_due
    }

    /// How many learnt clauses to keep, if it is time to drop some. Each slows propagation, but a longer
    /// search has use for more.
    pub fn take_pruning(&mut self) -> Option<usize> {
        (self.conflicts >= self.next_pruning).then(|| {
            let keep = FEWEST_LEARNTS_KEPT + 45 * self.conflicts.isqrt();
            self.next_pruning = self.conflicts + keep / 2;
            keep
        })
    }
}
