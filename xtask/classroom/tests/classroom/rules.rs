//! The five rules of a results folder, each on the mistake that it is there to prevent.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use walkdir::WalkDir;

use crate::support::{LAB_1, Office, right, solution, unzip, wrong, zip};

const FIRST_RUN: &str = "in --gradebook gradebook.csv";

/// A Canvas export, with these cells for Ada, Bo and Cy.
fn gradebook(out_of: u32, [ada, bo, cy]: [&str; 3]) -> String {
    format!(
        "Student,ID,Section,Lab (8)\nPoints Possible,,,{out_of}\nAda,1,A,{ada}\nBo,2,A,{bo}\nCy,3,A,{cy}\n"
    )
}

/// Ada's and Bo's work is right, and Cy's does not compile.
fn office(out_of: u32) -> Office {
    let office = Office::with_reports();
    office.write("in/ada_1_101_a.zip", right());
    office.write("in/bo_2_102_a.zip", right());
    office.write("in/cy_3_103_a.zip", wrong());
    office.write("gradebook.csv", gradebook(out_of, [""; 3]));
    office
}

fn export(office: &Office, out_of: u32, cells: [&str; 3]) {
    office.write("gradebook.csv", gradebook(out_of, cells));
    office.export_again("gradebook.csv");
}

fn every_file(office: &Office) -> BTreeMap<PathBuf, Vec<u8>> {
    let files =
        WalkDir::new(office.path("out")).into_iter().flatten().map(|entry| entry.into_path());
    files.filter_map(|path| Some((path.clone(), fs::read(path).ok()?))).collect()
}

#[test]
fn next_weeks_points_change_no_grade_of_this_week() {
    let office = office(30);
    let course = office.read("course/labs/course.toml");
    let set_check_off = |points: u32| {
        let item = format!("\n[[manual]]\nname = 'check-off'\npoints = {points}\n");
        office.write("course/labs/course.toml", course.clone() + &item);
    };
    set_check_off(10);
    office.write("marks.csv", "student,check-off\n1,10\n2,5\n3,1\n");
    office.class(&format!("{FIRST_RUN} --marks marks.csv"), 0, &[]);
    set_check_off(15);
    office.write("late.csv", "student,add_points\n2,2\n");
    office.class("--adjustments late.csv", 0, &["the course (give --regrade)"]);
    assert_eq!(office.final_grades(), ["1=30", "2=27", "3=1"]);
    office.class("--regrade", 0, &["ada_1: 30 to 25.71 of 30", "0 graded now"]);
}

#[test]
fn late_work_is_graded_on_the_folders_own_suite_and_points() {
    let office = office(20);
    office.class(FIRST_RUN, 0, &[]);
    let course = office.read("course/labs/course.toml");
    office.write("course/labs/course.toml", course.replacen("\npoints = ", "\npoints = 1", 1));
    let suite = office.read("course/labs/1-grid/tests/suite.rs");
    office.write("course/labs/1-grid/tests/suite.rs", suite + "compile_error!(\"next week's\");");
    office.write("3.zip", zip(&[(LAB_1, (solution(1) + "// Late.").as_bytes())]));
    office.class("3.zip", 0, &["1 graded now, 2 graded before", "cy_3: 0 to 20."]);
    assert_eq!(office.column("max_score"), ["ada_1=20", "bo_2=20", "cy_3=20"]);
}

#[cfg(unix)]
#[test]
fn a_new_rust_counts_only_after_regrade() {
    let office = office(20);
    office.class(FIRST_RUN, 0, &[]);
    // Only a run that must grade something needs cargo.
    let with_another_rust = |flags: &str, status: i32, phrase: &str| {
        let mut class = office.command(&format!("class --out out --no-sheets {flags}"));
        class.env("CARGO", office.path("no-such-cargo")).env("RUSTC", "echo");
        crate::support::expect(class, status, &[phrase]);
    };
    with_another_rust("", 0, "Rust (give --regrade)");
    with_another_rust("--regrade", 2, "Building the harness");
}

#[test]
fn an_edited_file_counts_once_it_is_named() {
    let office = office(20);
    office.write("late.csv", "student,override\n3,5\n");
    office.class(&format!("{FIRST_RUN} --adjustments late.csv"), 0, &[]);
    office.write("late.csv", "student,override\n3,5\n1,0\n");
    office.class("in", 0, &["late.csv (give it to --adjustments again)"]);
    assert_eq!(office.final_grades(), ["1=20", "2=20", "3=5"]);
    office.class("--adjustments late.csv", 0, &["ada_1: 20 to 0."]);
}

#[test]
fn a_later_import_needs_a_new_export_and_leaves_a_persons_grades() {
    let office = office(20);
    office.class(FIRST_RUN, 0, &["a grade for 3 of"]);
    fs::copy(office.path("out/gradebook-filled.csv"), office.path("import.csv")).unwrap();
    fs::copy(office.path("gradebook.csv"), office.path("first.csv")).unwrap();
    office.write("late.csv", "student,add_points\n*,1\n");
    let waiting = ["3 grades are waiting", "Canvas (\"Grades, Export\")"];
    office.class("--adjustments late.csv", 0, &waiting);
    office.class("--gradebook gradebook.csv", 0, &["older than the last import"]);
    assert!(!office.has_import() && !office.path("out/feedback.zip").exists());
    office.export_again("first.csv");
    office.class("--gradebook first.csv", 0, &["shows none of the last import's grades"]);
    assert!(!office.has_import());
    office.class("--gradebook import.csv", 2, &["the import that this folder wrote"]);

    export(&office, 20, ["0.00", "20.00", "15"]);
    let by_hand =
        ["ada_1: The gradebook has 0, and this folder has 21 of 20.", "cy_3: The gradebook has 15"];
    office.class("--gradebook gradebook.csv", 0, &by_hand);
    assert_eq!(office.import("ID", "Lab"), ["2=21"]);
    assert!(unzip(&office.bytes("out/feedback.zip")).keys().eq(["bo_2_102_a.zip"]));
    office.export_again("first.csv");
    office.class("--gradebook first.csv", 2, &["lacks grades that an earlier export had"]);

    export(&office, 20, ["0.00", "21.00", "15"]);
    office.class("--gradebook gradebook.csv --replace Cy --all-feedback", 0, &[by_hand[0]]);
    assert_eq!(office.import("ID", "Lab"), ["3=1"]);
    assert_eq!(unzip(&office.bytes("out/feedback.zip")).len(), 2);
    assert!(office.read("out/history.csv").contains("a person had set.\",15,1,"));

    office.class("--undo --dry-run", 0, &["puts back the 15 that a person had set"]);

    // An export that does not show that import needs a word from the instructor.
    for (flag, rows) in [("--set-back", 0), ("--not-uploaded --replace Cy", 1)] {
        export(&office, 20, ["0.00", "21.00", "15"]);
        office.class(
            &format!("--gradebook gradebook.csv {flag}"),
            0,
            &[&format!("a grade for {rows} of")],
        );
    }
}

#[test]
fn an_undone_replace_gives_a_person_their_grade_back() {
    let office = office(20);
    let import_with = |cells: [&str; 3], flags: &str, phrases: &[&str]| {
        export(&office, 20, cells);
        office.class(&format!("--gradebook gradebook.csv {flags}"), 0, phrases);
        office.import("ID", "Lab")
    };
    office.class(FIRST_RUN, 0, &[]);
    assert_eq!(
        import_with(["", "5", "15"], "--replace * --set-back", &[]),
        ["1=20", "2=20", "3=0"]
    );
    office.class("--undo", 0, &["in the gradebook: ada_1 (no grade).", "2 grades are waiting"]);

    // A person has changed Bo's grade again since the upload.
    assert_eq!(import_with(["20", "7", "0"], "", &["puts back the 15"]), ["3=15"]);
    assert!(!office.path("out/feedback.zip").exists());
    assert_eq!(import_with(["20", "7", "0"], "--not-uploaded", &[]), ["3=15"]);
    assert!(import_with(["20", "7", "15"], "", &["cy_3: The gradebook has 15"]).is_empty());
}

#[test]
fn pages_that_may_not_have_been_uploaded_are_not_lost() {
    let office = office(20);
    let pages = |zip: &str| Vec::from_iter(unzip(&office.bytes(zip)).into_keys());
    office.class(FIRST_RUN, 0, &[]);
    assert!(!office.path("out/feedback-earlier.zip").exists());
    office.write("late.csv", "student,add_points\n2,1\n");
    export(&office, 20, ["20", "20", "15"]);
    office.class("--adjustments late.csv --gradebook gradebook.csv", 0, &["feedback-earlier.zip"]);
    assert_eq!(pages("out/feedback.zip"), ["bo_2_102_a.zip"]);
    // Cy's page has another score than the one that a person set.
    assert_eq!(pages("out/feedback-earlier.zip"), ["ada_1_101_a.zip"]);
}

#[test]
fn a_cleared_grade_is_a_persons_too() {
    let office = office(20);
    office.class(FIRST_RUN, 0, &[]);
    export(&office, 20, ["20", "5", "0"]);
    office.class("--gradebook gradebook.csv", 0, &["bo_2: The gradebook has 5"]);

    // The first export, as a spreadsheet program saves it again.
    office.write("old.csv", gradebook(20, [""; 3]).replace('\n', "\r\n"));
    office.export_again("old.csv");
    office.class("--gradebook old.csv", 2, &["lacks grades that an earlier export had"]);

    for _ in 0..2 {
        export(&office, 20, ["", "5", "0"]);
        office.class("--gradebook gradebook.csv", 0, &["ada_1: The gradebook has no grade"]);
        assert!(office.import("ID", "Lab").is_empty());
    }
}

#[test]
fn forgotten_work_stays_forgotten_until_it_is_named() {
    let office = office(20);
    office.class(FIRST_RUN, 0, &[]);
    office.write("3.zip", right());
    office.class("3.zip --forget cy_3", 0, &["0 to 20"]);
    office.write("in/bo_2_102_a.zip", wrong());
    office.class("in", 0, &["has work from cy_3 that --forget dropped"]);
    assert_eq!(office.final_grades(), ["1=20", "2=0", "3=20"]);
    office.class("in --forget cy_3 --forget 3", 0, &["20 to 0"]);
}

#[test]
fn a_download_does_not_overrule_emailed_work_unasked() {
    let office = office(20);
    office.class(FIRST_RUN, 0, &[]);
    office.write("3.zip", right());
    office.class("3.zip", 0, &["0 to 20"]);
    fs::rename(office.path("in/cy_3_103_a.zip"), office.path("in/cy_3_104_a.zip")).unwrap();
    office.class("in", 0, &["nothing says which was sent last", "--forget 3."]);
    assert_eq!(office.final_grades(), ["1=20", "2=20"]);
    office.class("3.zip --forget 3", 0, &[]);
    office.class("in", 0, &[]);
    assert_eq!(office.final_grades(), ["1=20", "2=20", "3=20"]);
}

#[test]
fn a_wrong_download_is_stopped_tried_and_taken_back() {
    let office = office(20);
    office.class(FIRST_RUN, 0, &[]);
    let files = every_file(&office);
    let grades = office.read("out/grades.csv");
    office.write("week-3/ada_1_201_a.zip", wrong());
    office.write("week-3/cy_3_203_a.zip", right());
    office.class("week-3", 2, &["new work for 2 of the 3 submissions", "--other-assignment"]);
    office.class("week-3 --other-assignment --dry-run", 0, &["would change:\n- ada_1: 20 to 0."]);
    assert!(every_file(&office) == files);

    office.class("week-3 --other-assignment", 0, &["ada_1: 20 to 0."]);
    office.class("", 0, &[]);
    office.class("--undo", 0, &["takes back run 2", "which named week-3", "ada_1: 0 to 20."]);
    assert_eq!(office.read("out/grades.csv"), grades);
    let history = office.read("out/history.csv");
    assert!(
        history.lines().skip(1).all(|row| row.ends_with(" UTC")) && history.lines().count() == 5
    );

    office.class("--undo", 0, &["The folder has no class now."]);
    assert!(!office.path("out/grades.csv").exists() && !office.path("out/feedback").exists());
    office.class("--undo", 2, &["no run to undo"]);
}

#[test]
fn another_assignments_worksheet_is_stopped() {
    let office = office(20);
    office.class(FIRST_RUN, 0, &[]);
    office.write("other.csv", gradebook(20, [""; 3]).replace(",A,", "0,A,"));
    office.class("--gradebook other.csv", 2, &["only 0 of its 3 ids"]);
}

#[test]
fn only_the_late_grades_wait_for_word_of_the_systems_own_penalty() {
    let office = office(20);
    office.write("late.csv", "student,days_late,percent_per_day\n2,1,10\n");
    office.class(&format!("{FIRST_RUN} --adjustments late.csv"), 0, &["bo_2 (18 of 20): Held."]);
    assert_eq!(office.import("ID", "Lab"), ["1=20", "3=0"]);
    office.class("--no-late-policy", 0, &["1 grade is waiting"]);
    export(&office, 20, ["20", "", "0"]);
    office.class("--gradebook gradebook.csv", 0, &[]);
    assert_eq!(office.import("ID", "Lab"), ["2=18"]);
}

#[test]
fn an_override_says_which_scale_it_is_in() {
    let office = office(25);
    office.write("late.csv", "student,override\n3,22\n");
    let class = format!("{FIRST_RUN} --adjustments late.csv");
    office.class(&class, 2, &["late.csv:2", "write `22 of 25` or `22 of 20`"]);
    office.write("late.csv", "student,override\n3,22 of 25\n");
    office.class(&class, 0, &["Out of 25"]);
    assert_eq!(office.import("ID", "Lab"), ["1=25", "2=25", "3=22"]);
    for page in ["out/feedback/cy_3.html", "out/class.html"] {
        assert!(office.read(page).contains(">22 of 25<"), "{page}");
    }
}

#[test]
fn a_student_who_drops_stops_nothing() {
    let office = office(20);
    office.write("late.csv", "student,override\nCy,5\n");
    office.write("sections.csv", "student,section\n3,Monday\n");
    office.write("map.csv", "submission,student\ncy_3,3\n");
    let files = "--adjustments late.csv --sections sections.csv --map map.csv";
    office.class(&format!("{FIRST_RUN} {files}"), 0, &[]);
    office.write("gradebook.csv", gradebook(20, ["20", "20", ""]).replace("Cy,3,A,\n", ""));
    let said = office.class(&format!("{FIRST_RUN} {files}"), 0, &["0 of the gradebook's 2"]);
    assert!(!said.contains("Look at these"), "{said}");
    assert!(office.column("notes")[2].ends_with("They are no longer in the gradebook."));
}

#[test]
fn a_run_destroys_no_file_that_it_did_not_write() {
    let office = office(20);
    office.class(FIRST_RUN, 0, &[]);
    office.write("out/reports/appeal.pdf", "mine");
    office.write("out/grades.csv", "my notes");
    office.write("out/feedback/cy_3.html", "my words");
    office.class("--forget cy_3 --gradebook none", 0, &["is now", "grades.edited-1.csv"]);
    let kept = ["reports/appeal.pdf", "grades.edited-1.csv", "feedback/cy_3.html"];
    assert_eq!(
        kept.map(|file| office.read(&format!("out/{file}"))),
        ["mine", "my notes", "my words"]
    );
    assert!(!office.path("out/reports/cy_3.json").exists());
}

#[test]
fn nothing_that_was_edited_or_swapped_in_the_folder_is_trusted() {
    let office = office(20);
    office.class(FIRST_RUN, 0, &[]);
    let stored = |ending: &str| {
        let mut files = every_file(&office);
        files.retain(|path, _| {
            path.to_string_lossy().contains(".graded") && path.to_string_lossy().ends_with(ending)
        });
        files
    };
    for (path, bytes) in stored(".json") {
        fs::write(path, String::from_utf8(bytes).unwrap().replace("\"score\":0", "\"score\":9"))
            .unwrap();
    }
    let said = office.class("", 0, &["graded now"]);
    assert!(!said.contains("0 graded now") && !said.contains("Changed"), "{said}");

    let zips = Vec::from_iter(stored(".zip"));
    fs::write(&zips[0].0, &zips[1].1).unwrap();
    office.class("", 2, &["is damaged. Give its download again"]);
    office.class("in", 0, &["0 graded now"]);
    assert_eq!(office.final_grades(), ["1=20", "2=20", "3=0"]);
}
