//! What is assigned so far, in order, and why.

use super::literal::{Clause, Literal};

#[derive(Clone, Copy)]
pub enum Reason {
    /// A guess, or something that no conflict needs explained.
    Assumed,
    /// Another candidate in one of its groups is right. This is the opposite of that literal.
    Rival(Literal),
    /// Every other candidate of this group is wrong.
    Single(u16),
    /// Every other literal of this clause is false.
    Last(Clause),
}

pub struct Trail {
    literals: Vec<Literal>,
    /// Where each guess stands in `literals`. A literal's *level* is the number of guesses up to it.
    guesses: Vec<usize>,
    /// How many literals have had their consequences drawn.
    followed: usize,
    is_true: Box<[bool; Literal::COUNT]>,
    causes: Vec<(u32, Reason)>,
}

impl Trail {
    pub fn new(candidates: usize) -> Self {
        Self {
            literals: Vec::with_capacity(candidates),
            guesses: Vec::new(),
            followed: 0,
            is_true: Box::new([false; Literal::COUNT]),
            causes: vec![(0, Reason::Assumed); candidates],
        }
    }

    pub fn literals(&self) -> &[Literal] {
        &self.literals
    }

    pub fn holds(&self, literal: Literal) -> bool {
        self.is_true[literal.index()]
    }

    pub fn level(&self) -> usize {
        self.guesses.len()
    }

    pub fn level_of(&self, literal: Literal) -> usize {
        self.causes[literal.candidate()].0 as usize
    }

    pub fn reason_for(&self, literal: Literal) -> &Reason {
        &self.causes[literal.candidate()].1
    }

    pub fn latest_guess(&self) -> Option<Literal> {
        self.guesses.last().map(|&place| self.literals[place])
    }

    pub fn guess(&mut self, literal: Literal) {
        self.guesses.push(self.literals.len());
        self.assign(literal, Reason::Assumed);
    }

    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        self.is_true[literal.index()] = true;
        self.causes[literal.candidate()] = (self.level() as u32, reason);
        self.literals.push(literal);
    }

    /// The oldest literal whose consequences have not been drawn.
    pub fn next_to_follow(&mut self) -> Option<Literal> {
        let literal = *self.literals.get(self.followed)?;
        self.followed += 1;
        Some(literal)
    }

    /// Takes back every literal above `level`, and shows each to `undone`.
    pub fn back_to(&mut self, level: usize, mut undone: impl FnMut(Literal)) {
        let Some(&length) = self.guesses.get(level) else { return };
        for literal in self.literals.drain(length..) {
            self.is_true[literal.index()] = false;
            undone(literal);
        }
        self.guesses.truncate(level);
        self.followed = length;
    }

    /// Lets go of every clause, so that clauses may be moved or dropped.
    pub fn forget_reasons(&mut self) {
        for literal in &self.literals {
            self.causes[literal.candidate()].1 = Reason::Assumed;
        }
    }
}
