//! What checkpoint 5 must do, from the smallest step up.

use lab5_bitsets::{erase, load, next_blank, options, place, search};
use rstest::{fixture, rstest};
use sudoku_harness::Exam;
use sudoku_harness::boards::{board, compare, explained, pair, puzzles, thinned, with_given};
use sudoku_harness::judge::{bitsets as judge, moves};
use sudoku_harness::setup::pairs_only_in;
use sudoku_kit::board::{Board, Moves, Order};
use sudoku_kit::{Cell, Puzzle, Shape};

const BOTH_ORDERS: [Order; 2] = [Order::FewestOptions, Order::Plain];
const SHAPES: &[Shape] = &[Shape::FOUR, Shape::SIX, Shape::new(3, 2).unwrap(), Shape::NINE];

fn puzzle(cells: &str) -> Puzzle {
    cells.parse().unwrap()
}

#[fixture]
fn exam() -> Exam {
    Exam::begin(5)
}

mod task_1_place {
    use super::*;
    use pretty_assertions::assert_eq;

    fn expect_the_basics(exam: &Exam) {
        for example in ["chain-6x6", "chain-25x25"].map(|name| exam.example(name)) {
            let solution = example.solution();
            for cell in exam.cells(solution.shape()) {
                let value = solution.given(cell).expect("a solution has no blank");
                judge::placing(place, &solution, cell, value);
                judge::placing(place, &example.puzzle, cell, value);
            }
        }
    }

    #[rstest]
    fn example_of_place(exam: Exam) {
        let mut mine = board(&puzzle("1... .... .... ...."));
        place(&mut mine, Cell::new(0, 3), 3);
        let words = [mine.rows[0], mine.columns[3], mine.boxes[1]];
        assert_eq!(
            words,
            [0b0101, 0b0100, 0b0100],
            "{}",
            explained(&exam, expect_the_basics, "Row 1 holds 1 and 3. Column 4 and box 2 hold 3.")
        );
    }

    #[rstest]
    fn sets_the_value_and_three_flags(exam: Exam) {
        expect_the_basics(&exam);
    }

    #[rstest]
    fn place_on_generated_puzzles(exam: Exam) {
        compare(&exam, SHAPES, 6, &|puzzle| {
            for (cell, value) in puzzle.givens().step_by(7) {
                judge::placing(place, puzzle, cell, value);
            }
        });
    }
}

mod task_2_erase {
    use super::*;
    use pretty_assertions::assert_eq;

    fn expect_the_basics(exam: &Exam) {
        for example in ["chain-6x6", "chain-25x25"].map(|name| exam.example(name)) {
            let solution = example.solution();
            for cell in exam.cells(solution.shape()) {
                judge::erasing(erase, &solution, cell);
                judge::erasing(erase, &example.puzzle, cell);
            }
        }
    }

    #[rstest]
    fn example_of_erase(exam: Exam) {
        let mut mine = board(&puzzle("1..3 .... .... ...."));
        erase(&mut mine, Cell::new(0, 3));
        let words = [mine.rows[0], mine.columns[3], mine.boxes[1]];
        assert_eq!(
            words,
            [0b0001, 0, 0],
            "{}",
            explained(
                &exam,
                expect_the_basics,
                "Row 1 still holds 1. Column 4 and box 2 hold nothing."
            )
        );
    }

    #[rstest]
    fn clears_the_value_and_three_flags(exam: Exam) {
        expect_the_basics(&exam);
    }

    #[rstest]
    fn erase_on_generated_puzzles(exam: Exam) {
        compare(&exam, SHAPES, 6, &|puzzle| {
            for cell in puzzle.shape().cells().step_by(7) {
                judge::erasing(erase, puzzle, cell);
            }
        });
    }
}

mod task_3_options {
    use super::*;
    use pretty_assertions::assert_eq;

    fn expect_the_basics(exam: &Exam) {
        let puzzle = exam.example("chain-6x6").puzzle;
        for puzzle in [exam.example("chain-6x6").solution(), puzzle] {
            for cell in Shape::SIX.cells() {
                judge::options(options, &puzzle, cell);
            }
        }
    }

    #[rstest]
    fn example_of_options(exam: Exam) {
        let mine = board(&puzzle("2... .... .... .4.."));
        assert_eq!(
            options(&mine, Cell::new(1, 1)),
            0b0101,
            "{}",
            explained(&exam, expect_the_basics, "r2c2 sees a 2 and a 4, which leaves 1 and 3.")
        );
    }

    #[rstest]
    #[case::in_6x6("chain-6x6")]
    #[case::in_25x25("chain-25x25")]
    fn are_what_no_unit_holds(exam: Exam, #[case] example: &str) {
        let example = exam.example(example);
        let shape = example.puzzle.shape();
        for puzzle in [example.solution(), example.puzzle, Puzzle::blank(shape)] {
            for cell in exam.cells(shape) {
                judge::options(options, &puzzle, cell);
            }
        }
    }

    #[rstest]
    fn options_on_generated_puzzles(exam: Exam) {
        compare(&exam, SHAPES, 6, &|puzzle| {
            for cell in puzzle.shape().cells().step_by(7) {
                judge::options(options, puzzle, cell);
            }
        });
    }
}

mod task_4_load {
    use super::*;
    use pretty_assertions::assert_eq;

    fn expect_the_basics(exam: &Exam) {
        for name in ["chain-6x6", "dead-end-6x6", "chain-16x16"] {
            let puzzle = exam.example(name).puzzle;
            judge::loading(&puzzle, load(&puzzle));
        }
        for unit in Shape::SIX.units() {
            let puzzle =
                pair(Shape::SIX, pairs_only_in(Shape::SIX, unit)[0], exam.value(Shape::SIX));
            judge::loading(&puzzle, load(&puzzle));
        }
    }

    #[rstest]
    fn example_of_load(exam: Exam) {
        let top_row = |cells| load(&puzzle(cells)).map(|board| board.rows[0]);
        assert_eq!(
            [top_row("3..1 .... .... ...."), top_row("3..3 .... .... ....")],
            [Some(0b0101), None],
            "{}",
            explained(
                &exam,
                expect_the_basics,
                "The first row holds 1 and 3. The second has a repeat."
            )
        );
    }

    #[rstest]
    fn places_givens_unless_they_repeat(exam: Exam) {
        expect_the_basics(&exam);
    }

    #[rstest]
    fn load_on_generated_puzzles(exam: Exam) {
        compare(&exam, SHAPES, 10, &|puzzle| {
            judge::loading(puzzle, load(puzzle));
            let changed = with_given(puzzle, Cell::new(1, 2), Some(1));
            judge::loading(&changed, load(&changed));
        });
    }
}

mod task_5_next_blank {
    use super::*;
    use pretty_assertions::assert_eq;

    fn expect_the_basics(exam: &Exam) {
        for order in BOTH_ORDERS {
            judge::choice(next_blank, &exam.example("wall-6x6").puzzle, order);
        }
    }

    #[rstest]
    fn example_of_next_blank(exam: Exam) {
        let mine = board(&puzzle(".... .... .... 123."));
        assert_eq!(
            [next_blank(&mine, Order::Plain), next_blank(&mine, Order::FewestOptions)],
            [Some(Cell::new(0, 0)), Some(Cell::new(3, 3))],
            "{}",
            explained(
                &exam,
                expect_the_basics,
                "r1c1 is the first blank, and r4c4 has just one option."
            )
        );
    }

    #[rstest]
    #[case::plain(Order::Plain)]
    #[case::fewest_options(Order::FewestOptions)]
    fn follows_the_order(exam: Exam, #[case] order: Order) {
        for name in ["wall-6x6", "wall-9x9", "chain-16x16"] {
            for example in exam.shuffles(name) {
                judge::choice(next_blank, &example.puzzle, order);
                judge::choice(next_blank, &example.solution(), order);
            }
        }
        // r3c2 has no option, though blanks before it have one.
        let dead_end = "2.4. .1.. ..34 .2..".parse().expect("this is a 4x4");
        judge::choice(next_blank, &dead_end, order);
        // The blanks of the last row have the fewest options, and only because of values above 9.
        let mut large = with_given(&Puzzle::blank(Shape::SIXTEEN), Cell::new(0, 0), Some(1));
        (10..=16)
            .zip(0..)
            .for_each(|(value, column)| large.set(Cell::new(15, column), Some(value)));
        judge::choice(next_blank, &large, order);
    }

    #[rstest]
    fn next_blank_on_generated_puzzles(exam: Exam) {
        compare(&exam, SHAPES, 20, &|puzzle| {
            for order in BOTH_ORDERS {
                judge::choice(next_blank, puzzle, order);
            }
        });
    }
}

/// Every move is judged as it is made: a legal value, in the next blank, not tried there before.
mod task_6_search {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_search(_exam: Exam) {
        // A judge goes first, because it can say at which move a search goes wrong.
        moves::solves(search, &puzzle(".234 3412 2143 4321"), Order::Plain);
        moves::solves(search, &Puzzle::blank(Shape::FOUR), Order::Plain);

        let mut mine = board(&puzzle("12.. .4.2 2.4. ..21"));
        let answer = search(&mut mine, Order::FewestOptions, &mut Moves::with_budget(100));
        assert_eq!(
            (answer, mine.to_puzzle()),
            (Ok(true), puzzle("1234 3412 2143 4321")),
            "`12.. .4.2 2.4. ..21` has one solution."
        );
    }

    #[rstest]
    #[case::plain(Order::Plain)]
    #[case::fewest_options(Order::FewestOptions)]
    fn solves_in_order(exam: Exam, #[case] order: Order) {
        moves::solves(search, &".234 3412 2143 4321".parse().unwrap(), order);
        moves::solves(search, &exam.example("several-4x4").puzzle, order);
        moves::solves(search, &exam.example("chain-4x4").solution(), order);
        for puzzle in puzzles(&exam, "wall-6x6") {
            moves::solves(search, &puzzle, order);
        }
        moves::solves(search, &thinned(&exam, "chain-16x16", 60), order);
    }

    #[rstest]
    fn finds_no_solution(exam: Exam) {
        for _ in 0..3 {
            for order in BOTH_ORDERS {
                moves::refutes(search, &exam.example("hopeless-6x6").puzzle, order);
            }
        }
    }

    #[rstest]
    fn gives_up_past_its_budget(_exam: Exam) {
        let start = Board::blank(Shape::FOUR);
        for order in BOTH_ORDERS {
            moves::keeps_budget("search", |moves| search(&mut start.clone(), order, moves));
        }
    }

    #[rstest]
    fn allocates_nothing(exam: Exam) {
        for puzzle in puzzles(&exam, "wall-6x6") {
            for order in BOTH_ORDERS {
                moves::allocates_nothing(search, &puzzle, order);
            }
        }
        moves::allocates_nothing(search, &thinned(&exam, "chain-25x25", 90), Order::Plain);
    }

    #[rstest]
    fn search_on_generated_puzzles(exam: Exam) {
        compare(&exam, &SHAPES[..3], 12, &|puzzle| {
            for order in BOTH_ORDERS {
                moves::settles(search, puzzle, order);
            }
        });
    }
}
