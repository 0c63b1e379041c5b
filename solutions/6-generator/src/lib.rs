//! Checkpoint 6: a generator.
//!
//! A solver run backwards makes puzzles. Fill a grid at random, then take clues away for as long
//! as it keeps exactly one solution.
//!
//! Choose each blank by [`Order::FewestOptions`]. Plain order earns the same marks, but it is too
//! slow to make most 9x9s.
//!
//! Every function that takes `moves` reports each value that it tries, as in checkpoint 5, and
//! returns [`GaveUp`] if a move is refused. A board may then be partly filled. A search may
//! skip moves that cannot change its answer. `moves` may have counted other moves before the
//! call, but it has refused none.
//!
//! Check your work with `cargo xtask check 6`.
// lab:starter #![allow(unused_imports, reason = "you will want these imports")]
// lab:begin
// The examples name the lab and not this crate, so CI runs them in a solved copy of the lab.
#![cfg(not(doctest))]
// lab:end

use lab1_grid::{is_solved, new_grid};
use lab2_propagation::propagate;
use lab3_hidden_singles::deduce;
use lab5_bitsets::{erase, flag, load, next_blank, options, place};
use sudoku_kit::board::{Board, Moves, Order};
use sudoku_kit::generating::{Random, Rating};
use sudoku_kit::{Cell, GaveUp, Outcome, Puzzle, Shape, Value};

/// Given: the options of the blank `cell` as a list, smallest first.
pub fn option_list(board: &Board, cell: Cell) -> Vec<Value> {
    let flags = options(board, cell);
    board.shape().values().filter(|&value| flags & flag(value) != 0).collect()
}

/// How many solutions `board` has, or `limit` if it has more. `limit` is at least 1.
///
/// It stops as soon as it reaches the limit, and leaves the board as it found it.
///
/// ```
/// # use lab6_generator::count_solutions;
/// # use sudoku_kit::{Shape, board::{Board, Moves}};
/// let mut board = Board::blank(Shape::FOUR);
/// let mut moves = Moves::with_budget(10_000);
/// assert_eq!(count_solutions(&mut board, 1000, &mut moves), Ok(288));
/// assert_eq!(count_solutions(&mut board, 5, &mut moves), Ok(5));
/// ```
pub fn count_solutions(
    board: &mut Board,
    limit: usize,
    moves: &mut Moves,
) -> Result<usize, GaveUp> {
    // lab:begin count_solutions(board, limit, moves)
    let Some(cell) = next_blank(board, Order::FewestOptions) else {
        return Ok(1);
    };
    let mut found = 0;
    for value in option_list(board, cell) {
        moves.record(board, cell, value)?;
        place(board, cell, value);
        found += count_solutions(board, limit - found, moves)?;
        erase(board, cell);
        if found == limit {
            break;
        }
    }
    Ok(found)
    // lab:end
}

/// Whether `puzzle` has exactly one solution. It counts no further than it must.
///
/// ```
/// # use lab6_generator::is_unique;
/// # use sudoku_kit::board::Moves;
/// let unique = |puzzle: &str| is_unique(&puzzle.parse().unwrap(), &mut Moves::with_budget(1000));
/// assert_eq!(unique("12.. .4.2 2.4. ..21"), Ok(true));
/// assert_eq!(unique("12.. .... .... ...."), Ok(false));
/// assert_eq!(unique("11.. .... .... ...."), Ok(false));
/// ```
pub fn is_unique(puzzle: &Puzzle, moves: &mut Moves) -> Result<bool, GaveUp> {
    // lab:begin is_unique(puzzle, moves)
    match load(puzzle) {
        Some(mut board) => Ok(count_solutions(&mut board, 2, moves)? == 1),
        None => Ok(false),
    }
    // lab:end
}

/// Fills `board` with a solution that `random` picks, and returns `Ok(true)`. If there is none, it
/// leaves the board as it found it and returns `Ok(false)`.
pub fn fill(board: &mut Board, random: &mut Random, moves: &mut Moves) -> Result<bool, GaveUp> {
    // lab:begin fill(board, random, moves)
    let Some(cell) = next_blank(board, Order::FewestOptions) else {
        return Ok(true);
    };
    let mut values = option_list(board, cell);
    random.shuffle(&mut values);
    for value in values {
        moves.record(board, cell, value)?;
        place(board, cell, value);
        if fill(board, random, moves)? {
            return Ok(true);
        }
        erase(board, cell);
    }
    Ok(false)
    // lab:end
}

/// Takes clues from `puzzle`, which has one solution, in an order that `random` picks.
///
/// The result still has one solution, and is *minimal*: without any one of its clues it would
/// have several.
// lab:starter #[allow(unused_mut, reason = "you will want to change `puzzle`")]
pub fn remove_clues(
    mut puzzle: Puzzle,
    random: &mut Random,
    moves: &mut Moves,
) -> Result<Puzzle, GaveUp> {
    // lab:begin remove_clues(puzzle, random, moves)
    let mut clues: Vec<(Cell, Value)> = puzzle.givens().collect();
    random.shuffle(&mut clues);
    // One pass is enough: a clue that is needed now is still needed when others have gone.
    for (cell, value) in clues {
        puzzle.set(cell, None);
        if !is_unique(&puzzle, moves)? {
            puzzle.set(cell, Some(value));
        }
    }
    Ok(puzzle)
    // lab:end
}

/// A minimal puzzle with one solution. The seed alone decides both the solution and the clues.
///
/// It finds the solution by filling a blank board, and reports those moves too.
///
/// ```
/// # use lab6_generator::generate;
/// # use sudoku_kit::{Shape, board::Moves};
/// let puzzle = |seed| generate(Shape::SIX, seed, &mut Moves::with_budget(100_000)).unwrap();
/// assert_eq!(puzzle(1), puzzle(1));
/// assert_ne!(puzzle(1), puzzle(2));
/// ```
pub fn generate(shape: Shape, seed: u64, moves: &mut Moves) -> Result<Puzzle, GaveUp> {
    // lab:begin generate(shape, seed, moves)
    let mut random = Random::from_seed(seed);
    let mut board = Board::blank(shape);
    // A blank board always has a solution, so the answer here is never `false`.
    fill(&mut board, &mut random, moves)?;
    remove_clues(board.to_puzzle(), &mut random, moves)
    // lab:end
}

/// The weakest checkpoint that solves `puzzle`.
///
/// Whatever the first three do not solve is left to checkpoint 4, even a puzzle with no solution.
/// So this needs no search. A puzzle that has no blank and breaks a rule may be rated either
/// `Finished` or `Backtracking`.
///
/// ```
/// # use lab6_generator::rate;
/// # use sudoku_kit::generating::Rating;
/// assert_eq!(rate(&"12.. .4.2 2.4. ..21".parse().unwrap()), Rating::Propagation);
/// assert_eq!(rate(&"12.. .... .... ....".parse().unwrap()), Rating::Backtracking);
/// ```
pub fn rate(puzzle: &Puzzle) -> Rating {
    // lab:begin rate(puzzle)
    let mut grid = new_grid(puzzle);
    if is_solved(&grid) {
        Rating::Finished
    } else if propagate(&mut grid) == Outcome::Solved {
        Rating::Propagation
    } else if deduce(&mut grid) == Outcome::Solved {
        Rating::HiddenSingles
    } else {
        Rating::Backtracking
    }
    // lab:end
}
