//! `cargo xtask bench`. Times differ from run to run, so only counts and words are checked.

use crate::support::{COURSE, Work, lab, solutions, starters, with_code};

#[test]
fn a_run_stands_beside_the_par_and_the_best_so_far() {
    let work = Work::holding(&starters().with_lib(lab(1), &COURSE.solution(lab(1)).unwrap()));
    work.run("bench").expect(1, &["no solver to time yet"]);
    work.run("bench 6").expect(2, &["6-generator has no solver to time; these have: 2, 3"]);

    work.save(&solutions());
    let first = work.run("bench 2").expect(0, &["this run 3 0", "par 3 0", "your best so far"]);
    assert!(!first.stdout.contains("  your best"), "{}", first.stdout);

    work.save(&with_code(2, "propagate", "return Outcome::Stalled;"));
    let second = work.run("bench 2").expect(0, &["this run 0 0", "your best 3 0"]);
    assert!(!second.stdout.contains("so far"), "{}", second.stdout);
}

#[test]
fn a_wrong_answer_is_not_timed() {
    Work::holding(&with_code(2, "propagate", "return Outcome::Solved;"))
        .run("bench 2")
        .expect(1, &["was not timed", "a wrong grid solved, in 24 of", "cargo xtask check 2"]);
}

#[test]
fn passing_checkpoint_5_shows_what_the_bits_bought() {
    Work::holding(&solutions())
        .run("check 5")
        .expect(0, &["Your 4-backtracking solves 24 puzzles", "times as fast"]);
}
