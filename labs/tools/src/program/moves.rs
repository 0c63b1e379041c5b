//! Records a search on a [`Board`] for `cargo xtask trace`, as a grid of each blank's options.

use std::collections::BTreeSet;

use sudoku_kit::board::{Board, Flags, Moves};
use sudoku_kit::{Cell, GaveUp, Grid, Guesses, Puzzle, UnitKind, Value, symbol};

use super::Verdict;
use super::recording::{stop, write};

/// Prints what `search` does to the board that `load` makes of `puzzle`.
pub fn record_moves(
    puzzle: &Puzzle,
    load: impl Fn(&Puzzle) -> Option<Board>,
    search: impl Fn(&mut Board, &mut Moves) -> Result<bool, GaveUp>,
) {
    let start = |puzzle: &Puzzle| {
        let mut grid = Grid::empty(puzzle.shape());
        for cell in puzzle.shape().cells() {
            let given = puzzle.given(cell);
            let is_allowed = |value: &Value| given.is_none_or(|given| given == *value);
            grid.set(cell, puzzle.shape().values().filter(is_allowed).collect());
        }
        grid
    };
    write(puzzle, Guesses::with_budget(0), start, |grid, _| {
        let Some(mut board) = load(puzzle) else {
            if !has_repeat(puzzle) {
                stop("`load` returned None, but no unit has the same given twice.");
            }
            return Verdict::Impossible;
        };
        if board.to_puzzle() != *puzzle {
            stop("The board from `load` does not hold the puzzle's givens.");
        }
        show("After `load`", &board);
        let (loaded, mut count) = (board.clone(), 0);
        let mut moves = Moves::with_budget(u64::MAX).watched_by(move |board, cell, value| {
            count += 1;
            if board.value(cell).is_some() {
                stop(&format!("Move {count} is in {cell}, which still holds a value."));
            }
            let before = show(&format!("Before move {count}"), board);
            let _ = Guesses::with_budget(1).record(&before, cell, value);
        });
        match search(&mut board, &mut moves) {
            Ok(true) => {
                if let Some(cell) = board.shape().cells().find(|&cell| board.value(cell).is_none())
                {
                    stop(&format!("Your search returned Ok(true), but {cell} is blank."));
                }
                *grid = show("At the end", &board);
                Verdict::Solved
            }
            Ok(false) if board == loaded => Verdict::NoSolution,
            Ok(false) => {
                stop("Your search returned Ok(false), but did not take back all its moves.")
            }
            Err(GaveUp) => stop("Your search gave up, although no move had been refused."),
        }
    });
}

fn has_repeat(puzzle: &Puzzle) -> bool {
    puzzle.shape().units().any(|unit| {
        let mut seen = BTreeSet::new();
        unit.cells().filter_map(|cell| puzzle.given(cell)).any(|value| !seen.insert(value))
    })
}

/// The options of each blank, after checking that the flags are in step with the values.
fn show(when: &str, board: &Board) -> Grid {
    let shape = board.shape();
    for unit in shape.units() {
        let flags = match unit.kind() {
            UnitKind::Row => board.rows[unit.index()],
            UnitKind::Column => board.columns[unit.index()],
            _ => board.boxes[unit.index()],
        };
        let mut held: Flags = 0;
        for value in unit.cells().filter_map(|cell| board.value(cell)) {
            if held & flag(value) != 0 {
                stop(&format!("{when}, {unit} holds {} twice.", symbol(value)));
            }
            held |= flag(value);
        }
        if flags != held {
            let width = shape.size();
            stop(&format!(
                "{when}, the flags of {unit} are 0b{flags:0width$b}, but its cells hold 0b{held:0width$b}."
            ));
        }
    }
    let options = |cell: Cell| match board.value(cell) {
        Some(value) => BTreeSet::from([value]),
        None => {
            let taken = board.rows[cell.row]
                | board.columns[cell.column]
                | board.boxes[board.box_index(cell)];
            shape.values().filter(|&value| taken & flag(value) == 0).collect()
        }
    };
    let mut grid = Grid::empty(shape);
    shape.cells().for_each(|cell| grid.set(cell, options(cell)));
    grid
}

fn flag(value: Value) -> Flags {
    1 << (value - 1)
}
