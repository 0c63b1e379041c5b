//! What every kind of lanes can do.

use std::ops::{BitAnd, BitOr};

/// The boxes sit in a register as a 4x4 square, because processors shuffle in fours.
/// The fourth row and column repeat the first, so that no test has to leave them out.
pub type Square = [[u16; 4]; 4];

/// One 16-bit number for each box. Most methods work on each lane by itself.
pub trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    fn from_square(square: Square) -> Self;
    fn to_square(self) -> Square;

    /// The bits that are not in `other`.
    fn without(self, other: Self) -> Self;
    /// Wrapping addition.
    fn plus(self, other: Self) -> Self;
    /// Wrapping subtraction.
    fn minus(self, other: Self) -> Self;
    /// The larger number. Both must be below 2^15.
    fn max(self, other: Self) -> Self;
    /// All ones where the numbers are equal, and zero elsewhere.
    fn equals(self, other: Self) -> Self;

    /// Gives each box the numbers of the other two boxes in its band.
    fn beside(self) -> [Self; 2];
    /// Gives each box the numbers of the other two boxes in its stack.
    fn above_and_below(self) -> [Self; 2];
    /// Is any bit set, in any lane?
    fn any(self) -> bool;

    /// The same number in every lane.
    #[inline(always)]
    fn splat(number: u16) -> Self {
        Self::from_square([[number; 4]; 4])
    }
}

/// Work that can be done with any kind of lanes.
pub trait Job {
    type Output;

    /// Mark this and all that it calls on lanes `#[inline(always)]`: only code that is
    /// inlined into a path is compiled with that path's instructions.
    fn run<L: Lanes>(self) -> Self::Output;
}
