//! What students get, and what they must not. CI also builds and works through a handout.

use std::fs::File;

use rstest::rstest;
use zip::ZipArchive;

use crate::support::{COURSE, LAB_1, LAB_2, Office, PRIVATE_SUITE, lab, solution, unzip};

/// A clone in which checkpoints after `released` are held back.
fn clone(released: u32) -> Office {
    let office = Office::with_copy_of_whole_course().with_private_suite();
    let files = [
        "Cargo.toml",
        "Cargo.lock",
        "puzzles.txt",
        "LICENSE-APACHE",
        "LICENSE-MIT",
        ".rustfmt.toml",
        "xtask",
    ];
    office.copy_from_course(&files);
    for lab in COURSE.checkpoints.iter().filter(|lab| lab.number > released) {
        office.edit_course(&format!("name = \"{}\"", lab.name), "released = false");
    }
    office.write("book/index.html", "<p>Sudoku");
    office
}

#[test]
fn a_newer_handout_leaves_the_students_code_alone() {
    let week_1 = clone(1);
    let week_2 = clone(2);
    week_1.write(&format!("course/{LAB_1}"), solution(1));
    week_1.write("course/labs/practice/main.rs", "// The instructor's own.");
    week_1.write("book/old.html", "");
    week_1.run("handout --book book", 0, &["with 1-grid."]);
    week_2.write("course/puzzles.txt", "new puzzles");
    week_2.run("handout --book book", 0, &["with 1-grid, 2-propagation."]);

    let student = Office::new();
    let mut zip = ZipArchive::new(File::open(week_1.path("handout.zip")).unwrap()).unwrap();
    zip.extract(student.path("")).unwrap();
    let read = |file: &str| student.read(&format!("sudoku-labs/{file}"));
    let exists = |file: &str| student.path(&format!("sudoku-labs/{file}")).exists();
    assert_eq!(read(LAB_1), COURSE.starter(lab(1)).unwrap());
    assert_eq!(read("labs/practice/main.rs"), week_1.read("course/solutions/practice/main.rs"));
    assert!(read("Cargo.lock").contains("\"practice\""));
    assert!(
        !["solutions", "private", "xtask/classroom", "labs/2-propagation"].into_iter().any(exists)
    );
    assert!(
        !read("labs/course.toml").contains("private_") && !read("Cargo.lock").contains("landlock")
    );

    student.write(&format!("sudoku-labs/{LAB_1}"), "my work");
    student.write("sudoku-labs/puzzles.txt", "my puzzles");
    student.write("1.zip", std::fs::read(week_1.path("handout.zip")).unwrap());
    student.write("2.zip", std::fs::read(week_2.path("handout.zip")).unwrap());
    student.run("update 2.zip --course sudoku-labs", 0, &["You had changed puzzles.txt"]);
    assert_eq!((read(LAB_1), read(LAB_2)), ("my work".into(), COURSE.starter(lab(2)).unwrap()));
    assert_eq!(read(".backups/update/1/puzzles.txt"), "my puzzles");
    assert!(!exists("book/old.html"));
    student.run("update 2.zip --course sudoku-labs", 0, &["You have that handout already"]);
    student.run("update 1.zip --course sudoku-labs", 2, &["older than yours"]);
}

#[test]
fn a_newer_handout_adds_its_new_task_and_an_older_one_is_refused() {
    let course = clone(1);
    let student = Office::new();
    let hand_out = |name: &str, flags: &str| {
        course.run(&format!("handout --book book {flags}"), 0, &[]);
        student.write(name, std::fs::read(course.path("handout.zip")).unwrap());
    };
    hand_out("1.zip", "");
    let added = "/// Counts.\npub fn count(puzzle: &Puzzle) -> VecDeque<u8> {\n    // lab:begin count(puzzle)\n    VecDeque::new()\n    // lab:end\n}\n";
    let newer = format!("{}use std::collections::VecDeque;\n{added}", solution(1));
    course.write("course/solutions/1-grid/src/lib.rs", newer);
    hand_out("2.zip", "--pin-rust 1.90");
    hand_out("3.zip", "--pin-rust 1.90");
    course.run("handout --pin-rust 1.80", 2, &["1.89 or later"]);

    ZipArchive::new(File::open(student.path("1.zip")).unwrap())
        .unwrap()
        .extract(student.path(""))
        .unwrap();
    let lib = format!("sudoku-labs/{LAB_1}");
    student.write(&lib, solution(1));
    student.run("update 3.zip --course sudoku-labs", 0, &["`count` was added at the end"]);
    let updated = student.read(&lib);
    let stub = updated.strip_prefix(&solution(1)).unwrap();
    assert!(
        stub.starts_with("\nuse std::collections::VecDeque;\n\n/// Counts.\npub fn count("),
        "{stub}"
    );
    assert!(stub.ends_with("todo!(\"count\")\n}\n"), "{stub}");
    assert_eq!(student.read("sudoku-labs/.backups/update/1/lib.rs"), solution(1));
    assert!(student.read("sudoku-labs/rust-toolchain.toml").contains("channel = \"1.90\""));

    student.run("update 2.zip --course sudoku-labs", 0, &["You have that handout already"]);
    student.run("update 1.zip --course sudoku-labs", 2, &["older than yours", "--allow-older"]);
    student.run("update 1.zip --allow-older --course sudoku-labs", 0, &["Updated"]);
    assert_eq!(student.read(&lib), updated);
}

#[rstest]
#[case::a_solution("course/labs/1-grid/mine.txt", solution(1).replace("    ", "\t"), "solutions/")]
#[case::a_listing("book/page.html", format!("<pre>{}</pre>", solution(4).replace('&', "&amp;").replace('<', "&lt;")), "solutions/")]
#[case::the_worked_project("book/page.txt", include_str!("../../../../solutions/own-project/src/solve.rs").into(), "solutions/own-project/")]
#[case::a_private_suite("course/labs/harness/src/more.rs", PRIVATE_SUITE.into(), "private/1-grid.rs")]
fn a_leak_stops_the_handout(#[case] file: &str, #[case] text: String, #[case] source: &str) {
    let office = clone(1);
    office.write(file, text);
    office.run(
        "handout --book book",
        2,
        &[&format!("{} holds text from {source}", file.trim_start_matches("course/"))],
    );
    assert!(!office.path("handout.zip").exists());
}

#[rstest]
#[case("name = \"1-grid\"", "released = false", "which is not released")]
#[case("name = \"2-propagation\"", "private_suite = \"labs/2.rs\"", "keep `labs/2.rs` in private/")]
#[case("name = \"2-propagation\"", "private_suite = \"private/2.rs\"", "cannot read")]
#[case("function = \"peers\"", "private_points = 2", "no `private_suite` of this checkpoint")]
fn a_slip_in_the_course_gives_its_line(#[case] line: &str, #[case] new: &str, #[case] error: &str) {
    let office = Office::new().with_private_suite();
    office.edit_course(line, new);
    office.run("handout", 2, &["labs/course.toml:", error]);
}

#[rstest]
#[case(0, "Your instructor has turned hints off.")]
#[case(1, "Hint 1 of 1")]
fn hints_that_are_held_back_are_not_handed_out(#[case] levels: usize, #[case] said: &str) {
    let office = clone(1);
    let more = format!(
        "\n[hints]\nlevels = {levels}\n\n[[manual]]\nname = 'talk'\npoints = 5\ncheckpoint = 2\n"
    );
    office.write("course/labs/course.toml", office.read("course/labs/course.toml") + &more);
    office.write("course/labs/1-grid/ANSWERS.md", "The instructor's own.");
    office.run("handout --book book", 0, &[]);
    let files = unzip(&office.bytes("handout.zip"));
    assert!(files.keys().all(|file| !file.contains("ANSWERS")));
    let manifest: toml::Table =
        str::from_utf8(&files["sudoku-labs/labs/course.toml"]).unwrap().parse().unwrap();
    let mut hints = lab(1).tasks[0].hints.clone();
    hints[levels..].fill(String::new());
    assert_eq!(manifest["checkpoint"][0]["task"][0]["hints"], Vec::from(hints).into());
    // With no manifest of its own, it uses the harness that is built already.
    std::fs::remove_file(office.path("course/Cargo.toml")).unwrap();
    office.write(&format!("course/{LAB_1}"), COURSE.starter(lab(1)).unwrap());
    assert!(!office.run("hint --level 3", 0, &[said]).contains("Hint 2"));
}

#[test]
fn a_task_that_is_reworded_in_labs_is_not_silently_left_out() {
    let office = clone(1);
    let starter = COURSE.starter(lab(1)).unwrap();
    office.write(&format!("course/{LAB_1}"), starter.replacen("/// ", "/// In my words: ", 1));
    office.run("handout --book book", 2, &["worded differently from solutions/1-grid/src/lib.rs"]);
}
