//! The learnt clauses, and the two watched literals that make them cheap.
//!
//! A *clause* is a list of literals of which at least one is true. It has nothing to say while two
//! of them may still hold, so it is only looked at when one of its first two turns false.

use super::literal::{Clause, Literal};
use super::trail::{Reason, Trail};

/// How much a use of a clause still counts after each pruning.
const OLD_USE_WEIGHT: f32 = 0.4;

#[derive(Clone, Copy)]
struct Watch {
    clause: Clause,
    /// One of the clause's literals. While it holds, the clause need not even be fetched.
    blocker: Literal,
}

struct Learnt {
    clause: Clause,
    uses: f32,
}

impl Learnt {
    /// A short clause rules out more and costs less. One that is never used is ranked by length.
    fn worth(&self) -> f32 {
        (self.uses + 0.01) / f32::from(self.clause.length).powi(2)
    }
}

pub struct Clauses {
    literals: Vec<Literal>,
    /// In the order in which they are stored.
    learnts: Vec<Learnt>,
    /// For each literal, the clauses to look at when it turns false.
    watches: Vec<Vec<Watch>>,
    /// Room for the places of the watches that one visit must look at.
    unblocked: Vec<usize>,
}

impl Clauses {
    pub fn new(candidates: usize) -> Self {
        Self {
            literals: Vec::new(),
            learnts: Vec::new(),
            watches: vec![Vec::new(); 2 * candidates],
            unblocked: Vec::new(),
        }
    }

    pub fn literals(&self, clause: Clause) -> &[Literal] {
        &self.literals[clause.range()]
    }

    /// Stores a clause of at least two literals, and watches the first two.
    pub fn add(&mut self, literals: &[Literal]) -> Clause {
        self.add_used(literals, 1.0)
    }

    fn add_used(&mut self, literals: &[Literal], uses: f32) -> Clause {
        let clause = Clause { start: self.literals.len() as u32, length: literals.len() as u16 };
        self.literals.extend_from_slice(literals);
        self.learnts.push(Learnt { clause, uses });
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        clause
    }

    /// Visits the clauses that watch `falsified`, which has just turned false.
    /// The error is a clause whose literals are all false.
    pub fn visit(&mut self, falsified: Literal, trail: &mut Trail) -> Result<(), Clause> {
        if self.watches[falsified.index()].is_empty() {
            return Ok(());
        }
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let count = self.find_unblocked(&mut watches, falsified, trail);
        let mut outcome = Ok(());
        // Last first, so that removing a watch moves none that is still to come.
        for &place in self.unblocked[..count].iter().rev() {
            let Watch { clause, blocker: other } = watches[place];
            if trail.holds(other) {
                continue;
            }
            let literals = &mut self.literals[clause.range()];
            (literals[0], literals[1]) = (other, falsified);
            if let Some(spare) = literals[2..].iter().rposition(|&spare| !trail.holds(!spare)) {
                literals.swap(1, spare + 2);
                self.watches[literals[1].index()].push(watches.swap_remove(place));
            } else if trail.holds(!other) {
                outcome = Err(clause);
                break;
            } else {
                trail.assign(other, Reason::Last(clause));
            }
        }
        self.watches[falsified.index()] = watches;
        outcome
    }

    /// Lists the watches whose blocker does not hold, gives each its clause's other watched literal
    /// as a new blocker, and says how many there are. Neither loop has a branch to predict, so
    /// the processor fetches many clauses at once.
    fn find_unblocked(
        &mut self,
        watches: &mut [Watch],
        falsified: Literal,
        trail: &Trail,
    ) -> usize {
        if self.unblocked.len() < watches.len() {
            self.unblocked.resize(watches.len(), 0);
        }
        let mut count = 0;
        for (place, watch) in watches.iter().enumerate() {
            self.unblocked[count] = place;
            count += usize::from(!trail.holds(watch.blocker));
        }
        for &place in &self.unblocked[..count] {
            let watched = &self.literals[watches[place].clause.range()];
            watches[place].blocker = watched[usize::from(watched[0] == falsified)];
        }
        count
    }

    /// Notes that `clause` helped to explain a conflict.
    pub fn count_use(&mut self, clause: Clause) {
        let start = clause.start;
        if let Ok(index) = self.learnts.binary_search_by_key(&start, |learnt| learnt.clause.start) {
            self.learnts[index].uses += 1.0;
        }
    }

    /// Drops all but the `keep` best clauses, and any that is satisfied for good.
    pub fn prune(&mut self, keep: usize, trail: &mut Trail) {
        trail.forget_reasons();
        let mut old = std::mem::replace(self, Self::new(self.watches.len() / 2));
        let is_needed = |literals: &[Literal]| {
            !literals.iter().any(|&literal| trail.holds(literal) && trail.level_of(literal) == 0)
        };
        old.learnts.sort_by(|one, other| other.worth().total_cmp(&one.worth()));
        let needed = old.learnts.iter().filter(|learnt| is_needed(old.literals(learnt.clause)));
        for learnt in needed.take(keep) {
            self.add_used(old.literals(learnt.clause), learnt.uses * OLD_USE_WEIGHT);
        }
    }
}
