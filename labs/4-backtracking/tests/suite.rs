//! What checkpoint 4 must do, from the smallest step up.
//!
//! Each task begins with an example that you can copy into a test of your own. In a `grid`, each
//! word is one cell's candidates: `.` is every value, and `!` is none.

use lab4_backtracking::{assume, choose_cell, search};
use rstest::{fixture, rstest};
use sudoku_harness::generated::{compare, misleading};
use sudoku_harness::judge::backtracking::{self as judge, Backtracking};
use sudoku_harness::setup::{crowded, grid, landmarks, open, unworked, with};
use sudoku_harness::{Exam, Example, Function};
use sudoku_kit::{Cell, Guesses, Shape};

const CHOOSE_CELL: Function = Function::ChooseCell(choose_cell);
const ASSUME: Function = Function::Assume(assume);
const SEARCH: Function = Function::Search(search);

#[fixture]
fn exam() -> Exam {
    Exam::begin(4).of(&[CHOOSE_CELL, ASSUME, SEARCH])
}

mod task_1_choose_cell {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_choose_cell(_exam: Exam) {
        let grid = grid("1 234 . . / . . 24 . / . . . . / . . . 123");
        assert_eq!(
            choose_cell(&grid),
            Some(Cell::new(1, 2)),
            "r2c3 has two candidates. Every other cell is known, or has three or more."
        );
    }

    #[rstest]
    #[case::in_6x6(Shape::SIX)]
    #[case::in_16x16(Shape::SIXTEEN)]
    fn has_the_fewest(exam: Exam, #[case] shape: Shape) {
        for shape in [Shape::FOUR, shape] {
            let values: Vec<_> = shape.values().collect();
            let first_is_middling = with(&open(shape), Cell::new(0, 0), &values[1..]);
            for cell in landmarks(shape) {
                for fewest in [&values[..2], &values[2..]] {
                    let grid = with(&first_is_middling, cell, fewest);
                    judge::choice(&grid, choose_cell(&grid));
                }
            }
            exam.begin_stress_test();
        }
    }

    #[rstest]
    fn is_never_known(_exam: Exam) {
        let solved = unworked(&Example::named("chain-4x4").solution());
        for cell in Shape::FOUR.cells() {
            let grid = with(&solved, cell, &[1, 2, 3, 4]);
            judge::choice(&grid, choose_cell(&grid));
        }
    }

    #[rstest]
    fn is_none_when_all_are_known(_exam: Exam) {
        let solved = unworked(&Example::named("chain-4x4").solution());
        for grid in [&solved, &with(&solved, Cell::new(1, 2), &[1, 2])] {
            judge::choice(grid, choose_cell(grid));
        }
    }

    #[rstest]
    fn is_never_empty(_exam: Exam) {
        let grid = grid(". ! 123 . / . . . . / . . . . / . . . .");
        judge::choice(&grid, choose_cell(&grid));
    }

    #[rstest]
    fn chooses_in_generated_grids(exam: Exam) {
        compare(&exam, CHOOSE_CELL);
    }
}

mod task_2_assume {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_assume(_exam: Exam) {
        let before = grid("1 234 . . / . . . . / . . . . / . . . .");
        let expected = grid("1 3 . . / . . . . / . . . . / . . . .");
        assert_eq!(
            assume(&before, Cell::new(0, 1), 3),
            expected,
            "r1c2 should become 3, and nothing else should change."
        );
    }

    #[rstest]
    fn sets_one_cell(_exam: Exam) {
        let grid = Example::named("wall-6x6").deduced();
        for cell in grid.shape().cells().filter(|&cell| grid.candidates(cell).len() > 1) {
            for &value in grid.candidates(cell) {
                judge::assumption(&grid, cell, value, &assume(&grid, cell, value));
            }
        }
    }

    #[rstest]
    fn assumes_in_generated_grids(exam: Exam) {
        compare(&exam, ASSUME);
    }
}

/// Most of these cases need a guess to be taken back, because that is what a search is for.
mod task_3_search {
    use super::*;
    use pretty_assertions::assert_eq;

    const SOLVER: Backtracking = Backtracking { search, choose_cell };

    /// Each has one solution, and no rule gets any further. The second is the first with its values
    /// reversed, so whichever way a search goes, its first guess is wrong in one of them.
    const MISLEADING: [&str; 2] = [
        "34 23 24 1 / 1 24 3 24 / 2 14 14 3 / 34 13 124 24",
        "12 23 13 4 / 4 13 2 13 / 3 14 14 2 / 12 24 134 13",
    ];

    fn expect_a_wrong_guess_to_be_undone() {
        MISLEADING.iter().for_each(|start| SOLVER.answers(&grid(start)));
    }

    #[rstest]
    fn example_of_search(_exam: Exam) {
        let start = grid("34 23 24 1 / 1 24 3 24 / 2 14 14 3 / 34 13 124 24");
        let solution = grid("4 3 2 1 / 1 2 3 4 / 2 4 1 3 / 3 1 4 2");
        let answer = search(start, &mut Guesses::with_budget(100));
        assert_eq!(
            answer,
            Ok(Some(solution)),
            "r1c1 allows 3 and 4. A 3 fails there, and a 4 leads to the only solution."
        );
    }

    #[rstest]
    fn needs_no_guess_if_rules_suffice(_exam: Exam) {
        let solved = grid("1 2 3 4 / 3 4 1 2 / 2 1 4 3 / 4 3 2 1");
        SOLVER.keeps_to_the_method(&solved);
        SOLVER.keeps_to_the_method(&with(&solved, Cell::new(3, 3), &[2]));
        SOLVER.keeps_to_the_method(&Example::named("hidden-6x6").start());
        SOLVER.keeps_to_the_method(&Example::named("no-place-6x6").start());
    }

    #[rstest]
    fn finds_any_answer_of_several(exam: Exam) {
        SOLVER.answers(&Example::named("several-4x4").start());
        SOLVER.answers(&open(Shape::FOUR));
        exam.begin_stress_test();
        SOLVER.answers(&Example::named("several-16x16").deduced());
    }

    #[rstest]
    #[case::in_4x4(Shape::FOUR)]
    #[case::in_6x6(Shape::SIX)]
    fn undoes_bad_guesses(exam: Exam, #[case] shape: Shape) {
        expect_a_wrong_guess_to_be_undone();
        exam.begin_stress_test();
        misleading(shape, 3).iter().for_each(|start| SOLVER.answers(start));
    }

    #[rstest]
    fn solves_a_real_puzzle(exam: Exam) {
        expect_a_wrong_guess_to_be_undone();
        exam.begin_stress_test();
        SOLVER.answers(&Example::named("wall-9x9").deduced());
    }

    #[rstest]
    fn finds_no_solution(exam: Exam) {
        MISLEADING.iter().for_each(|start| SOLVER.proves(&grid(start)));
        exam.begin_stress_test();
        SOLVER.proves(&Example::named("hopeless-6x6").start());
        SOLVER.proves(&Example::named("hopeless-9x9").start());
    }

    /// Four cells of a row share three values, and then five share four.
    #[rstest]
    fn tries_every_candidate(exam: Exam) {
        SOLVER.proves(&crowded(Shape::SIX, 3));
        exam.begin_stress_test();
        SOLVER.proves(&crowded(Shape::new(2, 4).unwrap(), 4));
    }

    #[rstest]
    fn goes_as_deep_as_it_must(exam: Exam) {
        expect_a_wrong_guess_to_be_undone();
        exam.begin_stress_test();
        SOLVER.answers(&open(Shape::NINE));
    }

    #[rstest]
    fn guesses_late_and_narrowly(exam: Exam) {
        MISLEADING.iter().for_each(|start| SOLVER.keeps_to_the_method(&grid(start)));
        SOLVER.keeps_to_the_method(&grid(". . . . / . . . . / . . . . / . . . 12"));
        exam.begin_stress_test();
        SOLVER.keeps_to_the_method(&Example::named("wall-6x6").start());
        SOLVER.keeps_to_the_method(&open(Shape::SIX));
    }

    #[rstest]
    fn gives_up_past_its_budget(_exam: Exam) {
        for budget in 0..5 {
            SOLVER.keeps_budget(&open(Shape::FOUR), budget);
        }
    }

    /// It takes one guess on top of another to find that this grid has no solution, so the refusal
    /// may come from a deeper call.
    #[rstest]
    fn hands_on_a_deeper_refusal(exam: Exam) {
        SOLVER.keeps_budget(&crowded(Shape::SIX, 3), 4);
        exam.begin_stress_test();
        for budget in 1..10 {
            SOLVER.keeps_budget(&crowded(Shape::SIX, 3), budget);
        }
    }

    #[rstest]
    fn searches_generated_grids(exam: Exam) {
        compare(&exam, SEARCH);
    }
}
