//! What checkpoint 8 must do. Each case tries your test on three right versions and one faulty one.
//!
//! The faulty versions have the numbers that the contracts in `src/lib.rs` give them.

use lab8_tests::{test_deduce, test_is_solved, test_propagate, test_search};
use rstest::{fixture, rstest};
use sudoku_harness::Exam;
use sudoku_harness::tasks::tests;

#[fixture]
fn exam() -> Exam {
    Exam::begin(8)
}

mod task_1_test_is_solved {
    use super::*;

    /// Your test is run five times or more, so keep its grids small and few. A loop that waits for
    /// a right answer never ends on a faulty version.
    #[rstest]
    #[case(1)]
    #[case(2)]
    #[case(3)]
    #[case(4)]
    #[case(5)]
    #[case(6)]
    #[case(7)]
    fn catches_a_faulty_is_solved(_exam: Exam, #[case] number: usize) {
        tests::test_is_solved(test_is_solved, number);
    }
}

mod task_2_test_propagate {
    use super::*;

    /// Your test is run five times or more, so keep its grids small and few. A loop that waits for
    /// a right answer never ends on a faulty version.
    #[rstest]
    #[case(1)]
    #[case(2)]
    #[case(3)]
    #[case(4)]
    #[case(5)]
    #[case(6)]
    #[case(7)]
    #[case(8)]
    #[case(9)]
    #[case(10)]
    fn catches_a_faulty_propagate(_exam: Exam, #[case] number: usize) {
        tests::test_propagate(test_propagate, number);
    }
}

mod task_3_test_deduce {
    use super::*;

    /// Your test is run five times or more, so keep its grids small and few. A loop that waits for
    /// a right answer never ends on a faulty version.
    #[rstest]
    #[case(1)]
    #[case(2)]
    #[case(3)]
    #[case(4)]
    #[case(5)]
    #[case(6)]
    #[case(7)]
    #[case(8)]
    #[case(9)]
    #[case(10)]
    fn catches_a_faulty_deduce(_exam: Exam, #[case] number: usize) {
        tests::test_deduce(test_deduce, number);
    }
}

mod task_4_test_search {
    use super::*;

    /// Your test is run five times or more, so keep its grids small and few. A loop that waits for
    /// a right answer never ends on a faulty version.
    #[rstest]
    #[case(1)]
    #[case(2)]
    #[case(3)]
    #[case(4)]
    #[case(5)]
    #[case(6)]
    #[case(7)]
    #[case(8)]
    #[case(9)]
    fn catches_a_faulty_search(_exam: Exam, #[case] number: usize) {
        tests::test_search(test_search, number);
    }
}
