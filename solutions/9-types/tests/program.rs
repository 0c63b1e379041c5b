//! The given program solves and draws what the chapter says it does.

use std::process::{Command, Output};

fn run(arguments: &[&str]) -> Output {
    let mut program = Command::new(env!("CARGO_BIN_EXE_solution9-types"));
    program.current_dir(env!("CARGO_MANIFEST_DIR")).args(arguments).output().unwrap()
}

#[test]
fn the_five_examples_are_solved_and_drawn_as_the_chapter_quotes() {
    let text = String::from_utf8(run(&[]).stdout).unwrap();
    for line in [
        "Classic Sudoku: 1 solution\n",
        "Jigsaw Sudoku: 1 solution\n",
        "A map in 3 colours: no solution\n",
        "A timetable: 1 solution\n",
    ] {
        assert!(text.contains(line), "{text}");
    }
    let chapter = include_str!("../../../book/src/labs/9-types.md");
    let (_, from_the_quote) = chapter.split_once("```text\n").unwrap();
    let (quoted, _) = from_the_quote.split_once("```").unwrap();
    assert!(quoted.starts_with("Killer Sudoku") && text.contains(quoted), "{text}");
}

#[test]
fn a_search_that_is_cut_short_is_not_called_impossible() {
    let file = "../../labs/tools/tests/files/needs-third-candidate.txt";
    let first_line = |budget| {
        let text = String::from_utf8(run(&[file, "--budget", budget]).stdout).unwrap();
        text.lines().next().unwrap().to_owned()
    };
    assert!(first_line("2").ends_with("gave up after 2 rounds"));
    assert!(first_line("100000").contains("solution"));
}

#[test]
fn an_option_for_a_file_is_refused_without_one() {
    let output = run(&["--budget", "5"]);
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("add one, such as puzzles.txt"));
}
