//! Boards and puzzles set up for checkpoints 5 and 6, without calling lab code.

use std::collections::BTreeSet;

use sudoku_kit::board::{Board, Flags};
use sudoku_kit::generating::Random;
use sudoku_kit::{Cell, Grid, Puzzle, Shape, Unit, UnitKind, Value};

use crate::failure::name_no_patterns;
use crate::inputs::Inputs;
use crate::panics::holds;
use crate::{Exam, Failure, monitor};

/// The board that holds the givens of `puzzle`, with its flags in step.
pub fn board(puzzle: &Puzzle) -> Board {
    let mut board = Board::blank(puzzle.shape());
    for (cell, value) in puzzle.givens() {
        board.set_value(cell, Some(value));
        let box_index = board.box_index(cell);
        for word in [
            &mut board.rows[cell.row],
            &mut board.columns[cell.column],
            &mut board.boxes[box_index],
        ] {
            *word |= bit(value);
        }
    }
    board
}

/// A copy of `puzzle` with `cell` given or blanked.
pub fn with_given(puzzle: &Puzzle, cell: Cell, given: Option<Value>) -> Puzzle {
    let mut copy = puzzle.clone();
    copy.set(cell, given);
    copy
}

/// The solution of the named example, with `count` of its cells blanked.
pub fn thinned(exam: &Exam, example: &str, count: usize) -> Puzzle {
    let mut puzzle = exam.example(example).solution();
    let mut cells: Vec<Cell> = puzzle.shape().cells().collect();
    Random::from_seed(exam.number()).shuffle(&mut cells);
    cells[..count].iter().for_each(|&cell| puzzle.set(cell, None));
    puzzle
}

/// A puzzle whose only givens are `value` in both of these cells.
pub fn pair(shape: Shape, [one, other]: [Cell; 2], value: Value) -> Puzzle {
    with_given(&with_given(&Puzzle::blank(shape), one, Some(value)), other, Some(value))
}

/// The puzzles of the named example's shuffles.
pub fn puzzles(exam: &Exam, example: &str) -> Vec<Puzzle> {
    exam.shuffles(example).into_iter().map(|example| example.puzzle).collect()
}

/// Runs `judge` on generated puzzles of these shapes, and shrinks any on which it fails.
///
/// Each puzzle is a solution with a few cells blanked, and perhaps a wrong value that breaks no
/// rule. All but the last of each shape are the same on every seed.
pub fn compare(exam: &Exam, shapes: &[Shape], count: u64, judge: &dyn Fn(&Puzzle)) {
    name_no_patterns();
    for &shape in shapes {
        for seed in (0..count).chain([exam.number()]) {
            let mut puzzle = Inputs::new(shape, seed).puzzle();
            let passes = |puzzle: &Puzzle| {
                let mut caught = None;
                monitor::muted(&mut || {
                    caught = Some(holds(|| {
                        judge(puzzle);
                        true
                    }))
                });
                caught == Some(true)
            };
            if passes(&puzzle) {
                continue;
            }
            // Larger grids stay as they are, because more blanks could mean a very long search.
            for cell in shape.cells().filter(|_| shape == Shape::FOUR) {
                let plainer = with_given(&puzzle, cell, None);
                if plainer != puzzle && !passes(&plainer) {
                    puzzle = plainer;
                }
            }
            judge(&puzzle);
            fail(picture(
                Failure::new("Your code does not always give the same answer."),
                "The puzzle",
                &puzzle,
            ));
        }
    }
}

/// For the message of an example: fails the case with a judge's fuller one, if `judge` has any.
pub fn explained(exam: &Exam, judge: fn(&Exam), sentence: &'static str) -> &'static str {
    judge(exam);
    sentence
}

pub(crate) fn bit(value: Value) -> Flags {
    1 << (value - 1)
}

/// The flags that `board` keeps for `unit`.
pub(crate) fn word(board: &Board, unit: Unit) -> Flags {
    let words = match unit.kind() {
        UnitKind::Row => &board.rows,
        UnitKind::Column => &board.columns,
        _ => &board.boxes,
    };
    words[unit.index()]
}

/// The values that no unit of `cell` holds, by the board's flags.
pub(crate) fn free(board: &Board, cell: Cell) -> Flags {
    let taken =
        [board.rows[cell.row], board.columns[cell.column], board.boxes[board.box_index(cell)]];
    taken.iter().fold(bit(board.shape().size() as Value + 1) - 1, |left, word| left & !word)
}

/// Another cell that holds `value` in a unit of `cell`, with that unit.
pub(crate) fn holder(puzzle: &Puzzle, cell: Cell, value: Value) -> Option<(Cell, Unit)> {
    puzzle.shape().units_of(cell).find_map(|unit| {
        let other = unit.cells().find(|&other| other != cell && puzzle.given(other) == Some(value));
        Some((other?, unit))
    })
}

/// Draws the values of `puzzle` under `caption`. Fail with [`fail`], which dots the blanks.
pub(crate) fn picture(failure: Failure, caption: &str, puzzle: &Puzzle) -> Failure {
    let mut grid = Grid::empty(puzzle.shape());
    puzzle.givens().for_each(|(cell, value)| grid.set(cell, BTreeSet::from([value])));
    failure.showing(caption, &grid)
}

/// Fails the case. A grid draws an empty cell as `!`, an alarm, but on a board it is just a blank.
pub(crate) fn fail(failure: Failure) -> ! {
    let dotted =
        |line: &str| if line.ends_with('|') { line.replace('!', ".") } else { line.into() };
    panic!("{}", failure.to_string().lines().map(dotted).collect::<Vec<String>>().join("\n"))
}
