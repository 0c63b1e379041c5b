//! Other grids up to 9x9: checkpoint 4's search, over bitsets.
//!
//! Most of these are finished in less time than the learner takes to set itself up.

use std::ops::ControlFlow::{self, Continue};

use sudoku_kit::{Shape, Value};

use super::layout::Layout;
use super::learn;
use super::tally::Tally;
use crate::value_set::ValueSet;

pub const LARGEST_SIZE: usize = 9;

/// Counts into `tally` the solutions that keep to the candidates in `cells`.
pub fn search(shape: Shape, cells: &[ValueSet], tally: &mut Tally) -> ControlFlow<()> {
    let mut untried = Vec::from_iter(SearchNode::new(Layout::of(shape), cells));
    while let Some(mut node) = untried.pop() {
        if tally.is_stalled() {
            learn::search(shape, &node.cells, tally)?;
            continue;
        }
        if node.place_hidden_singles().is_none() {
            continue;
        }
        let Some(cell) = node.fewest_candidates() else {
            tally.solution(|| node.values())?;
            continue;
        };
        tally.guess()?;
        let candidates = node.cells[cell];
        let lowest = candidates.first().map_or(ValueSet::EMPTY, ValueSet::single);
        untried.extend(node.clone().narrowed(cell, candidates - lowest));
        untried.extend(node.narrowed(cell, lowest));
    }
    Continue(())
}

/// Every cell's candidates. `None` from a method is a contradiction.
#[derive(Clone)]
struct SearchNode {
    layout: &'static Layout,
    cells: Vec<ValueSet>,
}

impl SearchNode {
    fn new(layout: &'static Layout, cells: &[ValueSet]) -> Option<Self> {
        let mut node = Self { layout, cells: vec![layout.every_value; cells.len()] };
        for (cell, &candidates) in cells.iter().enumerate() {
            node.keep(cell, candidates)?;
        }
        Some(node)
    }

    fn narrowed(mut self, cell: usize, candidates: ValueSet) -> Option<Self> {
        self.keep(cell, candidates)?;
        Some(self)
    }

    /// Removes the rest of `cell`'s candidates. If one is left, the peers lose it.
    fn keep(&mut self, cell: usize, candidates: ValueSet) -> Option<()> {
        let before = self.cells[cell];
        let after = before & candidates;
        self.cells[cell] = after;
        if after != before && after.is_single() {
            for &peer in &self.layout.peers[cell] {
                if !(self.cells[peer] & after).is_empty() {
                    self.keep(peer, self.cells[peer] - after)?;
                }
            }
        }
        (!after.is_empty()).then_some(())
    }

    fn place_hidden_singles(&mut self) -> Option<()> {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for unit in &self.layout.units {
                let mut once = ValueSet::EMPTY;
                let mut twice = ValueSet::EMPTY;
                for &cell in unit {
                    twice |= once & self.cells[cell];
                    once |= self.cells[cell];
                }
                if once != self.layout.every_value {
                    return None;
                }
                for &cell in unit {
                    let hidden = self.cells[cell] - twice;
                    if !hidden.is_empty() && hidden != self.cells[cell] {
                        self.keep(cell, hidden)?;
                        changed = true;
                    }
                }
            }
        }
        Some(())
    }

    fn fewest_candidates(&self) -> Option<usize> {
        let open = (0..self.cells.len()).filter(|&cell| !self.cells[cell].is_single());
        open.min_by_key(|&cell| self.cells[cell].len())
    }

    fn values(&self) -> Vec<Value> {
        self.cells.iter().map(|set| set.first().unwrap_or(0)).collect()
    }
}
