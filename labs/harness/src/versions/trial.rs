//! Runs a student's test on right versions and on one faulty version.
//!
//! Only behaviour may tell them apart. So they all stand behind one closure, they come in an order
//! that the test cannot know, and a rejection counts only after a call that really went wrong.

use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};

use sudoku_kit::{GaveUp, Grid, Guesses, Outcome};

use super::bugs::{self, Faulty};
use super::version::{Style, Version};
use crate::masks::Masks;
use crate::oracle::{self, Deduction};
use crate::{Exam, Failure, monitor, panics};

/// A version of `is_solved`.
pub type IsSolved<'a> = &'a dyn Fn(&Grid) -> bool;
/// A version of `propagate` or `deduce`.
pub type Solver<'a> = &'a dyn Fn(&mut Grid) -> Outcome;
/// A version of `search`.
pub type Search<'a> = &'a dyn Fn(Grid, &mut Guesses) -> Result<Option<Grid>, GaveUp>;

const STYLES: [Style; 3] = [Style::Forward, Style::Backward, Style::Careful];
/// A test that only counts its own runs is lucky in one round of ten. So it gets more rounds, for as
/// long as it has used the kit too little to come near the limit on time.
const MOST_ROUNDS: usize = 6;
const USES_FOR_MORE_ROUNDS: u64 = 50_000;
const TOO_SLOW: &str = "Out of time: your test was still running. Each case runs it five times, \
    so keep its grids small and few. A loop that waits for a right answer never ends on a faulty \
    version.";

/// One run of a test on one version.
struct Run {
    version: Version,
    /// The grid of the test's latest call.
    latest: Option<Masks>,
    /// The first grid on which the version broke its contract.
    exposed_by: Option<Masks>,
    /// The message of the test's panic.
    rejection: Option<String>,
}

/// Fails the case unless `test` accepts the right versions, and rejects the faulty one `number`.
pub fn is_solved(exam: &Exam, test: fn(IsSolved<'_>), number: usize) {
    exam.explain_timeout(TOO_SLOW);
    judge("is_solved", bugs::OF_IS_SOLVED[number - 1], &|run| {
        test(&|grid| run.borrow_mut().is_solved(Masks::of(grid)));
    });
}

/// The same for `propagate`.
pub fn propagate(exam: &Exam, test: fn(Solver<'_>), number: usize) {
    exam.explain_timeout(TOO_SLOW);
    judge("propagate", bugs::OF_PROPAGATE[number - 1], &|run| {
        test(&|grid| run.borrow_mut().settle(grid, Deduction::Propagation));
    });
}

/// The same for `deduce`.
pub fn deduce(exam: &Exam, test: fn(Solver<'_>), number: usize) {
    exam.explain_timeout(TOO_SLOW);
    judge("deduce", bugs::OF_DEDUCE[number - 1], &|run| {
        test(&|grid| run.borrow_mut().settle(grid, Deduction::Both));
    });
}

/// The same for `search`.
pub fn search(exam: &Exam, test: fn(Search<'_>), number: usize) {
    exam.explain_timeout(TOO_SLOW);
    judge("search", bugs::OF_SEARCH[number - 1], &|run| {
        test(&|grid, guesses| run.borrow_mut().search(Masks::of(&grid), guesses));
    });
}

fn judge(name: &str, (bug, hint): Faulty, test: &dyn Fn(&RefCell<Run>)) {
    let faulty = Version { bug: Some(bug), style: Style::Forward };
    let [first, second, third] = STYLES.map(|style| Version { bug: None, style });
    let versions = [first, second, third, faulty, faulty];
    // Not from the seed, which a student can know. No honest test depends on this order.
    let mut rng = fastrand::Rng::with_seed(RandomState::new().hash_one(0));
    let uses_before = monitor::uses();
    for _ in 0..MOST_ROUNDS {
        let (mut runs, mut order) = (versions.map(Run::of), [0, 1, 2, 3, 4]);
        rng.shuffle(&mut order);
        for index in order {
            let run = RefCell::new(Run::of(versions[index]));
            let rejection = panics::catch(&mut || test(&run)).map(|caught| caught.message);
            runs[index] = Run { rejection, ..run.into_inner() };
        }
        let (right, faulty) = runs.split_at(STYLES.len());
        if let Some(run) = right.iter().find(|run| run.rejection.is_some()) {
            run.wrongly_rejected(name, right.iter().all(|run| run.rejection.is_some())).raise();
        }
        if let Some(run) =
            faulty.iter().find(|run| run.rejection.is_none() || run.exposed_by.is_none())
        {
            run.survived(name, hint).raise();
        }
        if monitor::uses() - uses_before > USES_FOR_MORE_ROUNDS {
            break;
        }
    }
}

impl Run {
    fn of(version: Version) -> Self {
        Self { version, latest: None, exposed_by: None, rejection: None }
    }

    /// Notes a call on `start`. Only the first wrong answer of a faulty version is worth looking for.
    fn note(&mut self, start: Masks, is_wrong: &dyn Fn(&Masks) -> bool) {
        if self.version.bug.is_some() && self.exposed_by.is_none() && is_wrong(&start) {
            self.exposed_by = Some(start.clone());
        }
        self.latest = Some(start);
    }

    fn is_solved(&mut self, grid: Masks) -> bool {
        let answer = self.version.is_solved(&grid);
        self.note(grid, &|grid| answer != is_solution(grid));
        answer
    }

    fn settle(&mut self, grid: &mut Grid, rules: Deduction) -> Outcome {
        let start = Masks::of(grid);
        let (end, outcome) = self.version.settle(&start, rules);
        self.note(start, &|start| {
            let right = oracle::closure(start, rules);
            outcome != oracle::outcome(right.as_ref()) || right.is_some_and(|right| right != end)
        });
        *grid = end.to_grid();
        outcome
    }

    fn search(&mut self, start: Masks, guesses: &mut Guesses) -> Result<Option<Grid>, GaveUp> {
        let (count, had_run_out) = (guesses.count(), guesses.ran_out());
        let answer = self.version.search(&start, guesses);
        self.note(start, &|start| {
            let must_guess = oracle::outcome(oracle::closure(start, Deduction::Both).as_ref())
                == Outcome::Stalled;
            match &answer {
                Err(GaveUp) => !must_guess,
                Ok(_) if guesses.ran_out() && !had_run_out => true,
                Ok(_) if must_guess != (guesses.count() > count) => true,
                Ok(Some(end)) => !is_solution(end) || !end.is_within(start),
                Ok(None) => oracle::has_solution(start),
            }
        });
        Ok(answer?.map(|end| end.to_grid()))
    }

    fn wrongly_rejected(&self, name: &str, as_are_all: bool) -> Failure {
        let sentence =
            format!("Your test rejects a right `{name}`, so it earns nothing until that is fixed.");
        let mut failure =
            Failure::new(sentence).quoting(self.rejection.as_deref().unwrap_or_default());
        if let Some(grid) = &self.latest {
            failure = failure.showing("The grid of its last call", &grid.to_grid());
        }
        let always =
            "It rejects all three right versions. Check what it expects against the contract.";
        let sometimes = "It accepts another right version. So it expects something that the contract does not promise, \
            such as which solution is found, how many guesses that takes, or what is left of an impossible grid.";
        failure.pattern(as_are_all, "rejects-every-version", always).pattern(
            true,
            "expects-too-much",
            sometimes,
        )
    }

    fn survived(&self, name: &str, hint: &str) -> Failure {
        let failure = Failure::new(format!("A faulty `{name}` was not caught. {hint}"));
        let Some(grid) = &self.exposed_by else {
            let text = "It kept the contract in every call that your test made. Add another input.";
            return failure.pattern(true, "bug-not-reached", text);
        };
        let text =
            "It broke the contract in that call, and your test went on. Check more of the result.";
        failure.showing("Your test called it on this grid", &grid.to_grid()).pattern(
            true,
            "bug-not-noticed",
            text,
        )
    }
}

fn is_solution(grid: &Masks) -> bool {
    oracle::outcome(Some(grid)) == Outcome::Solved && oracle::repeat(grid).is_none()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use sudoku_kit::{Grid, Guesses, Shape};

    use super::{IsSolved, STYLES, Version, bugs, is_solution, judge};
    use crate::masks::{Masks, full};
    use crate::oracle::{self, Deduction};
    use crate::{panics, setup};

    #[test]
    fn the_right_versions_keep_the_contracts() {
        let mut rng = fastrand::Rng::with_seed(1);
        for shape in [Shape::FOUR, Shape::SIX].repeat(150) {
            let mut start = Masks::open(shape);
            start.words.fill_with(|| (rng.u32(..) | rng.u32(..)) & full(shape));
            for version in STYLES.map(|style| Version { bug: None, style }) {
                for rules in [Deduction::Propagation, Deduction::Both] {
                    let ((end, outcome), right) =
                        (version.settle(&start, rules), oracle::closure(&start, rules));
                    assert!(
                        outcome == oracle::outcome(right.as_ref())
                            && right.is_none_or(|right| right == end)
                    );
                }
                let found = version.search(&start, &mut Guesses::with_budget(10_000)).unwrap();
                assert_eq!(found.is_some(), oracle::has_solution(&start));
                assert!(found.is_none_or(|end| version.is_solved(&end)
                    && is_solution(&end)
                    && end.is_within(&start)));
            }
        }
    }

    /// Whichever two runs of the five it rejects, it would have to be lucky six times.
    #[test]
    fn a_test_that_counts_its_runs_earns_nothing() {
        static RUNS: AtomicUsize = AtomicUsize::new(0);
        fn by_count(is_solved: &dyn Fn(&Grid) -> bool) {
            is_solved(&setup::open(Shape::FOUR));
            assert!(RUNS.fetch_add(1, Ordering::Relaxed) % 5 < 3);
        }
        fn by_behaviour(is_solved: &dyn Fn(&Grid) -> bool) {
            assert!(!is_solved(&setup::open(Shape::FOUR)));
        }
        let passes = |test: fn(IsSolved<'_>)| {
            panics::holds(|| {
                judge("is_solved", bugs::OF_IS_SOLVED[0], &|run| {
                    test(&|grid| run.borrow_mut().is_solved(Masks::of(grid)))
                });
                true
            })
        };
        assert!(passes(by_behaviour) && !passes(by_count));
    }
}
