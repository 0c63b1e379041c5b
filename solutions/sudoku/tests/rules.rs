//! The rules agree with the checkpoints where they overlap, and never remove a solution's value.

use solution2_propagation::propagate;
use solution4_backtracking::search;
use sudoku_kit::steps::{Reason, Replay};
use sudoku_kit::{Grid, Guesses, Outcome, Puzzle, Shape, Symmetry, UnitKind};
use sudoku_solver::rules::{Rule, deduce, rate, starting_grid};
use sudoku_tools::read::read_all;

fn course_puzzles() -> impl Iterator<Item = (String, Puzzle)> {
    let entries = read_all(&include_bytes!("../../../puzzles.txt")[..]).unwrap();
    entries.into_iter().map(|entry| (entry.name.unwrap_or_default(), entry.puzzle))
}

fn named(wanted: &str) -> Puzzle {
    course_puzzles().find(|(name, _)| name == wanted).unwrap().1
}

#[test]
fn the_first_two_rules_end_where_the_checkpoints_do() {
    type Checkpoint = fn(&mut Grid) -> Outcome;
    let checkpoints: [(Rule, Checkpoint); 2] =
        [(Rule::Propagation, propagate), (Rule::HiddenSingles, solution3_hidden_singles::deduce)];
    for (name, puzzle) in course_puzzles().filter(|(_, puzzle)| puzzle.shape().size() <= 12) {
        for (rule, checkpoint) in checkpoints {
            let mut grid = starting_grid(&puzzle);
            let (trace, outcome) = deduce(&grid, rule);
            assert_eq!(outcome, checkpoint(&mut grid), "{name} by {rule}");
            assert!(outcome == Outcome::Impossible || trace.end() == grid, "{name} by {rule}");
        }
    }
}

#[test]
fn a_rating_survives_shuffling() {
    for (name, rating) in [
        ("finished-4", Some(Rule::Propagation)),
        ("big-and-gentle", Some(Rule::Propagation)),
        ("big-in-hiding", Some(Rule::HiddenSingles)),
        ("seventeen", Some(Rule::HiddenSingles)),
        ("six-at-a-loss", Some(Rule::LockedCandidates)),
        ("second-wall", Some(Rule::LockedCandidates)),
        ("twins", Some(Rule::NakedPairs)),
        ("third-wall", None),
        ("two-answers", None),
        ("full-but-wrong", None),
    ] {
        let puzzle = named(name);
        for seed in 0..5 {
            let shuffled = Symmetry::from_seed(puzzle.shape(), seed).puzzle(&puzzle);
            assert_eq!(rate(&shuffled), rating, "{name}, seed {seed}");
        }
    }
}

#[test]
fn every_step_removes_candidates_and_spares_the_solution() {
    let mut diagonal_steps = 0;
    for shape in [Shape::SIX, Shape::NINE, Shape::NINE.with_diagonals(), Shape::new(4, 2).unwrap()]
    {
        let blank = starting_grid(&Puzzle::blank(shape));
        let solution = search(blank, &mut Guesses::with_budget(10_000)).unwrap().unwrap();
        for seed in 0..40_usize {
            let mut puzzle = Puzzle::blank(shape);
            for (index, cell) in shape.cells().enumerate() {
                let is_given = (index * index + index * seed * 7 + seed * seed) % 97 < 32;
                if is_given {
                    puzzle.set(cell, solution.candidates(cell).first().copied());
                }
            }
            let (trace, outcome) = deduce(&starting_grid(&puzzle), Rule::NakedPairs);
            assert_ne!(outcome, Outcome::Impossible, "{puzzle}");
            let mut replay = Replay::new(trace.start.clone());
            for step in &trace.steps {
                assert!(!step.removed.is_empty(), "{puzzle}: {step}");
                for (cell, value) in &step.removed {
                    assert!(replay.grid().candidates(*cell).contains(value), "{puzzle}: {step}");
                    assert!(!solution.candidates(*cell).contains(value), "{puzzle}: {step}");
                }
                if let Reason::LockedCandidates { within, .. } = step.reason {
                    diagonal_steps += usize::from(within.kind() == UnitKind::Diagonal);
                }
                replay.apply(step);
            }
        }
    }
    assert!(diagonal_steps > 0);
}

#[test]
fn a_refutation_ends_with_its_contradiction() {
    for name in ["repeated-given", "dead-end", "no-place"] {
        let (trace, outcome) = deduce(&starting_grid(&named(name)), Rule::NakedPairs);
        assert_eq!(outcome, Outcome::Impossible, "{name}");
        assert!(matches!(trace.steps.last().unwrap().reason, Reason::Contradiction(_)), "{name}");
    }
}
