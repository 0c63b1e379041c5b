//! Where to guess: at the candidate that, once assigned, has a part in the most conflicts.
//!
//! A candidate's *learning rate* is the share of conflicts that it had a part in while it was
//! assigned. A plain count would favour those that merely stay assigned for a long time.

use super::literal::{Candidate, Literal};

/// How much a candidate's latest spell counts in its rate. The earlier ones make up the rest.
const LATEST_WEIGHT: f32 = 0.03;
/// What is left of an open candidate's rate after a conflict, which happened without it.
const FADE: f32 = 0.8;
/// The lowest rate of an open candidate, which keeps it above every assigned one.
const LOWEST_RATE: f32 = 1e-30;

pub struct Activity {
    /// The learning rate of each open candidate, and 0 for the assigned ones.
    rates: Vec<f32>,
    spells: Vec<Spell>,
    assigned: usize,
    conflicts: usize,
}

/// The time from assigning a candidate until it is open again, counted in conflicts.
#[derive(Clone, Copy, Default)]
struct Spell {
    start: usize,
    rate_before: f32,
    conflicts_joined: f32,
}

impl Activity {
    pub fn new(candidates: usize) -> Self {
        let rates = vec![LOWEST_RATE; candidates];
        let spells = vec![Spell::default(); candidates];
        Self { rates, spells, assigned: 0, conflicts: 0 }
    }

    /// Starts a spell for each literal that is new on the trail.
    pub fn catch_up(&mut self, trail: &[Literal]) {
        for candidate in trail[self.assigned..].iter().map(|literal| literal.candidate()) {
            let rate_before = std::mem::take(&mut self.rates[candidate]);
            self.spells[candidate] =
                Spell { start: self.conflicts, rate_before, conflicts_joined: 0.0 };
        }
        self.assigned = trail.len();
    }

    /// Notes that `candidate`, which is assigned, has a part in the present conflict.
    pub fn bump(&mut self, candidate: Candidate) {
        self.spells[candidate].conflicts_joined += 1.0;
    }

    pub fn count_conflict(&mut self) {
        self.conflicts += 1;
        for rate in &mut self.rates {
            let faded = *rate * FADE;
            *rate = if faded > LOWEST_RATE { faded } else { *rate };
        }
    }

    /// Ends the spell of `candidate`, which is open again.
    pub fn reopen(&mut self, candidate: Candidate) {
        let Spell { start, rate_before, conflicts_joined } = self.spells[candidate];
        let latest = match self.conflicts - start {
            0 => rate_before,
            conflicts => conflicts_joined / conflicts as f32,
        };
        let rate = rate_before + LATEST_WEIGHT * (latest - rate_before);
        self.rates[candidate] = rate.max(LOWEST_RATE);
        self.assigned -= 1;
    }

    /// The guess to make, or `None` if nothing is open. It always calls a candidate wrong: most
    /// are, so the guess seldom leaves the solution behind. On a hard 25x25 that matters more than
    /// the many consequences of calling one right.
    pub fn choose(&self) -> Option<Literal> {
        (self.assigned < self.rates.len())
            .then(|| !Literal::positive(first_of_the_highest(&self.rates)))
    }
}

/// Hundreds of rates change between two guesses, so a scan is cheaper than keeping a heap. It
/// compares whole blocks first, which the compiler does with vector instructions.
fn first_of_the_highest(rates: &[f32]) -> usize {
    const BLOCK: usize = 128;
    // The bits of floats that are not negative sort as the floats do.
    let rank = |rate: &f32| rate.to_bits().cast_signed();
    let mut start = 0;
    let mut highest = 0;
    for (index, block) in rates.chunks(BLOCK).enumerate() {
        let best = block.iter().map(rank).fold(0, i32::max);
        if best > highest {
            (start, highest) = (index * BLOCK, best);
        }
    }
    start + rates[start..].iter().take_while(|rate| rank(rate) != highest).count()
}
