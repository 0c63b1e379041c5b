//! What a student sees from `cargo xtask`, `check`, `hint` and `watch`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{COURSE, Work, assert_says, lab, starters, with_code, with_mistake};

#[test]
fn progress_names_the_next_function_file_and_chapter() {
    let work = Work::holding(&starters().with_lib(lab(1), &COURSE.solution(lab(1)).unwrap()));
    assert_eq!(work.run("status").stdout, work.run("").stdout);
    work.run("").expect(
        0,
        &["20 of 100", "write `peers` in labs/2-propagation/src/lib.rs:", "Chapter: Propagation"],
    );
    work.run("check 1").expect(0, &["Checkpoint 1 passes", "solutions/1-grid/src/lib.rs"]);
}

#[test]
fn a_todo_in_an_earlier_lab_is_pointed_to() {
    let work = Work::holding(&starters().with_lib(lab(2), &COURSE.solution(lab(2)).unwrap()));
    work.run("check 2").expect(1, &["write `known_value` in labs/1-grid/src/lib.rs:"]);
    work.run("hint 2").expect(0, &["Hint 1 of 3 for `known_value`"]);
}

#[test]
fn a_failure_speaks_sudoku_and_can_be_run_again() {
    let work = Work::holding(&with_mistake(2, "one-pass-only"));
    let ran = work
        .run("check 2 --seed 5 --case a_9x9")
        .expect(1, &["Too little was removed:", "still allows", "Pattern (stops-early)"]);
    assert!(
        ran.stdout.lines().all(|line| line.chars().count() <= 80 && !line.contains('\u{1b}')),
        "{}",
        ran.stdout
    );

    let rerun = ran.stdout.lines().find_map(|line| line.strip_prefix("cargo xtask ")).unwrap();
    let failure = ran.stdout.split("Run this case again").next().unwrap();
    assert!(work.run(rerun).expect(1, &["1 failed"]).stdout.starts_with(failure));
}

#[test]
fn removing_too_much_reads_differently() {
    let work = Work::holding(&with_mistake(2, "box-on-its-side"));
    work.run("check 2 --case solves::case_1")
        .expect(1, &["Too much was removed:", "Not justified:", "fix `peers` first"]);
}

#[test]
fn a_beginners_compile_error_gets_advice() {
    let work = Work::holding(&with_code(2, "propagate", "sweep_cells(grid)?;"));
    work.run("check 2").expect(1, &["turn `Err(_)` into `Outcome::Impossible`"]);
    work.save(&with_code(2, "propagate", "let _ = sweep_cells(&mut grid);"));
    work.run("check 2").expect(1, &["pass plain `grid`, not `&mut grid`"]);
}

#[test]
fn a_pass_is_announced_with_advice_and_the_students_own_failing_tests() {
    let own = with_code(1, "is_solved", "let unused = dbg!(1);");
    let own = String::from_utf8_lossy(&own.sources(lab(1)).unwrap()["lib.rs"]).into_owned();
    let work =
        Work::holding(&starters().with_lib(lab(1), &(own + "#[test] fn mine() { todo!() }")));
    let news =
        ["Checkpoint 1 passes", "a `dbg!` is still there", "unused variable", "fail: `mine`"];
    work.run("check").expect(1, &news);
    assert!(!work.run("check").expect(1, &["write `peers`"]).stdout.contains("passes"));
}

#[test]
fn every_rerun_command_picks_one_case_and_fits_in_80_columns() {
    for checkpoint in &COURSE.checkpoints {
        for case in &checkpoint.cases {
            let short = case.name.split_once("::").unwrap().1;
            assert_eq!(
                checkpoint.cases.iter().filter(|other| other.name.contains(short)).count(),
                1,
                "{short}"
            );
            assert!(format!("cargo xtask check 1 --seed 1 --case {short}").len() <= 80, "{short}");
        }
    }
}

#[test]
fn hints_grow_stronger_and_begin_again_for_the_next_function() {
    let work = Work::holding(&with_mistake(1, "solved-only-counts"));
    assert!(
        !work.run("hint").expect(0, &["Hint 1 of 3 for `is_solved`"]).stdout.contains("Hint 2")
    );
    work.run("hint").expect(0, &["What goes wrong now", "(solved-only-counts)", "Hint 2 of 3"]);
    work.run("hint").expect(0, &["Hint 3 of 3", "last hint"]);
    work.save(&with_mistake(1, "neighbours-only"));
    assert!(
        !work.run("hint").expect(0, &["Hint 1 of 3 for `has_repeat`"]).stdout.contains("Hint 2")
    );
}

#[test]
fn watch_follows_saves_and_moves_on() {
    let work = Work::holding(&starters());
    let mut watch = work
        .command("watch")
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .env("TMPDIR", work.path(""))
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut next_screen = || {
        lines
            .by_ref()
            .take_while(|line| !line.starts_with("Watching"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let save_by_renaming = |text: &[u8]| {
        std::fs::write(work.path("draft"), text).unwrap();
        std::fs::rename(work.path("draft"), work.path(&lab(1).lab_file())).unwrap();
    };

    let mut screens = vec![next_screen()];
    save_by_renaming(COURSE.solution(lab(1)).unwrap().as_bytes());
    screens.push(next_screen());
    save_by_renaming(&with_code(1, "is_solved", "return true;").sources(lab(1)).unwrap()["lib.rs"]);
    screens.push(next_screen());
    watch.kill().unwrap();
    watch.wait().unwrap();

    assert_says(&screens[0], "write `starting_candidates`");
    assert_says(&screens[1], "Checkpoint 1 passes.");
    assert_says(&screens[1], "write `peers`");
    assert_says(&screens[2], "fix `is_solved`");
}
