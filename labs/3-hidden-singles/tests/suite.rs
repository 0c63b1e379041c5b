//! What checkpoint 3 must do, from the smallest step up.
//!
//! Each task begins with an example. You can copy the lines inside it into a test of your own,
//! with `use sudoku_kit::*;`. In a `grid`, each word is one cell's candidates: `.` is every value,
//! and `!` is none.
//!
//! In the other cases, `TASK.on(...)` calls your function and checks its whole contract.

use lab3_hidden_singles::{deduce, place_single, places, sweep_units};
use rstest::{fixture, rstest};
use sudoku_harness::setup::{
    EIGHTEEN, TWELVE, confined, finished, last_cell, open, pencil_marks, puzzle_with, units,
    unworked, with, with_singles, without,
};
use sudoku_harness::tasks::hidden_singles::{Deduce, PlaceSingle, Places, SweepUnits, many_turns};
use sudoku_harness::{Exam, Example, check};
use sudoku_kit::{Cell, Contradiction, Grid, Outcome, Shape, Unit, UnitKind, grid};

const PLACES: Places = Places { function: places };
const PLACE_SINGLE: PlaceSingle = PlaceSingle { function: place_single, built_on: &[&PLACES] };
const SWEEP_UNITS: SweepUnits =
    SweepUnits { function: sweep_units, built_on: &[&PLACES, &PLACE_SINGLE] };
const DEDUCE: Deduce =
    Deduce { function: deduce, built_on: &[&PLACES, &PLACE_SINGLE, &SWEEP_UNITS] };

#[fixture]
fn exam() -> Exam {
    Exam::begin(3)
}

fn top_row() -> Unit {
    Shape::FOUR.row_of(Cell::new(0, 0))
}

/// A 4x4 with these `cells` in its top row, and every value elsewhere.
fn with_top_row(cells: &str) -> Grid {
    grid(&format!("{cells} / . . . . / . . . . / . . . ."))
}

mod task_1_places {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_places(_exam: Exam) {
        check::example(&PLACES, || {
            let grid = grid("13 12 24 234 / . . . . / . . . . / . . . .");
            let mut cells = places(&grid, grid.shape().row_of(Cell::new(0, 0)), 3);
            cells.sort();
            let expected = [Cell::new(0, 0), Cell::new(0, 3)];
            assert_eq!(cells, expected, "In the row `13 12 24 234`, two cells allow 3.");
        });
    }

    #[rstest]
    #[case::in_6x6(Shape::SIX)]
    #[case::in_25x25(Shape::TWENTY_FIVE)]
    fn a_place_allows_the_value(_exam: Exam, #[case] shape: Shape) {
        for (unit, value) in shape.units_of(last_cell(shape)).zip(shape.values().rev()) {
            let cells: Vec<Cell> = unit.cells().collect();
            for kept in [&cells[..], &cells[1..3], &[]] {
                PLACES.on(&confined(shape, unit, value, kept), unit, value).returns(kept.to_vec());
            }
        }
    }

    #[rstest]
    fn a_known_cell_is_a_place_too(_exam: Exam) {
        let expected = vec![Cell::new(0, 1), Cell::new(0, 2)];
        PLACES.on(&with_top_row("1 2 234 34"), top_row(), 2).returns(expected);
    }

    #[rstest]
    fn lists_places_in_every_shape(_exam: Exam) {
        check::every_shape(&PLACES);
    }

    #[rstest]
    fn lists_places_in_generated_grids(exam: Exam) {
        check::generated_inputs(&PLACES, &exam);
    }
}

mod task_2_place_single {
    use super::*;
    use pretty_assertions::assert_eq;

    /// Doing nothing is right only for a function that does something when it should.
    fn expect_a_single_to_be_placed() {
        let end = with_top_row("12 4 23 13");
        PLACE_SINGLE
            .on(&with_top_row("12 134 23 13"), top_row(), 4)
            .returns(Ok(true))
            .and_leaves(&end);
    }

    #[rstest]
    fn example_of_place_single(_exam: Exam) {
        check::example(&PLACE_SINGLE, || {
            let mut mine = grid("12 134 23 13 / . . . . / . . . . / . . . .");
            let answer = place_single(&mut mine, Shape::FOUR.row_of(Cell::new(0, 0)), 4);
            let expected = grid("12 4 23 13 / . . . . / . . . . / . . . .");
            assert_eq!(
                mine, expected,
                "In the row `12 134 23 13`, only r1c2 allows 4, so it should become 4."
            );
            assert_eq!(answer, Ok(true), "r1c2 became 4, and that is a change.");
        });
    }

    #[rstest]
    fn two_places_decide_nothing(_exam: Exam) {
        PLACE_SINGLE.on(&with_top_row("12 134 234 13"), top_row(), 4).returns(Ok(false));
        PLACE_SINGLE.on(&with_top_row("12 4 234 13"), top_row(), 4).returns(Ok(false));
        expect_a_single_to_be_placed();
    }

    #[rstest]
    fn a_placed_value_is_no_change(_exam: Exam) {
        PLACE_SINGLE.on(&with_top_row("12 4 23 13"), top_row(), 4).returns(Ok(false));
        expect_a_single_to_be_placed();
    }

    #[rstest]
    fn no_place_is_an_error(_exam: Exam) {
        let error = Contradiction::NoPlace(top_row(), 4);
        PLACE_SINGLE.on(&with_top_row("12 13 23 13"), top_row(), 4).returns(Err(error));
        expect_a_single_to_be_placed();
    }

    #[rstest]
    fn places_singles_in_every_shape(_exam: Exam) {
        check::every_shape(&PLACE_SINGLE);
        let shape = Shape::TWENTY_FIVE;
        let last = last_cell(shape);
        let start = confined(shape, shape.box_of(last), 25, &[last]);
        PLACE_SINGLE.on(&start, shape.box_of(last), 25).returns(Ok(true));
    }

    #[rstest]
    fn places_singles_in_generated_grids(exam: Exam) {
        check::generated_inputs(&PLACE_SINGLE, &exam);
    }
}

mod task_3_sweep_units {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_sweep_units(_exam: Exam) {
        check::example(&SWEEP_UNITS, || {
            let mut mine = grid("123 . 123 123 / . . . . / . . . . / . . . .");
            let answer = sweep_units(&mut mine);
            let expected = grid("123 4 123 123 / . . . . / . . . . / . . . .");
            assert_eq!(
                mine, expected,
                "r1c2 is the only place for 4 in row 1, and there is no other single."
            );
            assert_eq!(answer, Ok(true), "r1c2 became 4, and that is a change.");
        });
    }

    #[rstest]
    #[case::a_row(UnitKind::Row)]
    #[case::a_column(UnitKind::Column)]
    #[case::a_box(UnitKind::Box)]
    fn finds_a_single_in(_exam: Exam, #[case] kind: UnitKind) {
        for shape in [Shape::FOUR, Shape::SIX] {
            for (unit, value) in units(shape, kind).into_iter().zip(shape.values()) {
                for cell in unit.cells().step_by(shape.size() - 1) {
                    let start = confined(shape, unit, value, &[cell]);
                    SWEEP_UNITS.on(&start).returns(Ok(true)).and_leaves(&with(
                        &start,
                        cell,
                        &[value],
                    ));
                }
            }
        }
    }

    /// A `u8` cannot count the singles of the last two grids.
    #[rstest]
    fn reaches_the_last_unit_and_value(_exam: Exam) {
        let shape = Shape::TWENTY_FIVE;
        let last = last_cell(shape);
        let start = confined(shape, shape.box_of(last), 25, &[last]);
        SWEEP_UNITS.on(&start).returns(Ok(true)).and_leaves(&with(&start, last, &[25]));
        let solved = unworked(&finished(EIGHTEEN));
        for count in [256, 300] {
            SWEEP_UNITS.on(&with_singles(EIGHTEEN, count)).returns(Ok(true)).and_leaves(&solved);
        }
    }

    #[rstest]
    fn places_every_single_and_no_more(_exam: Exam) {
        SWEEP_UNITS
            .on(&with_top_row("123 124 12 12"))
            .returns(Ok(true))
            .and_leaves(&with_top_row("3 4 12 12"));
        let two_rows = grid("123 . 123 123 / . . . . / 134 134 . 134 / . . . .");
        let both_placed = grid("123 4 123 123 / . . . . / 134 134 2 134 / . . . .");
        SWEEP_UNITS.on(&two_rows).returns(Ok(true)).and_leaves(&both_placed);
        SWEEP_UNITS.on(&Example::named("wall-6x6").deduced()).returns(Ok(false));
    }

    #[rstest]
    fn a_sweep_passes_an_error_on(_exam: Exam) {
        let error = Contradiction::NoPlace(top_row(), 4);
        SWEEP_UNITS.on(&with_top_row("123 123 123 123")).returns(Err(error));
        SWEEP_UNITS.on(&with_top_row("123 . 123 123")).returns(Ok(true));
    }

    /// 3 and 4 have the same only place. Once either is put there, the other has none.
    #[rstest]
    fn a_sweep_sees_what_it_has_just_placed(_exam: Exam) {
        SWEEP_UNITS.on(&with_top_row("12 . 12 12")).keeps_its_contract();
        SWEEP_UNITS.on(&with_top_row("123 . 123 123")).returns(Ok(true));
    }

    #[rstest]
    fn sweeps_units_in_every_shape(_exam: Exam) {
        check::every_shape(&SWEEP_UNITS);
    }

    #[rstest]
    fn sweeps_units_of_generated_grids(exam: Exam) {
        check::generated_inputs(&SWEEP_UNITS, &exam);
    }
}

mod task_4_deduce {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_deduce(_exam: Exam) {
        check::example(&DEDUCE, || {
            let mut mine = grid("123 . 123 123 / . . . . / . . . . / . . . .");
            let outcome = deduce(&mut mine);
            let expected = grid("123 4 123 123 / 123 123 . . / . 123 . . / . 123 . .");
            assert_eq!(
                mine, expected,
                "r1c2 is the only place for 4 in row 1. Then its peers should lose 4."
            );
            assert_eq!(
                outcome,
                Outcome::Stalled,
                "Cells are still open, and neither rule can go on."
            );
        });
    }

    #[rstest]
    #[case::a_6x6("hidden-6x6", 6)]
    #[case::a_9x9("hidden-9x9", 2)]
    fn solves(_exam: Exam, #[case] name: &str, #[case] shuffles: u64) {
        for example in Example::fixed(name, shuffles) {
            let solved = unworked(&example.solution());
            DEDUCE.on(&example.start()).returns(Outcome::Solved).and_leaves(&solved);
        }
    }

    /// In the 25x25, the single comes after more than 255 cells that are known.
    #[rstest]
    fn follows_up_a_single_in_a_large_grid(_exam: Exam) {
        let last = last_cell(TWELVE);
        let end = pencil_marks(&puzzle_with(TWELVE, &[(last, 12)]));
        let start = confined(TWELVE, TWELVE.box_of(last), 12, &[last]);
        DEDUCE.on(&start).returns(Outcome::Stalled).and_leaves(&end);

        let shape = Shape::TWENTY_FIVE;
        let lower_rows: Vec<Cell> = shape.cells().filter(|cell| cell.row > 10).collect();
        let mut start = pencil_marks(&without(&finished(shape), &lower_rows));
        let last = last_cell(shape);
        let value = finished(shape).given(last).unwrap();
        for cell in shape.box_of(last).cells().filter(|&cell| cell != last) {
            start.remove(cell, value);
        }
        DEDUCE.on(&start).returns(Outcome::Stalled);
    }

    /// These rules cannot finish this puzzle, so a loop that waits for a solved grid never ends.
    /// Stalling, with exactly the right candidates left, is the right answer.
    #[rstest]
    #[case::a_6x6("wall-6x6", 6)]
    #[case::a_9x9("wall-9x9", 2)]
    fn stalls_on(_exam: Exam, #[case] name: &str, #[case] shuffles: u64) {
        for example in Example::fixed(name, shuffles) {
            DEDUCE.on(&example.start()).returns(Outcome::Stalled).and_leaves(&example.deduced());
        }
    }

    #[rstest]
    #[case::an_empty_cell("dead-end-6x6")]
    #[case::no_place("no-place-6x6")]
    fn is_impossible_with(_exam: Exam, #[case] name: &str) {
        for example in Example::fixed(name, 3) {
            DEDUCE.on(&example.start()).returns(Outcome::Impossible);
            // The work that a contradiction cut short must not be left for the next call.
            DEDUCE.on(&open(Shape::FOUR)).returns(Outcome::Stalled);
        }
        DEDUCE.on(&open(Shape::SIX)).returns(Outcome::Stalled);
    }

    /// r1c1 is the only place for 6 in row 1. Each contradiction shows only after that 6 has been
    /// placed, and then cleared from column 1.
    #[rstest]
    fn finds_a_contradiction_in_a_later_turn(_exam: Exam) {
        let corner = Cell::new(0, 0);
        let single = confined(Shape::SIX, Shape::SIX.row_of(corner), 6, &[corner]);
        DEDUCE.on(&single).returns(Outcome::Stalled);

        let two_fives = with(&with(&single, Cell::new(2, 0), &[5, 6]), Cell::new(4, 0), &[5, 6]);
        DEDUCE.on(&two_fives).returns(Outcome::Impossible);

        let mut no_place = single;
        for cell in Shape::SIX.box_of(Cell::new(2, 0)).cells().filter(|cell| cell.column > 0) {
            no_place.remove(cell, 6);
        }
        DEDUCE.on(&no_place).returns(Outcome::Impossible);
    }

    #[rstest]
    fn takes_as_many_turns_as_it_needs(_exam: Exam) {
        for shape in [Shape::FOUR, Shape::SIX, Shape::NINE] {
            DEDUCE.on(&many_turns(shape)).keeps_its_contract();
        }

        // The singles of columns 1 and 4 leave one place for 3 in row 1, with no propagation there.
        let crossing = grid(
            ".     456 456 12456 456 3456 / 23456 . . 13456 . . / 23456 . . 13456 . . /
             23456 .   .   13456 .   .    / 23456 . . 13456 . . / 23456 . . 13456 . .",
        );
        DEDUCE.on(&crossing).returns(Outcome::Stalled);
    }

    #[rstest]
    fn deduces_in_every_shape(_exam: Exam) {
        check::every_shape(&DEDUCE);
        let last = last_cell(EIGHTEEN);
        DEDUCE.on(&unworked(&without(&finished(EIGHTEEN), &[last]))).returns(Outcome::Solved);
        let no_place = confined(EIGHTEEN, EIGHTEEN.box_of(last), 18, &[]);
        DEDUCE.on(&no_place).returns(Outcome::Impossible);
    }

    #[rstest]
    fn deduces_in_generated_grids(exam: Exam) {
        check::generated_inputs(&DEDUCE, &exam);
    }
}
