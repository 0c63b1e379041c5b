//! The lab's program, run on files that its search could get wrong.

use std::process::Command;

fn run(file: &str, flags: &[&str]) -> (Option<i32>, String, String) {
    let file = format!("{}/../../labs/tools/tests/files/{file}", env!("CARGO_MANIFEST_DIR"));
    let mut program = Command::new(env!("CARGO_BIN_EXE_solution6-generator"));
    let output = program.arg(file).args(flags).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn diagonals_are_refused() {
    for (file, flags) in [
        ("x-marked.txt", &[][..]),
        ("x-marked-impossible.txt", &[]),
        ("x-titled.txt", &[]),
        ("spaces-rows.txt", &["--diagonals"]),
    ] {
        let (status, out, err) = run(file, flags);
        assert_eq!((status, &*out), (Some(2), ""), "{file}");
        assert!(err.contains("has diagonals"), "{err}");
    }
}

#[test]
fn the_flags_for_reading_are_taken() {
    let flags = ["--classic", "--size", "9", "--box", "3x3", "--alphabet", "digits"];
    let (status, out, err) = run("x-titled.txt", &flags);
    assert!(status == Some(0) && out.contains("solution"), "{out}{err}");
    assert!(run("x-titled.txt", &["--size", "4"]).2.contains("4x4"));
}
