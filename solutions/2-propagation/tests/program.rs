//! The lab's program, run on a file.

use std::process::Command;

#[test]
fn a_puzzle_that_needs_eleven_sweeps_is_solved() {
    let file =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../labs/tools/tests/files/needs-11-sweeps.txt");
    let output = Command::new(env!("CARGO_BIN_EXE_solution2-propagation")).arg(file).output();
    let text = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(text.contains("): solved"), "{text}");
}
