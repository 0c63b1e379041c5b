//! What checkpoint 8 must do. Each case tries your test on three right versions and one faulty one.
//!
//! The faulty versions have only numbers here, because finding their bugs is the exercise.

use lab8_tests::{test_deduce, test_is_solved, test_propagate, test_search};
use rstest::{fixture, rstest};
use sudoku_harness::{Exam, versions};

#[fixture]
fn exam() -> Exam {
    Exam::begin(8)
}

mod task_1_test_is_solved {
    use super::*;

    #[rstest]
    #[case(1)]
    #[case(2)]
    #[case(3)]
    #[case(4)]
    #[case(5)]
    fn catches_a_faulty_is_solved(exam: Exam, #[case] number: usize) {
        versions::is_solved(&exam, test_is_solved, number);
    }
}

mod task_2_test_propagate {
    use super::*;

    #[rstest]
    #[case(1)]
    #[case(2)]
    #[case(3)]
    #[case(4)]
    #[case(5)]
    fn catches_a_faulty_propagate(exam: Exam, #[case] number: usize) {
        versions::propagate(&exam, test_propagate, number);
    }
}

mod task_3_test_deduce {
    use super::*;

    #[rstest]
    #[case(1)]
    #[case(2)]
    #[case(3)]
    #[case(4)]
    fn catches_a_faulty_deduce(exam: Exam, #[case] number: usize) {
        versions::deduce(&exam, test_deduce, number);
    }
}

mod task_4_test_search {
    use super::*;

    #[rstest]
    #[case(1)]
    #[case(2)]
    #[case(3)]
    #[case(4)]
    #[case(5)]
    fn catches_a_faulty_search(exam: Exam, #[case] number: usize) {
        versions::search(&exam, test_search, number);
    }
}
