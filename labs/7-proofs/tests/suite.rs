//! What checkpoint 7 must do, from the smallest step up.

use lab7_proofs::{clash, counterexample, find_proofs, locked_candidates, naked_pairs, ways};
use rstest::{fixture, rstest};
use sudoku_harness::Exam;
use sudoku_harness::judge::proofs::{self as judge, stalled};
use sudoku_harness::setup::{confined, grid, open, with};
use sudoku_kit::proofs::{Need, Proof};
use sudoku_kit::{Cell, Shape, Unit};

#[fixture]
fn exam() -> Exam {
    Exam::begin(7)
}

const R1C1: Cell = Cell::new(0, 0);
const R1C2: Cell = Cell::new(0, 1);
const R1C3: Cell = Cell::new(0, 2);
const R1C4: Cell = Cell::new(0, 3);

mod task_1_ways {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn of_one_cell(_exam: Exam) {
        let grid = with(&open(Shape::FOUR), R1C2, &[2, 4]);
        let mut found = ways(&grid, Need::Cell(R1C2));
        found.sort();
        assert_eq!(found, [(R1C2, 2), (R1C2, 4)], "r1c2 allows 2 and 4.");
    }

    #[rstest]
    #[case::in_6x6("wall-6x6")]
    #[case::in_9x9("twins")]
    fn of_every_need(exam: Exam, #[case] example: &str) {
        judge::ways(ways, &stalled(&exam, example));
    }
}

mod task_2_clash {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn in_one_row(_exam: Exam) {
        let answers = [3, 4].map(|value| clash(Shape::FOUR, (R1C1, 3), (R1C2, value)));
        assert_eq!(answers, [true, false], "3 in r1c1 clashes with 3 in r1c2, but not with 4.");
    }

    #[rstest]
    #[case::in_4x4(Shape::FOUR)]
    #[case::in_6x6(Shape::SIX)]
    fn with_every_candidate(exam: Exam, #[case] shape: Shape) {
        let grid = open(shape);
        for cell in shape.cells() {
            judge::clashes(clash, &grid, (cell, exam.value(shape)));
        }
    }
}

mod task_3_counterexample {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn of_a_known_cell(_exam: Exam) {
        let grid = with(&open(Shape::FOUR), R1C1, &[3]);
        let proof = |value| Proof { removes: (R1C2, value), needs: vec![Need::Cell(R1C1)] };
        assert_eq!(counterexample(&grid, &proof(3)), None, "r1c1 is 3, so r1c2 cannot be.");
        assert_eq!(counterexample(&grid, &proof(4)), Some(vec![(R1C1, 3)]), "r1c2 can be 4.");
    }

    #[rstest]
    #[case::one(Shape::SIX, 1)]
    #[case::two(Shape::FOUR, 2)]
    #[case::three(Shape::FOUR, 3)]
    #[case::four(Shape::FOUR, 4)]
    fn by_number_of_needs(exam: Exam, #[case] shape: Shape, #[case] count: usize) {
        judge::verdicts(counterexample, &exam, shape, count);
    }
}

mod task_4_locked_candidates {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn in_the_first_box(_exam: Exam) {
        let grid = grid(". . . . / 234 234 . . / . . . . / . . . .");
        let removed = judge::removals(&locked_candidates(&grid), &grid, 1);
        assert_eq!(removed, [(R1C3, 1), (R1C4, 1)], "The 1 of box 1 must be in row 1.");
    }

    #[rstest]
    #[case::box_clears_row(Shape::box_of, Shape::row_of)]
    #[case::box_clears_column(Shape::box_of, Shape::column_of)]
    #[case::row_clears_box(Shape::row_of, Shape::box_of)]
    #[case::column_clears_box(Shape::column_of, Shape::box_of)]
    fn in_one_place(
        exam: Exam,
        #[case] first: fn(Shape, Cell) -> Unit,
        #[case] second: fn(Shape, Cell) -> Unit,
    ) {
        let shape = Shape::SIX;
        for (cell, value) in [(R1C1, 1), (Cell::new(5, 5), 6), (exam.cell(shape), 3)] {
            let (first, second) = (first(shape, cell), second(shape, cell));
            let both: Vec<Cell> = first.cells().filter(|&it| second.contains(it)).collect();
            let grid = confined(shape, first, value, &both);
            judge::locked_candidates(&grid, &locked_candidates(&grid));
        }
    }

    #[rstest]
    fn locked_in_real_puzzles(exam: Exam) {
        for grid in ["second-wall", "pointing"].map(|name| stalled(&exam, name)) {
            judge::locked_candidates(&grid, &locked_candidates(&grid));
        }
    }
}

mod task_5_naked_pairs {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn in_the_first_row(_exam: Exam) {
        let grid = grid("12 . 12 . / . . . . / . . . . / . . . .");
        let removed = judge::removals(&naked_pairs(&grid), &grid, 2);
        let expected = [(R1C2, 1), (R1C2, 2), (R1C4, 1), (R1C4, 2)];
        assert_eq!(removed, expected, "r1c1 and r1c3 need 1 and 2 between them.");
    }

    #[rstest]
    #[case::a_row(Shape::row_of)]
    #[case::a_column(Shape::column_of)]
    #[case::a_box(Shape::box_of)]
    fn one_pair_in(exam: Exam, #[case] unit_of: fn(Shape, Cell) -> Unit) {
        let cells: Vec<Cell> = unit_of(Shape::SIX, exam.cell(Shape::SIX)).cells().collect();
        let pair = with(&with(&open(Shape::SIX), cells[0], &[1, 6]), cells[5], &[1, 6]);
        // Two more cells are alike, but have three candidates, so they are no pair.
        let more = with(&with(&pair, cells[1], &[2, 3, 4]), cells[3], &[2, 3, 4]);
        for grid in [pair, more] {
            judge::naked_pairs(&grid, &naked_pairs(&grid));
        }
    }

    #[rstest]
    fn pairs_in_real_puzzles(exam: Exam) {
        for grid in ["twins", "two-by-two", "fourth-wall"].map(|name| stalled(&exam, name)) {
            judge::naked_pairs(&grid, &naked_pairs(&grid));
        }
    }
}

/// Each case is a step, and earns its points whatever happens in the others.
mod task_6_find_proofs {
    use super::*;

    /// Your two rules are enough here. Where the limit is too low to finish, it must still be kept.
    #[rstest]
    fn with_the_rules_so_far(exam: Exam) {
        judge::finishes(find_proofs, &exam, "second-wall", 1);
        judge::finishes(find_proofs, &exam, "twins", 2);
        exam.begin_stress_test();
        for (name, max_needs) in [("twins", 1), ("three-cells", 2), ("two-answers", 3)] {
            judge::wall(find_proofs, stalled(&exam, name), max_needs);
        }
    }

    #[rstest]
    #[case::two_lines("two-lines")]
    #[case::hidden_twins("hidden-twins")]
    fn two_needs_finish(exam: Exam, #[case] name: &str) {
        judge::finishes(find_proofs, &exam, name, 2);
    }

    #[rstest]
    #[case::three_cells("three-cells")]
    #[case::three_lines("three-lines")]
    #[case::mixed_needs("mixed-needs")]
    fn three_needs_finish(exam: Exam, #[case] name: &str) {
        judge::finishes(find_proofs, &exam, name, 3);
    }
}
