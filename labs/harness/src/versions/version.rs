//! Every version, right or faulty, as the oracle's rules with one thing changed.
//!
//! So there is no second solver here, and none of the labs' functions.

use sudoku_kit::{GaveUp, Guesses, Outcome, Shape, Unit, UnitKind};

use super::bugs::Bug;
use crate::masks::{Masks, bit, full, units, values};
use crate::oracle::{self, Deduction};

/// What the contracts leave open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Forward,
    /// Units, cells and values are taken from last to first.
    Backward,
    /// It breaks ties in the middle, and leaves an impossible grid as it was.
    Careful,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Version {
    pub(super) bug: Option<Bug>,
    pub(super) style: Style,
}

impl Version {
    fn has(self, bug: Bug) -> bool {
        self.bug == Some(bug)
    }

    /// The units that this version looks at, in its order.
    fn units(self, shape: Shape) -> Vec<Unit> {
        let turned = Shape::new(shape.box_width(), shape.box_height());
        let mut units = units(turned.filter(|_| self.has(Bug::TurnsBoxes)).unwrap_or(shape));
        units.retain(|unit| match unit.kind() {
            UnitKind::Column => !self.has(Bug::SkipsColumns),
            UnitKind::Box => !self.has(Bug::SkipsBoxes),
            _ => true,
        });
        if self.style == Style::Backward {
            units.reverse();
        }
        units
    }

    pub(super) fn is_solved(self, grid: &Masks) -> bool {
        let is_fine = |mask: &u32| match mask.count_ones() {
            0 => self.has(Bug::AllowsEmptyCells),
            count => count == 1 || self.has(Bug::AllowsOpenCells),
        };
        let has_repeat = |&unit: &Unit| oracle::repeat_in(grid, unit).is_some();
        grid.words.iter().all(is_fine) && !self.units(grid.shape).iter().any(has_repeat)
    }

    /// `propagate` or `deduce`, as `rules` say.
    pub(super) fn settle(self, start: &Masks, rules: Deduction) -> (Masks, Outcome) {
        let rules = if self.has(Bug::PlacesSingles) { Deduction::Both } else { rules };
        let noticed = if self.has(Bug::MissesNoPlace) { Deduction::Propagation } else { rules };
        let (mut grid, mut has_swept, mut has_placed) = (start.clone(), false, false);
        let outcome = loop {
            if oracle::contradiction(&grid, noticed).is_some() {
                let hides = self.has(Bug::HidesContradiction);
                break if hides { Outcome::Stalled } else { Outcome::Impossible };
            }
            let mut next = grid.clone();
            if !(has_swept && self.has(Bug::OneSweep)) {
                (next, has_swept) = (self.sweep(&grid, Deduction::Propagation), true);
            }
            if next == grid && rules == Deduction::Both && !(has_placed && self.has(Bug::OneTurn)) {
                (next, has_placed) = (self.sweep(&grid, Deduction::HiddenSingles), true);
            }
            if next == grid {
                break oracle::outcome(Some(&grid));
            }
            grid = next;
        };
        let is_dropped = self.style == Style::Careful && outcome == Outcome::Impossible;
        (if is_dropped || self.has(Bug::WorksOnCopy) { start.clone() } else { grid }, outcome)
    }

    /// One rule, on one kind of unit after another.
    fn sweep(self, start: &Masks, rule: Deduction) -> Masks {
        let skips_boxes = rule == Deduction::HiddenSingles && self.has(Bug::NoSinglesInBoxes);
        let spared =
            if self.has(Bug::SkipsLargestValue) { bit(*start.shape.values().end()) } else { 0 };
        let mut grid = start.clone();
        for alike in self.units(start.shape).chunk_by(|one, next| one.kind() == next.kind()) {
            if !(skips_boxes && alike[0].kind() == UnitKind::Box) {
                let next = oracle::step_in(&grid, alike, rule);
                grid.words
                    .iter_mut()
                    .zip(next.words)
                    .for_each(|(mask, kept)| *mask &= kept | spared);
            }
        }
        grid
    }

    /// It splits each stalled grid in two: a cell has a value, or it has not.
    pub(super) fn search(
        self,
        start: &Masks,
        guesses: &mut Guesses,
    ) -> Result<Option<Masks>, GaveUp> {
        let mut pending = vec![start.clone()];
        if self.has(Bug::ReopensCells) {
            start.open_cells().into_iter().for_each(|cell| pending[0][cell] = full(start.shape));
        }
        while let Some(part) = pending.pop() {
            let Some(grid) = oracle::closure(&part, Deduction::Both) else {
                if self.has(Bug::ReturnsDeadEnd) && !pending.is_empty() {
                    return Ok(Some(self.settle(&part, Deduction::Both).0));
                }
                continue;
            };
            let Some(cell) = self.pick(&oracle::narrowest(&grid)) else { return Ok(Some(grid)) };
            let Some(value) = self.pick(&Vec::from_iter(values(grid[cell]))) else { continue };
            if !self.has(Bug::GuessesInSecret)
                && guesses.record(&grid.to_grid(), cell, value).is_err()
            {
                return if self.has(Bug::HidesRefusal) { Ok(None) } else { Err(GaveUp) };
            }
            if !self.has(Bug::TriesOneCandidate) {
                pending.push(grid.with(cell, grid[cell] - bit(value)));
            }
            pending.push(grid.with(cell, bit(value)));
        }
        Ok(None)
    }

    fn pick<T: Copy>(self, ties: &[T]) -> Option<T> {
        match self.style {
            Style::Forward => ties.first().copied(),
            Style::Backward => ties.last().copied(),
            Style::Careful => ties.get(ties.len() / 2).copied(),
        }
    }
}
