//! The first thing that a command says is the real cause, with its place.

use rstest::rstest;
use xtask::system::files;

use crate::support::{COURSE, Work, lab, solutions, starters, with_code, with_mistake};

#[test]
fn the_failure_of_an_earlier_lab_leads() {
    let work = Work::holding(&with_mistake(2, "box-forgotten"));
    for (command, status) in [("check 4", 1), ("hint 4", 0)] {
        let said = work.run(command).expect(status, &["`peers`"]).stdout;
        assert!(said.starts_with("Checkpoint 4 builds on checkpoint 2"), "{said}");
        assert!(!said.contains("`search`") && !said.contains("`deduce`"), "{said}");
    }
}

#[test]
fn submit_says_where_a_compile_error_is_and_what_it_costs() {
    let work = Work::holding(&solutions().with_lib(lab(1), "\nconst A: u8 = \"\";"));
    let cost = ["The error at labs/1-grid/src/lib.rs:2 keeps", "costs all their 100 points"];
    work.run("submit").expect(0, &cost).expect(0, &["mismatched types"]);
    work.run("").expect(0, &cost);
    work.run("check").expect(1, &["Next: fix the error at labs/1-grid/src/lib.rs:2"]);
}

#[rstest]
#[case::a_brace("fn a() {\n    if true {\n        a();\n}\n\nfn b() {}\n", 2)]
#[case::a_semicolon("fn a() -> u8 {\n    let one = 1;\n    one;\n}\n", 3)]
fn the_slip_is_named_and_not_the_line_where_it_was_noticed(#[case] lib: &str, #[case] line: u32) {
    let work = Work::holding(&starters().with_lib(lab(1), lib));
    work.run("check 1").expect(1, &[&format!("fix the error at labs/1-grid/src/lib.rs:{line} ")]);
}

#[rstest]
#[case::main("labs/1-grid/src/main.rs", &["check", "hint", "submit"])]
#[case::saved_as_text("labs/1-grid/src/lib.rs.txt", &["submit", "status"])]
#[case::the_given_program("labs/1-grid/main.rs", &["check"])]
fn work_in_another_file_is_named(#[case] file: &str, #[case] commands: &[&str]) {
    let work = Work::holding(&starters());
    files::write(&work.path(file), COURSE.solution(lab(1)).unwrap()).unwrap();
    let phrase = format!("in {file}, but the grader does not compile that file. Move your work");
    for &command in commands {
        work.run(command).expect(i32::from(command == "check"), &[&phrase]);
    }
}

#[rstest]
#[case::a_private_import(
    "use work::is_solved;",
    "`use` at labs/1-grid/src/lib.rs:2 brings `is_solved` in for that file only. Write `pub use`"
)]
#[case::no_import("", "Add this line to lib.rs: pub use work::is_solved;")]
#[case::other_types(
    "pub fn is_solved(_: u8) {}",
    "lib.rs:2 must keep the starter's parameters and result: pub fn is_solved(grid: &Grid) -> bool"
)]
fn a_function_that_the_suite_cannot_call_is_named(#[case] line: &str, #[case] phrase: &str) {
    let others = "starting_candidates, new_grid, known_value, has_repeat, is_impossible";
    let lib = format!("mod work; pub use work::{{{others}}};\n{line}");
    let work = Work::holding(&starters().with_lib(lab(1), &lib));
    files::write(&work.path("labs/1-grid/src/work.rs"), COURSE.solution(lab(1)).unwrap()).unwrap();
    work.run("check 1").expect(1, &[phrase]);
}

#[test]
fn a_changed_reference_is_named_and_not_the_call_that_it_breaks() {
    let changed =
        COURSE.solution(lab(1)).unwrap().replace("is_solved(grid: &Grid", "is_solved(grid: Grid");
    let work = Work::holding(&starters().with_lib(lab(1), &changed));
    work.run("check 1").expect(
        1,
        &["must keep the starter's parameters and result: pub fn is_solved(grid: &Grid)"],
    );
}

#[test]
fn only_a_warning_in_the_function_at_fault_is_a_clue() {
    let wrong = with_code(1, "is_solved", "if grid.shape().size() > 0 { return true; }");
    let wrong = String::from_utf8_lossy(&wrong.sources(lab(1)).unwrap()["lib.rs"]).into_owned();
    let with = |text: &str| Work::holding(&starters().with_lib(lab(1), text));
    let elsewhere = wrong.replace("// lab:begin new_grid(", "let elsewhere = 1; // (");
    let said = with(&elsewhere).run("check 1").expect(1, &["fix `is_solved`"]).stdout;
    assert!(!said.contains("clue"), "{said}");
    let both = elsewhere.replace("// lab:begin is_solved(", "let inside = 1; // (");
    with(&both).run("check 1").expect(1, &["may be a clue: warning: unused variable: `inside`"]);
}

#[test]
fn a_todo_that_is_left_beside_finished_code_is_named() {
    let work = Work::holding(&with_code(1, "is_solved", "todo!(\"is_solved\");"));
    work.run("check 1")
        .expect(1, &["stops at the `todo!` that is still at labs/1-grid/src/lib.rs:"]);
}
