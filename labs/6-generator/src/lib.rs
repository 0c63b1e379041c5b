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
#![allow(unused_imports, reason = "you will want these imports")]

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
    let _ = (&board, &limit, &moves); // Replace these two lines with your code.
    todo!("count_solutions")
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
    let _ = (&puzzle, &moves); // Replace these two lines with your code.
    todo!("is_unique")
}

/// Fills `board` with a solution that `random` picks, and returns `Ok(true)`. If there is none, it
/// leaves the board as it found it and returns `Ok(false)`.
pub fn fill(board: &mut Board, random: &mut Random, moves: &mut Moves) -> Result<bool, GaveUp> {
    let _ = (&board, &random, &moves); // Replace these two lines with your code.
    todo!("fill")
}

/// Takes clues from `puzzle`, which has one solution, in an order that `random` picks.
///
/// The result still has one solution, and is *minimal*: without any one of its clues it would
/// have several.
#[allow(unused_mut, reason = "you will want to change `puzzle`")]
pub fn remove_clues(
    mut puzzle: Puzzle,
    random: &mut Random,
    moves: &mut Moves,
) -> Result<Puzzle, GaveUp> {
    let _ = (&puzzle, &random, &moves); // Replace these two lines with your code.
    todo!("remove_clues")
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
    let _ = (&shape, &seed, &moves); // Replace these two lines with your code.
    todo!("generate")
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
    let _ = &puzzle; // Replace these two lines with your code.
    todo!("rate")
}
