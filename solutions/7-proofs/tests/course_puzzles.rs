//! Each step of the open task needs as many needs as the chapter says, and no fewer.

use std::process::{Command, Output};

use rstest::rstest;
use sudoku_tools::read::read_all;

const PUZZLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../puzzles.txt");

fn run(name: &str, needs: usize) -> Output {
    let mut program = Command::new(env!("CARGO_BIN_EXE_solution7-proofs"));
    program.args([PUZZLES, "--brief", "--only", name, "--needs", &needs.to_string()]);
    program.output().unwrap()
}

#[rstest]
#[case("second-wall", 1)]
#[case("twins", 2)]
#[case("two-lines", 2)]
#[case("hidden-twins", 2)]
#[case("three-cells", 3)]
#[case("three-lines", 3)]
#[case("mixed-needs", 3)]
#[case("fourth-wall", 4)]
fn the_program_finishes_a_puzzle_with_just_enough_needs(#[case] name: &str, #[case] enough: usize) {
    for needs in 1..=3 {
        let said = String::from_utf8(run(name, needs).stdout).unwrap();
        assert!(
            said.contains(if needs < enough { "stalled" } else { "solved" }),
            "{needs}: {said}"
        );
    }

    // A failing case sends the student to the puzzle of the same name.
    let entries = read_all(std::fs::File::open(PUZZLES).unwrap()).unwrap();
    let entry = entries.iter().find(|entry| entry.name.as_deref() == Some(name)).unwrap();
    let examples = include_str!("../../../labs/harness/examples.txt");
    assert!(examples.contains(&format!("\n{name} puzzle {}", entry.puzzle)));
}

#[rstest]
fn the_program_refuses_other_limits(#[values(0, 4)] needs: usize) {
    let output = run("twins", needs);
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("from 1 to 3"));
}
