//! Clocks and folders.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Command;
use std::time::Duration;

use xtask::system::files;
use xtask::system::process::{self, Allowance, End, Program};
use xtask::system::scratch::Scratch;

#[test]
fn the_wall_clock_starts_when_the_program_first_prints() {
    let folder = tempfile::tempdir().unwrap();
    let end = |script: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", script]);
        let (cpu, wall) = (Duration::from_secs(5), Duration::from_millis(200));
        let allowance = Allowance { cpu, wall, memory_bytes: 1 << 30, kept_bytes: 100 };
        process::run(Program::Student(folder.path()), shell, "", allowance).unwrap().end
    };
    assert!(matches!(end("sleep 1; echo begin"), End::Exited(status) if status.success()));
    assert!(matches!(end("echo begin; sleep 100"), End::OutOfWallTime));
}

#[test]
fn only_an_end_that_code_can_cause_is_the_programs_own() {
    let run = |signal: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("kill -{signal} $$")]);
        let (cpu, wall) = (Duration::from_secs(5), Duration::from_secs(5));
        process::run(
            process::Program::Compiler,
            shell,
            "",
            Allowance { cpu, wall, memory_bytes: 1 << 30, kept_bytes: 100 },
        )
    };
    for signal in ["ABRT", "SEGV", "ILL"] {
        assert!(!run(signal).unwrap().succeeded(), "{signal}");
    }
    for signal in ["KILL", "TERM", "USR1", "ALRM", "XFSZ"] {
        assert!(run(signal).unwrap_err().to_string().contains("from outside"), "{signal}");
    }
}

/// Only a user who is not root is stopped by a folder's mode, so root runs this again as one.
#[test]
fn a_folder_that_may_not_be_listed_is_still_removed() {
    let scratch = Scratch::new_in(&std::env::temp_dir()).unwrap();
    let path = scratch.path().to_owned();
    if path.metadata().unwrap().uid() == 0 {
        let copy = path.join("tests");
        // A child that another test forks would keep our open copy, and an open file cannot be run.
        let copied = Command::new("cp").arg(std::env::current_exe().unwrap()).arg(&copy).status();
        assert!(copied.unwrap().success());
        fs::set_permissions(&path, fs::Permissions::from_mode(0o777)).unwrap();
        let mut again = Command::new(copy);
        again.arg("a_folder_that_may_not_be_listed").env("TMPDIR", &path);
        let output = std::os::unix::process::CommandExt::uid(&mut again, 65534).output().unwrap();
        return assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    }
    files::write(&path.join("locked/inner/file"), "").unwrap();
    for folder in ["locked/inner", "locked"] {
        fs::set_permissions(path.join(folder), fs::Permissions::from_mode(0o300)).unwrap();
    }
    drop(scratch);
    assert!(!path.exists());
}

#[test]
fn no_procedural_macro_is_stripped() {
    let manifest = files::read_text(&crate::support::COURSE.root.join("Cargo.toml")).unwrap();
    let manifest: toml::Table = toml::from_str(&manifest).unwrap();
    let profiles = &manifest["profile"];
    // With no word on stripping, cargo strips whatever it builds with no debug data.
    for macros in [&profiles["dev"]["package"]["*"], &profiles["release"]["build-override"]] {
        assert_eq!(macros["strip"].as_str(), Some("none"));
    }
}
