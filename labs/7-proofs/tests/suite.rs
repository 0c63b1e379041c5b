//! What checkpoint 7 must do, from the smallest step up.
//!
//! Each task begins with an example. You can copy the lines inside it into a test of your own,
//! with `use sudoku_kit::*;`.
//!
//! In the other cases, `TASK.on(...)` calls your function and checks its whole contract.

use lab7_proofs::{clash, counterexample, find_proofs, locked_candidates, naked_pairs, ways};
use rstest::{fixture, rstest};
use sudoku_harness::setup::{
    EIGHTEEN, TALL_SIX, TWELVE, WIDE_TWELVE, confined, finished, last_cell, open, reopened,
    stalled, unworked, with,
};
use sudoku_harness::tasks::proofs::{
    Clash, Counterexample, FindProofs, LockedCandidates, NakedPairs, Ways,
};
use sudoku_harness::{Exam, Example, check};
use sudoku_kit::proofs::{Need, Proof};
use sudoku_kit::{Cell, Grid, Shape, Unit, Value, grid};

const WAYS: Ways = Ways { function: ways };
const CLASH: Clash = Clash { function: clash };
const COUNTEREXAMPLE: Counterexample =
    Counterexample { function: counterexample, built_on: &[&WAYS, &CLASH] };
const LOCKED: LockedCandidates =
    LockedCandidates { function: locked_candidates, built_on: &[&WAYS, &CLASH] };
const NAKED_PAIRS: NakedPairs = NakedPairs { function: naked_pairs, built_on: &[&WAYS, &CLASH] };
const FIND_PROOFS: FindProofs = FindProofs {
    function: find_proofs,
    built_on: &[&WAYS, &CLASH, &COUNTEREXAMPLE, &LOCKED, &NAKED_PAIRS],
};

const R1C1: Cell = Cell::new(0, 0);
const R1C2: Cell = Cell::new(0, 1);

#[fixture]
fn exam() -> Exam {
    Exam::begin(7)
}

/// The named puzzle, where deduction stalls.
fn wall(name: &str) -> Grid {
    stalled(&Example::named(name).puzzle)
}

/// A grid in which one value of the last box has a place in each cell of the box's longer side, and
/// no other. Every proof with one need has that many ways.
fn locked_along_a_side(box_height: usize, box_width: usize) -> Grid {
    let shape = Shape::new(box_height, box_width).unwrap();
    let solution = finished(shape);
    let last = last_cell(shape);
    let line = if box_width >= box_height { shape.row_of(last) } else { shape.column_of(last) };
    let (mut cells, others): (Vec<Cell>, Vec<Cell>) =
        shape.box_of(last).cells().partition(|&cell| line.contains(cell));
    cells.push(others[0]);
    let values: Vec<Value> = cells.iter().filter_map(|&cell| solution.given(cell)).collect();
    let mut grid = reopened(shape, &values);
    grid.remove(others[0], values[0]);
    grid
}

mod task_1_ways {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_ways(_exam: Exam) {
        check::example(&WAYS, || {
            let grid = grid(". 24 . . / . . . . / . . . . / . . . .");
            let cell = Cell::new(0, 1);
            let mut found = ways(&grid, Need::Cell(cell));
            found.sort();
            assert_eq!(found, [(cell, 2), (cell, 4)], "r1c2 allows 2 and 4.");
        });
    }

    #[rstest]
    fn a_known_cell_is_a_way_too(_exam: Exam) {
        let grid = grid("3 23 12 14 / . . . . / . . . . / . . . .");
        WAYS.on(&grid, Need::Cell(R1C1)).returns(vec![(R1C1, 3)]);
        WAYS.on(&grid, Need::Unit(Shape::FOUR.row_of(R1C1), 3)).returns(vec![(R1C1, 3), (R1C2, 3)]);
    }

    #[rstest]
    fn lists_ways_in_every_shape(_exam: Exam) {
        check::every_shape(&WAYS);
        // These two have the same size, but not the same boxes.
        for shape in [Shape::SIX, TALL_SIX] {
            for unit in shape.units() {
                WAYS.on(&open(shape), Need::Unit(unit, 1)).keeps_its_contract();
            }
        }
        let shape = Shape::TWENTY_FIVE;
        let last = last_cell(shape);
        let unit = shape.box_of(last);
        WAYS.on(&open(shape), Need::Cell(last))
            .returns(shape.values().map(|it| (last, it)).collect());
        WAYS.on(&open(shape), Need::Unit(unit, 25))
            .returns(unit.cells().map(|it| (it, 25)).collect());
    }

    #[rstest]
    fn lists_ways_in_generated_grids(exam: Exam) {
        check::generated_inputs(&WAYS, &exam);
    }
}

mod task_2_clash {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_clash(_exam: Exam) {
        check::example(&CLASH, || {
            let three = (Cell::new(0, 0), 3);
            let answers = [3, 4].map(|value| clash(Shape::FOUR, three, (Cell::new(0, 1), value)));
            assert_eq!(answers, [true, false], "3 in r1c1 clashes with 3 in r1c2, but not with 4.");
        });
    }

    #[rstest]
    fn different_values_clash_in_one_cell(_exam: Exam) {
        CLASH.on(Shape::FOUR, (R1C1, 3), (R1C1, 4)).returns(true);
        CLASH.on(Shape::FOUR, (R1C1, 3), (R1C1, 3)).returns(false);
    }

    #[rstest]
    fn equal_values_clash_in_a_unit_of_any_shape(_exam: Exam) {
        check::every_shape(&CLASH);
        for (height, width) in [(2, 3), (4, 3), (5, 5), (2, 12), (11, 2)] {
            let shape = Shape::new(height, width).unwrap();
            let last = last_cell(shape);
            let largest = *shape.values().end();
            for cell in shape.cells().filter(|&cell| cell != last) {
                let shares_a_unit = shape.units_of(last).any(|unit| unit.contains(cell));
                CLASH.on(shape, (last, largest), (cell, largest)).returns(shares_a_unit);
            }
            for value in 1..largest {
                CLASH.on(shape, (R1C1, value), (R1C2, largest)).returns(false);
                CLASH.on(shape, (last, value), (last, largest)).returns(true);
            }
        }
    }

    #[rstest]
    fn finds_clashes_of_generated_candidates(exam: Exam) {
        check::generated_inputs(&CLASH, &exam);
    }
}

mod task_3_counterexample {
    use super::*;
    use pretty_assertions::assert_eq;

    /// A proof that removes `value` from r1c1, with the needs of the cells in these `columns` of its row.
    fn by_cells(value: Value, columns: &[usize]) -> Proof {
        let needs = columns.iter().map(|&column| Need::Cell(Cell::new(0, column))).collect();
        Proof { removes: (R1C1, value), needs }
    }

    #[rstest]
    fn example_of_counterexample(_exam: Exam) {
        check::example(&COUNTEREXAMPLE, || {
            let grid = grid("3 . . . / . . . . / . . . . / . . . .");
            let corner = Cell::new(0, 0);
            let proof = |value| Proof {
                removes: (Cell::new(0, 1), value),
                needs: vec![Need::Cell(corner)],
            };
            assert_eq!(counterexample(&grid, &proof(3)), None, "r1c1 is 3, so r1c2 cannot be.");
            assert_eq!(counterexample(&grid, &proof(4)), Some(vec![(corner, 3)]), "r1c2 can be 4.");
        });
    }

    #[rstest]
    fn the_ways_must_fit_together(_exam: Exam) {
        let pair = grid(". 12 12 . / . . . . / . . . . / . . . .");
        COUNTEREXAMPLE.on(&pair, &by_cells(1, &[1, 2])).returns(None);
        // The first way of r1c2 leaves none for r1c3.
        let grid = grid(". 12 1 . / . . . . / . . . . / . . . .");
        let choice = vec![(R1C2, 2), (Cell::new(0, 2), 1)];
        COUNTEREXAMPLE.on(&grid, &by_cells(4, &[1, 2])).returns(Some(choice));
    }

    #[rstest]
    fn one_way_may_meet_several_needs(_exam: Exam) {
        let grid = grid(". 2 134 134 / . . . . / . . . . / . . . .");
        let needs = vec![Need::Cell(R1C2), Need::Unit(Shape::FOUR.row_of(R1C1), 2)];
        let proof = |value| Proof { removes: (R1C1, value), needs: needs.clone() };
        COUNTEREXAMPLE.on(&grid, &proof(1)).returns(Some(vec![(R1C2, 2), (R1C2, 2)]));
        COUNTEREXAMPLE.on(&grid, &proof(2)).returns(None);
    }

    #[rstest]
    fn checks_proofs_in_every_shape(_exam: Exam) {
        check::every_shape(&COUNTEREXAMPLE);
        // Each cell of the top row is known, so all of its 24 needs can be met together.
        let mut grid = open(Shape::TWENTY_FIVE);
        for (column, value) in (1..25).zip(2..) {
            grid = with(&grid, Cell::new(0, column), &[value]);
        }
        let columns: Vec<usize> = (1..25).collect();
        COUNTEREXAMPLE.on(&grid, &by_cells(1, &columns)).keeps_its_contract();
        COUNTEREXAMPLE.on(&grid, &by_cells(25, &columns)).returns(None);
        // Only the last of the 25 ways of r1c1 fits.
        let needs = (0..25).map(|column| Need::Cell(Cell::new(0, column))).collect();
        let mut shifted = open(Shape::TWENTY_FIVE);
        for (column, value) in (1..25).zip(1..) {
            shifted = with(&shifted, Cell::new(0, column), &[value]);
        }
        COUNTEREXAMPLE
            .on(&shifted, &Proof { removes: (last_cell(Shape::TWENTY_FIVE), 25), needs })
            .keeps_its_contract();
    }

    #[rstest]
    fn a_proof_may_have_many_needs_and_many_choices(_exam: Exam) {
        // All 323 needs fit together, and only late ones can clash with the removed candidate.
        let solution = finished(EIGHTEEN);
        let mut cells: Vec<Cell> = EIGHTEEN.cells().collect();
        let last = cells.pop().unwrap();
        let proof =
            |removes| Proof { removes, needs: cells.iter().copied().map(Need::Cell).collect() };
        let solved = unworked(&solution);
        COUNTEREXAMPLE
            .on(&solved, &proof((last, solution.given(last).unwrap())))
            .keeps_its_contract();
        let value = solution.given(Cell::new(17, 16)).unwrap();
        COUNTEREXAMPLE.on(&solved, &proof((last, value))).returns(None);

        // Hundreds of choices fail at r1c7, whether they begin with the smallest value or the largest.
        for value in [1, 8] {
            let grid = with(&open(Shape::NINE), Cell::new(0, 6), &[value]);
            COUNTEREXAMPLE.on(&grid, &by_cells(9, &[1, 2, 3, 4, 5, 6])).keeps_its_contract();
        }
    }

    #[rstest]
    fn checks_generated_proofs(exam: Exam) {
        check::generated_inputs(&COUNTEREXAMPLE, &exam);
        check::more_inputs(&COUNTEREXAMPLE, Shape::NINE, 140);
    }
}

mod task_4_locked_candidates {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_locked_candidates(_exam: Exam) {
        check::example(&LOCKED, || {
            let grid = grid(". . . . / 234 234 . . / . . . . / . . . .");
            let mut removed: Vec<_> =
                locked_candidates(&grid).iter().map(|it| it.removes).collect();
            removed.sort();
            removed.dedup();
            let expected = [(Cell::new(0, 2), 1), (Cell::new(0, 3), 1)];
            assert_eq!(removed, expected, "The 1 of box 1 must be in row 1.");
        });
    }

    #[rstest]
    #[case::box_clears_row(Shape::box_of, Shape::row_of)]
    #[case::box_clears_column(Shape::box_of, Shape::column_of)]
    #[case::row_clears_box(Shape::row_of, Shape::box_of)]
    #[case::column_clears_box(Shape::column_of, Shape::box_of)]
    fn finds_where_a(
        _exam: Exam,
        #[case] first: fn(Shape, Cell) -> Unit,
        #[case] second: fn(Shape, Cell) -> Unit,
    ) {
        // In a 6x6, a row that clears one box means that the other box clears a row.
        let shape = Shape::NINE;
        for (cell, value) in [(R1C1, 1), (last_cell(shape), 9), (Cell::new(3, 1), 3)] {
            let first = first(shape, cell);
            let second = second(shape, cell);
            let (shared, others): (Vec<Cell>, Vec<Cell>) =
                second.cells().partition(|&it| first.contains(it));
            let removed: Vec<_> = others.into_iter().map(|other| (other, value)).collect();
            LOCKED
                .on(&confined(shape, first, value, &shared))
                .keeps_its_contract()
                .and_removes(&removed);
        }
    }

    #[rstest]
    fn finds_locked_values_in_every_shape(_exam: Exam) {
        check::every_shape(&LOCKED);
        for name in ["second-wall", "pointing"] {
            LOCKED.on(&wall(name)).keeps_its_contract();
        }
        // The 25 of the last box has five places, all in the last row.
        let shape = Shape::TWENTY_FIVE;
        let mut grid = reopened(shape, &[20, 21, 22, 23, 24, 25]);
        for cell in shape.box_of(last_cell(shape)).cells().take(20) {
            grid.remove(cell, 25);
        }
        LOCKED.on(&grid).keeps_its_contract().and_removes(&[(Cell::new(24, 0), 25)]);
        // Each box has four values in its first row only, which makes 288 removals.
        let mut many = open(WIDE_TWELVE);
        for cell in WIDE_TWELVE.cells().filter(|cell| cell.row % 2 == 1) {
            for value in if cell.column < 6 { 1..=4 } else { 5..=8 } {
                many.remove(cell, value);
            }
        }
        LOCKED.on(&many).keeps_its_contract();
        for (height, width) in [(2, 12), (12, 2)] {
            LOCKED.on(&locked_along_a_side(height, width)).keeps_its_contract();
        }
    }

    #[rstest]
    fn finds_locked_values_in_generated_grids(exam: Exam) {
        check::generated_inputs(&LOCKED, &exam);
    }
}

mod task_5_naked_pairs {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_naked_pairs(_exam: Exam) {
        check::example(&NAKED_PAIRS, || {
            let grid = grid("12 . 12 . / . . . . / . . . . / . . . .");
            let mut removed: Vec<_> = naked_pairs(&grid).iter().map(|it| it.removes).collect();
            removed.sort();
            removed.dedup();
            let [second, fourth] = [Cell::new(0, 1), Cell::new(0, 3)];
            let expected = [(second, 1), (second, 2), (fourth, 1), (fourth, 2)];
            assert_eq!(removed, expected, "r1c1 and r1c3 need 1 and 2 between them.");
        });
    }

    #[rstest]
    #[case::a_row(Shape::row_of)]
    #[case::a_column(Shape::column_of)]
    #[case::a_box(Shape::box_of)]
    fn a_pair_clears(_exam: Exam, #[case] unit_of: fn(Shape, Cell) -> Unit) {
        let cells: Vec<Cell> = unit_of(Shape::SIX, Cell::new(3, 4)).cells().collect();
        let pair = with(&with(&open(Shape::SIX), cells[0], &[1, 6]), cells[5], &[1, 6]);
        // Two more cells are alike, but have three candidates, so they are no pair.
        let more = with(&with(&pair, cells[1], &[2, 3, 4]), cells[3], &[2, 3, 4]);
        for grid in [pair, more] {
            NAKED_PAIRS.on(&grid).keeps_its_contract().and_removes(&[(cells[2], 1), (cells[2], 6)]);
        }
    }

    #[rstest]
    fn finds_pairs_in_every_shape(_exam: Exam) {
        // r1c1 is in two pairs: one in its row, and one in its column.
        let two_pairs = grid("12 . 12 . / . . . . / 12 . . . / . . . .");
        NAKED_PAIRS.on(&two_pairs).keeps_its_contract();
        check::every_shape(&NAKED_PAIRS);
        for name in ["twins", "two-by-two", "fourth-wall"] {
            NAKED_PAIRS.on(&wall(name)).keeps_its_contract();
        }
        let shape = Shape::TWENTY_FIVE;
        let mut pair = reopened(shape, &[22, 23, 24, 25]);
        for column in [23, 24] {
            pair.set(Cell::new(24, column), [24, 25].into());
        }
        NAKED_PAIRS.on(&pair).keeps_its_contract().and_removes(&[(Cell::new(24, 22), 25)]);
        // These are no pairs, although 16 bits could not tell them apart.
        let mut grid = reopened(shape, &[1, 3, 17, 18, 19, 20]);
        let lookalikes: [[&[Value]; 2]; 4] = [
            [&[3, 17], &[3, 18]],
            [&[3, 17], &[1, 3]],
            [&[17, 18], &[19, 20]],
            [&[1, 3, 19], &[1, 3, 20]],
        ];
        for (band, sets) in lookalikes.into_iter().enumerate() {
            let mut cells: Vec<Cell> = shape.row_of(Cell::new(5 * band, 0)).cells().collect();
            cells.retain(|&cell| grid.candidates(cell).len() > 1);
            grid = with(&with(&grid, cells[0], sets[0]), cells[5], sets[1]);
        }
        NAKED_PAIRS.on(&grid).keeps_its_contract();
        // Every other row has five pairs, which makes hundreds of removals.
        let mut many = open(WIDE_TWELVE);
        for cell in WIDE_TWELVE.cells().filter(|cell| cell.row % 2 == 0 && cell.column < 10) {
            let low = ((cell.row / 2 + cell.column / 2) % 6 * 2 + 1) as Value;
            many.set(cell, [low, low + 1].into());
        }
        NAKED_PAIRS.on(&many).keeps_its_contract();
    }

    #[rstest]
    fn finds_pairs_in_generated_grids(exam: Exam) {
        check::generated_inputs(&NAKED_PAIRS, &exam);
    }
}

/// Each case is a step, and earns its points whatever happens in the others.
mod task_6_find_proofs {
    use super::*;

    /// Your two rules are enough to finish here. Where `max_needs` is too low to finish, it must
    /// still be kept.
    #[rstest]
    fn finishes_with_the_rules_so_far(_exam: Exam) {
        FIND_PROOFS.expect_to_finish(&Example::named("second-wall"), 1, "locked candidates");
        FIND_PROOFS.expect_to_finish(&Example::named("twins"), 2, "naked pairs");
        FIND_PROOFS.expect_right_proofs(&Example::named("twins"), 1);
        FIND_PROOFS.expect_right_proofs(&Example::named("three-cells"), 2);
        FIND_PROOFS.expect_right_proofs(&Example::named("two-answers"), 3);
        expect_no_proof_to_rely_on_another();
        check::every_shape(&FIND_PROOFS);
        for (height, width) in [(2, 5), (5, 2), (2, 7), (5, 5), (9, 2)] {
            FIND_PROOFS.on(&locked_along_a_side(height, width), 1).keeps_its_contract();
        }
        expect_a_lone_pair_to_be_found(TWELVE, [8, 9, 10, 11, 12]);
        expect_a_lone_pair_to_be_found(Shape::TWENTY_FIVE, [1, 7, 13, 19, 25]);
    }

    /// Each grid has one naked pair, whose cells share a row, a column or a box.
    fn expect_a_lone_pair_to_be_found(shape: Shape, open_values: [u8; 5]) {
        let start = reopened(shape, &open_values);
        for unit in shape.units_of(last_cell(shape)) {
            let mut cells: Vec<Cell> = unit.cells().collect();
            cells.retain(|&cell| start.candidates(cell).len() > 1);
            let ends = [cells[0], cells[4]];
            let pair = ends.map(|cell| finished(shape).given(cell).unwrap());
            let grid = with(&with(&start, ends[0], &pair), ends[1], &pair);
            FIND_PROOFS.on(&grid, 2).keeps_its_contract();
        }
    }

    /// In these grids, the removals of one rule would make room for the other rule. A proof that
    /// needs those removals is not right yet.
    fn expect_no_proof_to_rely_on_another() {
        let locked_then_pair = grid(
            "5 12  3   12   6   4   / 146 124 246 3   5  12  / 14 124 5  6  124 3 /
             3 6   24  1245 124 125 / 46  3   1   245 24 256 / 2  5   46 14 3   16",
        );
        let pair_then_locked = grid(
            "136 5  346 26 26 1246 / 16 14 2   3 5  146 / 4 23 36 5 1 26 /
             156 12 56  26 4  3    / 35 34 345 1 26 26  / 2 6  1  4 3 5",
        );
        FIND_PROOFS.on(&locked_then_pair, 2).keeps_its_contract();
        FIND_PROOFS.on(&pair_then_locked, 2).keeps_its_contract();
    }

    /// Most needs are met already, and can be left out. Look for short proofs first, and return as
    /// soon as you have one.
    #[rstest]
    #[case::two_lines("two-lines", "a proof with two needs, for one value in two units")]
    #[case::hidden_twins("hidden-twins", "a proof with two needs, for two values in one unit")]
    fn two_needs_finish(exam: Exam, #[case] name: &str, #[case] kind: &str) {
        FIND_PROOFS.expect_to_finish(&exam.example(name), 2, kind);
    }

    /// Most needs are met already, and can be left out. Look for short proofs first, and return as
    /// soon as you have one.
    #[rstest]
    #[case::three_cells("three-cells", "a proof with the needs of three cells")]
    #[case::three_lines("three-lines", "a proof with three needs, for one value in three units")]
    #[case::mixed_needs("mixed-needs", "a proof with three needs of different kinds")]
    fn three_needs_finish(exam: Exam, #[case] name: &str, #[case] kind: &str) {
        FIND_PROOFS.expect_to_finish(&exam.example(name), 3, kind);
    }
}
