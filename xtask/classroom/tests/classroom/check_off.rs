//! Check-off sheets, and the search for copies.

use sudoku_labs::verify::catalogue::Catalogue;

use crate::support::{COURSE, LAB_1, Office, lab, right, solution, with_code, wrong, zip};

#[test]
fn everyone_gets_a_sheet_of_their_own() {
    let office = Office::new();
    office.copy_from_course(&[
        "labs/quiz.toml",
        "book/src/labs/1-grid.md",
        "book/src/instructors/check-off-answers.md",
    ]);
    // Each case that hangs uses the whole limit, several times.
    let course = office.read("course/labs/course.toml");
    office.write(
        "course/labs/course.toml",
        course.replace("cpu_seconds = 1\n", "cpu_seconds = 0.1\n"),
    );
    let hangs = with_code(1, "known_value", "while grid.shape().size() > 0 {}");
    let answers = ("labs/1-grid/Answers.md", &b"<script>Sets</script>"[..]);
    office.write("in/ada.zip", right());
    office.write("in/bo.zip", right());
    office.write("in/cy.zip", wrong());
    office.write("in/di.zip", zip(&[(LAB_1, hangs.as_bytes()), answers]));
    office.write("in/ed.zip", "no zip");
    office.write("sections.csv", "student,section\nada,Mon 9/10\nbo,MON  9/10.\n");
    let class = "class in --out out --checkpoints 1 --seed 1 --sections sections.csv";
    office.run(class, 0, &["Sheets:"]);
    let sheet = |name: &str| office.read(&format!("out/check-off/{name}.html"));
    let questions = |name: &str| sheet(name).split_once("<ol>").unwrap().1.to_owned();
    let sheets = || ["ada", "bo", "cy", "di", "ed"].map(questions);

    let [ada, bo, cy, di, ed] = sheets();
    assert!(ada != bo && ada.contains("What does your <code>"), "{ada}");
    assert!(cy.contains("could not be built") && di.contains("the case <code>"), "{cy}{di}");
    assert!(di.contains("&#60;script&#62;Sets"), "{di}");
    // Those with no code to point at get only the quiz's questions about the ideas.
    assert!(!ed.to_lowercase().contains("your "), "{ed}");
    for (sheet, count) in [(&ada, 5), (&bo, 5), (&cy, 3), (&di, 5), (&ed, 2)] {
        assert_eq!(sheet.matches("<span class=\"lab\">1-grid<").count(), count, "{sheet}");
        assert!(!sheet.contains("class=\"answer\""));
    }
    assert_eq!(office.read("out/check-off-keys/ada.html").matches("class=\"answer\"").count(), 5);
    let printed = |section: &str| sheet(&format!("sections/{section}")).matches("<article").count();
    assert_eq!([printed("Mon_9_10"), printed("others")], [2, 3]);

    office.run(class, 0, &["0 graded now"]);
    assert_eq!(sheets(), [ada, bo, cy, di, ed]);
}

#[test]
fn copies_are_listed_and_honest_work_is_not() {
    let office = Office::new();
    let own = Catalogue::read(&COURSE, lab(1)).unwrap().right_answers;
    let bug = "if puzzle.shape().size() == 4 { return BTreeSet::new(); }";
    let buggy =
        own[1].text.replacen("-> BTreeSet<Value> {", &format!("-> BTreeSet<Value> {{ {bug}"), 1);
    let renamed = buggy.replace("puzzle", "input").replace("    ", "\t");
    assert!(buggy != own[1].text);
    let starter = COURSE.starter(lab(1)).unwrap();
    let works = [
        ("ada", &own[0].text),
        ("ada2", &own[0].text),
        ("bo", &buggy),
        ("bo2", &renamed),
        ("cy", &solution(1)),
        ("di", &starter),
        ("di2", &starter),
    ];
    for (name, text) in works {
        office.write(&format!("in/{name}/{LAB_1}"), text);
    }
    office.class("in", 0, &["3 pairs to compare"]);
    let pairs = office.read("out/similar.csv").replace('"', "");
    for pair in [
        "ada,ada2,the same text in 1-grid",
        "bo,bo2,the same tokens after renaming in 1-grid; the same rare mistake",
        "cy,the published solution,the same text in 1-grid; the published solution's own comments",
    ] {
        assert!(pairs.contains(pair), "{pairs}");
    }
    let overview = office.read("out/class.html");
    assert!(
        overview.lines().any(|line| line.starts_with("<mark>") && line.contains("input.shape()"))
    );
    assert!(office.path("out/jplag/submissions/published.solutions").join(LAB_1).is_file());

    let scores = office.column("score");
    office.write("groups.csv", "group,student\nred,ada\nred,ada2\n");
    office.class("--groups groups.csv", 0, &["2 pairs to compare"]);
    assert_eq!(office.column("score"), scores);
}
