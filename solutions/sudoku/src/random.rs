//! Random numbers that a seed fixes for good.
//!
//! A crate may change its sequence in any release, and with it every seeded puzzle. This is
//! Steele, Lea and Flood's SplitMix64, in 64-bit arithmetic on every machine.

use sudoku_kit::Value;

use crate::value_set::ValueSet;

pub(crate) struct Random(u64);

impl Random {
    /// Sequence `number` of `seed`. Neighbouring seeds and numbers give unrelated sequences.
    pub(crate) fn new(seed: u64, number: u64) -> Self {
        Self(Self(Self(seed).next() ^ number).next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A number below `bound`, or 0 if that is 0.
    fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
    }

    pub(crate) fn member(&mut self, set: ValueSet) -> Option<Value> {
        set.iter().nth(self.below(set.len()))
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
