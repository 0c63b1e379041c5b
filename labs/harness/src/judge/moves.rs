//! Judges for a search on a board: checkpoint 5's, and what checkpoint 6's have in common with it.

use std::cell::RefCell;
use std::rc::Rc;

use sudoku_kit::board::{Board, Moves, Order};
use sudoku_kit::{Cell, GaveUp, Puzzle, Shape, Value};

use super::bitsets::{blanks, difference, wrong_blank};
use crate::Failure;
use crate::allocator::count_allocations;
use crate::boards::{board, fail, holder, picture};
use crate::exact_cover::solutions;
use crate::failure::spell;
use crate::panics::holds;

type Search = fn(&mut Board, Order, &mut Moves) -> Result<bool, GaveUp>;

/// Far more moves than any example takes, in any order. The grader's limits lie beyond it.
const BUDGET: u64 = 20_000;
/// How long to wait for a run with no allocation, in moves times cells: some 500 runs of a 6x6.
const PATIENCE: u64 = 600_000;

/// Expects a solution of `puzzle`, reached by proper moves.
pub fn solves(search: Search, puzzle: &Puzzle, order: Order) {
    let (found, end, trail) = follow(search, puzzle, order);
    if !found {
        let text = "no cell ever had a second option tried. Keep the untried ones on the stack.";
        fail(
            picture(
                Failure::new("`search` found no solution, but this board has one."),
                "The board that it was given",
                puzzle,
            )
            .pattern(trail.count > 0 && !trail.has_retried, "first-option-only", text),
        );
    }
    expect_solution("search", puzzle, &end);
    let filled = blanks(&board(puzzle)).count();
    if trail.count < filled {
        let sentence = format!(
            "`search` filled {filled} blanks, but recorded {} moves. Every value placed is a move.",
            trail.count
        );
        fail(unrecorded(sentence, trail.count == 0));
    }
}

/// Expects "no solution", reached by proper moves, and the board as it was.
pub fn refutes(search: Search, puzzle: &Puzzle, order: Order) {
    let (found, end, trail) = follow(search, puzzle, order);
    if found {
        // There is none, so this fails and says why.
        expect_solution("search", puzzle, &end);
    }
    expect_restored("`search`", puzzle, &end);
    if trail.count == 0 {
        let sentence = "Every blank here has an option, but `search` answered without a move.";
        // With wrong options, it may have had no move to record.
        let never_records = holds(|| {
            let mut no_moves = Moves::with_budget(0);
            search(&mut Board::blank(Shape::FOUR), order, &mut no_moves) == Ok(true)
        });
        fail(unrecorded(sentence.into(), never_records));
    }
}

/// Expects a solution of `puzzle` if it has one, and "no solution" if not.
pub fn settles(search: Search, puzzle: &Puzzle, order: Order) {
    if !solutions(puzzle, 1).is_empty() {
        return solves(search, puzzle, order);
    }
    let (found, end, _) = follow(search, puzzle, order);
    if found {
        expect_solution("search", puzzle, &end);
    }
    expect_restored("`search`", puzzle, &end);
}

/// Expects a solution of `puzzle` with no call to the allocator.
pub fn allocates_nothing(search: Search, puzzle: &Puzzle, order: Order) {
    // A leftover `dbg!` allocates too, until the grader falls silent. A `Vec` does so on every run.
    let (mut allocations, mut spent) = (u64::MAX, 0);
    while allocations > 0 && spent < PATIENCE {
        let (mut end, mut moves) = (board(puzzle), Moves::with_budget(BUDGET));
        let (count, answer) = count_allocations(|| search(&mut end, order, &mut moves));
        expect_answer("search", puzzle, answer, &moves);
        expect_solution("search", puzzle, &end);
        allocations = allocations.min(count);
        spent += moves.count().max(30) * puzzle.shape().cell_count() as u64;
    }
    if allocations > 0 {
        fail(
            Failure::new(format!("With Order::{order:?}, `search` solved a {} board, but its count of allocations was {allocations}, not 0.", puzzle.shape()))
                .pattern(true, "heap-used", "`search`, or a function that it calls, uses the heap. Look for a `Vec`, `Box`, `BTreeSet`, `collect` or `format!`."),
        );
    }
}

/// Expects `Err(GaveUp)` from `work`, which needs more moves than any of these small budgets.
pub fn keeps_budget<T>(function: &str, work: impl Fn(&mut Moves) -> Result<T, GaveUp>) {
    for budget in 0..8 {
        let mut moves = Moves::with_budget(budget);
        match (work(&mut moves), moves.ran_out()) {
            (Err(GaveUp), true) => {}
            (Err(GaveUp), false) => fail(gave_up_unasked(function)),
            (Ok(_), true) => fail(
                Failure::new(format!("With a budget of {budget}, a move was refused. `{function}` should return Err(GaveUp), but it returned an answer."))
                    .pattern(true, "refusal-ignored", "an `Err` from `record`, or from a function that calls it, is not returned with `?`."),
            ),
            (Ok(_), false) => fail(unrecorded(
                format!("`{function}` answered within a budget of {budget}, which is too few moves for this work, so it should have returned Err(GaveUp). Call `moves.record` before each `place`, and pass the same `moves` to whatever you call."),
                budget > 0 && moves.count() == 0,
            )),
        }
    }
}

fn unrecorded(sentence: String, recorded_none: bool) -> Failure {
    Failure::new(sentence).pattern(
        recorded_none,
        "moves-unrecorded",
        "`moves.record` was never called.",
    )
}

fn gave_up_unasked(function: &str) -> Failure {
    Failure::new(format!("`{function}` gave up, although no move had been refused."))
}

/// The answer of a `function` that had plenty of `moves` for `puzzle`.
pub(super) fn expect_answer<T>(
    function: &str,
    puzzle: &Puzzle,
    answer: Result<T, GaveUp>,
    moves: &Moves,
) -> T {
    answer.unwrap_or_else(|GaveUp| fail(gave_up(function, puzzle, moves)))
}

pub(super) fn gave_up(function: &str, puzzle: &Puzzle, moves: &Moves) -> Failure {
    if !moves.ran_out() {
        return gave_up_unasked(function);
    }
    let sentence = format!(
        "`{function}` gave up after {} moves, on work that needs far fewer.",
        moves.count()
    );
    picture(Failure::new(sentence), "It began with", puzzle)
}

/// Expects `end` to be full, to keep the rules and the givens, and to have its flags in step.
pub(super) fn expect_solution(function: &str, puzzle: &Puzzle, end: &Board) {
    let mut expected = end.to_puzzle();
    let failure = |why: String| {
        let sentence = format!("`{function}` should leave a solution on the board, but {why}.");
        picture(Failure::new(sentence), "Your board", &end.to_puzzle())
    };
    if end.shape() != puzzle.shape() {
        fail(failure(format!("the board is no longer {}", puzzle.shape())));
    }
    if let Some(cell) = blanks(end).next() {
        fail(failure(format!("{cell} is blank")).focus([cell]));
    }
    for (cell, value) in expected.givens() {
        if let Some((other, unit)) = holder(&expected, cell, value) {
            fail(failure(format!("{unit} holds {} twice", spell(value))).focus([cell, other]));
        }
    }
    puzzle.givens().for_each(|(cell, value)| expected.set(cell, Some(value)));
    if let Some(failure) = difference(&format!("After `{function}`"), end, &board(&expected)) {
        fail(failure);
    }
}

/// Expects `end` to be the board of `puzzle` once more.
pub(super) fn expect_restored(subject: &str, puzzle: &Puzzle, end: &Board) {
    let lead = format!("{subject} must leave the board as it found it. Afterwards");
    if let Some(failure) = difference(&lead, end, &board(puzzle)) {
        let is_left = |cell| end.value(cell).is_some() && puzzle.given(cell).is_none();
        let moves_left = end.shape() == puzzle.shape() && end.shape().cells().any(is_left);
        let text =
            "a value that was tried is still there. Whenever a move is taken back, `erase` it.";
        fail(failure.pattern(moves_left, "move-not-erased", text));
    }
}

/// What a search has done so far.
#[derive(Default)]
struct Trail {
    count: usize,
    has_retried: bool,
    /// The moves made on each board along the present branch, with that board's number of blanks.
    tried: Vec<(usize, Cell, Value)>,
}

/// Runs the search, and judges each move as it is made.
fn follow(search: Search, puzzle: &Puzzle, order: Order) -> (bool, Board, Trail) {
    let trail = Rc::new(RefCell::new(Trail::default()));
    let log = Rc::clone(&trail);
    let mut moves = Moves::with_budget(BUDGET)
        .watched_by(move |board, cell, value| log.borrow_mut().judge(board, order, cell, value));
    let mut end = board(puzzle);
    let answer = search(&mut end, order, &mut moves);
    (expect_answer("search", puzzle, answer, &moves), end, trail.take())
}

impl Trail {
    fn judge(&mut self, now: &Board, order: Order, cell: Cell, value: Value) {
        self.count += 1;
        let (who, puzzle) = (format!("move {}", self.count), now.to_puzzle());
        let failure = |why: String| {
            let sentence = format!("Move {} puts {} in {cell}, {why}.", self.count, spell(value));
            picture(Failure::new(sentence), "The board that was recorded with it", &puzzle)
                .focus([cell])
        };
        if !now.shape().contains(cell) || !now.shape().values().contains(&value) {
            fail(failure(format!("which does not fit a {} board", now.shape())).pattern(
                value == 0,
                "values-from-zero",
                "no value is 0. If that came from `trailing_zeros`, remember that bit 0 stands for 1.",
            ));
        }
        if let Some(held) = now.value(cell) {
            let was_tried = self.tried.iter().any(|&(_, at, tried)| (at, tried) == (cell, held));
            fail(
                failure(format!("which holds {} already", spell(held)))
                    .pattern(self.count == 1 && held == value, "recorded-late", "the value is on the board when its move is recorded. Record first, then place.")
                    .pattern(was_tried && held != value, "move-not-erased", "that is an earlier move, which failed. Erase it when you go back."),
            );
        }
        if let Some(failure) = difference(&format!("At {who}"), now, &board(&puzzle)) {
            fail(failure);
        }
        if let Some((other, unit)) = holder(&puzzle, cell, value) {
            fail(
                failure(format!("but {other} in its {} has that value", unit.kind()))
                    .evidence([other]),
            );
        }
        if let Some(failure) = wrong_blank(&format!("{who} is in"), now, order, Some(cell)) {
            fail(failure);
        }
        let left = puzzle.as_cells().iter().filter(|&&value| value == 0).count();
        // Moves made on fuller boards than this one have been taken back.
        self.tried.retain(|&(blanks, ..)| blanks >= left);
        if self.tried.contains(&(left, cell, value)) {
            let text = "a value stays among the options of its cell after it has failed. Take its flag out before you push.";
            fail(failure("which has been tried on exactly this board".into()).pattern(
                true,
                "same-value-again",
                text,
            ));
        }
        self.has_retried |= self.tried.last().is_some_and(|&(blanks, ..)| blanks == left);
        self.tried.push((left, cell, value));
    }
}
