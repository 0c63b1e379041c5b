//! What checkpoint 1 must do, from the smallest step up.
//!
//! Each task begins with an example that you can copy into a test of your own. In a `grid`, each
//! word is one cell's candidates: `.` is every value, and `!` is none.

use std::collections::BTreeSet;

use lab1_grid::{has_repeat, is_impossible, is_solved, known_value, new_grid, starting_candidates};
use rstest::{fixture, rstest};
use sudoku_harness::generated::compare;
use sudoku_harness::judge::grid as judge;
use sudoku_harness::setup::{
    broken_only_in, grid, landmarks, next, open, pairs_only_in, twice, units, unworked, with,
};
use sudoku_harness::{Exam, Example, Function};
use sudoku_kit::{Cell, Puzzle, Shape, UnitKind, Value};

const STARTING_CANDIDATES: Function = Function::StartingCandidates(starting_candidates);
const NEW_GRID: Function = Function::NewGrid(new_grid);
const KNOWN_VALUE: Function = Function::KnownValue(known_value);
const HAS_REPEAT: Function = Function::HasRepeat(has_repeat);
const IS_IMPOSSIBLE: Function = Function::IsImpossible(is_impossible);
const IS_SOLVED: Function = Function::IsSolved(is_solved);

#[fixture]
fn exam() -> Exam {
    Exam::begin(1).of(&[
        STARTING_CANDIDATES,
        NEW_GRID,
        KNOWN_VALUE,
        HAS_REPEAT,
        IS_IMPOSSIBLE,
        IS_SOLVED,
    ])
}

mod task_1_starting_candidates {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_starting_candidates(_exam: Exam) {
        let puzzle: Puzzle = ".3.. .... .... ....".parse().unwrap();
        let given = starting_candidates(&puzzle, Cell::new(0, 1));
        assert_eq!(given, BTreeSet::from([3]), "r1c2 is given as 3, so it starts with 3 alone.");
        let blank = starting_candidates(&puzzle, Cell::new(0, 0));
        assert_eq!(
            blank,
            BTreeSet::from([1, 2, 3, 4]),
            "r1c1 is blank in a 4x4, so it starts with 1 to 4."
        );
    }

    #[rstest]
    #[case::in_9x9("chain-9x9")]
    #[case::in_16x16("chain-16x16")]
    fn a_blank_allows_all(_exam: Exam, #[case] example: &str) {
        let start = Example::named(example).start();
        for cell in start.shape().cells().step_by(5) {
            judge::one_cell(STARTING_CANDIDATES, &start, cell);
        }
    }

    #[rstest]
    fn starts_generated_puzzles(exam: Exam) {
        compare(&exam, STARTING_CANDIDATES);
    }
}

mod task_2_new_grid {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_new_grid(_exam: Exam) {
        let answer = new_grid(&"13.. .... .... ...2".parse().unwrap());
        let expected = grid("1 3 . . / . . . . / . . . . / . . . 2");
        assert_eq!(answer, expected, "Each given is known, and each blank allows 1 to 4.");
    }

    #[rstest]
    #[case::in_6x6("chain-6x6")]
    #[case::in_9x9("chain-9x9")]
    #[case::in_25x25("chain-25x25")]
    fn fills_every_cell(exam: Exam, #[case] example: &str) {
        let puzzle = exam.example(example).puzzle;
        judge::new_grid(&puzzle, &new_grid(&puzzle));
    }

    #[rstest]
    fn builds_generated_puzzles(exam: Exam) {
        compare(&exam, NEW_GRID);
    }
}

mod task_3_known_value {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_known_value(_exam: Exam) {
        let grid = grid("24 3 . . / . . . . / . . . . / . . . .");
        assert_eq!(known_value(&grid, Cell::new(0, 1)), Some(3), "r1c2 has {{3}}, so it is known.");
        assert_eq!(known_value(&grid, Cell::new(0, 0)), None, "r1c1 has {{2, 4}}, so it is open.");
    }

    #[rstest]
    #[case::three(&[2, 3, 4])]
    #[case::none(&[])]
    fn other_counts_are_not(_exam: Exam, #[case] candidates: &[Value]) {
        for cell in landmarks(Shape::FOUR) {
            judge::one_cell(KNOWN_VALUE, &with(&open(Shape::FOUR), cell, candidates), cell);
            judge::one_cell(KNOWN_VALUE, &with(&open(Shape::FOUR), cell, &[2]), cell);
        }
    }

    #[rstest]
    fn reads_generated_grids(exam: Exam) {
        compare(&exam, KNOWN_VALUE);
    }
}

mod task_4_has_repeat {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_has_repeat(_exam: Exam) {
        let grid = grid("3 1 12 3 / 1 2 23 23 / . . . . / . . . .");
        let rows = [0, 1].map(|row| grid.shape().row_of(Cell::new(row, 0)));
        assert_eq!(
            rows.map(|row| has_repeat(&grid, row)),
            [true, false],
            "The row `3 1 12 3` has two known 3s. The row `1 2 23 23` has no known value twice."
        );
    }

    #[rstest]
    #[case::in_9x9("chain-9x9")]
    #[case::in_25x25("chain-25x25")]
    fn a_value_twice_repeats(exam: Exam, #[case] example: &str) {
        for example in ["chain-4x4", example] {
            let solution = Example::named(example).solution();
            let solved = unworked(&solution);
            let unit = solution.shape().box_of(Cell::new(3, 3));
            judge::one_unit(has_repeat, &solved, unit);
            for (one, other) in unit.cells().zip(unit.cells().cycle().skip(2)) {
                let value = solution.given(one).unwrap();
                judge::one_unit(has_repeat, &with(&solved, other, &[value]), unit);
            }
            exam.begin_stress_test();
        }
    }

    #[rstest]
    fn other_units_do_not_count(_exam: Exam) {
        let shape = Shape::SIX;
        let grid = twice(shape, [Cell::new(0, 2), Cell::new(5, 2)], 6);
        for unit in shape.units() {
            judge::one_unit(has_repeat, &grid, unit);
        }
    }

    #[rstest]
    fn finds_repeats_in_generated_grids(exam: Exam) {
        compare(&exam, HAS_REPEAT);
    }
}

mod task_5_is_impossible {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_is_impossible(_exam: Exam) {
        let fine = grid("1 12 . . / . . . . / . . . . / . . . .");
        let repeat = grid("1 . . 1 / . . . . / . . . . / . . . .");
        let empty = grid("1 ! . . / . . . . / . . . . / . . . .");
        assert_eq!(
            [is_impossible(&fine), is_impossible(&repeat), is_impossible(&empty)],
            [false, true, true],
            "The first grid is fine, the second has two 1s in a row, and the third has an empty cell."
        );
    }

    #[rstest]
    fn an_empty_cell_is_impossible(_exam: Exam) {
        let start = Example::named("chain-4x4").start();
        judge::whole_grid(IS_IMPOSSIBLE, &start);
        for cell in Shape::FOUR.cells() {
            judge::whole_grid(IS_IMPOSSIBLE, &with(&start, cell, &[]));
        }
    }

    #[rstest]
    #[case::row(UnitKind::Row)]
    #[case::column(UnitKind::Column)]
    #[case::a_box(UnitKind::Box)]
    fn so_is_a_repeat_in(_exam: Exam, #[case] kind: UnitKind) {
        let shape = Shape::SIX;
        for (unit, value) in units(shape, kind).into_iter().zip(shape.values()) {
            for pair in pairs_only_in(shape, unit).into_iter().step_by(2) {
                let grid = twice(shape, pair, value);
                judge::whole_grid(IS_IMPOSSIBLE, &grid);
                judge::whole_grid(IS_IMPOSSIBLE, &with(&grid, pair[0], &[next(shape, value)]));
            }
        }
    }

    #[rstest]
    fn looks_at_all_of_a_large_grid(exam: Exam) {
        for shape in [Shape::FOUR, Shape::SIXTEEN, Shape::TWENTY_FIVE] {
            let (end, value) = (shape.size() - 1, *shape.values().end());
            let last = Cell::new(end, end);
            judge::whole_grid(IS_IMPOSSIBLE, &with(&open(shape), last, &[]));
            for other in [Cell::new(end, 0), Cell::new(0, end), Cell::new(end - 1, end - 1)] {
                judge::whole_grid(IS_IMPOSSIBLE, &twice(shape, [other, last], value));
            }
            judge::whole_grid(IS_IMPOSSIBLE, &with(&open(shape), last, &[value]));
            exam.begin_stress_test();
        }
    }

    #[rstest]
    fn refutes_generated_grids(exam: Exam) {
        compare(&exam, IS_IMPOSSIBLE);
    }
}

mod task_6_is_solved {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_is_solved(_exam: Exam) {
        let solved = grid("1 2 3 4 / 3 4 1 2 / 2 1 4 3 / 4 3 2 1");
        let open = grid("1 2 3 4 / 3 4 1 2 / 2 1 4 3 / 4 3 12 1");
        let wrong = grid("1 2 3 4 / 1 2 3 4 / 1 2 3 4 / 1 2 3 4");
        assert_eq!(
            [is_solved(&solved), is_solved(&open), is_solved(&wrong)],
            [true, false, false],
            "The first grid is solved, the second has an open cell, and the third is full of repeats."
        );
    }

    #[rstest]
    #[case::in_4x4("chain-4x4")]
    #[case::in_9x9("chain-9x9")]
    #[case::in_25x25("chain-25x25")]
    fn needs_every_cell(exam: Exam, #[case] example: &str) {
        let solution = exam.example(example).solution();
        if solution.shape() != Shape::FOUR {
            let small = unworked(&Example::named("chain-4x4").solution());
            judge::whole_grid(IS_SOLVED, &small);
            judge::whole_grid(IS_SOLVED, &with(&small, Cell::new(1, 2), &[1, 2]));
            exam.begin_stress_test();
        }
        let (shape, solved) = (solution.shape(), unworked(&solution));
        judge::whole_grid(IS_SOLVED, &solved);
        for cell in landmarks(shape) {
            let value = solution.given(cell).unwrap();
            for candidates in [&[value, next(shape, value)][..], &[]] {
                judge::whole_grid(IS_SOLVED, &with(&solved, cell, candidates));
            }
        }
    }

    #[rstest]
    #[case::rows(UnitKind::Row)]
    #[case::columns(UnitKind::Column)]
    #[case::boxes(UnitKind::Box)]
    fn needs_right(_exam: Exam, #[case] kind: UnitKind) {
        for example in Example::fixed("chain-6x6", 12) {
            judge::whole_grid(IS_SOLVED, &unworked(&example.solution()));
            judge::whole_grid(IS_SOLVED, &broken_only_in(&example.solution(), kind));
        }
    }

    #[rstest]
    fn the_right_sums_are_not_enough(exam: Exam) {
        judge::whole_grid(IS_SOLVED, &unworked(&exam.example("chain-9x9").solution()));
        judge::whole_grid(IS_SOLVED, &unworked(&"5".repeat(81).parse().unwrap()));
    }

    #[rstest]
    fn judges_generated_grids(exam: Exam) {
        compare(&exam, IS_SOLVED);
    }
}
