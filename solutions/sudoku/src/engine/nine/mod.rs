//! The 9x9: checkpoint 4's search, on a board that fits in nine vector registers.

mod board;
mod choose;
mod deduce;

use std::ops::ControlFlow::{self, Continue};

use sudoku_kit::{Shape, Value};

use super::lanes::{Job, Lanes};
use super::learn;
use super::tally::Tally;
use crate::value_set::ValueSet;
use board::VectorGrid;

/// Room for the untried boards of most searches, so that the stack seldom has to grow.
const USUAL_DEPTH: usize = 16;

/// Counts the solutions of a 9x9 into `tally`.
pub struct NineSearch<'a> {
    pub givens: &'a [Value; 81],
    pub tally: &'a mut Tally,
}

impl Job for NineSearch<'_> {
    type Output = ControlFlow<()>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> ControlFlow<()> {
        let Self { givens, tally } = self;
        let mut untried: Vec<VectorGrid<L>> = Vec::with_capacity(USUAL_DEPTH);
        untried.push(board::from_givens(givens));
        while let Some(mut board) = untried.pop() {
            if tally.is_stalled() {
                learn::search(
                    Shape::NINE,
                    &board::to_cells(board).map(ValueSet::from_lane),
                    tally,
                )?;
                continue;
            }
            while let Some(deduced) = deduce::deduce(board) {
                let Some([with, without]) = choose::split(deduced) else {
                    tally.solution(|| board::to_values(deduced))?;
                    break;
                };
                tally.guess()?;
                untried.push(without);
                board = with;
            }
        }
        Continue(())
    }
}
