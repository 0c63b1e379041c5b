//! Clauses, and the two watched literals that make them cheap.
//!
//! A *clause* is a list of literals of which at least one is true. It has nothing to say while two
//! of them may still hold, so it is only looked at when one of its first two turns false.

use super::literal::{Clause, Literal};
use super::trail::{Reason, Trail};

#[derive(Clone, Copy)]
struct Watch {
    clause: Clause,
    /// One of the clause's literals. While it holds, the clause need not even be fetched.
    blocker: Literal,
}

pub struct Clauses {
    literals: Vec<Literal>,
    /// "One candidate of this group is right", for each group.
    rules: Vec<Clause>,
    learnts: Vec<Clause>,
    /// For each literal, the clauses to look at when it turns false.
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub fn new(candidates: usize) -> Self {
        Self {
            literals: Vec::new(),
            rules: Vec::new(),
            learnts: Vec::new(),
            watches: vec![Vec::new(); 2 * candidates],
        }
    }

    pub fn literals(&self, clause: Clause) -> &[Literal] {
        &self.literals[clause.range()]
    }

    pub fn add_rule(&mut self, literals: &[Literal]) {
        let clause = self.add(literals);
        self.rules.push(clause);
    }

    pub fn add_learnt(&mut self, literals: &[Literal]) -> Clause {
        let clause = self.add(literals);
        self.learnts.push(clause);
        clause
    }

    /// Stores a clause of at least two literals, and watches the first two.
    fn add(&mut self, literals: &[Literal]) -> Clause {
        let start = self.literals.len() as u32;
        self.literals.extend_from_slice(literals);
        let clause = Clause { start, end: self.literals.len() as u32 };
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        clause
    }

    /// Visits the clauses that watch `falsified`, which has just turned false.
    /// The error is a clause whose literals are all false.
    pub fn visit(&mut self, falsified: Literal, trail: &mut Trail) -> Result<(), Clause> {
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let (mut outcome, mut next) = (Ok(()), 0);
        while let Some(watch) = watches.get_mut(next) {
            if trail.holds(watch.blocker) {
                next += 1;
                continue;
            }
            let literals = &mut self.literals[watch.clause.range()];
            let other = if literals[0] == falsified { literals[1] } else { literals[0] };
            watch.blocker = other;
            if !trail.holds(other) {
                (literals[0], literals[1]) = (other, falsified);
                if let Some(spare) =
                    literals[2..].iter().position(|&literal| !trail.holds(!literal))
                {
                    literals.swap(1, spare + 2);
                    self.watches[literals[1].index()].push(watches.swap_remove(next));
                    continue;
                }
                if trail.holds(!other) {
                    outcome = Err(watch.clause);
                    break;
                }
                trail.assign(other, Reason::Last(watch.clause));
            }
            next += 1;
        }
        self.watches[falsified.index()] = watches;
        outcome
    }

    /// Drops all but the `keep` shortest learnt clauses, and any clause that is satisfied for good.
    pub fn prune(&mut self, keep: usize, trail: &mut Trail) {
        trail.forget_reasons();
        let mut old = std::mem::replace(self, Self::new(self.watches.len() / 2));
        let is_needed = |literals: &&[Literal]| {
            !literals.iter().any(|&literal| trail.holds(literal) && trail.level_of(literal) == 0)
        };
        old.learnts.sort_by_key(|clause| clause.range().len());
        for rule in old.rules.iter().map(|&rule| old.literals(rule)).filter(is_needed) {
            self.add_rule(rule);
        }
        let learnts = old.learnts.iter().map(|&learnt| old.literals(learnt));
        for learnt in learnts.filter(is_needed).take(keep) {
            self.add_learnt(learnt);
        }
    }
}
