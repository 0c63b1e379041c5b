//! What checkpoint 5 must do, from the smallest step up.
//!
//! Each task begins with an example. You can copy the lines inside it into a test of your own,
//! with `use sudoku_kit::*;`.
//!
//! In the other cases, `TASK.on(...)` calls your function and checks its whole contract.

use lab5_bitsets::{erase, load, next_blank, options, place, search};
use rstest::{fixture, rstest};
use sudoku_harness::setup::{
    EIGHT, TALL_SIX, finished, forced, landmarks, last_cell, late_dead_end, pairs_only_in,
    puzzle_with, without,
};
use sudoku_harness::tasks::bitsets::{
    BoardSearch, Boards, Erase, Load, NextBlank, Options, Place, SearchWithoutHeap,
    with_groups_blank, with_large_options, with_one_wrong_turn,
};
use sudoku_harness::{Exam, Example, check};
use sudoku_kit::board::{Board, Moves, Order};
use sudoku_kit::{Cell, GaveUp, Puzzle, Shape};

const BOARDS: Boards = Boards::NumberedAsIn { place, options };
const PLACE: Place = Place { function: place, boards: BOARDS };
const PLACE_BY_BOX_INDEX: Place = Place { function: place, boards: Boards::NumberedByTheKit };
const ERASE: Erase = Erase { function: erase, boards: BOARDS };
const OPTIONS: Options = Options { function: options, boards: BOARDS };
const LOAD: Load = Load { function: load, boards: BOARDS, built_on: &[&PLACE, &OPTIONS] };
const NEXT_BLANK: NextBlank =
    NextBlank { function: next_blank, boards: BOARDS, built_on: &[&OPTIONS] };
const SEARCH: BoardSearch = BoardSearch {
    function: search,
    next_blank,
    boards: BOARDS,
    built_on: &[&PLACE, &ERASE, &OPTIONS, &NEXT_BLANK],
};

const BOTH_ORDERS: [Order; 2] = [Order::FewestOptions, Order::Plain];
const LONG_BOXES: [Shape; 2] = [Shape::new(2, 12).unwrap(), Shape::new(11, 2).unwrap()];

#[fixture]
fn exam() -> Exam {
    Exam::begin(5)
}

fn puzzle(cells: &str) -> Puzzle {
    cells.parse().unwrap()
}

mod task_1_place {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_place(_exam: Exam) {
        check::example(&PLACE, || {
            let mut board = Board::blank(Shape::FOUR);
            place(&mut board, Cell::new(0, 0), 1);
            place(&mut board, Cell::new(0, 1), 3);
            assert_eq!(
                [board.rows[0], board.columns[1], board.boxes[0]],
                [0b0101, 0b0100, 0b0101],
                "Row 1 and box 1 hold 1 and 3. Column 2 holds 3."
            );
        });
    }

    #[rstest]
    fn sets_the_value_and_three_flags(_exam: Exam) {
        for shape in [Shape::SIX, Shape::TWENTY_FIVE] {
            let full = finished(shape);
            for cell in landmarks(shape) {
                let value = full.given(cell).unwrap();
                PLACE
                    .on(&without(&full, &[cell]), cell, value)
                    .keeps_its_contract()
                    .and_leaves_values(&full);
            }
        }
    }

    #[rstest]
    fn a_box_has_its_word_at_box_index(_exam: Exam) {
        for shape in [Shape::FOUR, Shape::SIX, Shape::NINE] {
            for cell in shape.cells() {
                PLACE_BY_BOX_INDEX.on(&Puzzle::blank(shape), cell, 2).keeps_its_contract();
            }
        }
    }

    #[rstest]
    fn places_in_every_shape(_exam: Exam) {
        check::every_shape(&PLACE);
        for shape in LONG_BOXES {
            check::more_inputs(&PLACE, shape, 20);
        }
    }

    #[rstest]
    fn places_on_generated_boards(exam: Exam) {
        check::generated_inputs(&PLACE, &exam);
    }
}

mod task_2_erase {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_erase(_exam: Exam) {
        check::example(&ERASE, || {
            // The board holds 1 in r1c1, and 3 in r1c2.
            let mut board = Board::blank(Shape::FOUR);
            board.set_value(Cell::new(0, 0), Some(1));
            board.set_value(Cell::new(0, 1), Some(3));
            board.rows[0] = 0b0101;
            board.columns[..2].copy_from_slice(&[0b0001, 0b0100]);
            board.boxes[0] = 0b0101;
            erase(&mut board, Cell::new(0, 1));
            assert_eq!(
                [board.rows[0], board.columns[1], board.boxes[0]],
                [0b0001, 0, 0b0001],
                "Row 1 and box 1 still hold 1. Column 2 holds nothing."
            );
        });
    }

    #[rstest]
    fn clears_the_value_and_three_flags(_exam: Exam) {
        for shape in [Shape::SIX, Shape::TWENTY_FIVE] {
            let full = finished(shape);
            for cell in landmarks(shape) {
                let erased = without(&full, &[cell]);
                ERASE.on(&full, cell).keeps_its_contract().and_leaves_values(&erased);
                ERASE.on(&erased, cell).keeps_its_contract().and_leaves_values(&erased);
            }
        }
    }

    #[rstest]
    fn erases_in_every_shape(_exam: Exam) {
        check::every_shape(&ERASE);
        for shape in LONG_BOXES {
            check::more_inputs(&ERASE, shape, 20);
        }
    }

    #[rstest]
    fn erases_on_generated_boards(exam: Exam) {
        check::generated_inputs(&ERASE, &exam);
    }
}

mod task_3_options {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_options(_exam: Exam) {
        check::example(&OPTIONS, || {
            // The board holds 2 in r1c1, and 4 in r4c2.
            let mut board = Board::blank(Shape::FOUR);
            board.set_value(Cell::new(0, 0), Some(2));
            board.set_value(Cell::new(3, 1), Some(4));
            board.rows[..4].copy_from_slice(&[0b0010, 0, 0, 0b1000]);
            board.columns[..2].copy_from_slice(&[0b0010, 0b1000]);
            board.boxes[..3].copy_from_slice(&[0b0010, 0, 0b1000]);
            assert_eq!(
                options(&board, Cell::new(1, 1)),
                0b0101,
                "r2c2 sees a 2 and a 4, which leaves 1 and 3."
            );
        });
    }

    #[rstest]
    fn options_are_what_no_unit_holds(_exam: Exam) {
        for shape in [Shape::SIX, Shape::TWENTY_FIVE] {
            let last = last_cell(shape);
            let largest = *shape.values().end();
            let every_value = (1 << shape.size()) - 1;
            OPTIONS.on(&Puzzle::blank(shape), last).returns(every_value);
            let in_its_row = Cell::new(last.row, 0);
            let in_its_column = Cell::new(0, last.column);
            let in_its_box = Cell::new(last.row - 1, last.column - 1);
            for other in [in_its_row, in_its_column, in_its_box] {
                OPTIONS
                    .on(&puzzle_with(shape, &[(other, largest)]), last)
                    .returns(every_value >> 1);
            }
        }
    }

    #[rstest]
    fn finds_options_in_every_shape(_exam: Exam) {
        check::every_shape(&OPTIONS);
        for shape in LONG_BOXES {
            check::more_inputs(&OPTIONS, shape, 20);
        }
    }

    #[rstest]
    fn finds_options_on_generated_boards(exam: Exam) {
        check::generated_inputs(&OPTIONS, &exam);
    }
}

mod task_4_load {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_load(_exam: Exam) {
        check::example(&LOAD, || {
            let top_row = |cells: &str| load(&cells.parse().unwrap()).map(|board| board.rows[0]);
            assert_eq!(
                [top_row("3..1 .... .... ...."), top_row("3..3 .... .... ....")],
                [Some(0b0101), None],
                "The top row of the first puzzle holds 1 and 3. That of the second has a repeat."
            );
        });
    }

    #[rstest]
    fn places_the_givens_unless_they_repeat(_exam: Exam) {
        // A puzzle with no solution still loads, if no given is repeated.
        LOAD.on(&puzzle("123. ...4 .... ....")).returns(Some(()));
        for shape in [Shape::SIX, Shape::TWENTY_FIVE] {
            LOAD.on(&finished(shape)).returns(Some(()));
            let largest = *shape.values().end();
            for unit in shape.units_of(last_cell(shape)) {
                let [one, other] = pairs_only_in(shape, unit).pop().unwrap();
                LOAD.on(&puzzle_with(shape, &[(one, largest), (other, largest)])).returns(None);
            }
        }
    }

    #[rstest]
    fn a_value_may_be_repeated_many_times(_exam: Exam) {
        let shape = Shape::NINE;
        for unit in shape.units_of(last_cell(shape)) {
            for step in 1..=4 {
                let givens: Vec<_> = unit.cells().step_by(step).map(|cell| (cell, 3)).collect();
                for count in 2..=givens.len() {
                    LOAD.on(&puzzle_with(shape, &givens[..count])).returns(None);
                }
            }
        }
    }

    #[rstest]
    fn loads_puzzles_of_every_shape(_exam: Exam) {
        check::every_shape(&LOAD);
        for shape in LONG_BOXES {
            check::more_inputs(&LOAD, shape, 20);
        }
    }

    #[rstest]
    fn loads_generated_puzzles(exam: Exam) {
        check::generated_inputs(&LOAD, &exam);
    }
}

mod task_5_next_blank {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_next_blank(_exam: Exam) {
        check::example(&NEXT_BLANK, || {
            // The board holds 1, 2 and 3 in its last box.
            let mut board = Board::blank(Shape::FOUR);
            for (row, column, value) in [(2, 2, 1), (2, 3, 2), (3, 2, 3)] {
                board.set_value(Cell::new(row, column), Some(value));
            }
            board.rows[2..4].copy_from_slice(&[0b0011, 0b0100]);
            board.columns[2..4].copy_from_slice(&[0b0101, 0b0010]);
            board.boxes[3] = 0b0111;
            assert_eq!(
                [next_blank(&board, Order::Plain), next_blank(&board, Order::FewestOptions)],
                [Some(Cell::new(0, 0)), Some(Cell::new(3, 3))],
                "r1c1 is the first blank, and r4c4 has just one option."
            );
        });
    }

    #[rstest]
    fn plain_order_takes_the_first_blank(_exam: Exam) {
        NEXT_BLANK.on(&puzzle("12.4 .1.. .... ...."), Order::Plain).returns(Some(Cell::new(0, 2)));
        for shape in [Shape::SIX, Shape::TWENTY_FIVE] {
            let last = last_cell(shape);
            NEXT_BLANK.on(&without(&finished(shape), &[last]), Order::Plain).returns(Some(last));
            NEXT_BLANK.on(&finished(shape), Order::Plain).returns(None);
        }
    }

    #[rstest]
    fn no_option_is_the_fewest_of_all(_exam: Exam) {
        // r3c2 has no option, although blanks before it have just one.
        let dead_end = puzzle("2.4. .1.. ..34 .2..");
        NEXT_BLANK.on(&dead_end, Order::FewestOptions).returns(Some(Cell::new(2, 1)));
    }

    #[rstest]
    fn every_value_counts_toward_the_fewest(_exam: Exam) {
        let shape = Shape::TWENTY_FIVE;
        let last = last_cell(shape);
        let givens = [
            (Cell::new(last.row, 0), 25),
            (Cell::new(0, last.column), 24),
            (Cell::new(last.row - 1, last.column - 1), 23),
        ];
        NEXT_BLANK.on(&puzzle_with(shape, &givens), Order::FewestOptions).returns(Some(last));
        NEXT_BLANK.on(&Puzzle::blank(shape), Order::FewestOptions).keeps_its_contract();
        NEXT_BLANK.on(&finished(shape), Order::FewestOptions).returns(None);
    }

    #[rstest]
    fn finds_the_next_blank_in_every_shape(_exam: Exam) {
        check::every_shape(&NEXT_BLANK);
        for shape in [Shape::NINE, Shape::SIXTEEN, Shape::TWENTY_FIVE] {
            check::more_inputs(&NEXT_BLANK, shape, 96);
        }
    }

    #[rstest]
    fn finds_the_next_blank_on_generated_boards(exam: Exam) {
        check::generated_inputs(&NEXT_BLANK, &exam);
    }
}

/// Every move is checked as it is made: a legal value, in the next blank, not tried there before.
mod task_6_search {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_search(_exam: Exam) {
        check::example(&SEARCH, || {
            // The board holds a solution, but for its first cell.
            let mut board = Board::blank(Shape::FOUR);
            let puzzle: Puzzle = ".234 3412 2143 4321".parse().unwrap();
            puzzle.givens().for_each(|(cell, value)| board.set_value(cell, Some(value)));
            for words in [&mut board.rows, &mut board.columns, &mut board.boxes] {
                words[..4].copy_from_slice(&[0b1110, 0b1111, 0b1111, 0b1111]);
            }
            let answer = search(&mut board, Order::Plain, &mut Moves::with_budget(100));
            assert_eq!(answer, Ok(true), "`.234 3412 2143 4321` has a solution.");
            assert_eq!(board.value(Cell::new(0, 0)), Some(1), "That solution has 1 in r1c1.");
        });
    }

    #[rstest]
    #[case::plain(Order::Plain)]
    #[case::fewest_options(Order::FewestOptions)]
    fn solves_in_order(_exam: Exam, #[case] order: Order) {
        SEARCH.on(&finished(Shape::FOUR), order).returns(Ok(true));
        SEARCH.on(&Puzzle::blank(Shape::FOUR), order).returns(Ok(true));
        for example in Example::fixed("wall-6x6", 12) {
            SEARCH
                .on(&example.puzzle, order)
                .returns(Ok(true))
                .and_leaves_values(&example.solution());
        }
    }

    #[rstest]
    fn restores_a_board_with_no_solution(_exam: Exam) {
        for order in BOTH_ORDERS {
            SEARCH.on(&puzzle("123. ...4 .... ...."), order).returns(Ok(false));
            for Example { puzzle, .. } in Example::fixed("hopeless-6x6", 3) {
                SEARCH.on(&puzzle, order).returns(Ok(false)).and_leaves_values(&puzzle);
            }
            SEARCH.on(&puzzle("12.. .4.2 2.4. ..21"), order).returns(Ok(true));
        }
    }

    #[rstest]
    fn whole_lines_boxes_and_values_may_be_blank(_exam: Exam) {
        for puzzle in [Shape::SIX, TALL_SIX].into_iter().flat_map(with_groups_blank) {
            for order in BOTH_ORDERS {
                SEARCH.on(&puzzle, order).returns(Ok(true));
            }
        }
    }

    /// This puzzle has eight blanks.
    #[rstest]
    fn gives_up_when_a_move_is_refused(_exam: Exam) {
        let start = puzzle("12.. .4.2 2.4. ..21");
        for budget in 0..8 {
            for order in BOTH_ORDERS {
                SEARCH.on(&start, order).with_budget(budget).returns(Err(GaveUp));
            }
        }
        SEARCH.on(&start, Order::FewestOptions).with_budget(8).returns(Ok(true));
        // Any move may be the one that is refused, also one that follows a dead end.
        let hopeless = Example::named("hopeless-6x6").puzzle;
        for budget in 0..60 {
            for order in BOTH_ORDERS {
                SEARCH.on(&hopeless, order).with_budget(budget).keeps_its_contract();
            }
        }
        SEARCH
            .on(&start, Order::FewestOptions)
            .after_moves(70_000)
            .with_budget(8)
            .returns(Ok(true));
    }

    /// The first of these boards has 289 blanks. On the blank one, a search goes deeper still.
    #[rstest]
    fn goes_more_than_255_moves_deep(_exam: Exam) {
        let shape = Shape::TWENTY_FIVE;
        for order in BOTH_ORDERS {
            SEARCH.on(&forced(shape), order).returns(Ok(true)).and_leaves_values(&finished(shape));
        }
        // A search that ignores a refusal ends soon on this board, but never on the blank one.
        SEARCH.on(&forced(shape), Order::Plain).with_budget(280).returns(Err(GaveUp));
        SEARCH
            .on(&Puzzle::blank(shape), Order::FewestOptions)
            .with_budget(450)
            .returns(Err(GaveUp));
    }

    /// The first board has no solution, and the second takes very many moves in plain order.
    #[rstest]
    fn goes_back_as_far_and_as_often_as_it_must(_exam: Exam) {
        let dead_end = late_dead_end(Shape::TWENTY_FIVE);
        SEARCH.on(&dead_end, Order::Plain).returns(Ok(false)).and_leaves_values(&dead_end);
        for puzzle in with_large_options(&with_one_wrong_turn(Shape::TWENTY_FIVE)) {
            SEARCH.on(&puzzle, Order::Plain).returns(Ok(true));
        }
        SEARCH.on(&forced(Shape::NINE), Order::Plain).with_budget(9).returns(Err(GaveUp));
        let seventeen = Example::named("seventeen-9x9").puzzle;
        SEARCH.on(&seventeen, Order::Plain).with_budget(70_000).keeps_its_contract();
    }

    #[rstest]
    fn allocates_nothing(_exam: Exam) {
        for order in BOTH_ORDERS {
            for example in Example::fixed("wall-6x6", 2) {
                SearchWithoutHeap(&SEARCH).on(&example.puzzle, order).returns(Ok(true));
            }
            SearchWithoutHeap(&SEARCH)
                .on(&Example::named("hopeless-6x6").puzzle, order)
                .returns(Ok(false));
            SearchWithoutHeap(&SEARCH)
                .on(&Puzzle::blank(Shape::SIX), order)
                .with_budget(9)
                .returns(Err(GaveUp));
            SearchWithoutHeap(&SEARCH).on(&forced(Shape::TWENTY_FIVE), order).returns(Ok(true));
        }
        // The count of moves passes a million here, as it does in a long search.
        SearchWithoutHeap(&SEARCH)
            .on(&Example::named("wall-6x6").puzzle, Order::Plain)
            .after_moves(999_990)
            .returns(Ok(true));
    }

    #[rstest]
    fn searches_boards_of_every_shape(_exam: Exam) {
        check::every_shape(&SEARCH);
    }

    #[rstest]
    fn searches_generated_boards(exam: Exam) {
        check::generated_inputs(&SEARCH, &exam);
        for shape in [TALL_SIX, EIGHT, Shape::NINE] {
            check::more_inputs(&SEARCH, shape, 40);
        }
    }
}
