//! What checkpoint 2 must do, from the smallest step up.
//!
//! Each task begins with an example that you can copy into a test of your own. In a `grid`, each
//! word is one cell's candidates: `.` is every value, and `!` is none.

use lab2_propagation::{clear_peers, eliminate, peers, propagate, sweep_cells};
use rstest::{fixture, rstest};
use sudoku_harness::generated::{chain, compare, compare_on};
use sudoku_harness::judge::propagation::{self as judge, Propagation};
use sudoku_harness::setup::{
    broken_only_in, grid, landmarks, open, pairs_only_in, pencil_marks, twice, upside_down, with,
};
use sudoku_harness::{Exam, Example, Function};
use sudoku_kit::{Cell, Grid, Outcome, Puzzle, Shape, UnitKind, Value};

const PEERS: Function = Function::Peers(peers);
const ELIMINATE: Function = Function::Eliminate(eliminate);
const CLEAR_PEERS: Function = Function::ClearPeers(clear_peers);
const SWEEP_CELLS: Function = Function::SweepCells(sweep_cells);
const PROPAGATE: Function = Function::Propagate(propagate);

#[fixture]
fn exam() -> Exam {
    Exam::begin(2).of(&[PEERS, ELIMINATE, CLEAR_PEERS, SWEEP_CELLS, PROPAGATE])
}

/// A grid whose one known cell has had its peers cleared.
fn cleared(shape: Shape, cell: Cell, value: Value) -> Grid {
    let mut puzzle = Puzzle::blank(shape);
    puzzle.set(cell, Some(value));
    pencil_marks(&puzzle)
}

mod task_1_peers {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_peers(_exam: Exam) {
        let names: Vec<String> =
            peers(Shape::FOUR, Cell::new(0, 0)).iter().map(Cell::to_string).collect();
        assert_eq!(
            names.join(" "),
            "r1c2 r1c3 r1c4 r2c1 r2c2 r3c1 r4c1",
            "In a 4x4, the peers of r1c1 are the other cells of its row, its column and its box."
        );
    }

    #[rstest]
    #[case::row(UnitKind::Row)]
    #[case::column(UnitKind::Column)]
    #[case::the_box(UnitKind::Box)]
    fn include_the(_exam: Exam, #[case] kind: UnitKind) {
        for cell in Shape::FOUR.cells() {
            judge::peers_include(peers, Shape::FOUR, cell, kind);
        }
    }

    #[rstest]
    fn leave_out_the_cell_itself(_exam: Exam) {
        for cell in Shape::FOUR.cells() {
            judge::not_own_peer(peers, Shape::FOUR, cell);
        }
    }

    #[rstest]
    #[case::in_6x6(Shape::SIX)]
    #[case::in_9x9(Shape::NINE)]
    #[case::in_25x25(Shape::TWENTY_FIVE)]
    fn are_exactly_those(exam: Exam, #[case] shape: Shape) {
        for shape in [Shape::FOUR, shape] {
            for cell in
                shape.cells().step_by(shape.cell_count().div_ceil(36)).chain(landmarks(shape))
            {
                judge::exact_peers(peers, shape, cell);
            }
            exam.begin_stress_test();
        }
    }

    #[rstest]
    fn are_right_in_generated_shapes(exam: Exam) {
        compare(&exam, PEERS);
    }
}

mod task_2_eliminate {
    use super::*;
    use pretty_assertions::assert_eq;

    const SHAPE: Shape = Shape::FOUR;

    #[rstest]
    fn example_of_eliminate(_exam: Exam) {
        let mut mine = grid("134 . . . / . . . . / . . . . / . . . .");
        let answer = eliminate(&mut mine, Cell::new(0, 0), 3);
        assert_eq!(
            mine,
            grid("14 . . . / . . . . / . . . . / . . . ."),
            "r1c1 had {{1, 3, 4}}, and should lose its 3."
        );
        assert_eq!(answer, Ok(true), "r1c1 lost its 3, and that is a change.");
    }

    #[rstest]
    fn an_absent_value_is_no_change(_exam: Exam) {
        let cell = Cell::new(1, 2);
        let grid = with(&open(SHAPE), cell, &[2, 3]);
        judge::eliminate(eliminate, &grid, cell, 1);
        judge::eliminate(eliminate, &with(&grid, cell, &[2]), cell, 1);
        judge::eliminate(eliminate, &grid, cell, 2);
    }

    #[rstest]
    fn the_last_one_is_a_contradiction(_exam: Exam) {
        let cell = Cell::new(1, 2);
        judge::eliminate(eliminate, &with(&open(SHAPE), cell, &[4]), cell, 4);
        judge::eliminate(eliminate, &open(SHAPE), cell, 4);
    }

    #[rstest]
    fn eliminates_in_generated_grids(exam: Exam) {
        compare(&exam, ELIMINATE);
    }
}

mod task_3_clear_peers {
    use super::*;
    use pretty_assertions::assert_eq;

    const SHAPE: Shape = Shape::FOUR;

    #[rstest]
    fn example_of_clear_peers(_exam: Exam) {
        let mut mine = grid("4 . . . / . . . . / . . . . / . . . .");
        let answer = clear_peers(&mut mine, Cell::new(0, 0));
        let expected = grid("4 123 123 123 / 123 123 . . / 123 . . . / 123 . . .");
        assert_eq!(mine, expected, "r1c1 is 4, so its seven peers should lose their 4.");
        assert_eq!(answer, Ok(true), "The peers of r1c1 lost their 4, and that is a change.");
    }

    #[rstest]
    #[case::in_6x6(Shape::SIX)]
    #[case::in_16x16(Shape::SIXTEEN)]
    fn a_known_value_leaves(exam: Exam, #[case] shape: Shape) {
        for shape in [Shape::FOUR, shape] {
            let grid = open(shape);
            for (cell, value) in landmarks(shape).into_iter().rev().zip(shape.values().rev()) {
                judge::clear_peers(clear_peers, &with(&grid, cell, &[value]), cell);
            }
            exam.begin_stress_test();
        }
    }

    #[rstest]
    fn an_open_cell_clears_nothing(_exam: Exam) {
        let cell = Cell::new(1, 2);
        judge::clear_peers(clear_peers, &with(&open(SHAPE), cell, &[1, 2]), cell);
        judge::clear_peers(clear_peers, &with(&open(SHAPE), cell, &[1]), cell);
    }

    #[rstest]
    fn any_one_peer_is_a_change(_exam: Exam) {
        let cell = Cell::new(1, 2);
        let cleared = cleared(SHAPE, cell, 3);
        judge::clear_peers(clear_peers, &cleared, cell);
        for other in SHAPE.cells().filter(|&other| other != cell) {
            judge::clear_peers(clear_peers, &with(&cleared, other, &[1, 2, 3, 4]), cell);
        }
    }

    #[rstest]
    fn an_equal_peer_is_a_contradiction(_exam: Exam) {
        for pair in SHAPE.units().flat_map(|unit| pairs_only_in(SHAPE, unit)) {
            judge::clear_peers(clear_peers, &twice(SHAPE, pair, 2), pair[0]);
            judge::clear_peers(clear_peers, &with(&open(SHAPE), pair[0], &[2]), pair[0]);
        }
    }

    #[rstest]
    fn clears_peers_in_generated_grids(exam: Exam) {
        compare(&exam, CLEAR_PEERS);
    }
}

mod task_4_sweep_cells {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_sweep_cells(_exam: Exam) {
        let mut mine = grid("4 . . . / . . . . / . . 1 . / . . . .");
        let answer = sweep_cells(&mut mine);
        let expected = grid("4 123 23 123 / 123 123 234 . / 23 234 1 234 / 123 . 234 234");
        assert_eq!(
            mine, expected,
            "The peers of r1c1 should lose 4, and those of r3c3 should lose 1."
        );
        assert_eq!(answer, Ok(true), "The sweep removed candidates, and that is a change.");
    }

    #[rstest]
    fn reaches_every_cell(exam: Exam) {
        let shape = Shape::SIX;
        for (cell, value) in shape.cells().zip(shape.values().cycle()) {
            judge::sweep(sweep_cells, &with(&open(shape), cell, &[value]));
            judge::sweep(sweep_cells, &cleared(shape, cell, value));
        }
        exam.begin_stress_test();
        let (large, last) = (Shape::SIXTEEN, Cell::new(15, 15));
        judge::sweep(sweep_cells, &with(&open(large), last, &[16]));
    }

    #[rstest]
    fn clears_around_every_given(_exam: Exam) {
        for example in Example::fixed("hidden-6x6", 8) {
            judge::sweep_of_example(sweep_cells, &example);
        }
    }

    #[rstest]
    fn hands_on_a_contradiction(_exam: Exam) {
        let shape = Shape::FOUR;
        for pair in shape.units().flat_map(|unit| pairs_only_in(shape, unit)) {
            judge::sweep(sweep_cells, &twice(shape, pair, 2));
        }
        judge::sweep(sweep_cells, &with(&open(shape), Cell::new(1, 1), &[2]));
    }

    #[rstest]
    fn sweeps_generated_grids(exam: Exam) {
        compare(&exam, SWEEP_CELLS);
    }
}

mod task_5_propagate {
    use super::*;
    use pretty_assertions::assert_eq;

    const PROPAGATION: Propagation = Propagation { propagate, sweep_cells };

    /// Expects the end of the named example, in this many shuffles.
    fn expect_end_of(name: &str, count: u64) {
        for example in Example::fixed(name, count) {
            PROPAGATION.ends_at(&example.start(), &example.propagated());
        }
    }

    #[rstest]
    fn example_of_propagate(_exam: Exam) {
        let mut mine = grid("2 . . . / . . . 4 / . . . 1 / 4 . . .");
        let outcome = propagate(&mut mine);
        let expected = grid("2 4 1 3 / 1 3 2 4 / 3 2 4 1 / 4 1 3 2");
        assert_eq!(mine, expected, "Repeated sweeps solve `2... ...4 ...1 4...`.");
        assert_eq!(outcome, Outcome::Solved, "Every cell is known, and no rule is broken.");
    }

    #[rstest]
    #[case::a_6x6("chain-6x6", 4)]
    #[case::a_9x9("chain-9x9", 2)]
    #[case::a_16x16("gentle-16x16", 1)]
    fn solves(exam: Exam, #[case] example: &str, #[case] count: u64) {
        expect_end_of("chain-6x6", 1);
        exam.begin_stress_test();
        expect_end_of(example, count);
    }

    /// These rules cannot finish this puzzle, so a loop that waits for a solved grid never ends.
    /// Stalling, with exactly the right candidates left, is the right answer.
    #[rstest]
    #[case::a_6x6("hidden-6x6", 6)]
    #[case::a_9x9("hidden-9x9", 1)]
    fn stalls_on(exam: Exam, #[case] example: &str, #[case] count: u64) {
        expect_end_of("hidden-6x6", 2);
        exam.begin_stress_test();
        expect_end_of(example, count);
    }

    #[rstest]
    fn stalls_on_the_largest_grid(exam: Exam) {
        for shape in [Shape::FOUR, Shape::TWENTY_FIVE] {
            let (last, value) =
                (Cell::new(shape.size() - 1, shape.size() - 1), *shape.values().end());
            PROPAGATION.ends_at(&with(&open(shape), last, &[value]), &cleared(shape, last, value));
            exam.begin_stress_test();
        }
    }

    #[rstest]
    fn refutes_a_grid_that_is_broken(_exam: Exam) {
        let example = Example::named("chain-4x4");
        let solved = example.propagated();
        PROPAGATION.ends_at(&solved, &solved);
        PROPAGATION.refutes(&broken_only_in(&example.solution(), UnitKind::Box));
        PROPAGATION.refutes(&with(&open(Shape::FOUR), Cell::new(1, 2), &[]));
    }

    #[rstest]
    fn refutes_a_hidden_dead_end(_exam: Exam) {
        for example in Example::fixed("dead-end-6x6", 3) {
            PROPAGATION.refutes(&example.start());
        }
        PROPAGATION.ends_at(&open(Shape::SIX), &open(Shape::SIX));
    }

    /// Each cell here becomes known just after a sweep has passed it.
    #[rstest]
    fn sweeps_as_often_as_it_takes(exam: Exam) {
        let short = chain(Shape::NINE, 15);
        compare_on(&exam, PROPAGATE, &short);
        exam.begin_stress_test();
        compare_on(&exam, PROPAGATE, &upside_down(&chain(Shape::NINE, 36)));
        compare_on(&exam, PROPAGATE, &chain(Shape::SIXTEEN, 120));
    }

    #[rstest]
    fn propagates_in_generated_grids(exam: Exam) {
        compare(&exam, PROPAGATE);
    }
}
