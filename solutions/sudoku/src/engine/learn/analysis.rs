//! Tracing a conflict back to its causes, to learn a clause that prevents it.
//!
//! Every literal in this file is one that is false at present, as all of a conflict's literals are.

use std::cmp::Reverse;

use super::activity::Activity;
use super::clauses::Clauses;
use super::cover::Cover;
use super::literal::{Clause, Literal};
use super::trail::{Reason, Trail};

/// How many steps back to look for proof that a learnt clause can do without a literal.
const MAX_DEPTH: usize = 30;

/// A clause that follows from the others.
pub struct LearntClause {
    /// Latest level first. Only the first literal is of the conflict's own level.
    pub literals: Vec<Literal>,
    /// The earliest level at which the clause forces its first literal.
    pub level: usize,
    /// The clauses that led from the conflict to this one.
    pub sources: Vec<Clause>,
}

#[derive(Clone, Copy, PartialEq)]
enum Seen {
    No,
    /// In the learnt clause, or false whenever the learnt clause's literals are.
    Covered,
    NotCovered,
}

/// The study of one conflict.
pub struct Analysis<'a> {
    trail: &'a Trail,
    cover: &'a Cover,
    clauses: &'a Clauses,
    marks: Vec<Seen>,
    sources: Vec<Clause>,
}

impl<'a> Analysis<'a> {
    pub fn new(trail: &'a Trail, cover: &'a Cover, clauses: &'a Clauses) -> Self {
        let marks = vec![Seen::No; cover.candidate_count()];
        Self { trail, cover, clauses, marks, sources: Vec::new() }
    }

    pub fn learn(mut self, conflict: &[Literal], activity: &mut Activity) -> LearntClause {
        let (first_uip, mut literals) = self.trace(conflict, activity);

        let mut has_level = vec![false; self.trail.level()];
        literals.iter().for_each(|&literal| has_level[self.trail.level_of(literal)] = true);
        literals.retain(|&literal| !self.is_redundant(literal, &has_level, MAX_DEPTH));

        literals.push(first_uip);
        literals.sort_by_key(|&literal| Reverse(self.trail.level_of(literal)));
        let level = literals.get(1).map_or(0, |&literal| self.trail.level_of(literal));
        LearntClause { literals, level, sources: self.sources }
    }

    /// Replaces the latest literal by its causes until just one is left of the present level.
    /// Returns that one, and those of earlier levels.
    fn trace(&mut self, conflict: &[Literal], activity: &mut Activity) -> (Literal, Vec<Literal>) {
        let trail = self.trail;
        let mut earlier = Vec::new();
        let mut left_of_this_level = 0;
        let mut history = trail.literals().iter().rev().map(|&literal| !literal);
        let mut suspects = conflict;
        loop {
            for &suspect in suspects {
                let is_earlier = trail.level_of(suspect) < trail.level();
                let literal = match *trail.reason_for(suspect) {
                    // One placed value explains many removals, so naming it keeps learnt clauses short.
                    Reason::Rival(rival) if is_earlier && !self.is_covered(suspect) => rival,
                    _ => suspect,
                };
                if self.is_covered(literal) {
                    continue;
                }
                self.marks[literal.candidate()] = Seen::Covered;
                activity.bump(literal.candidate());
                if is_earlier { earlier.push(literal) } else { left_of_this_level += 1 }
            }
            let latest = history.find(|&literal| self.is_covered(literal));
            let latest = latest.expect("a conflict has a literal of the present level");
            left_of_this_level -= 1;
            if left_of_this_level == 0 {
                return (latest, earlier);
            }
            if let Reason::Last(clause) = *trail.reason_for(latest) {
                self.sources.push(clause);
            }
            suspects = self.causes(latest).expect("only a level's first literal is a guess");
        }
    }

    /// Is `literal` false whenever the rest of the learnt clause is?
    fn is_redundant(&mut self, literal: Literal, has_level: &[bool], depth: usize) -> bool {
        let Some(causes) = self.causes(literal) else { return false };
        causes.iter().filter(|&&cause| cause != !literal).all(|&cause| {
            if !self.is_covered(cause) && self.marks[cause.candidate()] == Seen::No {
                let covered = depth > 0
                    && has_level[self.trail.level_of(cause)]
                    && self.is_redundant(cause, has_level, depth - 1);
                self.marks[cause.candidate()] =
                    if covered { Seen::Covered } else { Seen::NotCovered };
            }
            self.is_covered(cause)
        })
    }

    /// What is known before any guess needs no mention.
    fn is_covered(&self, literal: Literal) -> bool {
        self.marks[literal.candidate()] == Seen::Covered || self.trail.level_of(literal) == 0
    }

    /// The false literals that made `literal` false, or `None` if that was assumed.
    /// A group is given whole, so the opposite of `literal` may be among them.
    fn causes(&self, literal: Literal) -> Option<&'a [Literal]> {
        match self.trail.reason_for(literal) {
            Reason::Assumed => None,
            Reason::Rival(rival) => Some(std::slice::from_ref(rival)),
            Reason::Single(group) => Some(self.cover.group(usize::from(*group))),
            Reason::Last(clause) => Some(&self.clauses.literals(*clause)[1..]),
        }
    }
}
