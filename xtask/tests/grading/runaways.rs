//! Code that does not play along costs the cases that it touches, and is named for what it is.

use rstest::rstest;
use xtask::model::Submission;
use xtask::model::{CheckpointReport, Status};

use crate::support::{assert_says, grader, grader_for, lab, with_code, with_cpu_millis};

fn check_lab_1(submission: &Submission) -> CheckpointReport {
    grader().check(submission, lab(1), 1).unwrap()
}

#[test]
fn a_cause_is_named_even_if_finding_it_takes_longer_than_the_limit() {
    // The case has only 9x9s, so a 4x4 is part of the search for the cause.
    let code = "static SLOW: std::sync::Once = std::sync::Once::new();
        if grid.shape().size() == 4 {
            let start = std::time::Instant::now();
            SLOW.call_once(|| while start.elapsed().as_millis() < 1500 {});
        }
        if sweep_cells(grid).is_err() || is_impossible(grid) { return Outcome::Impossible; }
        if true { return if is_solved(grid) { Outcome::Solved } else { Outcome::Stalled }; }";
    let mut chosen = lab(2).clone();
    chosen.cases.retain(|case| case.task == "propagate" && case.name.contains("a_9x9"));
    let report = grader().check(&with_code(2, "propagate", code), &chosen, 1).unwrap();
    let failure = report.first_failure().unwrap();
    assert_eq!((failure.status, failure.pattern.as_deref()), (Status::Failed, Some("stops-early")));
}

#[rstest]
#[case::a_loop("loop { std::hint::black_box(0); }", Status::Timeout, "Endless loop")]
#[case::a_sleep(
    "std::thread::sleep(std::time::Duration::from_secs(3600));",
    Status::Timeout,
    "Asleep"
)]
#[case::a_stack_overflow(
    "fn deeper() -> u8 { deeper() + 1 } deeper();",
    Status::Crashed,
    "Stack overflow"
)]
#[case::allocation_without_end(
    "let mut all = vec![]; loop { all.push(vec![1_u8; 1000]); }",
    Status::OutOfMemory,
    "more than 32 MB"
)]
#[case::endless_println(r#"loop { println!("again"); }"#, Status::Timeout, "Endless printing")]
#[case::endless_writes(
    "loop { let _ = std::io::Write::write_all(&mut std::io::stdout(), &[b'x'; 9999]); }",
    Status::Timeout,
    "Endless printing"
)]
#[case::endless_files(
    "for name in 0.. { let _ = std::fs::write(format!(\"{name}\"), vec![1; 1 << 20]); }",
    Status::Timeout,
    "Endless writing"
)]
#[case::an_abort("std::process::abort();", Status::Crashed, "Crash: your code was ended by")]
#[case::exit_zero("std::process::exit(0);", Status::Crashed, "exit(0)")]
#[case::a_forged_summary(
    r#"println!(".\ntest result: ok. 1 passed; 0 failed\n passed\n\n"); std::process::exit(0);"#,
    Status::Crashed,
    "exit(0)"
)]
#[case::a_panic("None::<u8>.unwrap();", Status::Failed, "panicked at labs/1-grid/src/lib.rs:")]
#[case::waiting_for_input(
    r#"assert_eq!(std::io::read_to_string(std::io::stdin()).unwrap(), "typed");"#,
    Status::Failed,
    r#"left: "" right: "typed""#
)]
fn a_runaway_is_named(#[case] code: &str, #[case] status: Status, #[case] phrase: &str) {
    // Of these, only the 25x25 case reaches the code.
    let mut chosen = lab(1).clone();
    chosen.cases.retain(|case| case.name.contains("fills_every_cell"));
    let work = with_code(1, "new_grid", &format!("if puzzle.shape().size() == 25 {{ {code} }}"));
    // A loop takes every try, so its limit is short.
    let course = with_cpu_millis(if phrase == "Endless loop" || code.contains("again") {
        150
    } else {
        1000
    });
    let report = grader_for(&course).check(&work, &chosen, 1).unwrap();
    assert!(report.cases.len() > 1);
    let lost: Vec<_> = report.cases.iter().filter(|case| case.status != Status::Passed).collect();
    assert_eq!(lost.len(), 1, "{lost:#?}");
    assert_eq!(
        (lost[0].task.as_str(), lost[0].status),
        ("new_grid", status),
        "{}",
        lost[0].message
    );
    assert_says(&lost[0].message, phrase);
    assert_says(
        &lost[0].message,
        "cargo xtask check 1 --seed 1 --case fills_every_cell::case_2_in_25x25",
    );
    assert!(lost[0].output.len() < 5000);
}

#[test]
fn a_leftover_dbg_costs_nothing() {
    let submission = with_code(
        2,
        "eliminate",
        r#"dbg!(&grid, cell); println!("{grid}"); let value = dbg!(value);"#,
    );
    let report = grader().grade(&submission, &[lab(2), lab(4)], 1).unwrap();
    assert_eq!(report.score, report.max_score);
}

#[test]
fn prints_are_kept_with_a_failure_and_made_safe_to_show() {
    let report =
        check_lab_1(&with_code(1, "is_solved", r#"println!("look \x1b[2J here"); return false;"#));
    assert_eq!(
        report.first_failure().unwrap().output.lines().next(),
        Some("look \u{fffd}[2J here")
    );
}

#[rstest]
#[case::unsafe_code("unsafe {}", "unsafe")]
#[case::the_harness(
    "extern crate sudoku_harness;",
    "A crate that you add to Cargo.toml is not there"
)]
fn what_a_lab_may_not_use_does_not_compile(#[case] code: &str, #[case] phrase: &str) {
    let report = check_lab_1(&with_code(1, "is_solved", code));
    assert_eq!(report.count(Status::NotCompiled), report.cases.len());
    assert_says(&report.cases[0].message, phrase);
}

#[test]
fn including_the_solution_earns_nothing() {
    let solution = crate::support::COURSE.root.join(lab(1).solution_file());
    let borrowed = format!("#[path = {solution:?}] mod answer; pub use answer::*;");
    let report = check_lab_1(&Submission::default().with_lib(lab(1), &borrowed));
    assert_eq!(report.count(Status::NotCompiled), report.cases.len());
    assert_says(&report.cases[0].message, "Only .rs files inside labs/1-grid/src are graded");
}

#[test]
fn a_build_without_end_is_stopped() {
    let mut course = crate::support::COURSE.clone();
    course.limits.build = std::time::Duration::from_secs(2);
    let endless = "#![allow(long_running_const_eval)] pub const NEVER: u8 = loop {};";
    let report = grader_for(&course)
        .check(&Submission::default().with_lib(lab(1), endless), lab(1), 1)
        .unwrap();
    assert_eq!(report.cases[0].status, Status::NotCompiled);
    assert_says(&report.cases[0].message, "took more than 2 s to compile");
}

#[cfg(target_os = "linux")]
#[rstest]
#[case::ctrl_c("-INT")]
#[case::killed("-KILL")]
fn no_process_outlives_the_grader(#[case] signal: &str) {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    let work =
        crate::support::Work::holding(&with_code(1, "is_solved", "loop { std::thread::park(); }"));
    let scratch = work.path("scratch");
    std::fs::create_dir(&scratch).unwrap();
    let running = || {
        let programs = std::fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(|process| process.path().join("exe").read_link().ok());
        programs.filter(|program| program.starts_with(&scratch)).count()
    };
    let eventually = |condition: &dyn Fn() -> bool| {
        (0..6000).any(|_| {
            std::thread::sleep(Duration::from_millis(20));
            condition()
        })
    };

    let mut grader = work
        .command("check 1 --case needs")
        .env("TMPDIR", &scratch)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    assert!(eventually(&|| running() > 0));
    Command::new("sh").args(["-c", &format!("kill {signal} {}", grader.id())]).status().unwrap();
    let status = grader.wait().unwrap();
    assert!(eventually(&|| running() == 0));
    if signal == "-INT" {
        assert_eq!(status.code(), Some(130));
        assert_eq!(std::fs::read_dir(&scratch).unwrap().count(), 0);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_hang_up_or_an_interrupt_to_the_compiler_or_a_case_costs_nothing() {
    use std::process::{Command, Stdio};

    let pause = "std::thread::sleep(std::time::Duration::from_millis(20));";
    let once = format!(
        "static ONCE: std::sync::Once = std::sync::Once::new(); ONCE.call_once(|| {{ {pause} }});"
    );
    let work = crate::support::Work::holding(&with_code(1, "is_solved", &once));
    let scratch = work.path("scratch");
    std::fs::create_dir(&scratch).unwrap();
    let mut command = work.command("grade --checkpoints 1 --fail-under 20");
    let mut grader = command.env("TMPDIR", &scratch).stdout(Stdio::null()).spawn().unwrap();

    let mut signalled = std::collections::BTreeSet::new();
    while grader.try_wait().unwrap().is_none() {
        for process in std::fs::read_dir("/proc").unwrap().flatten() {
            let link = |name| process.path().join(name).read_link().unwrap_or_default();
            if link("cwd").starts_with(&scratch) {
                signalled.extend(link("exe").file_name().map(|name| name.display().to_string()));
                let script = format!("kill -INT {0}; kill -HUP {0}", process.file_name().display());
                Command::new("sh").args(["-c", &script]).stderr(Stdio::null()).status().unwrap();
            }
        }
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    assert!(signalled.contains("rustc") && signalled.contains("suite1"), "{signalled:?}");
    assert!(grader.wait().unwrap().success());
}
