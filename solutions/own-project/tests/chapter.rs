//! Runs the checks of the chapter "Your own project" on this program, as the chapter prints them.
//!
//! A block after `<!-- your file: NAME -->` is saved under that name. In a block after
//! `<!-- your check -->`, each `$ ` command is followed by all that it prints.

use std::fs;
use std::path::Path;
use std::process::Command;

const CHAPTER: &str = include_str!("../../../book/src/own-project.md");

/// The rest of each comment that begins with `opening`, and the text of the block after it.
fn blocks<'a>(chapter: &'a str, opening: &str) -> Vec<(&'a str, &'a str)> {
    let mut blocks = Vec::new();
    for after in chapter.split(opening).skip(1) {
        let (comment, fenced) = after.split_once("-->\n```").expect("a block follows the comment");
        let (_language, rest) = fenced.split_once('\n').unwrap();
        let (text, _) = rest.split_once("```").unwrap();
        blocks.push((comment.trim(), text));
    }
    blocks
}

/// Compares what the program prints with `expected`, and returns its exit status.
fn check(folder: &Path, command: &str, expected: &str) -> Option<i32> {
    let arguments = command.strip_prefix("cargo run -q --").expect("a check runs the program");
    let output = Command::new(env!("CARGO_BIN_EXE_my-sudoku"))
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .output()
        .unwrap();
    let (used, unused) = if expected.starts_with("error: ") {
        (output.stderr, output.stdout)
    } else {
        (output.stdout, output.stderr)
    };
    assert!(unused.is_empty(), "`{command}` prints on the wrong stream");
    let printed = String::from_utf8(used).unwrap();
    // The chapter writes three dots for the words that each system chooses.
    match expected.strip_suffix(": ...\n") {
        Some(start) => assert!(printed.starts_with(start), "`{command}` prints {printed}"),
        None => assert_eq!(printed, expected, "`{command}`"),
    }
    output.status.code()
}

#[test]
fn the_program_passes_every_check_in_the_chapter() {
    let chapter = CHAPTER.replace("\r\n", "\n");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("own-project");
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    for (name, text) in blocks(&chapter, "<!-- your file:") {
        fs::write(folder.join(name), text).unwrap();
    }

    let mut runs = 0;
    for (_, session) in blocks(&chapter, "<!-- your check") {
        let mut status = None;
        for step in session.split("$ ").skip(1) {
            let (command, expected) = step.split_once('\n').unwrap();
            if command == "echo $?" {
                assert_eq!(status, Some(expected.trim().parse().unwrap()), "in:\n{session}");
            } else {
                status = check(&folder, command, expected);
                runs += 1;
            }
        }
    }
    assert!(runs > 0, "the chapter has no checks");
    assert_eq!(runs, chapter.matches("$ cargo run -q").count(), "a check lacks its comment");
}
