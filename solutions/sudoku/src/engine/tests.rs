//! Every way of searching, held against the checkpoints' solutions on seeded puzzles.

use std::time::Instant;

use fastrand::Rng;
use solution1_grid::new_grid;
use solution4_backtracking::{assume, choose_cell};
use sudoku_kit::board::Moves;
use sudoku_kit::{Grid, Guesses, Outcome, Puzzle, Shape, Symmetry};

use super::tally::PATIENCE;
use super::{Path, SearchResult, Tally, layout, learn, search, search_on};
use crate::is_solved;

const LIMIT: u64 = 12;

/// Peter Norvig's puzzles: one with no solution, one with many. Both can stall a plain search.
const IMPOSSIBLE: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
const SPARSE: &str =
    ".....6....59.....82....8....45........3........6..3.54...325..6..................";
/// Arto Inkala's puzzle of 2012.
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn shape(box_height: usize, box_width: usize) -> Shape {
    Shape::new(box_height, box_width).unwrap()
}

/// The learner by itself, even on grids that it usually sees only after a stall.
fn learner(puzzle: &Puzzle, limit: u64) -> SearchResult {
    let mut tally = Tally::new(puzzle.shape(), limit, None);
    let _ = learn::search(puzzle.shape(), &layout::candidates(puzzle), &mut tally);
    tally.into_result()
}

/// What every path finds, after checking that they agree on each detail.
fn on_every_path(puzzle: &Puzzle, limit: u64) -> SearchResult {
    let portable = search_on(Path::Portable, puzzle, limit, None);
    for (name, path) in Path::available().into_iter().skip(1) {
        assert_eq!(search_on(path, puzzle, limit, None), portable, "{name} on {puzzle}");
    }
    portable
}

fn assert_finds(found: &SearchResult, puzzle: &Puzzle, count: u64) {
    assert_eq!((found.count, found.gave_up), (count, false), "{puzzle}");
    assert_eq!(found.first.is_some(), count > 0, "{puzzle}");
    if let Some(first) = &found.first {
        assert!(is_solved(first), "{puzzle} gave {first}");
        assert!(puzzle.givens().all(|(cell, value)| first.given(cell) == Some(value)), "{puzzle}");
    }
}

/// The count of checkpoint 6, or for diagonals, which it does not know, of checkpoint 4's steps.
fn count_by_checkpoints(puzzle: &Puzzle, limit: u64) -> u64 {
    if puzzle.shape().has_diagonals() {
        return count_by_backtracking(new_grid(puzzle), limit);
    }
    let Some(mut board) = solution5_bitsets::load(puzzle) else { return 0 };
    let mut moves = Moves::with_budget(u64::MAX);
    solution6_generator::count_solutions(&mut board, limit as usize, &mut moves).unwrap() as u64
}

fn count_by_backtracking(mut grid: Grid, limit: u64) -> u64 {
    if limit == 0 || solution3_hidden_singles::deduce(&mut grid) == Outcome::Impossible {
        return 0;
    }
    let Some(cell) = choose_cell(&grid) else { return 1 };
    grid.candidates(cell).iter().fold(0, |found, &value| {
        found + count_by_backtracking(assume(&grid, cell, value), limit - found)
    })
}

/// Keeps about `percent` of a solution's cells.
fn thinned(solution: &Puzzle, percent: u32, random: &mut Rng) -> Puzzle {
    let mut puzzle = solution.clone();
    let cells = solution.shape().cells();
    cells.filter(|_| random.u32(..100) >= percent).for_each(|cell| puzzle.set(cell, None));
    puzzle
}

/// Fills a blank with a value that its row, column and box lack, so that any harm takes finding.
fn add_a_doubtful_given(puzzle: &mut Puzzle, random: &mut Rng) {
    let board = solution5_bitsets::load(puzzle).unwrap();
    let blanks = puzzle.shape().cells().filter(|&cell| puzzle.given(cell).is_none());
    let Some(cell) = random.choice(blanks.collect::<Vec<_>>()) else { return };
    puzzle.set(cell, random.choice(solution6_generator::option_list(&board, cell)));
}

fn some_solution(shape: Shape, seed: u64) -> Puzzle {
    let solution = search(&Puzzle::blank(shape), 1, None).first.unwrap();
    Symmetry::from_seed(shape, seed).puzzle(&solution)
}

/// Checks `rounds` puzzles, and that they included some with no, one and several solutions.
fn agrees_with_the_checkpoints(shape: Shape, rounds: u64, least_percent: u32) {
    let mut random = Rng::with_seed(7);
    let mut kinds_seen = [false; 3];
    let solution = some_solution(shape, 0);
    for round in 0..rounds {
        let solution = Symmetry::from_seed(shape, round).puzzle(&solution);
        let percent = least_percent + random.u32(..25);
        let mut puzzle = thinned(&solution, percent, &mut random);
        if round % 2 == 1 {
            add_a_doubtful_given(&mut puzzle, &mut random);
        }
        let count = count_by_checkpoints(&puzzle, LIMIT);
        assert_finds(&on_every_path(&puzzle, LIMIT), &puzzle, count);
        assert_finds(&learner(&puzzle, LIMIT), &puzzle, count);
        kinds_seen[count.min(2) as usize] = true;
    }
    assert_eq!(kinds_seen, [true; 3], "{shape:?}");
}

#[test]
fn counts_9x9s_as_the_checkpoints_do() {
    agrees_with_the_checkpoints(Shape::NINE, 200, 32);
}

#[test]
fn counts_small_and_diagonal_grids_as_the_checkpoints_do() {
    for shape in [Shape::FOUR, Shape::SIX, shape(3, 2), shape(2, 4)] {
        agrees_with_the_checkpoints(shape, 40, 35);
    }
    for shape in [Shape::FOUR, Shape::SIX, Shape::NINE] {
        agrees_with_the_checkpoints(shape.with_diagonals(), 16, 22);
    }
}

#[test]
fn counts_large_grids_as_the_checkpoints_do() {
    for shape in [shape(2, 5), shape(4, 3), Shape::SIXTEEN] {
        agrees_with_the_checkpoints(shape, 40, 60);
    }
}

#[test]
fn solves_a_hard_puzzle_as_checkpoint_4_does_in_any_disguise() {
    let puzzle: Puzzle = HARD.parse().unwrap();
    let mut guesses = Guesses::with_budget(u64::MAX);
    let grid = solution4_backtracking::search(new_grid(&puzzle), &mut guesses).unwrap().unwrap();
    let values = Shape::NINE.cells().flat_map(|cell| grid.candidates(cell).first().copied());
    let solution = Puzzle::from_cells(Shape::NINE, values.collect()).unwrap();

    for symmetry in (0..10).map(|seed| Symmetry::from_seed(Shape::NINE, seed)) {
        let puzzle = symmetry.puzzle(&puzzle);
        for found in [on_every_path(&puzzle, 2), learner(&puzzle, 2)] {
            assert_eq!((found.count, found.first), (1, Some(symmetry.puzzle(&solution))));
        }
    }
}

#[test]
fn fills_a_blank_grid_of_every_kind() {
    for shape in [shape(2, 7), shape(5, 3), shape(2, 12), Shape::TWENTY_FIVE.with_diagonals()] {
        let blank = Puzzle::blank(shape);
        assert_finds(&search(&blank, 3, None), &blank, 3);
    }
}

#[test]
fn finds_the_known_numbers_of_grids() {
    let mut six = Puzzle::blank(Shape::SIX.with_diagonals());
    six.shape().cells().zip(1..=3).for_each(|(cell, value)| six.set(cell, Some(value)));
    let four = Puzzle::blank(Shape::FOUR);
    let four_with_diagonals = Puzzle::blank(Shape::FOUR.with_diagonals());
    for (puzzle, count) in [(four, 288), (four_with_diagonals, 48), (six, 8640 / (6 * 5 * 4))] {
        assert_finds(&search(&puzzle, u64::MAX, None), &puzzle, count);
        assert_finds(&learner(&puzzle, u64::MAX), &puzzle, count);
    }
}

/// Long enough that the learner restarts and forgets between one solution and the next.
#[test]
fn the_learner_counts_each_solution_once_through_a_long_search() {
    let blank = Puzzle::blank(Shape::SIX.with_diagonals());
    assert_finds(&learner(&blank, u64::MAX), &blank, 8640);
}

#[test]
fn a_stalled_search_is_finished_by_the_learner() {
    for (puzzle, seed, count) in [(IMPOSSIBLE, 0, 0), (IMPOSSIBLE, 2, 0), (SPARSE, 33, 100)] {
        let puzzle = Symmetry::from_seed(Shape::NINE, seed).puzzle(&puzzle.parse().unwrap());
        let found = on_every_path(&puzzle, 100);
        assert_finds(&found, &puzzle, count);
        // If a better search no longer stalls here, find a seed on which it does.
        assert!((PATIENCE..5 * PATIENCE).contains(&found.guesses), "{puzzle}: {found:?}");
    }
}

#[test]
fn a_repeated_given_leaves_no_solution() {
    for shape in [Shape::FOUR, Shape::NINE, Shape::NINE.with_diagonals(), shape(2, 5)] {
        for unit in shape.units() {
            for apart in [1, shape.size() - 1] {
                let mut puzzle = Puzzle::blank(shape);
                unit.cells().step_by(apart).take(2).for_each(|cell| puzzle.set(cell, Some(2)));
                assert_finds(&on_every_path(&puzzle, 1), &puzzle, 0);
            }
        }
    }
}

#[test]
fn a_full_grid_is_its_own_solution_unless_it_is_wrong() {
    for shape in [Shape::SIX, Shape::NINE, shape(3, 4)] {
        let solution = some_solution(shape, 1);
        assert_finds(&on_every_path(&solution, 2), &solution, 1);
        // Swapping two neighbours spoils their columns and nothing else.
        let mut cells = solution.as_cells().to_vec();
        cells.swap(0, 1);
        let spoiled = Puzzle::from_cells(shape, cells).unwrap();
        assert_finds(&on_every_path(&spoiled, 2), &spoiled, 0);
    }
}

#[test]
fn gives_up_at_the_deadline_and_finds_nothing_under_a_limit_of_0() {
    for blank in [Shape::SIX, Shape::NINE, Shape::SIXTEEN].map(Puzzle::blank) {
        assert!(search(&blank, u64::MAX, Some(Instant::now())).gave_up);
        assert_eq!(search(&blank, 0, None), SearchResult::default());
    }
}
