//! What checkpoint 1 must do, from the smallest step up.
//!
//! Each task begins with an example. You can copy the lines inside it into a test of your own,
//! with `use sudoku_kit::*;`. In a `grid`, each word is one cell's candidates: `.` is every value,
//! and `!` is none.
//!
//! In the other cases, `TASK.on(...)` calls your function and checks its whole contract.

use std::collections::BTreeSet;

use lab1_grid::{has_repeat, is_impossible, is_solved, known_value, new_grid, starting_candidates};
use rstest::{fixture, rstest};
use sudoku_harness::setup::{
    TWELVE, broken_only_in, every_unit_holding, finished, landmarks, last_cell, next, open,
    pairs_only_in, puzzle_with, twice, units, unworked, upside_down, with,
};
use sudoku_harness::tasks::grid::{
    HasRepeat, IsImpossible, IsSolved, KnownValue, NewGrid, StartingCandidates,
    with_four_broken_boxes,
};
use sudoku_harness::{Exam, Example, check};
use sudoku_kit::{Cell, Grid, Puzzle, Shape, UnitKind, grid};

const STARTING: StartingCandidates = StartingCandidates { function: starting_candidates };
const NEW_GRID: NewGrid = NewGrid { function: new_grid, built_on: &[&STARTING] };
const KNOWN_VALUE: KnownValue = KnownValue { function: known_value };
const HAS_REPEAT: HasRepeat = HasRepeat { function: has_repeat, built_on: &[&KNOWN_VALUE] };
const IS_IMPOSSIBLE: IsImpossible =
    IsImpossible { function: is_impossible, built_on: &[&KNOWN_VALUE, &HAS_REPEAT] };
const IS_SOLVED: IsSolved =
    IsSolved { function: is_solved, built_on: &[&KNOWN_VALUE, &HAS_REPEAT, &IS_IMPOSSIBLE] };

/// These have repeats, but they share more than their sum with the values 1 to 9: their product,
/// the sum of their squares, or their exclusive or.
const LOOKALIKES: [[u8; 9]; 3] =
    [[1, 2, 4, 4, 4, 5, 7, 9, 9], [2, 2, 3, 4, 3, 7, 7, 8, 9], [1, 3, 3, 4, 4, 6, 7, 8, 9]];

#[fixture]
fn exam() -> Exam {
    Exam::begin(1)
}

mod task_1_starting_candidates {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_starting_candidates(_exam: Exam) {
        check::example(&STARTING, || {
            let puzzle: Puzzle = ".3.. .... .... ....".parse().unwrap();
            let given = starting_candidates(&puzzle, Cell::new(0, 1));
            assert_eq!(given, [3].into(), "r1c2 is given as 3, so it starts with 3 alone.");
            let blank = starting_candidates(&puzzle, Cell::new(0, 0));
            assert_eq!(blank, [1, 2, 3, 4].into(), "r1c1 is blank, so it starts with 1 to 4.");
        });
    }

    #[rstest]
    fn a_blank_allows_every_value_of_its_shape(_exam: Exam) {
        for shape in [Shape::SIX, Shape::NINE, Shape::SIXTEEN, Shape::TWENTY_FIVE] {
            let largest = *shape.values().end();
            let puzzle = puzzle_with(shape, &[(last_cell(shape), largest)]);
            STARTING.on(&puzzle, Cell::new(0, 0)).returns(shape.values().collect());
            STARTING.on(&puzzle, last_cell(shape)).returns(BTreeSet::from([largest]));
        }
    }

    #[rstest]
    fn starts_cells_in_every_shape(_exam: Exam) {
        check::every_shape(&STARTING);
    }

    #[rstest]
    fn starts_cells_of_generated_puzzles(exam: Exam) {
        check::generated_inputs(&STARTING, &exam);
    }
}

mod task_2_new_grid {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_new_grid(_exam: Exam) {
        check::example(&NEW_GRID, || {
            let answer = new_grid(&"13.. .... .... ...2".parse().unwrap());
            let expected = grid("1 3 . . / . . . . / . . . . / . . . 2");
            assert_eq!(answer, expected, "Each given is known, and each blank allows 1 to 4.");
        });
    }

    #[rstest]
    #[case::in_9x9("chain-9x9")]
    #[case::in_25x25("chain-25x25")]
    fn fills_every_cell(_exam: Exam, #[case] example: &str) {
        let example = Example::named(example);
        for puzzle in [example.solution(), example.puzzle] {
            NEW_GRID.on(&puzzle).gives(&unworked(&puzzle));
        }
    }

    #[rstest]
    fn builds_grids_of_every_shape(_exam: Exam) {
        check::every_shape(&NEW_GRID);
    }

    #[rstest]
    fn builds_grids_of_generated_puzzles(exam: Exam) {
        check::generated_inputs(&NEW_GRID, &exam);
    }
}

mod task_3_known_value {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_known_value(_exam: Exam) {
        check::example(&KNOWN_VALUE, || {
            let grid = grid("24 3 . . / . . . . / . . . . / . . . .");
            assert_eq!(known_value(&grid, Cell::new(0, 1)), Some(3), "r1c2 allows only 3.");
            assert_eq!(known_value(&grid, Cell::new(0, 0)), None, "r1c1 allows 2 and 4.");
        });
    }

    #[rstest]
    fn a_known_cell_has_exactly_one_candidate(_exam: Exam) {
        let open = open(Shape::FOUR);
        for cell in landmarks(Shape::FOUR) {
            KNOWN_VALUE.on(&with(&open, cell, &[2]), cell).returns(Some(2));
            KNOWN_VALUE.on(&with(&open, cell, &[2, 3, 4]), cell).returns(None);
            KNOWN_VALUE.on(&with(&open, cell, &[]), cell).returns(None);
        }
    }

    #[rstest]
    fn reads_cells_in_every_shape(_exam: Exam) {
        check::every_shape(&KNOWN_VALUE);
        let last = last_cell(Shape::TWENTY_FIVE);
        let grid = |candidates| with(&open(Shape::TWENTY_FIVE), last, candidates);
        KNOWN_VALUE.on(&grid(&[25]), last).returns(Some(25));
        KNOWN_VALUE.on(&grid(&[9, 25]), last).returns(None);
    }

    #[rstest]
    fn reads_cells_of_generated_grids(exam: Exam) {
        check::generated_inputs(&KNOWN_VALUE, &exam);
    }
}

mod task_4_has_repeat {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_has_repeat(_exam: Exam) {
        check::example(&HAS_REPEAT, || {
            let grid = grid("3 1 12 3 / 1 2 23 23 / . . . . / . . . .");
            let rows = [0, 1].map(|row| grid.shape().row_of(Cell::new(row, 0)));
            assert_eq!(
                rows.map(|row| has_repeat(&grid, row)),
                [true, false],
                "The row `3 1 12 3` has two known 3s. The row `1 2 23 23` has no known value twice."
            );
        });
    }

    #[rstest]
    fn any_value_twice_is_a_repeat(_exam: Exam) {
        for shape in [Shape::NINE, Shape::TWENTY_FIVE] {
            let solution = finished(shape);
            let solved = unworked(&solution);
            let unit = shape.box_of(last_cell(shape));
            HAS_REPEAT.on(&solved, unit).returns(false);
            for (one, other) in unit.cells().zip(unit.cells().cycle().skip(2)) {
                let value = solution.given(one).unwrap();
                HAS_REPEAT.on(&with(&solved, other, &[value]), unit).returns(true);
            }
        }
        let top_row = Shape::NINE.row_of(Cell::new(0, 0));
        for values in LOOKALIKES {
            HAS_REPEAT.on(&every_unit_holding(values), top_row).returns(true);
        }
    }

    #[rstest]
    fn a_repeat_in_another_unit_does_not_count(_exam: Exam) {
        let shape = Shape::SIX;
        let grid = twice(shape, [Cell::new(0, 2), Cell::new(5, 2)], 6);
        let third_column = shape.column_of(Cell::new(0, 2));
        for unit in shape.units() {
            HAS_REPEAT.on(&grid, unit).returns(unit == third_column);
        }
    }

    #[rstest]
    fn finds_repeats_in_every_shape(_exam: Exam) {
        check::every_shape(&HAS_REPEAT);
    }

    #[rstest]
    fn finds_repeats_in_generated_grids(exam: Exam) {
        check::generated_inputs(&HAS_REPEAT, &exam);
    }
}

mod task_5_is_impossible {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_is_impossible(_exam: Exam) {
        check::example(&IS_IMPOSSIBLE, || {
            let fine = grid("1 12 . . / . . . . / . . . . / . . . .");
            let repeat = grid("1 . . 1 / . . . . / . . . . / . . . .");
            let empty = grid("1 ! . . / . . . . / . . . . / . . . .");
            assert_eq!(
                [is_impossible(&fine), is_impossible(&repeat), is_impossible(&empty)],
                [false, true, true],
                "The first grid is fine, the second has two 1s in a row, and the third has an empty cell."
            );
        });
    }

    #[rstest]
    fn an_empty_cell_is_impossible(_exam: Exam) {
        let start = Example::named("chain-4x4").start();
        IS_IMPOSSIBLE.on(&start).returns(false);
        for cell in Shape::FOUR.cells() {
            IS_IMPOSSIBLE.on(&with(&start, cell, &[])).returns(true);
        }
    }

    #[rstest]
    #[case::in_a_line(&[UnitKind::Row, UnitKind::Column])]
    #[case::in_a_box(&[UnitKind::Box])]
    fn a_repeat_is_impossible(_exam: Exam, #[case] kinds: &[UnitKind]) {
        let shape = Shape::SIX;
        for &kind in kinds {
            for (unit, value) in units(shape, kind).into_iter().zip(shape.values()) {
                for pair in pairs_only_in(shape, unit).into_iter().step_by(2) {
                    let grid = twice(shape, pair, value);
                    IS_IMPOSSIBLE.on(&grid).returns(true);
                    IS_IMPOSSIBLE.on(&with(&grid, pair[0], &[next(shape, value)])).returns(false);
                }
            }
        }
    }

    #[rstest]
    fn the_last_cell_of_a_large_grid_counts(_exam: Exam) {
        for shape in [TWELVE, Shape::SIXTEEN, Shape::TWENTY_FIVE] {
            let last = last_cell(shape);
            let largest = *shape.values().end();
            IS_IMPOSSIBLE.on(&unworked(&finished(shape))).returns(false);
            IS_IMPOSSIBLE.on(&with(&open(shape), last, &[])).returns(true);
            let in_its_row = Cell::new(last.row, 0);
            let in_its_column = Cell::new(0, last.column);
            let in_its_box = Cell::new(last.row - 1, last.column - 1);
            for other in [in_its_row, in_its_column, in_its_box] {
                IS_IMPOSSIBLE.on(&twice(shape, [other, last], largest)).returns(true);
            }
        }
        // 256 empty cells are one more than a `u8` can count.
        IS_IMPOSSIBLE.on(&Grid::empty(Shape::SIXTEEN)).returns(true);
    }

    #[rstest]
    fn refutes_grids_of_every_shape(_exam: Exam) {
        check::every_shape(&IS_IMPOSSIBLE);
    }

    #[rstest]
    fn refutes_generated_grids(exam: Exam) {
        check::generated_inputs(&IS_IMPOSSIBLE, &exam);
    }
}

mod task_6_is_solved {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_is_solved(_exam: Exam) {
        check::example(&IS_SOLVED, || {
            let solved = grid("1 2 3 4 / 3 4 1 2 / 2 1 4 3 / 4 3 2 1");
            let open = grid("1 2 3 4 / 3 4 1 2 / 2 1 4 3 / 4 3 12 1");
            let wrong = grid("1 2 3 4 / 1 2 3 4 / 1 2 3 4 / 1 2 3 4");
            assert_eq!(
                [is_solved(&solved), is_solved(&open), is_solved(&wrong)],
                [true, false, false],
                "The first grid is solved, the second has an open cell, and the third is full of repeats."
            );
        });
    }

    #[rstest]
    #[case::in_9x9(&["chain-9x9"])]
    #[case::large(&["chain-16x16", "chain-25x25"])]
    fn needs_every_cell_known(exam: Exam, #[case] examples: &[&str]) {
        for example in examples {
            let solution = exam.example(example).solution();
            let shape = solution.shape();
            let solved = unworked(&solution);
            IS_SOLVED.on(&solved).returns(true);
            IS_SOLVED.on(&open(shape)).returns(false);
            for cell in landmarks(shape) {
                let value = solution.given(cell).unwrap();
                IS_SOLVED.on(&with(&solved, cell, &[value, next(shape, value)])).returns(false);
                IS_SOLVED.on(&with(&solved, cell, &[])).returns(false);
            }
        }
    }

    #[rstest]
    #[case::a_row(UnitKind::Row)]
    #[case::a_column(UnitKind::Column)]
    #[case::a_box(UnitKind::Box)]
    fn a_repeat_is_not_solved(_exam: Exam, #[case] kind: UnitKind) {
        let mut solutions: Vec<Puzzle> =
            Example::fixed("chain-6x6", 12).iter().map(Example::solution).collect();
        solutions.push(finished(Shape::TWENTY_FIVE));
        for solution in solutions {
            IS_SOLVED.on(&unworked(&solution)).returns(true);
            let broken = broken_only_in(&solution, kind);
            IS_SOLVED.on(&broken).returns(false);
            IS_SOLVED.on(&upside_down(&broken)).returns(false);
        }
    }

    #[rstest]
    fn the_right_sums_are_not_enough(exam: Exam) {
        IS_SOLVED.on(&unworked(&exam.example("chain-9x9").solution())).returns(true);
        IS_SOLVED.on(&unworked(&"5".repeat(81).parse().unwrap())).returns(false);
        for values in LOOKALIKES {
            IS_SOLVED.on(&every_unit_holding(values)).returns(false);
        }
    }

    #[rstest]
    fn checks_grids_of_every_shape(_exam: Exam) {
        check::every_shape(&IS_SOLVED);
        for broken in with_four_broken_boxes() {
            IS_SOLVED.on(&broken).returns(false);
        }
    }

    #[rstest]
    fn checks_generated_grids(exam: Exam) {
        check::generated_inputs(&IS_SOLVED, &exam);
    }
}
