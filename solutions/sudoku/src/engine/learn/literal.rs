//! The learner's basic types, under the names that SAT solvers use.

use std::ops::Not;

use sudoku_kit::Shape;

/// The number of one value in one cell.
pub type Candidate = usize;

/// "This candidate is right", or "this candidate is wrong".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal(u16);

// The search spends much of its time fetching literals, so they are as small as they can be.
const _: () = assert!(2 * Shape::MAX_SIZE.pow(3) <= Literal::COUNT);

impl Literal {
    /// A table of this length has a place for any literal, so using it needs no bounds check.
    pub const COUNT: usize = 1 << u16::BITS;

    pub fn positive(candidate: Candidate) -> Self {
        Self(2 * candidate as u16)
    }

    pub fn candidate(self) -> Candidate {
        self.index() / 2
    }

    pub fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// Its place in a table with two entries for each candidate.
    pub fn index(self) -> usize {
        usize::from(self.0)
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
#[repr(C, packed(2))] // With a literal beside it, it fills eight bytes.
pub struct Clause {
    pub start: u32,
    pub length: u16,
}

impl Clause {
    pub fn range(self) -> std::ops::Range<usize> {
        let start = self.start as usize;
        start..start + usize::from(self.length)
    }
}
