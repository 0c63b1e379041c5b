//! Sets of values as bits.
//!
//! The methods are always inlined, so that they cost nothing in an unoptimised build either.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use sudoku_kit::{Shape, Value};

/// A set of values in one word: bit `value - 1` for each, as in checkpoint 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ValueSet(u32);

impl ValueSet {
    pub(crate) const EMPTY: Self = Self(0);

    /// Every value of `shape`.
    pub(crate) fn full(shape: Shape) -> Self {
        Self((1 << shape.size()) - 1)
    }

    /// The set that one lane of the 9x9 engine holds.
    #[inline(always)]
    pub(crate) fn from_lane(bits: u16) -> Self {
        Self(u32::from(bits))
    }

    #[inline(always)]
    pub(crate) fn single(value: Value) -> Self {
        Self(1 << (value - 1))
    }

    #[inline(always)]
    pub(crate) fn contains(self, value: Value) -> bool {
        self.0 >> (value - 1) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) fn is_single(self) -> bool {
        self.0.is_power_of_two()
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// How many of its values are smaller than `value`.
    #[inline(always)]
    pub(crate) fn rank(self, value: Value) -> usize {
        Self(self.0 & ((1 << (value - 1)) - 1)).len()
    }

    /// The smallest value.
    #[inline(always)]
    pub(crate) fn first(self) -> Option<Value> {
        (self.0 != 0).then_some(self.0.trailing_zeros() as Value + 1)
    }

    /// The values, smallest first.
    #[inline(always)]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = Value> {
        std::iter::from_fn(move || {
            let smallest = self.first()?;
            self.0 &= self.0 - 1;
            Some(smallest)
        })
    }
}

impl FromIterator<Value> for ValueSet {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        values.into_iter().fold(Self::EMPTY, |set, value| set | Self::single(value))
    }
}

impl BitAnd for ValueSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for ValueSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for ValueSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOrAssign for ValueSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl SubAssign for ValueSet {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        self.0 &= !other.0;
    }
}
