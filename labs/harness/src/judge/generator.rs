//! Judges for checkpoint 6. They count solutions by exact cover, never with the lab's own counter.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use sudoku_kit::board::{Board, Moves};
use sudoku_kit::generating::{Random, Rating};
use sudoku_kit::{Cell, GaveUp, Puzzle, Shape};

use super::bitsets::blanks;
use super::moves::{expect_answer, expect_restored, expect_solution, gave_up};
use crate::boards::{board, fail, picture, with_given};
use crate::exact_cover::solutions;
use crate::failure::spell;
use crate::masks::Masks;
use crate::oracle::{self, Deduction};
use crate::{Exam, Failure};

type Count = fn(&mut Board, usize, &mut Moves) -> Result<usize, GaveUp>;
type IsUnique = fn(&Puzzle, &mut Moves) -> Result<bool, GaveUp>;
type Fill = fn(&mut Board, &mut Random, &mut Moves) -> Result<bool, GaveUp>;
type RemoveClues = fn(Puzzle, &mut Random, &mut Moves) -> Result<Puzzle, GaveUp>;
type Generate = fn(Shape, u64, &mut Moves) -> Result<Puzzle, GaveUp>;

/// Far more moves than one search of an example takes, in any order.
const BUDGET: u64 = 20_000;
/// For work that is many searches, or whose length is a matter of luck.
const LONG_BUDGET: u64 = 1_000_000;
/// Chance may well repeat a result. That this many seeds all give the same one is not chance.
const SEEDS: usize = 5;
/// The chance that some cell of a 4x4 is blank in this many random puzzles is below 1 in 10^12.
const MANY_SEEDS: usize = 100;

/// Runs `work`, and lists how many blanks its board had at each move. At 1, the move is a solution.
fn blanks_at_each_move<T>(
    budget: u64,
    work: impl FnOnce(&mut Moves) -> T,
) -> (T, Moves, Vec<usize>) {
    let list = Rc::new(RefCell::new(Vec::new()));
    let log = Rc::clone(&list);
    let mut moves = Moves::with_budget(budget)
        .watched_by(move |board, _, _| log.borrow_mut().push(blanks(board).count()));
    (work(&mut moves), moves, list.take())
}

/// Expects the number of solutions of `puzzle` up to `limit`, and the board as it was.
pub fn count(count_solutions: Count, puzzle: &Puzzle, limit: usize) {
    let (mut end, mut moves) = (board(puzzle), Moves::with_budget(BUDGET));
    let answer = count_solutions(&mut end, limit, &mut moves);
    let expected = solutions(puzzle, limit).len();
    let Ok(answer) = answer else {
        fail(counted_on("count_solutions", puzzle, &moves, expected == limit));
    };
    if answer != expected {
        let more = if expected == limit { " or more" } else { "" };
        let sentence = format!(
            "The number of solutions here is {expected}{more}. With a limit of {limit}, `count_solutions` should return {expected}, but it returned {answer}."
        );
        fail(
            picture(Failure::new(sentence), "The board", puzzle)
                .pattern(expected == limit && answer > limit, "past-the-limit", "the count went past the limit. A deeper call may only find what is still missing.")
                .pattern(answer == 1 && expected > 1 && end == board(puzzle), "stops-at-one", "it counted one solution of several. Go on to the other options, and add up."),
        );
    }
    expect_restored("`count_solutions`", puzzle, &end);
}

fn counted_on(function: &str, puzzle: &Puzzle, moves: &Moves, has_enough: bool) -> Failure {
    let text = "this board has more solutions than the answer needs. Stop once you have enough.";
    gave_up(function, puzzle, moves).pattern(has_enough && moves.ran_out(), "counts-them-all", text)
}

/// Expects to be told whether `puzzle` has exactly one solution.
pub fn uniqueness(is_unique: IsUnique, puzzle: &Puzzle) {
    let (answer, moves, blanks) = blanks_at_each_move(BUDGET, |moves| is_unique(puzzle, moves));
    let reached = blanks.iter().filter(|&&blanks| blanks == 1).count();
    let found = solutions(puzzle, 2);
    let answer = answer
        .unwrap_or_else(|GaveUp| fail(counted_on("is_unique", puzzle, &moves, found.len() == 2)));
    if answer != (found.len() == 1) {
        let failure =
            describe(&format!("`is_unique` returned {answer}, but this puzzle"), puzzle, &found);
        let text =
            "a puzzle with no solution is called unique. Unique means neither more nor fewer.";
        fail(failure.pattern(found.is_empty(), "none-is-unique", text).pattern(
            found.len() == 2 && reached == 1,
            "stops-at-one",
            "it stopped at the first solution, so it could not see a second.",
        ));
    }
    if reached > 2 && found.len() == 2 {
        let sentence = format!(
            "`is_unique` found {reached} solutions of this puzzle, but the second had answered the question."
        );
        fail(picture(Failure::new(sentence), "The puzzle", puzzle));
    }
}

/// Says how many solutions were `found`, and where two of them differ.
fn describe(subject: &str, puzzle: &Puzzle, found: &[Puzzle]) -> Failure {
    let (has, open) = match found {
        [] => ("no solution", Vec::new()),
        [_] => ("exactly one solution", Vec::new()),
        [one, other, ..] => {
            let differ = |&cell: &Cell| one.given(cell) != other.given(cell);
            (
                "several solutions. Two of them differ in the marked cells",
                puzzle.shape().cells().filter(differ).collect(),
            )
        }
    };
    picture(Failure::new(format!("{subject} has {has}.")), "The puzzle", puzzle).focus(open)
}

/// Expects a solution of `puzzle` if it has one, and the board as it was if not. Returns the board.
pub fn filling(fill: Fill, puzzle: &Puzzle, seed: u64) -> Puzzle {
    let (mut end, mut moves) = (board(puzzle), Moves::with_budget(LONG_BUDGET));
    let answer = fill(&mut end, &mut Random::from_seed(seed), &mut moves);
    if expect_answer("fill", puzzle, answer, &moves) {
        expect_solution("fill", puzzle, &end);
    } else {
        expect_restored("When it finds no solution, `fill`", puzzle, &end);
        if !solutions(puzzle, 1).is_empty() {
            let failure = Failure::new("`fill` found no solution, but this board has one.");
            fail(picture(failure, "The board that it was given", puzzle));
        }
    }
    end.to_puzzle()
}

/// Expects a minimal puzzle with one solution, made of clues of `puzzle`. Returns it.
pub fn thinning(remove_clues: RemoveClues, puzzle: &Puzzle, seed: u64) -> Puzzle {
    let mut moves = Moves::with_budget(LONG_BUDGET);
    let answer = remove_clues(puzzle.clone(), &mut Random::from_seed(seed), &mut moves);
    let answer = expect_answer("remove_clues", puzzle, answer, &moves);
    expect_shape("remove_clues", &answer, puzzle.shape());
    if let Some((cell, value)) =
        answer.givens().find(|&(cell, value)| puzzle.given(cell) != Some(value))
    {
        let sentence = format!(
            "`remove_clues` may only take clues away, but it put {} in {cell}.",
            spell(value)
        );
        fail(picture(Failure::new(sentence), "Your puzzle", &answer).focus([cell]));
    }
    expect_proper("remove_clues", &answer);
    answer
}

/// Expects a minimal puzzle of `shape` with one solution. Returns it.
pub fn generating(generate: Generate, shape: Shape, seed: u64) -> Puzzle {
    let mut moves = Moves::with_budget(LONG_BUDGET);
    let answer = generate(shape, seed, &mut moves);
    let answer = expect_answer("generate", &Puzzle::blank(shape), answer, &moves);
    expect_shape("generate", &answer, shape);
    expect_proper("generate", &answer);
    answer
}

/// Expects the moves of both the filling and the removal of clues to be counted in one budget.
pub fn one_budget(generate: Generate, shape: Shape, seed: u64) {
    let (_, _, blanks) = blanks_at_each_move(LONG_BUDGET, |moves| generate(shape, seed, moves));
    let first_solution = blanks.iter().position(|&blanks| blanks == 1);
    let uncounted = if blanks.first().is_none_or(|&blanks| blanks < shape.cell_count() / 2) {
        "filled the blank board"
    } else if first_solution == Some(blanks.len() - 1) {
        "took the clues away"
    } else {
        return;
    };
    fail(Failure::new(format!(
        "The `moves` that `generate` was given did not count the moves that {uncounted}. Pass that same `moves` to `fill` and to `remove_clues`."
    )));
}

/// Expects that any cell of `shape` can end up with a clue. In a fixed order, the first never does.
pub fn clues_fall_anywhere(exam: &Exam, generate: Generate, shape: Shape) {
    let mut never_a_clue: BTreeSet<Cell> = shape.cells().collect();
    for _ in 0..MANY_SEEDS {
        let puzzle = generating(generate, shape, exam.number());
        never_a_clue.retain(|&cell| puzzle.given(cell).is_none());
        if never_a_clue.is_empty() {
            return;
        }
    }
    let sentence = format!(
        "`generate` ran from {MANY_SEEDS} different seeds, and never left a clue in the marked cells."
    );
    let text = "the clues are tried in the same order every time. Shuffle them with the `Random` that comes from the caller's seed.";
    let failure = picture(Failure::new(sentence), "The cells", &Puzzle::blank(shape));
    fail(failure.focus(never_a_clue).pattern(true, "seed-ignored", text));
}

/// The solution of a puzzle that has been judged to have one.
pub fn solution_of(puzzle: &Puzzle) -> Puzzle {
    solutions(puzzle, 1).remove(0)
}

fn expect_shape(function: &str, answer: &Puzzle, shape: Shape) {
    if answer.shape() != shape {
        fail(Failure::new(format!(
            "`{function}` should return a {shape} puzzle, but it returned a {} one.",
            answer.shape()
        )));
    }
}

/// Expects one solution, and no clue to spare.
fn expect_proper(function: &str, puzzle: &Puzzle) {
    let found = solutions(puzzle, 2);
    if found.len() != 1 {
        fail(describe(&format!("The puzzle from `{function}`"), puzzle, &found));
    }
    let is_spare = |&cell: &Cell| solutions(&with_given(puzzle, cell, None), 2).len() == 1;
    let spare: Vec<Cell> = puzzle.givens().map(|(cell, _)| cell).filter(is_spare).collect();
    if let Some(cell) = spare.first() {
        let sentence = format!(
            "The puzzle from `{function}` is not minimal: without {cell}, it still has one solution."
        );
        let has_blank = puzzle.as_cells().contains(&0);
        let text = "some clues went, and any one of the marked ones could go too. One clue that must stay says nothing about the next, so try them all.";
        fail(picture(Failure::new(sentence), "Your puzzle", puzzle).focus(spare.clone()).pattern(
            has_blank,
            "clues-to-spare",
            text,
        ));
    }
}

/// Expects `make` to give the same `thing` again from the same seed, and not from every seed.
pub fn follows_seed(exam: &Exam, function: &str, thing: &str, make: impl Fn(u64) -> Puzzle) {
    let seed = exam.number();
    let first = make(seed);
    if make(seed) != first {
        let sentence = format!(
            "`{function}` ran twice from one seed, and the {thing} was not the same. The seed must be its only source of randomness."
        );
        fail(Failure::new(sentence));
    }
    if (1..SEEDS).all(|_| make(exam.number()) == first) {
        let sentence = format!(
            "`{function}` ran from {SEEDS} different seeds, and the {thing} was always the same."
        );
        let text =
            "nothing in it is random. Shuffle with the `Random` that comes from the caller's seed.";
        fail(picture(Failure::new(sentence), "Every time", &first).pattern(
            true,
            "seed-ignored",
            text,
        ));
    }
}

/// Whether `puzzle` is one that clues may be removed from.
pub fn has_one_solution(puzzle: &Puzzle) -> bool {
    solutions(puzzle, 2).len() == 1
}

/// Expects the rating that the independent rules give `puzzle`.
pub fn rates(rate: fn(&Puzzle) -> Rating, puzzle: &Puzzle) {
    let start = Masks::of_puzzle(puzzle);
    let solves =
        |rules| oracle::closure(&start, rules).is_some_and(|end| end.open_cells().is_empty());
    let expected = match [Deduction::Propagation, Deduction::Both].map(solves) {
        [true, _] if start.open_cells().is_empty() => Rating::Finished,
        [true, _] => Rating::Propagation,
        [_, true] => Rating::HiddenSingles,
        _ if !oracle::has_solution(&start) => {
            return rating_of_the_impossible(puzzle, rate(puzzle));
        }
        _ => Rating::Backtracking,
    };
    rating(puzzle, rate(puzzle), expected);
}

/// Expects `puzzle` to be rated as `expected`.
pub fn rating(puzzle: &Puzzle, answer: Rating, expected: Rating) {
    if answer != expected {
        let sentence = format!(
            "The weakest that solves this puzzle is {expected}, but `rate` returned Rating::{answer:?}."
        );
        let text =
            "that checkpoint solves it too, but a weaker one is enough. Try the weakest first.";
        fail(picture(Failure::new(sentence), "The puzzle", puzzle).pattern(
            answer > expected,
            "rated-too-hard",
            text,
        ));
    }
}

/// Expects `puzzle`, which has no solution, to be left to checkpoint 4.
pub fn rating_of_the_impossible(puzzle: &Puzzle, answer: Rating) {
    if answer != Rating::Backtracking {
        let sentence = format!(
            "This puzzle has no solution, so no rule solves it and it is Rating::Backtracking, but `rate` returned Rating::{answer:?}. Only `Outcome::Solved` counts as solved."
        );
        fail(picture(Failure::new(sentence), "The puzzle", puzzle));
    }
}
