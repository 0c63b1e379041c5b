//! Fills a blank grid at random, wholly or in part.

use std::ops::ControlFlow::{self, Break, Continue};

use sudoku_kit::{Cell, Puzzle, Shape};

use crate::random::Random;
use crate::strategy::{Frame, Sheet, Strategy, Walk};

/// A search that has gone wrong early seldom recovers, so a fresh start is quicker.
const UNDOS_BEFORE_A_RESTART: u64 = 200;
const RESTARTS: u32 = 1000;
const TRIES_AT_SCATTERING: u32 = 10;

/// A watcher that breaks off once more than `budget` guesses have been taken back.
pub(super) fn within(budget: u64) -> impl Fn(&Frame<'_>) -> ControlFlow<()> {
    move |frame| if frame.moves.undone > budget { Break(()) } else { Continue(()) }
}

/// A solved grid.
pub(super) fn solved_grid(shape: Shape, random: &mut Random) -> Option<Puzzle> {
    let mut sheet = Sheet::blank(shape);
    (0..RESTARTS).find_map(|_| {
        sheet.rub_out_to(0);
        let walk = Walk::new(&mut sheet, Strategy::CourseRules, within(UNDOS_BEFORE_A_RESTART));
        walk.shuffled_by(random).search(1).first
    })
}

/// A puzzle with `givens` givens in which the singles find no contradiction.
pub(super) fn scattered(shape: Shape, givens: usize, random: &mut Random) -> Option<Puzzle> {
    let mut cells: Vec<Cell> = shape.cells().collect();
    random.shuffle(&mut cells);
    cells.truncate(givens);
    // Values chosen one by one may leave no solution, and such puzzles make the slowest searches.
    // On a crowded grid they always run into a contradiction, so there a solved grid lends them.
    let source = (0..TRIES_AT_SCATTERING)
        .find_map(|_| scatter(shape, &cells, random))
        .or_else(|| solved_grid(shape, random))?;
    let mut puzzle = Puzzle::blank(shape);
    for cell in cells {
        puzzle.set(cell, source.given(cell));
    }
    Some(puzzle)
}

/// Writes a random option in each of `cells` that the singles have not filled by then.
fn scatter(shape: Shape, cells: &[Cell], random: &mut Random) -> Option<Puzzle> {
    let mut sheet = Sheet::blank(shape);
    for cell in cells.iter().map(|&cell| shape.index_of(cell)) {
        if sheet.values()[cell] == 0 {
            sheet.write(cell, random.member(sheet.options(cell))?);
            if !Walk::new(&mut sheet, Strategy::CourseRules, within(0)).survives_singles() {
                return None;
            }
        }
    }
    Some(sheet.to_puzzle())
}
