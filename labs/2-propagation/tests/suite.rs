//! What checkpoint 2 must do, from the smallest step up.
//!
//! Each task begins with an example. You can copy the lines inside it into a test of your own,
//! with `use sudoku_kit::*;`. In a `grid`, each word is one cell's candidates: `.` is every value,
//! and `!` is none.
//!
//! In the other cases, `TASK.on(...)` calls your function and checks its whole contract.

use lab2_propagation::{clear_peers, eliminate, peers, propagate, sweep_cells};
use rstest::{fixture, rstest};
use sudoku_harness::setup::{
    EIGHTEEN, TWELVE, broken_only_in, finished, landmarks, last_cell, open, pairs_only_in,
    pencil_marks, puzzle_with, twice, two_solutions, unworked, upside_down, with, without,
};
use sudoku_harness::tasks::propagation::{
    ClearPeers, Eliminate, Peers, Propagate, SweepCells, chain,
};
use sudoku_harness::{Exam, Example, check};
use sudoku_kit::{Cell, Contradiction, Grid, Outcome, Shape, UnitKind, Value, grid};

const PEERS: Peers = Peers { function: peers };
const ELIMINATE: Eliminate = Eliminate { function: eliminate };
const CLEAR_PEERS: ClearPeers =
    ClearPeers { function: clear_peers, built_on: &[&PEERS, &ELIMINATE] };
const SWEEP_CELLS: SweepCells =
    SweepCells { function: sweep_cells, built_on: &[&PEERS, &ELIMINATE, &CLEAR_PEERS] };
const PROPAGATE: Propagate =
    Propagate { function: propagate, built_on: &[&PEERS, &ELIMINATE, &CLEAR_PEERS, &SWEEP_CELLS] };

const R2C3: Cell = Cell::new(1, 2);

#[fixture]
fn exam() -> Exam {
    Exam::begin(2)
}

/// An open grid, except that `cell` is known.
fn one_known(shape: Shape, cell: Cell, value: Value) -> Grid {
    with(&open(shape), cell, &[value])
}

/// The same grid, after the peers of `cell` have lost its value.
fn cleared(shape: Shape, cell: Cell, value: Value) -> Grid {
    pencil_marks(&puzzle_with(shape, &[(cell, value)]))
}

/// A 25x25 with four known cells. Their peers lose 256 candidates, and a `u8` makes 0 of that.
fn with_256_removals() -> Grid {
    let givens = [1, 2, 3, 4].map(|value| (Cell::new(6 * value, 6 * value), value as Value));
    unworked(&puzzle_with(Shape::TWENTY_FIVE, &givens))
}

/// An open 18x18, except that its last two cells are both known to be 18.
fn with_a_late_repeat() -> Grid {
    twice(EIGHTEEN, [Cell::new(17, 16), Cell::new(17, 17)], 18)
}

mod task_1_peers {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_peers(_exam: Exam) {
        check::example(&PEERS, || {
            let names: Vec<String> =
                peers(Shape::FOUR, Cell::new(0, 0)).iter().map(Cell::to_string).collect();
            assert_eq!(
                names.join(" "),
                "r1c2 r1c3 r1c4 r2c1 r2c2 r3c1 r4c1",
                "In a 4x4, the peers of r1c1 are the other cells of its row, its column and its box."
            );
        });
    }

    #[rstest]
    #[case::in_4x4(Shape::FOUR)]
    #[case::in_6x6(Shape::SIX)]
    #[case::in_9x9(Shape::NINE)]
    #[case::in_25x25(Shape::TWENTY_FIVE)]
    fn peers_share_a_unit(_exam: Exam, #[case] shape: Shape) {
        let step = shape.cell_count().div_ceil(36);
        for cell in shape.cells().step_by(step).chain(landmarks(shape)) {
            let own_box = shape.box_of(cell);
            let shares_a_unit = |other: &Cell| {
                other.row == cell.row || other.column == cell.column || own_box.contains(*other)
            };
            let expected = shape.cells().filter(|&other| other != cell).filter(shares_a_unit);
            PEERS.on(shape, cell).returns(expected.collect());
        }
    }

    #[rstest]
    fn finds_peers_in_every_shape(_exam: Exam) {
        check::every_shape(&PEERS);
    }

    #[rstest]
    fn finds_peers_of_generated_cells(exam: Exam) {
        check::generated_inputs(&PEERS, &exam);
    }
}

mod task_2_eliminate {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_eliminate(_exam: Exam) {
        check::example(&ELIMINATE, || {
            let mut mine = grid("134 . . . / . . . . / . . . . / . . . .");
            let answer = eliminate(&mut mine, Cell::new(0, 0), 3);
            let expected = grid("14 . . . / . . . . / . . . . / . . . .");
            assert_eq!(mine, expected, "r1c1 allowed 1, 3 and 4, and should lose its 3.");
            assert_eq!(answer, Ok(true), "r1c1 lost its 3, and that is a change.");
        });
    }

    #[rstest]
    fn an_absent_value_is_no_change(_exam: Exam) {
        let two_left = with(&open(Shape::FOUR), R2C3, &[2, 3]);
        ELIMINATE.on(&two_left, R2C3, 1).returns(Ok(false));
        ELIMINATE.on(&one_known(Shape::FOUR, R2C3, 2), R2C3, 1).returns(Ok(false));
        ELIMINATE.on(&two_left, R2C3, 2).returns(Ok(true));
    }

    #[rstest]
    fn losing_the_last_candidate_is_an_error(_exam: Exam) {
        let error = Contradiction::NoCandidates(R2C3);
        ELIMINATE.on(&one_known(Shape::FOUR, R2C3, 4), R2C3, 4).returns(Err(error));
        ELIMINATE.on(&open(Shape::FOUR), R2C3, 4).returns(Ok(true));
    }

    #[rstest]
    fn eliminates_in_every_shape(_exam: Exam) {
        check::every_shape(&ELIMINATE);
        let last = last_cell(Shape::TWENTY_FIVE);
        let two_left = with(&open(Shape::TWENTY_FIVE), last, &[9, 25]);
        ELIMINATE.on(&two_left, last, 9).returns(Ok(true));
        ELIMINATE.on(&two_left, last, 25).returns(Ok(true));
    }

    #[rstest]
    fn eliminates_in_generated_grids(exam: Exam) {
        check::generated_inputs(&ELIMINATE, &exam);
    }
}

mod task_3_clear_peers {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_clear_peers(_exam: Exam) {
        check::example(&CLEAR_PEERS, || {
            let mut mine = grid("4 . . . / . . . . / . . . . / . . . .");
            let answer = clear_peers(&mut mine, Cell::new(0, 0));
            let expected = grid("4 123 123 123 / 123 123 . . / 123 . . . / 123 . . .");
            assert_eq!(mine, expected, "r1c1 is 4, so its seven peers should lose their 4.");
            assert_eq!(answer, Ok(true), "The peers of r1c1 lost their 4, and that is a change.");
        });
    }

    #[rstest]
    #[case::in_6x6(Shape::SIX)]
    #[case::in_25x25(Shape::TWENTY_FIVE)]
    fn peers_lose_a_known_value(_exam: Exam, #[case] shape: Shape) {
        for (cell, value) in landmarks(shape).into_iter().rev().zip(shape.values().rev()) {
            let start = one_known(shape, cell, value);
            CLEAR_PEERS.on(&start, cell).returns(Ok(true)).and_leaves(&cleared(shape, cell, value));
        }
    }

    #[rstest]
    fn an_open_cell_clears_nothing(_exam: Exam) {
        let start = with(&open(Shape::FOUR), R2C3, &[1, 2]);
        CLEAR_PEERS.on(&start, R2C3).returns(Ok(false)).and_leaves(&start);
        CLEAR_PEERS.on(&one_known(Shape::FOUR, R2C3, 1), R2C3).returns(Ok(true));
    }

    #[rstest]
    fn one_changed_peer_is_a_change(_exam: Exam) {
        let cleared = cleared(Shape::FOUR, R2C3, 3);
        CLEAR_PEERS.on(&cleared, R2C3).returns(Ok(false));
        for peer in Shape::FOUR.cells().filter(|&cell| cleared.candidates(cell).len() == 3) {
            CLEAR_PEERS.on(&with(&cleared, peer, &[1, 2, 3, 4]), R2C3).returns(Ok(true));
        }
    }

    #[rstest]
    fn an_equal_peer_is_an_error(_exam: Exam) {
        let shape = Shape::FOUR;
        for [cell, peer] in shape.units().flat_map(|unit| pairs_only_in(shape, unit)) {
            let error = Contradiction::NoCandidates(peer);
            CLEAR_PEERS.on(&twice(shape, [cell, peer], 2), cell).returns(Err(error));
            CLEAR_PEERS.on(&one_known(shape, cell, 2), cell).returns(Ok(true));
        }
    }

    #[rstest]
    fn clears_peers_in_every_shape(_exam: Exam) {
        check::every_shape(&CLEAR_PEERS);
    }

    #[rstest]
    fn clears_peers_in_generated_grids(exam: Exam) {
        check::generated_inputs(&CLEAR_PEERS, &exam);
    }
}

mod task_4_sweep_cells {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_sweep_cells(_exam: Exam) {
        check::example(&SWEEP_CELLS, || {
            let mut mine = grid("4 . . . / . . . . / . . 1 . / . . . .");
            let answer = sweep_cells(&mut mine);
            let expected = grid("4 123 23 123 / 123 123 234 . / 23 234 1 234 / 123 . 234 234");
            assert_eq!(
                mine, expected,
                "The peers of r1c1 should lose 4, and those of r3c3 should lose 1."
            );
            assert_eq!(answer, Ok(true), "The sweep removed candidates, and that is a change.");
        });
    }

    #[rstest]
    fn a_sweep_reaches_every_cell(_exam: Exam) {
        let shape = Shape::SIX;
        for (cell, value) in shape.cells().zip(shape.values().cycle()) {
            let end = cleared(shape, cell, value);
            SWEEP_CELLS.on(&one_known(shape, cell, value)).returns(Ok(true)).and_leaves(&end);
            SWEEP_CELLS.on(&end).returns(Ok(false));
        }
    }

    /// In the 25x25s, 256 or more known cells each remove something.
    #[rstest]
    fn a_sweep_clears_around_every_given(_exam: Exam) {
        for example in Example::fixed("hidden-6x6", 8) {
            SWEEP_CELLS.on(&example.start()).returns(Ok(true));
        }
        let shape = Shape::TWENTY_FIVE;
        for known in [256, 275] {
            let blanks: Vec<Cell> = shape.cells().take(shape.cell_count() - known).collect();
            SWEEP_CELLS.on(&unworked(&without(&finished(shape), &blanks))).returns(Ok(true));
        }
        SWEEP_CELLS.on(&with_256_removals()).returns(Ok(true));
    }

    /// The error may name either cell.
    #[rstest]
    fn a_sweep_passes_an_error_on(_exam: Exam) {
        let shape = Shape::FOUR;
        for pair in shape.units().flat_map(|unit| pairs_only_in(shape, unit)) {
            SWEEP_CELLS.on(&twice(shape, pair, 2)).keeps_its_contract();
        }
        SWEEP_CELLS.on(&with_a_late_repeat()).keeps_its_contract();
        SWEEP_CELLS.on(&one_known(shape, R2C3, 2)).returns(Ok(true));
    }

    #[rstest]
    fn sweeps_grids_of_every_shape(_exam: Exam) {
        check::every_shape(&SWEEP_CELLS);
        for shape in [TWELVE, Shape::SIXTEEN, Shape::TWENTY_FIVE] {
            let last = last_cell(shape);
            let largest = *shape.values().end();
            let start = one_known(shape, last, largest);
            SWEEP_CELLS.on(&start).returns(Ok(true)).and_leaves(&cleared(shape, last, largest));
        }
    }

    #[rstest]
    fn sweeps_generated_grids(exam: Exam) {
        check::generated_inputs(&SWEEP_CELLS, &exam);
    }
}

mod task_5_propagate {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_propagate(_exam: Exam) {
        check::example(&PROPAGATE, || {
            let mut mine = grid("2 . . . / . . . 4 / . . . 1 / 4 . . .");
            let outcome = propagate(&mut mine);
            let expected = grid("2 4 1 3 / 1 3 2 4 / 3 2 4 1 / 4 1 3 2");
            assert_eq!(mine, expected, "Repeated sweeps solve `2... ...4 ...1 4...`.");
            assert_eq!(outcome, Outcome::Solved, "Every cell is known, and no rule is broken.");
        });
    }

    #[rstest]
    #[case::a_6x6("chain-6x6", 4)]
    #[case::a_9x9("chain-9x9", 2)]
    fn solves(_exam: Exam, #[case] name: &str, #[case] shuffles: u64) {
        for example in Example::fixed(name, shuffles) {
            let solved = unworked(&example.solution());
            PROPAGATE.on(&example.start()).returns(Outcome::Solved).and_leaves(&solved);
        }
    }

    #[rstest]
    fn the_last_cells_of_a_large_grid_decide(_exam: Exam) {
        let shape = Shape::TWENTY_FIVE;
        let start = unworked(&without(&finished(shape), &[last_cell(shape)]));
        PROPAGATE.on(&start).returns(Outcome::Solved).and_leaves(&unworked(&finished(shape)));
        PROPAGATE.on(&pencil_marks(&two_solutions(EIGHTEEN))).returns(Outcome::Stalled);
    }

    /// These rules cannot finish this puzzle, so a loop that waits for a solved grid never ends.
    /// Stalling, with exactly the right candidates left, is the right answer.
    #[rstest]
    #[case::a_6x6("hidden-6x6", 6)]
    #[case::a_9x9("hidden-9x9", 1)]
    fn stalls_on(_exam: Exam, #[case] name: &str, #[case] shuffles: u64) {
        for example in Example::fixed(name, shuffles) {
            PROPAGATE
                .on(&example.start())
                .returns(Outcome::Stalled)
                .and_leaves(&example.propagated());
        }
    }

    #[rstest]
    fn a_broken_grid_is_impossible(_exam: Exam) {
        let solution = Example::named("chain-4x4").solution();
        PROPAGATE.on(&unworked(&solution)).returns(Outcome::Solved);
        PROPAGATE.on(&broken_only_in(&solution, UnitKind::Box)).returns(Outcome::Impossible);
        PROPAGATE.on(&with(&open(Shape::FOUR), R2C3, &[])).returns(Outcome::Impossible);
    }

    #[rstest]
    fn a_later_contradiction_is_impossible_too(_exam: Exam) {
        for example in Example::fixed("dead-end-6x6", 3) {
            PROPAGATE.on(&example.start()).returns(Outcome::Impossible);
            // The work that a contradiction cut short must not be left for the next call.
            PROPAGATE.on(&open(Shape::FOUR)).returns(Outcome::Stalled);
        }
        PROPAGATE.on(&open(Shape::SIX)).returns(Outcome::Stalled);

        // One sweep makes every cell known. Two peers become equal after it has passed them.
        let full_but_wrong = grid("14 23 2 4 / 34 14 1 3 / 2 34 3 1 / 23 1 4 2");
        PROPAGATE.on(&full_but_wrong).returns(Outcome::Impossible);
        PROPAGATE.on(&upside_down(&full_but_wrong)).returns(Outcome::Impossible);
    }

    /// Each cell here becomes known just after a sweep has passed it.
    #[rstest]
    fn sweeps_as_often_as_it_takes(_exam: Exam) {
        PROPAGATE.on(&chain(Shape::NINE, 15)).returns(Outcome::Stalled);
        PROPAGATE.on(&upside_down(&chain(Shape::NINE, 36))).returns(Outcome::Stalled);
        PROPAGATE.on(&chain(Shape::SIXTEEN, 120)).returns(Outcome::Stalled);
    }

    #[rstest]
    fn propagates_in_every_shape(_exam: Exam) {
        check::every_shape(&PROPAGATE);
        PROPAGATE.on(&with_a_late_repeat()).returns(Outcome::Impossible);
        let emptied = with(&open(EIGHTEEN), last_cell(EIGHTEEN), &[]);
        PROPAGATE.on(&emptied).returns(Outcome::Impossible);
    }

    #[rstest]
    fn propagates_in_generated_grids(exam: Exam) {
        check::generated_inputs(&PROPAGATE, &exam);
    }
}
