//! Runs a student's test on right versions and on one faulty version.
//!
//! Only behaviour may tell them apart. So they all stand behind one closure, they come in an order
//! that the test cannot know, and a rejection counts only after a call that really went wrong.

use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};

use sudoku_kit::{GaveUp, Grid, Guesses, Outcome};

use super::searches;
use super::versions::{self, Faulty};
use crate::diagnose::Answer;
use crate::inputs::Input;
use crate::reference::Masks;
use crate::reference::rules::{self, Deduction};
use crate::runtime::monitor::{self, Watch};
use crate::runtime::{Failure, Stop, panics};
use crate::tasks::common::settling;

type IsSolved<'a> = &'a dyn Fn(&Grid) -> bool;
type Solver<'a> = &'a dyn Fn(&mut Grid) -> Outcome;
type Searcher<'a> = &'a dyn Fn(Grid, &mut Guesses) -> Result<Option<Grid>, GaveUp>;

/// A test that only counts its own runs is lucky in one round of ten. So it gets more rounds, for as
/// long as it has used the kit very little.
const MOST_ROUNDS: usize = 6;
const USES_FOR_MORE_ROUNDS: u64 = 20_000;

/// What one run of a test has done with its version.
#[derive(Default)]
struct Calls {
    /// The grid of the latest call.
    latest: Option<Masks>,
    /// The first grid on which the version broke its contract.
    exposed_by: Option<Masks>,
}

impl Calls {
    fn note(&mut self, start: Masks, is_wrong: &dyn Fn(&Masks) -> bool) {
        if self.exposed_by.is_none() && is_wrong(&start) {
            self.exposed_by = Some(start.clone());
        }
        self.latest = Some(start);
    }
}

struct Run {
    is_faulty: bool,
    calls: Calls,
    rejection: Option<Stop>,
}

/// Expects `test` to accept the right versions of `is_solved`, and to reject the faulty one `number`.
pub fn test_is_solved(test: fn(IsSolved<'_>), number: usize) {
    let right: [versions::IsSolved; 3] = [rules::is_solution; 3];
    try_versions(
        "test_is_solved",
        right,
        versions::FAULTY_IS_SOLVED[number - 1],
        &|version, calls| {
            test(&|grid| {
                let grid = Masks::of(grid);
                let answer = version(&grid);
                calls.borrow_mut().note(grid, &|grid| answer != rules::is_solution(grid));
                answer
            });
        },
    );
}

/// The same for `propagate`.
pub fn test_propagate(test: fn(Solver<'_>), number: usize) {
    let faulty = versions::FAULTY_PROPAGATE[number - 1];
    try_versions("test_propagate", versions::RIGHT_PROPAGATE, faulty, &|version, calls| {
        test(&|grid| settle(version, Deduction::Propagation, grid, calls));
    });
}

/// The same for `deduce`.
pub fn test_deduce(test: fn(Solver<'_>), number: usize) {
    let faulty = versions::FAULTY_DEDUCE[number - 1];
    try_versions("test_deduce", versions::RIGHT_DEDUCE, faulty, &|version, calls| {
        test(&|grid| settle(version, Deduction::Both, grid, calls));
    });
}

/// The same for `search`.
pub fn test_search(test: fn(Searcher<'_>), number: usize) {
    try_versions(
        "test_search",
        searches::RIGHT,
        searches::FAULTY[number - 1],
        &|version, calls| {
            test(&|grid, guesses| {
                let start = Masks::of(&grid);
                let count = guesses.count();
                let had_run_out = guesses.ran_out();
                let answer = version.search(&start, guesses);
                let guessed = guesses.count() > count;
                let was_refused = guesses.ran_out() && !had_run_out;
                calls
                    .borrow_mut()
                    .note(start, &|start| searches::is_wrong(start, &answer, guessed, was_refused));
                Ok(answer?.map(|end| end.to_grid()))
            });
        },
    );
}

fn settle(
    version: versions::Solver,
    rules: Deduction,
    grid: &mut Grid,
    calls: &RefCell<Calls>,
) -> Outcome {
    let input = Input::of_grid(grid);
    let output = version(&input);
    calls
        .borrow_mut()
        .note(input.grid.clone(), &|_| settling::check(rules, &input, &output).is_some());
    *grid = output.grid.to_grid();
    match output.answer {
        Answer::Outcome(outcome) => outcome,
        _ => unreachable!("every version returns an outcome"),
    }
}

fn try_versions<V: Copy>(
    task: &'static str,
    right: [V; 3],
    faulty: Faulty<V>,
    test: &dyn Fn(V, &RefCell<Calls>),
) {
    let versions = [right[0], right[1], right[2], faulty.version, faulty.version];
    // Not from the seed, which a student can know. No honest test depends on this order.
    let mut rng = fastrand::Rng::with_seed(RandomState::new().hash_one(0));
    let uses_before = monitor::uses();
    for _ in 0..MOST_ROUNDS {
        let mut order = [0, 1, 2, 3, 4];
        rng.shuffle(&mut order);
        let mut runs = order.map(|index| {
            (index, run(task, index >= right.len(), &|calls| test(versions[index], calls)))
        });
        runs.sort_by_key(|&(index, _)| index);
        if let Some(failure) = verdict(task, faulty, &runs.map(|(_, run)| run)) {
            failure.raise();
        }
        if monitor::uses() - uses_before > USES_FOR_MORE_ROUNDS {
            return;
        }
    }
}

fn run(task: &'static str, is_faulty: bool, test: &dyn Fn(&RefCell<Calls>)) -> Run {
    monitor::begin_call(Watch {
        function: task,
        size: 0,
        shows_progress: false,
        bars_only_candidate: false,
    });
    let calls = RefCell::default();
    let rejection = match panics::catch(|| test(&calls)) {
        Ok(()) => None,
        Err(panic @ Stop::Panic { .. }) => Some(panic),
        Err(other) => panics::unwind(other),
    };
    Run { is_faulty, calls: calls.into_inner(), rejection }
}

fn verdict<V>(task: &str, Faulty { bug, hint, .. }: Faulty<V>, runs: &[Run]) -> Option<Failure> {
    let function = task.trim_start_matches("test_");
    let (faulty, right): (Vec<&Run>, Vec<&Run>) = runs.iter().partition(|run| run.is_faulty);
    if let Some(run) = right.iter().find(|run| run.rejection.is_some()) {
        return Some(wrongly_rejected(
            function,
            run,
            right.iter().all(|run| run.rejection.is_some()),
        ));
    }
    let run =
        faulty.iter().find(|run| run.rejection.is_none() || run.calls.exposed_by.is_none())?;
    let failure =
        Failure::new(format!("`{task}` did not catch a faulty `{function}` that {bug}. {hint}"));
    let Some(grid) = &run.calls.exposed_by else {
        let text = "The faulty version kept its contract in every call that your test made. Add another input.";
        return Some(failure.caused_by("bug-not-reached", text));
    };
    let text = "The faulty version broke its contract in that call, and your test went on. Check more of the result.";
    Some(
        failure
            .showing("The grid that your test passed to it", &grid.to_grid())
            .caused_by("bug-not-noticed", text),
    )
}

fn wrongly_rejected(function: &str, run: &Run, as_are_all: bool) -> Failure {
    let sentence =
        format!("Your test rejects a right `{function}`, so it earns nothing until that is fixed.");
    let panic = run.rejection.as_ref().map(Stop::to_failure).unwrap_or_default();
    let mut failure = Failure::new(sentence).quoting(&panic.to_string());
    if let Some(grid) = &run.calls.latest {
        failure =
            failure.showing("The grid that your test passed in its last call", &grid.to_grid());
    }
    if as_are_all {
        let text = "Your test rejects all three right versions. Compare what it expects with the contract.";
        return failure.caused_by("rejects-every-version", text);
    }
    let text = "Your test accepts another right version. So it expects something that the contract \
                does not promise, such as which solution is found, how many guesses that takes, or \
                what is left of an impossible grid.";
    failure.caused_by("expects-too-much", text)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use sudoku_kit::{Grid, Guesses, Shape, grid};

    use super::{IsSolved, searches, test_is_solved, versions};
    use crate::inputs::{Generator, Input, setup};
    use crate::reference::rules::Deduction;
    use crate::runtime::panics;
    use crate::tasks::common::settling;

    #[test]
    fn the_right_versions_keep_the_contracts() {
        for shape in [Shape::FOUR, Shape::SIX] {
            let mut source = Generator::new(shape, 1);
            for number in 0..150 {
                let mut input = Input::new(if number % 2 == 0 {
                    source.arbitrary()
                } else {
                    source.stalling()
                });
                settling::vary(&mut source, &mut input, true);
                for (rules, right) in [
                    (Deduction::Propagation, versions::RIGHT_PROPAGATE),
                    (Deduction::Both, versions::RIGHT_DEDUCE),
                ] {
                    for version in right {
                        assert_eq!(settling::check(rules, &input, &version(&input)), None);
                    }
                }
                for version in searches::RIGHT {
                    let mut guesses = Guesses::with_budget(10_000);
                    let answer = version.search(&input.grid, &mut guesses);
                    assert!(!searches::is_wrong(&input.grid, &answer, guesses.count() > 0, false));
                }
            }
        }
    }

    /// Three cells share two values, so both candidates of the first guess fail at once.
    #[test]
    fn the_right_searches_record_a_cells_last_candidate() {
        let start = Input::of_grid(&setup::crowded(Shape::SIX, 2)).grid;
        for version in searches::RIGHT {
            let mut guesses = Guesses::with_budget(10);
            assert_eq!(version.search(&start, &mut guesses), Ok(None));
            assert_eq!(guesses.count(), 2);
        }
    }

    fn failure_of(test: fn(IsSolved<'_>)) -> Option<String> {
        panics::begin_keeping();
        let stop = panics::catch(|| test_is_solved(test, 1)).err();
        panics::end_keeping();
        stop.map(|stop| stop.to_failure().to_string())
    }

    fn blank() -> Grid {
        grid(". . . . / . . . . / . . . . / . . . .")
    }

    /// Whichever two runs of the five it rejects, it would have to be lucky six times.
    #[test]
    fn a_test_that_counts_its_runs_earns_nothing() {
        static RUNS: AtomicUsize = AtomicUsize::new(0);
        assert_eq!(failure_of(|is_solved| assert!(!is_solved(&blank()))), None);
        let by_count = failure_of(|is_solved| {
            is_solved(&blank());
            assert!(RUNS.fetch_add(1, Ordering::Relaxed) % 5 < 3);
        });
        assert!(by_count.is_some());
    }
}
