//! puzzles.txt climbs with the course, and the given program says what it should.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use lab1_grid::{is_impossible, is_solved, new_grid};
use sudoku_kit::Outcome;
use sudoku_tools::read::read_all;

const PUZZLES: &str = include_str!("../../../puzzles.txt");

fn run(arguments: &[&str], input: &str) -> Output {
    let mut program = Command::new(env!("CARGO_BIN_EXE_solution4-backtracking"));
    let mut child = program
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

/// The course's own puzzles end with this one. A learner may have added more.
fn ours() -> impl Iterator<Item = sudoku_kit::Puzzle> {
    let mut entries = read_all(PUZZLES.as_bytes()).unwrap();
    let last =
        entries.iter().position(|entry| entry.name.as_deref() == Some("inkala-2012")).unwrap();
    entries.truncate(last + 1);
    entries.into_iter().map(|entry| entry.puzzle)
}

#[test]
fn each_checkpoint_settles_more_puzzles_and_they_come_in_that_order() {
    let first_to_settle = |puzzle| match new_grid(&puzzle) {
        grid if is_solved(&grid) || is_impossible(&grid) => 1,
        mut grid => match lab2_propagation::propagate(&mut grid) {
            Outcome::Stalled if lab3_hidden_singles::deduce(&mut grid) == Outcome::Stalled => 4,
            Outcome::Stalled => 3,
            _ => 2,
        },
    };
    let levels: Vec<u8> = ours().map(first_to_settle).collect();
    assert!(levels.is_sorted());
    assert_eq!(levels.chunk_by(u8::eq).map(<[u8]>::len).collect::<Vec<_>>(), [4, 11, 10, 20]);
}

#[test]
fn the_program_gives_verdicts_grids_and_a_tally() {
    let input = "4\n12..\n....\n....\n....\n\n4\n11..\n....\n....\n....\n";
    let text = String::from_utf8(run(&[], input).stdout).unwrap();
    assert!(text.starts_with("Puzzle 1 (4x4): solved after"), "{text}");
    assert!(
        text.contains("r1  | 1  2 |") && text.contains("Puzzle 2 (4x4): no solution\n"),
        "{text}"
    );
    assert!(text.ends_with("2 puzzles: 1 solved, 1 no solution\n"), "{text}");

    let text = String::from_utf8(run(&["--only", "2", "--brief"], input).stdout).unwrap();
    assert_eq!(text, "Puzzle 2 (4x4): no solution\n1 puzzle: 0 solved, 1 no solution\n");

    let text = String::from_utf8(run(&["--budget", "1"], input).stdout).unwrap();
    assert!(text.ends_with("2 puzzles: 0 solved, 1 no solution, 1 gave up\n"), "{text}");
}

#[test]
fn bad_input_is_named_with_its_place() {
    let output = run(&[], "4\n12..\n..7.\n....\n....\n");
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(error.starts_with("error: standard input:3:3: "), "{error}");
}

#[test]
fn a_puzzle_that_needs_a_third_candidate_is_solved() {
    let output = run(
        &["--brief"],
        include_str!("../../../labs/tools/tests/files/needs-third-candidate.txt"),
    );
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("): solved"), "{text}");
}
