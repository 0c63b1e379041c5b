//! What a student reads is plain English, and sends them to nothing that a handout lacks.

use std::fs;
use std::path::{Path, PathBuf};

use sudoku_book::{Edition, Pages, Sources, prepare, without_folds};

/// Idioms and rare words, each with what to write in its place.
const HARD_WORDS: [(&str, &str); 22] = [
    ("mend", "fix"),
    ("mends", "fixes"),
    ("dearer", "slower"),
    ("commonest", "most common"),
    ("doomed", "impossible"),
    ("nudge", "small hint"),
    ("a slip", "a mistake"),
    ("many a", "many"),
    ("itch", "want"),
    ("the matter with", "wrong with"),
    ("beyond saving", "impossible"),
    ("only such as", "only files such as"),
    ("mouthful", "long"),
    ("mind the", "notice the"),
    ("will do", "is fine"),
    ("would do as well", "works too"),
    ("so long as", "if"),
    ("rule of thumb", "usually works"),
    ("keep an eye", "watch"),
    ("afresh", "again"),
    ("amiss", "wrong"),
    ("freak", "rare case"),
];

const ONLY_IN_A_CLONE: [&str; 12] = [
    "a clone of sudoku",
    "a clone of the course",
    "clone sudoku",
    "clone or",
    "in a clone",
    "clone with git",
    "the repository",
    "solutions/1",
    "solutions/sudoku",
    "-p solution",
    "sudoku-solver",
    "xtask/classroom",
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// Each text file under `folder`, by its path from there.
fn texts(folder: &str) -> impl Iterator<Item = (String, String)> {
    let folder = root().join(folder);
    files(&folder).into_iter().filter_map(move |file| {
        let name = file.strip_prefix(&folder).unwrap().to_string_lossy().replace('\\', "/");
        Some((name, fs::read_to_string(file).ok()?))
    })
}

/// The student's edition. Its figures are left as text, since drawing them runs solvers.
fn book() -> Pages {
    let undrawn = |text: String| text.replace("```figure", "```toml").replace("{{#count", "");
    let pages = texts("book/src").filter(|(name, _)| name.ends_with(".md"));
    let pages = pages.map(|(name, text)| (name, undrawn(text))).collect();
    let edition = Edition { student: true, checkpoints: None };
    prepare(&pages, &Sources::read(root()).unwrap(), &edition).unwrap()
}

/// The book, and the handout's other texts and messages. Of comments, a student reads those on the
/// kit's main types and in the suites.
fn all_that_a_student_reads() -> Vec<(String, String)> {
    let is_lab_work = |name: &str| name.starts_with(char::is_numeric) && name.contains("/src/");
    let labs = texts("labs").filter(|(name, _)| {
        let is_the_kits_own = name.starts_with("kit/") && !name.starts_with("kit/src/");
        !is_lab_work(name) && !is_the_kits_own
    });
    let commands = texts("xtask/src").filter(|(name, _)| !name.starts_with("verify/"));
    let readme = texts("xtask/classroom/templates").filter(|(name, _)| name == "README.md");
    let without_comments = |(name, text): (String, String)| {
        // Clap makes its help from the comments on fields.
        let has_help = name == "cli.rs" || name.starts_with("commands/");
        let is_read = |line: &&str| {
            name.starts_with("kit/") && name.matches('/').count() == 2
                || name.contains("/tests/")
                || !line.trim_start().starts_with("//")
                || has_help && line.starts_with("    ///") && !line.ends_with('.')
        };
        let text = text.lines().filter(is_read).collect::<Vec<_>>().join("\n");
        (name, text)
    };
    labs.chain(commands).chain(readme).map(without_comments).chain(book()).collect()
}

/// Whether `phrase` stands in `text` as whole words.
fn says(text: &str, phrase: &str) -> bool {
    text.match_indices(phrase).any(|(at, _)| {
        !text[..at].ends_with(char::is_alphabetic)
            && !text[at + phrase.len()..].starts_with(char::is_alphabetic)
    })
}

#[test]
fn a_student_meets_no_idiom_and_no_pointer_to_a_clone() {
    let instead = ONLY_IN_A_CLONE.map(|phrase| (phrase, "nothing, or mark it as `clone only`"));
    let mut faults = Vec::new();
    let texts = all_that_a_student_reads();
    for (name, text) in &texts {
        let text = text.replace("\\n", " ").replace('\\', " ").to_lowercase();
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let found = HARD_WORDS.iter().chain(&instead).filter(|(it, _)| says(&text, it));
        faults
            .extend(found.map(|(phrase, plain)| format!("{name}: for `{phrase}`, write {plain}")));
    }
    for expected in ["getting-started.md", "course.toml", "README.md", "cli.rs"] {
        assert!(texts.iter().any(|(name, _)| name == expected), "{expected} was not read");
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn every_file_that_the_students_book_names_is_in_a_handout() {
    let mut named = 0;
    for (page, text) in book() {
        let folders = ["labs/", "xtask/", "solutions/", "book/", ".ci/"];
        for path in
            text.split(['`', ' ', '\n']).filter(|it| folders.iter().any(|f| it.starts_with(f)))
        {
            let path = path.split(':').next().unwrap();
            let is_left_out = ["kit/tests", "kit/examples", "harness/tests", "benches"];
            let is_handed_out =
                path.starts_with("labs/") && !is_left_out.iter().any(|part| path.contains(part));
            let is_theirs_to_make = path.ends_with("ANSWERS.md");
            let exists =
                path.contains(['*', '<']) || is_theirs_to_make || root().join(path).exists();
            assert!(is_handed_out && exists, "{page} names {path}");
            named += 1;
        }
    }
    assert!(named > 10);
}

#[test]
fn the_kits_page_has_all_that_the_solutions_call() {
    let page = book().remove("students/kit.md").unwrap();
    let is_answer =
        |name: &str| name.starts_with(char::is_numeric) && name.ends_with("/src/lib.rs");
    let mut called = 0;
    for (name, code) in texts("solutions").filter(|(name, _)| is_answer(name)) {
        let code: String = code.lines().filter(|line| !line.contains("//")).collect();
        for receiver in ["grid.", "shape.", "shape().", "unit.", "puzzle.", "board.", "random."] {
            for call in code.split(receiver).skip(1) {
                let member = call.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                let forms =
                    [format!("`fn {member}"), format!("`{member}:"), format!(".{member}()")];
                assert!(
                    forms.iter().any(|form| page.contains(form)),
                    "{name} uses {receiver}{member}"
                );
                called += 1;
            }
        }
    }
    assert!(called > 30);
}

#[test]
fn a_term_that_a_fold_defines_is_in_the_glossary() {
    let book = book();
    let glossary = book["rules.md"].to_lowercase();
    let mut checked = 0;
    for (name, page) in &book {
        let open_text = without_folds(page);
        // A term is in bold where it is defined. A verdict or a lead ends in a full stop.
        let in_bold = page.split("**").skip(1).step_by(2);
        for term in in_bold.filter(|words| words.chars().all(|c| c.is_lowercase() || c == ' ')) {
            if !open_text.contains(&format!("**{term}**")) {
                assert!(glossary.contains(&format!("\n{term}\n: ")), "{name} folds `{term}` away");
                checked += 1;
            }
        }
    }
    assert!(checked >= 3, "only {checked} terms were found in folds");
}
