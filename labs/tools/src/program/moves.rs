//! Records a search on a [`Board`] for `cargo xtask trace`, as a grid of each blank's options.

use std::collections::BTreeSet;

use sudoku_kit::board::{Board, Flags, Moves};
use sudoku_kit::{Cell, GaveUp, Grid, Guesses, Puzzle, UnitKind, Value, symbol};

use super::Verdict;
use super::grids::starting_grid;
use super::recording::{record, stop};

/// Prints what `search` does to the board that `load` makes of `puzzle`.
pub fn record_moves(
    puzzle: &Puzzle,
    load: impl Fn(&Puzzle) -> Option<Board>,
    search: impl Fn(&mut Board, &mut Moves) -> Result<bool, GaveUp>,
) {
    record(puzzle, Guesses::with_budget(0), &starting_grid, &|grid, _| {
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
        let loaded = board.clone();
        match search(&mut board, &mut recorded_moves()) {
            Ok(true) => {
                let mut cells = board.shape().cells();
                if let Some(cell) = cells.find(|&cell| board.value(cell).is_none()) {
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

/// A counter of moves that reports each move to the recorder, as a guess.
fn recorded_moves() -> Moves {
    let mut count = 0;
    Moves::with_budget(u64::MAX).watched_by(move |board, cell, value| {
        count += 1;
        if board.value(cell).is_some() {
            stop(&format!("Move {count} is in {cell}, which still holds a value."));
        }
        let before = show(&format!("Before move {count}"), board);
        let _ = Guesses::with_budget(1).record(&before, cell, value);
    })
}

fn has_repeat(puzzle: &Puzzle) -> bool {
    puzzle.shape().units().any(|unit| {
        let mut seen = BTreeSet::new();
        unit.cells().filter_map(|cell| puzzle.given(cell)).any(|value| !seen.insert(value))
    })
}

/// Stops the program if the flags of `board` do not match its values.
fn check_flags(when: &str, board: &Board) {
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
}

/// Checks `board`, and builds a grid of the options of each blank. The recorder sees that grid.
fn show(when: &str, board: &Board) -> Grid {
    check_flags(when, board);
    let shape = board.shape();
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
    for cell in shape.cells() {
        grid.set(cell, options(cell));
    }
    grid
}

fn flag(value: Value) -> Flags {
    1 << (value - 1)
}
