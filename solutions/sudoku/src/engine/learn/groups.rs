//! Sudoku's own rule, that exactly one candidate of each group is right.
//!
//! Clauses could say the same, but a bit for each candidate is cheaper to set up and to follow.

use super::cover::Cover;
use super::literal::Literal;
use super::trail::{Reason, Trail};

/// Where a candidate stands in one of its groups.
#[derive(Clone, Copy, Default)]
struct Seat {
    group: u16,
    bit: u8,
}

/// A candidate is in a cell, a row, a column, a box and at most two diagonals.
#[derive(Clone, Copy, Default)]
struct Seats {
    seats: [Seat; 6],
    count: u8,
}

impl Seats {
    fn push(&mut self, seat: Seat) {
        self.seats[usize::from(self.count)] = seat;
        self.count += 1;
    }

    fn iter(&self) -> impl Iterator<Item = (usize, u32)> {
        self.seats[..self.count.into()].iter().map(|seat| (seat.group.into(), 1 << seat.bit))
    }
}

pub struct Groups {
    seats: Vec<Seats>,
    /// For each group, a bit for each candidate that has not been found wrong.
    left: Vec<u32>,
}

impl Groups {
    pub fn new(cover: &Cover) -> Self {
        let mut seats = vec![Seats::default(); cover.candidate_count()];
        for (group, members) in (0..).zip(cover.groups()) {
            for (bit, member) in (0..).zip(members) {
                seats[member.candidate()].push(Seat { group, bit });
            }
        }
        Self { seats, left: cover.groups().map(|members| (1 << members.len()) - 1).collect() }
    }

    /// Draws the consequences of `literal`. The error is a clause whose literals are all false.
    pub fn follow(
        &mut self,
        literal: Literal,
        cover: &Cover,
        trail: &mut Trail,
    ) -> Result<(), Vec<Literal>> {
        if literal.is_positive() {
            self.remove_rivals(literal, cover, trail)
        } else {
            self.place_singles(literal, cover, trail)
        }
    }

    fn remove_rivals(
        &self,
        right: Literal,
        cover: &Cover,
        trail: &mut Trail,
    ) -> Result<(), Vec<Literal>> {
        for (group, bit) in self.seats[right.candidate()].iter() {
            let members = cover.group(group);
            let mut rivals = self.left[group] & !bit;
            while rivals != 0 {
                let rival = members[rivals.trailing_zeros() as usize];
                rivals &= rivals - 1;
                if trail.holds(rival) {
                    return Err(vec![!right, !rival]);
                } else if !trail.holds(!rival) {
                    trail.assign(!rival, Reason::Rival(!right));
                }
            }
        }
        Ok(())
    }

    fn place_singles(
        &mut self,
        wrong: Literal,
        cover: &Cover,
        trail: &mut Trail,
    ) -> Result<(), Vec<Literal>> {
        for (group, bit) in self.seats[wrong.candidate()].iter() {
            self.left[group] &= !bit;
            if self.left[group].is_power_of_two() {
                let members = cover.group(group);
                let single = members[self.left[group].trailing_zeros() as usize];
                if trail.holds(!single) {
                    return Err(members.to_vec());
                } else if !trail.holds(single) {
                    trail.assign(single, Reason::Single(group as u16));
                }
            }
        }
        Ok(())
    }

    pub fn undo(&mut self, literal: Literal) {
        self.seats[literal.candidate()].iter().for_each(|(group, bit)| self.left[group] |= bit);
    }
}
