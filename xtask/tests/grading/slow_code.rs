//! A case passes only on work that it finished, and slow code gets the time to finish.

use xtask::model::{CaseReport, Status, Submission};

use crate::support::{assert_says, grader_for, lab, with_code, with_cpu_millis, with_mistake};

/// The results of the cases of one lab whose names contain `part`.
fn run(work: &Submission, number: u32, part: &str, cpu_millis: u64) -> Vec<CaseReport> {
    let mut chosen = lab(number).clone();
    chosen.cases.retain(|case| case.name.contains(part));
    let course = with_cpu_millis(cpu_millis);
    let cases = grader_for(&course).check(work, &chosen, 1).unwrap().cases;
    assert!(!cases.is_empty());
    cases
}

/// Code that uses the kit, and then spins for this many turns.
fn dawdle(turns: &str) -> String {
    format!("grid.candidates(cell); for turn in 0..{turns}_u64 {{ std::hint::black_box(turn); }}")
}

#[test]
fn a_hang_on_a_9x9_fails_and_is_named() {
    let cases = run(&with_mistake(4, "hangs-on-a-9x9"), 4, "_guess", 150);
    let lost: Vec<&CaseReport> = cases.iter().filter(|it| it.status != Status::Passed).collect();
    assert!(lost.len() > 1 && lost.iter().all(|case| case.status == Status::Timeout), "{lost:#?}");
    assert_says(&lost[0].message, "Endless loop: `search` never ends on a 9x9 grid.");
    // Only the first had a longer try, so only it is known to be endless.
    assert_says(&lost[1].message, "Out of time: `search` had not finished on a 9x9 grid");
}

#[test]
fn a_slow_earlier_lab_costs_a_later_one_nothing() {
    let work = with_code(2, "eliminate", &dawdle("100_000"));
    let case = &run(&work, 6, "names_the_weakest_rule::case_1", 100)[0];
    assert_eq!(case.status, Status::Passed, "{}", case.message);
}

#[test]
fn a_second_try_still_fails_a_wrong_answer() {
    let overflow =
        "let mut count = std::hint::black_box(255_u8); count += 1; std::hint::black_box(count);";
    let code =
        format!("for turn in 0..100_000_000_u64 {{ std::hint::black_box(turn); }} {overflow}");
    let work = with_code(
        2,
        "propagate",
        &format!(
            "static ONCE: std::sync::Once = std::sync::Once::new(); if !ONCE.is_completed() {{ ONCE.call_once(|| ()); {code} }}"
        ),
    );
    let case = &run(&work, 2, "example_of_propagate", 100)[0];
    assert_eq!(case.status, Status::Failed);
    assert_says(&case.message, "attempt to add with overflow");
}

#[test]
fn an_earlier_lab_that_is_far_too_slow_is_named_as_slow() {
    let work = with_code(2, "eliminate", &dawdle("10_000_000"));
    let case = &run(&work, 3, "solves::case_2", 40)[0];
    assert_eq!(case.status, Status::Timeout);
    assert_says(&case.message, "Too slow: `deduce` was still making progress");
    assert_says(&case.message, "spent in `eliminate`, in labs/2-propagation/src/lib.rs");
}

#[test]
fn a_loop_that_uses_the_kit_is_stopped_by_the_count() {
    let work = with_code(2, "clear_peers", "while grid.candidates(cell).len() < 9 {}");
    let case = &run(&work, 2, "example_of_propagate", 1000)[0];
    assert_eq!(case.status, Status::Timeout);
    assert_says(&case.message, "Endless loop:");
    assert_says(&case.message, "fix `clear_peers` first");
}

/// Each call spins for 4 ms, so the calls that find the cause need more than a second try's time.
#[test]
fn slow_code_is_told_its_cause_too() {
    let spin = "let began = std::time::Instant::now(); while began.elapsed().as_millis() < 4 {}";
    let mistake =
        "if grid.candidates(cell).len() > 1 { return grid.candidates(cell).first().copied(); }";
    let cases =
        run(&with_code(1, "known_value", &format!("{spin} {mistake}")), 1, "known_value", 50);
    let failure = cases.iter().find(|case| case.status != Status::Passed).unwrap();
    assert!(failure.pattern.is_some(), "{failure:#?}");
}

#[test]
fn a_loop_in_one_case_does_not_cost_another_that_is_only_slow() {
    let endless = "while grid.shape().size() == 6 { grid.candidates(Cell::new(0, 0)); }";
    let slow = "for turn in 0..50_000_000_u64 { std::hint::black_box(turn); }";
    let work = with_code(2, "propagate", &format!("{endless} {slow}"));
    let cases = run(&work, 2, "propagate::solves::", 100);
    let statuses: Vec<Status> = cases.iter().map(|case| case.status).collect();
    assert_eq!(statuses, [Status::Timeout, Status::Passed], "{cases:#?}");
}
