//! What checkpoint 4 must do, from the smallest step up.
//!
//! Each task begins with an example. You can copy the lines inside it into a test of your own,
//! with `use sudoku_kit::*;`. In a `grid`, each word is one cell's candidates: `.` is every value,
//! and `!` is none.
//!
//! In the other cases, `TASK.on(...)` calls your function and checks its whole contract.

use lab4_backtracking::{assume, choose_cell, search};
use rstest::{fixture, rstest};
use sudoku_harness::setup::{
    EIGHT, EIGHTEEN, TALL_SIX, WIDE_TWELVE, confined, crowded, finished, landmarks, last_cell,
    open, pencil_marks, two_solutions, unworked, with,
};
use sudoku_harness::tasks::backtracking::{
    Assume, ChooseCell, Found, Rigour, Search, half_open, known_around, late_failures, misleading,
    one_candidate_works,
};
use sudoku_harness::{Exam, Example, check};
use sudoku_kit::{Cell, Guesses, Shape, Value, grid};

const CHOOSE_CELL: ChooseCell = ChooseCell { function: choose_cell };
const ASSUME: Assume = Assume { function: assume };
/// This checks only the answer of `search`. The next two also check its guesses, and its method.
const SEARCH: Search = Search {
    function: search,
    choose_cell,
    rigour: Rigour::Answer,
    built_on: &[&CHOOSE_CELL, &ASSUME],
};
const SEARCH_WITH_GUESSES: Search = Search { rigour: Rigour::Guesses, ..SEARCH };
const SEARCH_WITH_METHOD: Search = Search { rigour: Rigour::Method, ..SEARCH };

#[fixture]
fn exam() -> Exam {
    Exam::begin(4)
}

mod task_1_choose_cell {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_choose_cell(_exam: Exam) {
        check::example(&CHOOSE_CELL, || {
            let grid = grid("1 234 . . / . . 24 . / . . . . / . . . 123");
            assert_eq!(
                choose_cell(&grid),
                Some(Cell::new(1, 2)),
                "r2c3 has two candidates. Every other cell is known, or has three or more."
            );
        });
    }

    #[rstest]
    #[case::in_6x6(Shape::SIX)]
    #[case::in_25x25(Shape::TWENTY_FIVE)]
    fn takes_the_fewest(_exam: Exam, #[case] shape: Shape) {
        let values: Vec<Value> = shape.values().collect();
        let with_a_rival = with(&open(shape), Cell::new(0, 1), &values[1..]);
        for cell in landmarks(shape) {
            for fewest in [&values[..2], &values[2..]] {
                CHOOSE_CELL.on(&with(&with_a_rival, cell, fewest)).returns(Some(cell));
            }
        }

        // You may break a tie by a cell's peers, but one candidate fewer counts for more.
        let corner = Cell::new(0, 0);
        let start = known_around(shape, corner);
        for (best, rival) in [(corner, last_cell(shape)), (last_cell(shape), corner)] {
            let start = with(&with(&start, best, &[1, 2, 3]), rival, &[1, 2, 3, 4]);
            CHOOSE_CELL.on(&start).returns(Some(best));
        }
    }

    #[rstest]
    fn never_takes_a_known_cell(_exam: Exam) {
        for shape in [Shape::FOUR, Shape::TWENTY_FIVE] {
            let solved = unworked(&finished(shape));
            let every_value: Vec<Value> = shape.values().collect();
            for cell in landmarks(shape) {
                CHOOSE_CELL.on(&with(&solved, cell, &every_value)).returns(Some(cell));
            }
        }
    }

    #[rstest]
    fn takes_none_when_all_are_known(_exam: Exam) {
        let solved = unworked(&finished(Shape::FOUR));
        CHOOSE_CELL.on(&solved).returns(None);
        CHOOSE_CELL.on(&with(&solved, Cell::new(1, 2), &[1, 2])).returns(Some(Cell::new(1, 2)));
    }

    #[rstest]
    fn never_takes_an_empty_cell(_exam: Exam) {
        CHOOSE_CELL
            .on(&grid(". ! 123 . / . . . . / . . . . / . . . ."))
            .returns(Some(Cell::new(0, 2)));
    }

    #[rstest]
    fn chooses_in_every_shape(_exam: Exam) {
        check::every_shape(&CHOOSE_CELL);
    }

    #[rstest]
    fn chooses_in_generated_grids(exam: Exam) {
        check::generated_inputs(&CHOOSE_CELL, &exam);
    }
}

mod task_2_assume {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_assume(_exam: Exam) {
        check::example(&ASSUME, || {
            let before = grid("1 234 . . / . . . . / . . . . / . . . .");
            let expected = grid("1 3 . . / . . . . / . . . . / . . . .");
            let answer = assume(&before, Cell::new(0, 1), 3);
            assert_eq!(answer, expected, "r1c2 should become 3, and nothing else should change.");
        });
    }

    #[rstest]
    fn only_the_one_cell_changes(_exam: Exam) {
        let grid = Example::named("wall-6x6").deduced();
        for cell in grid.shape().cells().filter(|&cell| grid.candidates(cell).len() > 1) {
            for &value in grid.candidates(cell) {
                ASSUME.on(&grid, cell, value).gives(&with(&grid, cell, &[value]));
            }
        }
    }

    #[rstest]
    fn assumes_in_every_shape(_exam: Exam) {
        check::every_shape(&ASSUME);
        let large = open(Shape::TWENTY_FIVE);
        let last = last_cell(Shape::TWENTY_FIVE);
        ASSUME.on(&large, last, 25).gives(&with(&large, last, &[25]));
    }

    #[rstest]
    fn assumes_in_generated_grids(exam: Exam) {
        check::generated_inputs(&ASSUME, &exam);
    }
}

mod task_3_search {
    use super::*;
    use pretty_assertions::assert_eq;

    /// A search is there to take wrong guesses back, and to solve a 9x9. So most cases ask for both.
    ///
    /// No rule gets any further in these 4x4s. The second is the first with its values reversed, so
    /// whichever way a search goes, its first guess is wrong in one of them.
    fn expect_the_basics(search: &Search) {
        let one_way = grid("34 23 24 1 / 1 24 3 24 / 2 14 14 3 / 34 13 124 24");
        let other_way = grid("12 23 13 4 / 4 13 2 13 / 3 14 14 2 / 12 24 134 13");
        search.on(&one_way).returns(Found::ASolution);
        search.on(&other_way).returns(Found::ASolution);
        search.on(&pencil_marks(&two_solutions(Shape::NINE))).returns(Found::ASolution);
    }

    #[rstest]
    fn example_of_search(_exam: Exam) {
        check::example(&SEARCH_WITH_METHOD, || {
            let start = grid("34 23 24 1 / 1 24 3 24 / 2 14 14 3 / 34 13 124 24");
            let solution = grid("4 3 2 1 / 1 2 3 4 / 2 4 1 3 / 3 1 4 2");
            assert_eq!(
                search(start, &mut Guesses::with_budget(100)),
                Ok(Some(solution)),
                "r1c1 allows 3 and 4. A 3 fails there, and a 4 leads to the only solution."
            );
        });
    }

    #[rstest]
    fn makes_no_guess_if_the_rules_are_enough(_exam: Exam) {
        let search = |grid| SEARCH_WITH_METHOD.on(&grid);
        let solved = grid("1 2 3 4 / 3 4 1 2 / 2 1 4 3 / 4 3 2 1");
        search(with(&solved, Cell::new(3, 3), &[2])).returns(Found::NoSolution);
        search(solved).returns(Found::ASolution);
        search(Example::named("hidden-6x6").start()).returns(Found::ASolution);
        search(Example::named("no-place-6x6").start()).returns(Found::NoSolution);
    }

    #[rstest]
    fn takes_a_wrong_guess_back(_exam: Exam) {
        expect_the_basics(&SEARCH);
        for start in [misleading(Shape::FOUR, 3), misleading(Shape::SIX, 3)].concat() {
            SEARCH.on(&start).returns(Found::ASolution);
        }
    }

    #[rstest]
    fn solves_a_real_puzzle(_exam: Exam) {
        expect_the_basics(&SEARCH);
        SEARCH.on(&Example::named("wall-9x9").deduced()).returns(Found::ASolution);
        for start in late_failures() {
            SEARCH.on(&start).returns(Found::ASolution);
        }
    }

    #[rstest]
    fn knows_when_there_is_no_solution(_exam: Exam) {
        expect_the_basics(&SEARCH_WITH_GUESSES);
        SEARCH_WITH_GUESSES.on(&Example::named("hopeless-6x6").start()).returns(Found::NoSolution);
        // These two have the same known cells, so only their candidates tell them apart.
        SEARCH_WITH_GUESSES.on(&crowded(Shape::SIX, 2)).with_budget(10).keeps_its_contract();
        SEARCH_WITH_GUESSES.on(&open(Shape::SIX)).returns(Found::ASolution);
    }

    /// Only one candidate of r1c1 leads to a solution: the first, one in the middle, or the last.
    #[rstest]
    fn tries_every_candidate(_exam: Exam) {
        for right in 1..=4 {
            SEARCH_WITH_GUESSES
                .on(&one_candidate_works(Shape::SIX, 4, right))
                .returns(Found::ASolution);
        }
        SEARCH_WITH_GUESSES.on(&one_candidate_works(EIGHT, 5, 5)).returns(Found::ASolution);
    }

    /// An open 12x12 takes about 90 guesses, one on top of another.
    #[rstest]
    fn goes_as_deep_as_it_must(_exam: Exam) {
        expect_the_basics(&SEARCH);
        SEARCH.on(&open(WIDE_TWELVE)).returns(Found::ASolution);
    }

    #[rstest]
    fn records_its_guesses(_exam: Exam) {
        expect_the_basics(&SEARCH_WITH_GUESSES);
        for start in [Example::named("several-4x4").start(), open(Shape::FOUR), open(TALL_SIX)] {
            SEARCH_WITH_GUESSES.on(&start).returns(Found::ASolution);
        }
    }

    #[rstest]
    fn deduces_first_and_takes_the_fewest(_exam: Exam) {
        expect_the_basics(&SEARCH_WITH_METHOD);
        let narrow_corner = grid(". . . . / . . . . / . . . . / . . . 12");
        for start in [narrow_corner, Example::named("wall-6x6").start(), open(Shape::SIX)] {
            SEARCH_WITH_METHOD.on(&start).returns(Found::ASolution);
        }
        // A rule of your own may see that r1c1 is not 1. That leaves a hidden single in r1c9.
        let places = [0, 1, 2].map(|column| Cell::new(1, column));
        let mut locked = confined(Shape::NINE, Shape::NINE.row_of(places[0]), 1, &places);
        for column in 1..8 {
            locked.remove(Cell::new(0, column), 1);
        }
        let locked = with(&locked, Cell::new(0, 0), &[1, 2, 3]);
        SEARCH_WITH_METHOD.on(&locked).with_budget(1).keeps_its_contract();
        for start in [half_open(Shape::FOUR, 20), half_open(Shape::SIX, 40)].concat() {
            SEARCH_WITH_METHOD.on(&start).with_budget(2).keeps_its_contract();
        }
    }

    /// A few guesses cannot decide all the cells of an open grid.
    #[rstest]
    fn gives_up_when_a_guess_is_refused(_exam: Exam) {
        for budget in 0..3 {
            SEARCH_WITH_GUESSES.on(&open(Shape::FOUR)).with_budget(budget).returns(Found::GaveUp);
        }
        SEARCH_WITH_GUESSES.on(&open(Shape::NINE)).with_budget(2).returns(Found::GaveUp);
    }

    /// Four cells share three values. It takes one guess on top of another to find that out, so
    /// the refusal may come from a deeper call.
    #[rstest]
    fn passes_a_deeper_refusal_on(_exam: Exam) {
        expect_the_basics(&SEARCH);
        for budget in 1..10 {
            SEARCH_WITH_GUESSES
                .on(&crowded(Shape::SIX, 3))
                .with_budget(budget)
                .keeps_its_contract();
        }
        // With five more choices to make first, it takes more guesses than a `u8` can count.
        let mut start = crowded(Shape::SIX, 3);
        for (row, column, low) in [(2, 0, 4), (3, 3, 4), (4, 1, 4), (2, 4, 1), (4, 5, 1)] {
            start = with(&start, Cell::new(row, column), &[low, low + 1]);
        }
        SEARCH.on(&start).with_budget(260).keeps_its_contract();
    }

    #[rstest]
    fn searches_grids_of_every_shape(_exam: Exam) {
        check::every_shape(&SEARCH_WITH_GUESSES);
        SEARCH_WITH_GUESSES
            .on(&pencil_marks(&two_solutions(Shape::TWENTY_FIVE)))
            .returns(Found::ASolution);
        let large_values = with(&open(EIGHTEEN), last_cell(EIGHTEEN), &[17, 18]);
        SEARCH_WITH_METHOD.on(&large_values).with_budget(1).returns(Found::GaveUp);
    }

    #[rstest]
    fn searches_generated_grids(exam: Exam) {
        check::generated_inputs(&SEARCH_WITH_GUESSES, &exam);
    }
}
