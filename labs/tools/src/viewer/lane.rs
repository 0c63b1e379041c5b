//! One trace in a player, and what is shown at each of its positions.

use std::collections::BTreeSet;

use sudoku_kit::steps::{Reason, Step, Trace, only_candidate};
use sudoku_kit::{Cell, Grid, Unit, symbol};

use super::highlights::Highlights;

/// One trace in a [`player`](super::player()), with the plain text that goes around it.
#[derive(Clone, Debug)]
pub struct Lane<'a> {
    /// The steps to replay.
    pub trace: &'a Trace,
    /// The cells to draw in bold.
    pub givens: BTreeSet<Cell>,
    /// A heading, which may be empty.
    pub title: String,
    /// What is said before the first step.
    pub opening: String,
    /// What is said after the last.
    pub ending: String,
    /// A guess that breaks no rule of Sudoku, but that the solver should not have made.
    pub faulty_guess: Option<FaultyGuess>,
}

/// A guess that a player marks as wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaultyGuess {
    /// The number of its step, from 1.
    pub position: usize,
    /// What is wrong with it, in plain text.
    pub remark: String,
}

/// What a player shows at one position.
#[derive(Default)]
pub(super) struct Scene {
    pub(super) sentence: String,
    pub(super) highlights: Highlights,
    /// The lane's CSS class. A right solver finds contradictions too, so they have their own class.
    pub(super) class: &'static str,
}

impl<'a> Lane<'a> {
    /// A lane with no heading, whose givens are the cells that are known at the start.
    pub fn of(trace: &'a Trace) -> Self {
        let givens = known_cells(&trace.start);
        let all = trace.start.shape().cell_count();
        let opening = format!("At the start, {} of {all} cells are known.", givens.len());
        let known = known_cells(&trace.end()).len();
        let ending = format!("At the end, {known} of {all} cells are known.");
        Self { trace, givens, title: String::new(), opening, ending, faulty_guess: None }
    }

    /// The position of the first step that is marked as wrong.
    pub(super) fn first_fault(&self) -> Option<usize> {
        let unjustified = self.trace.first_unjustified().map(|index| index + 1);
        let guess = self.faulty_guess.as_ref().map(|guess| guess.position);
        unjustified.into_iter().chain(guess).min()
    }

    /// What is shown at `position`, where the steps so far have led to `grid`.
    pub(super) fn scene(&self, position: usize, grid: &Grid) -> Scene {
        if position == 0 {
            return Scene { sentence: self.opening.clone(), ..Scene::default() };
        }
        let Some(step) = self.trace.steps.get(position - 1) else {
            return Scene { sentence: self.ending.clone(), ..Scene::default() };
        };
        let class = match step.reason {
            _ if !step.is_justified() => "blamed",
            Reason::Contradiction(_) => "contradiction",
            _ => "",
        };
        let mut scene =
            Scene { sentence: step.to_string(), highlights: Highlights::of(step, grid), class };
        if let Some(remark) = peers_left_over(step, grid) {
            scene.sentence += &format!(" {remark}");
        }
        if let Some(guess) = &self.faulty_guess
            && guess.position == position
        {
            scene.sentence += &format!(" {}", guess.remark);
            scene.highlights.faults = step.evidence();
            scene.class = "blamed";
        }
        scene
    }
}

/// A solver stops at a contradiction, and so may leave a known value in some of the shaded peers.
fn peers_left_over(step: &Step, grid: &Grid) -> Option<String> {
    let Reason::Known { cell, value } = step.reason else { return None };
    let peers = grid.shape().units_of(cell).flat_map(Unit::cells).filter(|&peer| peer != cell);
    let left_over: BTreeSet<Cell> =
        peers.filter(|&peer| grid.candidates(peer).contains(&value)).collect();
    let which = match left_over.len() {
        0 => return None,
        1 => format!("{} still has it", left_over.first()?),
        count => format!("{count} other peers still have {}", symbol(value)),
    };
    let is_emptied = |&(changed, _): &(Cell, _)| grid.candidates(changed).is_empty();
    Some(if step.removed.iter().any(is_emptied) {
        format!("That empties a cell, and the step ends there, so {which}.")
    } else {
        format!("After this step, {which}.")
    })
}

fn known_cells(grid: &Grid) -> BTreeSet<Cell> {
    grid.shape().cells().filter(|&cell| only_candidate(grid, cell).is_some()).collect()
}
