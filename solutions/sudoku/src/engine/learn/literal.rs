//! The learner's basic types, under the names that SAT solvers use.

use std::ops::Not;

/// The number of one value in one cell.
pub type Candidate = usize;

/// "This candidate is right", or "this candidate is wrong".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal(u32);

impl Literal {
    pub fn positive(candidate: Candidate) -> Self {
        Self(2 * candidate as u32)
    }

    pub fn candidate(self) -> Candidate {
        self.index() / 2
    }

    pub fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// Its place in a table with two entries for each candidate.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Where a clause's literals lie in the store of all clauses.
#[derive(Clone, Copy)]
pub struct Clause {
    pub start: u32,
    pub end: u32,
}

impl Clause {
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}
