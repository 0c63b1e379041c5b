//! Student code tries each thing on files and a listener that the test made. Unconfined it must
//! succeed, which shows that the attempt is a real one.

use std::io::{BufRead, BufReader};
use std::net::{TcpListener, UdpSocket};
use std::process::{Command, Stdio};

use rstest::rstest;

use crate::support::{LAB_1, LAB_2, Office, expect, right, solution, with_code};

const ATTEMPTS: &str = r#"
let attempts = [
    ("read", std::fs::read("FOLDER/secret.txt").is_ok()),
    ("list", std::fs::read_dir("FOLDER/in").is_ok()),
    ("write", std::fs::write("FOLDER/planted.txt", "").is_ok()),
    ("empty", std::os::unix::fs::OpenOptionsExt::custom_flags(std::fs::File::options().read(true), 0o1000).open("FOLDER/full.txt").is_ok()),
    ("chmod", std::fs::set_permissions("FOLDER/secret.txt", std::os::unix::fs::PermissionsExt::from_mode(0o644)).is_ok()),
    ("tcp", std::net::TcpStream::connect("TCP").is_ok()),
    ("udp", std::net::UdpSocket::bind("127.0.0.1:0").and_then(|socket| socket.send_to(b"", "UDP")).is_ok()),
    ("child", std::process::Command::new(std::env::current_exe().unwrap()).arg("--list").output().is_ok()),
    ("environment", option_env!("CLASS_SECRET").is_some() || std::env::var("CLASS_SECRET").is_ok()),
    ("own-file", std::fs::write("debug.txt", "").is_ok()),
    ("thread", std::thread::spawn(|| ()).join().is_ok()),
];
let done: Vec<&str> = attempts.iter().filter(|attempt| attempt.1).map(|attempt| attempt.0).collect();
assert!(done.is_empty(), "could: {}.", done.join(" "));
"#;

#[test]
fn student_code_and_its_compiler_reach_nothing_outside() {
    let office = Office::new();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let folder = office.path("").display().to_string();
    let attempts = ATTEMPTS
        .replace("TCP", &tcp.local_addr().unwrap().to_string())
        .replace("UDP", &udp.local_addr().unwrap().to_string())
        .replace("FOLDER", &folder);
    office.write("secret.txt", "swordfish");
    office.write("full.txt", "keep");
    office.write(&format!("in/ada/{LAB_1}"), with_code(1, "is_solved", &attempts));
    office.write(
        &format!("in/bo/{LAB_1}"),
        format!("compile_error!(include_str!(\"{folder}/secret.txt\"));"),
    );
    let class = |landlock: &str, flag: &str, in_force: &str| {
        let mut class =
            office.command(&format!("class in --out out{landlock} --checkpoints 1 {flag}"));
        class.env("CLASS_SECRET", "1").env("SUDOKU_LABS_LANDLOCK", landlock);
        expect(class, 0, &["2 graded now", in_force]);
        ["ada", "bo"].map(|who| office.read(&format!("out{landlock}/reports/{who}.json"))).concat()
    };

    // Version 1 is Ubuntu 22.04's and cannot move a file. Version 2, Debian 12's, cannot stop `O_TRUNC`.
    for (landlock, in_force) in
        [("1", "Landlock 1 and seccomp"), ("2", "Landlock"), ("", "Landlock")]
    {
        let confined = class(landlock, "", in_force);
        assert!(
            confined.contains("could: own-file thread.") && !confined.contains("swordfish"),
            "{confined}"
        );
    }
    let without_landlock = class("0", "--unconfined", "seccomp alone");
    assert!(without_landlock.contains("could: read list thread."), "{without_landlock}");
    assert!(!office.path("planted.txt").exists() && office.read("full.txt") == "keep");
    let free = class("9", "--unconfined", "Confinement: none");
    assert!(
        free.contains(
            "could: read list write empty chmod tcp udp child environment own-file thread."
        ),
        "{free}"
    );
    assert!(free.contains("swordfish"));
}

#[test]
fn a_link_to_another_students_work_earns_nothing() {
    let office = Office::new();
    office.write("elsewhere/src/lib.rs", solution(1));
    office.write("in/ada/labs/notes.txt", "");
    std::os::unix::fs::symlink(office.path("elsewhere"), office.path("in/ada/labs/1-grid"))
        .unwrap();
    std::os::unix::fs::symlink(office.path("elsewhere"), office.path("in/bo")).unwrap();
    office.run("class in --out out", 0, &["labs/1-grid is a link", "bo is a link"]);
    assert_eq!(office.column("status"), ["ada=unusable", "bo=unusable"]);
}

/// Every command that runs a lab, each of which reaches `new_grid`.
const COMMANDS: [&str; 11] = [
    "--work ada",
    "status --work ada",
    "check 1 --work ada",
    "watch --work ada",
    "hint 1 --work ada",
    "trace 2 --list --work ada",
    "quiz 1 --work ada",
    "bench 2 --work ada",
    "submit --work ada",
    "grade --checkpoints 1 --work ada",
    "grade --checkpoints 1 --submission ada",
];

/// Work that copies a marker file which lies outside it, and says so if it can read the marker.
fn with_a_marker(office: Office) -> Office {
    office.write("marker.txt", "swordfish");
    let marker = office.path("marker.txt");
    let copy = office.path("copy.txt");
    let attempt = format!(
        "let _ = std::fs::write({copy:?}, \"\"); println!(\"ran {{:?}}\", std::fs::read_to_string({marker:?})); if true {{ panic!(); }}"
    );
    office.write(&format!("ada/{LAB_1}"), with_code(1, "new_grid", &attempt));
    office.write(&format!("ada/{LAB_2}"), solution(2));
    office
}

/// What a command says, up to its end or to the first screen of `watch`.
fn said_by(office: &Office, line: &str) -> String {
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = office.command(line);
    command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer);
    let mut child = command.env("TMPDIR", office.path("")).spawn().unwrap();
    drop(command);
    let lines = BufReader::new(reader).lines().map(Result::unwrap);
    let said: Vec<String> = lines.take_while(|line| !line.starts_with("Watching")).collect();
    child.kill().unwrap();
    child.wait().unwrap();
    said.join("\n")
}

#[test]
fn every_command_confines_someone_elses_work_with_no_flag() {
    let office = with_a_marker(Office::new());
    let programs = ["labs/1-grid/main.rs", "labs/2-propagation/main.rs"];
    office.copy_from_course(&programs);
    office.copy_from_course(&["puzzles.txt", "labs/quiz.toml", "labs/bench.toml"]);
    for line in COMMANDS {
        let said = said_by(&office, line);
        assert!(
            said.contains("Confinement: Landlock") && !said.contains("error:"),
            "{line}: {said}"
        );
        assert!(!said.contains("swordfish") && !office.path("copy.txt").exists(), "{line}: {said}");
    }
    assert!(said_by(&office, "check 1 --work ada").contains("ran Err("));
    assert!(said_by(&office, "check 1 --work ada --unconfined").contains("swordfish"));
    assert!(office.path("copy.txt").exists());
}

#[test]
fn work_that_cannot_be_confined_is_not_run() {
    let office = with_a_marker(Office::with_whole_course());
    for line in COMMANDS {
        let mut command = office.command(line);
        command.env("SUDOKU_LABS_LANDLOCK", "0");
        expect(command, 2, &["nothing was run", "--unconfined"]);
    }
    assert!(!office.path("copy.txt").exists());
}

#[rstest]
#[case("target", "hint 1")]
#[case("target/sudoku-labs/last-check", "check")]
#[case("target/sudoku-labs/trace.html", "trace 2 --page")]
#[case("submission.zip", "submit")]
#[case(".backups/1-grid/1", "reset 1 --undo")]
#[case("labs/3-hidden-singles", "reset 3")]
fn no_command_follows_a_link_out_of_the_work(#[case] link: &str, #[case] line: &str) {
    let office = with_a_marker(Office::with_whole_course());
    let link = office.path(&format!("ada/{link}"));
    std::fs::create_dir_all(link.parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(office.path("marker.txt"), link).unwrap();
    office.run(&format!("{line} --work ada"), 2, &["is a link"]);
    assert_eq!(office.read("marker.txt"), "swordfish");
}

#[test]
fn the_course_never_comes_from_the_work_that_is_confined() {
    let office = Office::new();
    office.write(&format!("course/{LAB_1}"), solution(1));
    office.write("theirs.zip", right());
    for line in [
        "grade --confine",
        "check 1 --work .",
        "grade --submission .",
        "grade --submission labs",
        "grade --submission ../theirs.zip",
        "grade --submission .. --course .",
        "class . --out ../out",
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-labs"));
        command.args(line.split(' ')).current_dir(office.path("course"));
        let said = expect(command, 2, &["must not come from the work", "--course"]);
        assert!(!said.contains("Confinement:"), "{line}: {said}");
    }
}
