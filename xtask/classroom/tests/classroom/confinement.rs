//! Student code tries each thing on files and a listener that the test made. Unconfined it must
//! succeed, which shows that the attempt is a real one.

use std::net::{TcpListener, UdpSocket};

use crate::support::{LAB_1, Office, expect, solution, with_code};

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
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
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
