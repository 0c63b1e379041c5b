//! What checkpoint 3 must do, from the smallest step up.
//!
//! Each task begins with an example that you can copy into a test of your own. In a `grid`, each
//! word is one cell's candidates: `.` is every value, and `!` is none.

use lab3_hidden_singles::{deduce, place_single, places, sweep_units};
use rstest::{fixture, rstest};
use sudoku_harness::generated::{compare, compare_on, many_rounds};
use sudoku_harness::judge::hidden_singles::{self as judge, Singles};
use sudoku_harness::setup::{confined, grid, open, pencil_marks, units, with};
use sudoku_harness::{Exam, Example, Function};
use sudoku_kit::{Cell, Outcome, Puzzle, Shape, UnitKind};

const PLACES: Function = Function::Places(places);
const PLACE_SINGLE: Function = Function::PlaceSingle(place_single);
const SWEEP_UNITS: Function = Function::SweepUnits(sweep_units);
const DEDUCE: Function = Function::Deduce(deduce);

#[fixture]
fn exam() -> Exam {
    Exam::begin(3).of(&[PLACES, PLACE_SINGLE, SWEEP_UNITS, DEDUCE])
}

mod task_1_places {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_places(_exam: Exam) {
        let grid = grid("13 12 24 234 / . . . . / . . . . / . . . .");
        let mut cells = places(&grid, grid.shape().row_of(Cell::new(0, 0)), 3);
        cells.sort();
        assert_eq!(
            cells,
            [Cell::new(0, 0), Cell::new(0, 3)],
            "In the row `13 12 24 234`, two cells allow 3."
        );
    }

    #[rstest]
    #[case::in_6x6(Shape::SIX)]
    #[case::in_16x16(Shape::SIXTEEN)]
    fn allow_the_value(_exam: Exam, #[case] shape: Shape) {
        for (unit, value) in shape.units_of(Cell::new(3, 4)).zip(shape.values().rev()) {
            let cells: Vec<Cell> = unit.cells().collect();
            for kept in [&cells[..], &cells[1..3], &[]] {
                judge::one_value(PLACES, &confined(shape, unit, value, kept), unit, value);
            }
        }
    }

    #[rstest]
    fn include_a_known_cell(_exam: Exam) {
        let (shape, cell) = (Shape::FOUR, Cell::new(1, 2));
        judge::one_value(PLACES, &with(&open(shape), cell, &[2]), shape.row_of(cell), 2);
    }

    #[rstest]
    fn are_listed_in_generated_grids(exam: Exam) {
        compare(&exam, PLACES);
    }
}

mod task_2_place_single {
    use super::*;
    use pretty_assertions::assert_eq;

    /// Expects the right thing to be done about 4 in the top row, which holds `cells`.
    fn expect_of_row(cells: &str) {
        let grid = grid(&format!("{cells} / . . . . / . . . . / . . . ."));
        judge::one_value(PLACE_SINGLE, &grid, grid.shape().row_of(Cell::new(0, 0)), 4);
    }

    /// Doing nothing is right only for a function that does something when it should.
    fn expect_a_single_placed() {
        expect_of_row("12 134 23 13");
    }

    #[rstest]
    fn example_of_place_single(_exam: Exam) {
        let mut mine = grid("12 134 23 13 / . . . . / . . . . / . . . .");
        let answer = place_single(&mut mine, Shape::FOUR.row_of(Cell::new(0, 0)), 4);
        let expected = grid("12 4 23 13 / . . . . / . . . . / . . . .");
        assert_eq!(
            mine, expected,
            "In the row `12 134 23 13`, only r1c2 allows 4, so it should become 4."
        );
        assert_eq!(answer, Ok(true), "r1c2 became 4, and that is a change.");
    }

    #[rstest]
    fn two_places_decide_nothing(_exam: Exam) {
        expect_of_row("12 134 234 13");
        expect_of_row("12 4 234 13");
        expect_a_single_placed();
    }

    #[rstest]
    fn a_placed_value_is_no_change(_exam: Exam) {
        expect_of_row("12 4 23 13");
        expect_a_single_placed();
    }

    #[rstest]
    fn no_place_is_a_contradiction(_exam: Exam) {
        expect_of_row("12 13 23 13");
        expect_a_single_placed();
    }

    #[rstest]
    fn places_in_generated_grids(exam: Exam) {
        compare(&exam, PLACE_SINGLE);
    }
}

mod task_3_sweep_units {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_sweep_units(_exam: Exam) {
        let mut mine = grid("123 . 123 123 / . . . . / . . . . / . . . .");
        let answer = sweep_units(&mut mine);
        let expected = grid("123 4 123 123 / . . . . / . . . . / . . . .");
        assert_eq!(
            mine, expected,
            "r1c2 is the only place for 4 in row 1, and there is no other single."
        );
        assert_eq!(answer, Ok(true), "r1c2 became 4, and that is a change.");
    }

    #[rstest]
    #[case::row(UnitKind::Row)]
    #[case::column(UnitKind::Column)]
    #[case::a_box(UnitKind::Box)]
    fn finds_a_single_in(_exam: Exam, #[case] kind: UnitKind) {
        for shape in [Shape::FOUR, Shape::SIX] {
            for (unit, value) in units(shape, kind).into_iter().zip(shape.values()) {
                for cell in unit.cells().step_by(shape.size() - 1) {
                    judge::sweep_finds(sweep_units, shape, unit, cell, value);
                }
            }
        }
    }

    #[rstest]
    fn tries_large_values(exam: Exam) {
        for shape in [Shape::FOUR, Shape::TWENTY_FIVE] {
            let (cell, value) = (Cell::new(shape.size() - 2, 1), *shape.values().end());
            judge::sweep_finds(sweep_units, shape, shape.row_of(cell), cell, value);
            exam.begin_stress_test();
        }
    }

    #[rstest]
    fn places_every_single_and_no_more(_exam: Exam) {
        let shape = Shape::SIX;
        judge::sweep_finds_both(sweep_units, shape, [(Cell::new(0, 1), 2), (Cell::new(4, 4), 3)]);
        judge::sweep(sweep_units, &grid("123 . 12 12 / . . . . / . . . . / . . . ."));
        judge::sweep(sweep_units, &grid("123 124 12 12 / . . . . / . . . . / . . . ."));
        judge::sweep_finds_nothing(sweep_units, &Example::named("wall-6x6").deduced());
    }

    #[rstest]
    fn hands_on_a_contradiction(_exam: Exam) {
        let shape = Shape::SIX;
        judge::sweep(sweep_units, &confined(shape, shape.row_of(Cell::new(2, 0)), 3, &[]));
        judge::sweep(sweep_units, &grid("123 . 123 123 / . . . . / . . . . / . . . ."));
    }

    /// 3 and 4 have the same only place. Once either is put there, the other has none.
    #[rstest]
    fn sees_what_it_has_just_placed(_exam: Exam) {
        judge::sweep(sweep_units, &grid("12 . 12 12 / . . . . / . . . . / . . . ."));
        judge::sweep(sweep_units, &grid("123 . 123 123 / . . . . / . . . . / . . . ."));
    }

    #[rstest]
    fn sweeps_units_of_generated_grids(exam: Exam) {
        compare(&exam, SWEEP_UNITS);
    }
}

mod task_4_deduce {
    use super::*;
    use pretty_assertions::assert_eq;

    const SINGLES: Singles = Singles { deduce, sweep_units };

    /// Expects the end of the named example, in this many shuffles.
    fn expect_end_of(name: &str, count: u64) {
        for example in Example::fixed(name, count) {
            SINGLES.ends_at(&example.start(), &example.deduced());
        }
    }

    #[rstest]
    fn example_of_deduce(_exam: Exam) {
        let mut mine = grid("123 . 123 123 / . . . . / . . . . / . . . .");
        let outcome = deduce(&mut mine);
        let expected = grid("123 4 123 123 / 123 123 . . / . 123 . . / . 123 . .");
        assert_eq!(
            mine, expected,
            "r1c2 is the only place for 4 in row 1. Then its peers should lose 4."
        );
        assert_eq!(outcome, Outcome::Stalled, "Cells are still open, and neither rule can go on.");
    }

    #[rstest]
    #[case::a_6x6("hidden-6x6", 6)]
    #[case::a_9x9("hidden-9x9", 2)]
    fn solves(exam: Exam, #[case] example: &str, #[case] count: u64) {
        expect_end_of("hidden-6x6", 1);
        exam.begin_stress_test();
        expect_end_of(example, count);
    }

    #[rstest]
    fn follows_up_a_large_single(exam: Exam) {
        for shape in [Shape::FOUR, Shape::SIXTEEN] {
            let (cell, value) = (Cell::new(shape.size() - 2, 1), *shape.values().end());
            let mut placed = Puzzle::blank(shape);
            placed.set(cell, Some(value));
            SINGLES.ends_at(
                &confined(shape, shape.row_of(cell), value, &[cell]),
                &pencil_marks(&placed),
            );
            exam.begin_stress_test();
        }
    }

    /// These rules cannot finish this puzzle, so a loop that waits for a solved grid never ends.
    /// Stalling, with exactly the right candidates left, is the right answer.
    #[rstest]
    #[case::a_6x6("wall-6x6", 6)]
    #[case::a_9x9("wall-9x9", 2)]
    fn stalls_on(exam: Exam, #[case] example: &str, #[case] count: u64) {
        expect_end_of("wall-6x6", 1);
        exam.begin_stress_test();
        expect_end_of(example, count);
    }

    #[rstest]
    #[case::an_empty_cell("dead-end-6x6")]
    #[case::no_place("no-place-6x6")]
    fn refutes(_exam: Exam, #[case] example: &str) {
        for example in Example::fixed(example, 3) {
            SINGLES.refutes(&example.start());
        }
        SINGLES.ends_at(&open(Shape::SIX), &open(Shape::SIX));
    }

    #[rstest]
    fn takes_as_many_turns_as_it_needs(exam: Exam) {
        compare_on(&exam, DEDUCE, &many_rounds(Shape::FOUR));
        exam.begin_stress_test();
        exam.expect_long_work();
        compare_on(&exam, DEDUCE, &many_rounds(Shape::SIX));
        compare_on(&exam, DEDUCE, &many_rounds(Shape::NINE));
    }

    #[rstest]
    fn deduces_in_generated_grids(exam: Exam) {
        compare(&exam, DEDUCE);
    }
}
