//! Checkpoint 7: proofs.
//!
//! Every rule of Sudoku says the same thing: with this candidate placed, these few needs cannot
//! all be met. So you may invent any rule, if you return a [`Proof`] of each removal.
//!
//! Check your work with `cargo xtask check 7`.
// lab:begin
// The examples name the lab and not this crate, so CI runs them in a solved copy of the lab.
#![cfg(not(doctest))]
// lab:end

// lab:starter #[allow(unused_imports, reason = "you will want this")]
use lab3_hidden_singles::places;
use sudoku_kit::proofs::{Candidate, Need, Proof};
use sudoku_kit::{Grid, Shape};

/// The *ways* to meet `need`: the candidates of `grid` that would meet it, in any order.
///
/// The one candidate of a known cell counts like any other.
///
/// ```
/// # use lab1_grid::new_grid;
/// # use lab7_proofs::ways;
/// # use sudoku_kit::{Cell, proofs::Need};
/// let grid = new_grid(&"123. .... .... ....".parse().unwrap());
/// let (first, last) = (Cell::new(0, 0), Cell::new(0, 3));
/// assert_eq!(ways(&grid, Need::Cell(first)), [(first, 1)]);
/// assert_eq!(ways(&grid, Need::Unit(grid.shape().row_of(first), 4)), [(last, 4)]);
/// ```
pub fn ways(grid: &Grid, need: Need) -> Vec<Candidate> {
    // lab:begin ways(grid, need)
    match need {
        Need::Cell(cell) => grid.candidates(cell).iter().map(|&value| (cell, value)).collect(),
        Need::Unit(unit, value) => {
            places(grid, unit, value).into_iter().map(|place| (place, value)).collect()
        }
    }
    // lab:end
}

/// Whether two candidates *clash*: they are different, and there is a need that both would meet.
///
/// ```
/// # use lab7_proofs::clash;
/// # use sudoku_kit::{Cell, Shape};
/// let (corner, beside) = (Cell::new(0, 0), Cell::new(0, 1));
/// assert!(clash(Shape::NINE, (corner, 5), (beside, 5)));
/// assert!(!clash(Shape::NINE, (corner, 5), (beside, 6)));
/// ```
pub fn clash(shape: Shape, one: Candidate, other: Candidate) -> bool {
    // lab:begin clash(shape, one, other)
    let ((cell, value), (other_cell, other_value)) = (one, other);
    if cell == other_cell {
        value != other_value
    } else {
        value == other_value && shape.units_of(cell).any(|unit| unit.contains(other_cell))
    }
    // lab:end
}

/// A choice that shows `proof` to be wrong, or `None` if the proof is right.
///
/// A *choice* is one way for each of the proof's needs, in the order of the needs. It shows the
/// proof to be wrong if no two of its ways clash, and none clashes with the candidate that the
/// proof removes. One candidate may be chosen for several needs. If there are several such
/// choices, any one is fine.
///
/// The proof may have any number of needs. It lists none of them twice, and the candidate that it
/// removes is still in `grid`.
///
/// ```
/// # use lab1_grid::new_grid;
/// # use lab7_proofs::counterexample;
/// # use sudoku_kit::{Cell, proofs::{Need, Proof}};
/// let grid = new_grid(&"3... .... .... ....".parse().unwrap());
/// let (corner, beside) = (Cell::new(0, 0), Cell::new(0, 1));
/// let proof = |value| Proof { removes: (beside, value), needs: vec![Need::Cell(corner)] };
/// assert_eq!(counterexample(&grid, &proof(3)), None);
/// assert_eq!(counterexample(&grid, &proof(4)), Some(vec![(corner, 3)]));
/// ```
pub fn counterexample(grid: &Grid, proof: &Proof) -> Option<Vec<Candidate>> {
    // lab:begin counterexample(grid, proof)
    let mut placed = vec![proof.removes];
    can_meet(grid, &proof.needs, &mut placed).then(|| placed[1..].to_vec())
    // lab:end
}
// lab:begin

/// Whether all of `needs` can be met beside what is `placed`. If so, their ways are added to it.
fn can_meet(grid: &Grid, needs: &[Need], placed: &mut Vec<Candidate>) -> bool {
    let Some((&need, rest)) = needs.split_first() else {
        return true;
    };
    for way in ways(grid, need) {
        if placed.iter().any(|&earlier| clash(grid.shape(), earlier, way)) {
            continue;
        }
        placed.push(way);
        if can_meet(grid, rest, placed) {
            return true;
        }
        placed.pop();
    }
    false
}
// lab:end

/// A proof, with one need, of every removal that *locked candidates* allow in `grid`.
///
/// The rule: if all the places for a value in one unit lie in a second unit too, the value can go
/// from the other cells of the second.
///
/// `deduce` has stalled on `grid`. Any order is fine, a removal may come twice, and other right
/// proofs with one need do no harm.
pub fn locked_candidates(grid: &Grid) -> Vec<Proof> {
    // lab:begin locked_candidates(grid)
    let shape = grid.shape();
    let mut proofs = Vec::new();
    for unit in shape.units() {
        for value in shape.values() {
            let inside = places(grid, unit, value);
            let [first, _, ..] = inside[..] else { continue };
            for second in shape.units_of(first) {
                if inside.iter().all(|&cell| second.contains(cell)) {
                    let losers = places(grid, second, value).into_iter();
                    proofs.extend(losers.filter(|cell| !inside.contains(cell)).map(|cell| Proof {
                        removes: (cell, value),
                        needs: vec![Need::Unit(unit, value)],
                    }));
                }
            }
        }
    }
    proofs
    // lab:end
}

/// A proof, with two needs at most, of every removal that *naked pairs* allow in `grid`.
///
/// The rule: if two cells of a unit have the same two candidates and no others, those two values
/// can go from the other cells of the unit. If a third cell has just those two, the grid has no
/// solution, and you may clear that cell or not.
///
/// `deduce` has stalled on `grid`. Any order is fine, a removal may come twice, and other right
/// proofs with two needs at most do no harm.
pub fn naked_pairs(grid: &Grid) -> Vec<Proof> {
    // lab:begin naked_pairs(grid)
    let mut proofs = Vec::new();
    for unit in grid.shape().units() {
        for one in unit.cells().filter(|&cell| grid.candidates(cell).len() == 2) {
            let pair = grid.candidates(one);
            for twin in unit.cells().filter(|&cell| cell > one && grid.candidates(cell) == pair) {
                for loser in unit.cells().filter(|&cell| cell != one && cell != twin) {
                    proofs.extend(grid.candidates(loser).intersection(pair).map(|&value| Proof {
                        removes: (loser, value),
                        needs: vec![Need::Cell(one), Need::Cell(twin)],
                    }));
                }
            }
        }
    }
    proofs
    // lab:end
}

/// Proofs of removals from `grid`, each with `max_needs` needs at most, found in any way you like.
///
/// `deduce` has stalled on `grid`, and `max_needs` is 1, 2 or 3. One proof is enough: the caller
/// makes your removals, deduces, and asks again, until the puzzle is solved or you return none.
/// Every proof must be right in `grid` as it is now, and remove one of its candidates.
///
/// It need not find every proof that exists. For full marks, it must find one wherever your two
/// rules would, and finish the puzzles that the chapter lists.
pub fn find_proofs(grid: &Grid, max_needs: usize) -> Vec<Proof> {
    // lab:begin find_proofs(grid, max_needs)
    let finder = finder::Finder::new(grid);
    (1..=max_needs).find_map(|size| finder.proofs_of_size(size)).unwrap_or_default()
    // lab:end
}
// lab:begin

/// Finds a proof of a given size if there is one, and knows no rule by name.
///
/// Each clash-free choice of ways for some needs *rules out* the candidates that clash with it.
/// The needs prove the removal of whatever all their choices rule out.
mod finder {
    use std::collections::BTreeMap;

    use super::{Candidate, Grid, Need, Proof, ways};

    /// A set of candidates, with one bit for each candidate's number.
    #[derive(Clone)]
    struct Set(Vec<u128>);

    impl Set {
        fn empty(capacity: usize) -> Self {
            Self(vec![0; capacity.div_ceil(128)])
        }

        fn insert(&mut self, number: usize) {
            self.0[number / 128] |= 1 << (number % 128);
        }

        fn contains(&self, number: usize) -> bool {
            self.0[number / 128] & (1 << (number % 128)) != 0
        }

        fn union(&self, other: &Self) -> Self {
            Self(self.0.iter().zip(&other.0).map(|(ours, theirs)| ours | theirs).collect())
        }
    }

    /// A need that no known cell meets, with the numbers of its ways.
    struct OpenNeed {
        need: Need,
        ways: Vec<usize>,
    }

    pub struct Finder {
        /// The candidates of the open cells. A candidate's position here is its number.
        candidates: Vec<Candidate>,
        /// For each of them, those that it clashes with.
        clashes: Vec<Set>,
        /// Those with the fewest ways come first, since they make the likeliest proofs.
        needs: Vec<OpenNeed>,
    }

    impl Finder {
        pub fn new(grid: &Grid) -> Self {
            let shape = grid.shape();
            let of_unit = |unit| shape.values().map(move |value| Need::Unit(unit, value));
            let (mut candidates, mut numbers, mut needs) = (vec![], BTreeMap::new(), vec![]);
            for need in shape.cells().map(Need::Cell).chain(shape.units().flat_map(of_unit)) {
                let ways = ways(grid, need);
                let number = |way| {
                    *numbers.entry(way).or_insert_with(|| {
                        candidates.push(way);
                        candidates.len() - 1
                    })
                };
                if ways.len() > 1 {
                    needs.push(OpenNeed { need, ways: ways.into_iter().map(number).collect() });
                }
            }
            needs.sort_by_key(|open| open.ways.len());

            let mut clashes = vec![Set::empty(candidates.len()); candidates.len()];
            for OpenNeed { ways, .. } in &needs {
                for &way in ways {
                    let rivals = ways.iter().filter(|&&rival| rival != way);
                    rivals.for_each(|&rival| clashes[way].insert(rival));
                }
            }
            Self { candidates, clashes, needs }
        }

        /// All the removals of the first set of `size` needs that proves any.
        pub fn proofs_of_size(&self, size: usize) -> Option<Vec<Proof>> {
            let nothing_chosen = [Set::empty(self.candidates.len())];
            // Each set is grown from the one of its needs that comes last in the list.
            self.needs.iter().enumerate().find_map(|(position, last)| {
                self.grow(&nothing_chosen, last, &self.needs[..position], size - 1)
            })
        }

        /// Adds `next` to some needs, and then `more` from `pool`.
        ///
        /// `choices` holds what each choice for the needs so far rules out. The proofs that come
        /// back lack those needs, and each caller adds its own.
        fn grow(
            &self,
            choices: &[Set],
            next: &OpenNeed,
            pool: &[OpenNeed],
            more: usize,
        ) -> Option<Vec<Proof>> {
            let mut proofs = if more == 0 {
                self.removals(choices, next)?
            } else {
                let choices = self.choose(choices, next);
                let nothing = Set::empty(self.candidates.len());
                let reach = choices.iter().fold(nothing, |all, ruled_out| all.union(ruled_out));
                // A need that no choice takes a way from would add nothing to a shortest proof.
                let is_linked = |open: &&OpenNeed| open.ways.iter().any(|&way| reach.contains(way));
                let mut linked = pool.iter().filter(is_linked);
                linked.find_map(|open| self.grow(&choices, open, pool, more - 1))?
            };
            proofs.iter_mut().for_each(|proof| proof.needs.push(next.need));
            Some(proofs)
        }

        /// Carries each of `choices` on, by each way of `next` that it has not ruled out.
        fn choose(&self, choices: &[Set], next: &OpenNeed) -> Vec<Set> {
            let mut longer = Vec::new();
            for ruled_out in choices {
                let free = next.ways.iter().filter(|&&way| !ruled_out.contains(way));
                longer.extend(free.map(|&way| ruled_out.union(&self.clashes[way])));
            }
            longer
        }

        /// What all the sets from [`Self::choose`] would have in common, if anything.
        ///
        /// Nearly all the time goes here, so it works a word at a time and builds no set.
        fn removals(&self, choices: &[Set], last: &OpenNeed) -> Option<Vec<Proof>> {
            let mut proofs = Vec::new();
            for (word, candidates) in self.candidates.chunks(128).enumerate() {
                let mut common = u128::MAX;
                for ruled_out in choices {
                    for &way in &last.ways {
                        if !ruled_out.contains(way) {
                            common &= ruled_out.0[word] | self.clashes[way].0[word];
                        }
                    }
                    if common == 0 {
                        break;
                    }
                }
                if common != 0 {
                    let gone = (0..).zip(candidates).filter(|(bit, _)| common >> bit & 1 == 1);
                    proofs.extend(gone.map(|(_, &removes)| Proof { removes, needs: Vec::new() }));
                }
            }
            (!proofs.is_empty()).then_some(proofs)
        }
    }
}
// lab:end
