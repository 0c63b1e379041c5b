//! Builds the handout from a list of what students get, so that a new file in the clone cannot leak.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::SystemTime;

use anyhow::{Result, bail};
use toml_edit::{Array, Item, Table, value};
use xtask::model::handout::{CONTENTS, Contents, EDITION, Edition, TOP_FOLDER};
use xtask::model::{ANSWERS, Checkpoint, Course, MANIFEST, PRISTINE, Sources};
use xtask::questions::QUIZ_FILE;
use xtask::system::files;
use xtask::system::scratch::Scratch;
use xtask::system::terminal::{note, say};

use super::workspace::{self, GRADER};
use super::{rust_version, secrets};
use crate::bundle::{Bundle, check_zip_name};

const AS_THEY_ARE: [&str; 7] = [
    "puzzles.txt",
    "LICENSE-APACHE",
    "LICENSE-MIT",
    ".rustfmt.toml",
    "labs/README.md",
    QUIZ_FILE,
    "labs/bench.toml",
];
/// The program of the chapter on bugs.
const PRACTICE: &str = "labs/practice";
const WRITTEN: [(&str, &str); 3] = [
    ("README.md", include_str!("../../../templates/README.md")),
    (".gitignore", "/target\n/.backups\n/submission.zip\n/result.json\n"),
    // cargo refuses a vendored file whose line ends git has changed.
    (".gitattributes", "* text=auto eol=lf\nvendor/** -text\n"),
];
const FOR_GITHUB: [(&str, &str); 2] = [
    (".github/workflows/grade.yml", include_str!("../../../templates/grade.yml")),
    (".github/autograder.py", include_str!("../../../templates/autograder.py")),
];

#[derive(clap::Args)]
pub struct Options {
    /// Where to write it
    #[arg(long, value_name = "FILE.zip", default_value = "handout.zip")]
    out: PathBuf,
    /// Put every crate in it too, for machines with no network
    #[arg(long)]
    vendor: bool,
    /// Add a GitHub Actions workflow, and an autograder for Classroom 50
    #[arg(long)]
    github: bool,
    /// Make every student's rustup use this Rust [default: the one that you are using]
    #[arg(long, value_name = "VERSION", value_parser = rust_version::parse)]
    pin_rust: Option<Option<String>>,
    /// Use a student's edition of the book that is built already
    #[arg(long, value_name = "DIR")]
    book: Option<PathBuf>,
}

pub fn run(course: &Course, options: &Options) -> Result<ExitCode> {
    check_zip_name(&options.out)?;
    if !course.has_solutions() {
        bail!("a handout is made from a clone of Sudoku Labs, and this course has no solutions/");
    }
    let released = course.select_released(&[])?;
    let mut handout = Bundle::default();
    for file in AS_THEY_ARE {
        handout.add_file(&course.root, file)?;
    }
    for (path, text) in WRITTEN {
        handout.add(path, text);
    }
    if options.github {
        for (path, text) in FOR_GITHUB {
            handout.add(path, text);
        }
    }
    if let Some(version) = options.pin_rust.clone() {
        let version = match version {
            Some(version) => version,
            None => rust_version::in_use(course)?,
        };
        handout.add("rust-toolchain.toml", rust_version::toolchain_file(&version));
    }
    handout.add(EDITION, serde_json::to_vec(&Edition::at(SystemTime::now()))?);
    handout.add(MANIFEST, students_manifest(course)?);
    for folder in GRADER {
        workspace::add_package(&mut handout, course, folder)?;
    }
    for lab in &released {
        add_lab(&mut handout, course, lab)?;
    }

    let labs: Vec<String> = released.iter().map(|lab| format!("labs/{}", lab.name)).collect();
    let labs: Vec<&str> = labs.iter().map(String::as_str).collect();
    add_practice(&mut handout, course)?;
    let members = [&GRADER[..], &[PRACTICE], &labs].concat();
    workspace::complete(&mut handout, course, &members, &labs, options.vendor)?;
    let names: Vec<&str> = released.iter().map(|lab| lab.name.as_str()).collect();
    match &options.book {
        Some(folder) => add_book(&mut handout, folder)?,
        None => build_book(&mut handout, course, &names)?,
    }

    secrets::check(&handout, course)?;
    handout.add(CONTENTS, serde_json::to_vec_pretty(&Contents::of(&handout.files))?);
    handout.write_zip(&options.out, &format!("{TOP_FOLDER}/"))?;
    say(&format!(
        "Wrote {}, with {}.\nIt was searched for solutions, mistakes and private suites, and holds none.\nA student who has an earlier one runs: cargo xtask update FILE.zip",
        options.out.display(),
        names.join(", ")
    ))?;
    Ok(ExitCode::SUCCESS)
}

/// The starter is generated afresh, since the clone's own may have been worked in.
fn add_lab(handout: &mut Bundle, course: &Course, checkpoint: &Checkpoint) -> Result<()> {
    refuse_reworded_starter(course, checkpoint)?;
    let mut lab = Bundle::default();
    lab.add_folder(&course.root, &format!("labs/{}", checkpoint.name))?;
    lab.remove_folder(&checkpoint.source_folder());
    lab.files.retain(|path, _| !path.to_lowercase().ends_with(&ANSWERS.to_lowercase()));
    lab.add(&checkpoint.lab_file(), course.starter(checkpoint)?);
    for (path, bytes) in lab.files {
        handout.add(&format!("{PRISTINE}/{path}"), bytes.clone());
        handout.add(&path, bytes);
    }
    Ok(())
}

/// The program comes from its original, since the clone's own may have had its bug fixed.
fn add_practice(handout: &mut Bundle, course: &Course) -> Result<()> {
    handout.add_file(&course.root, &format!("{PRACTICE}/Cargo.toml"))?;
    let original = files::read_text(&course.root.join("solutions/practice/main.rs"))?;
    handout.add(&format!("{PRACTICE}/main.rs"), original);
    Ok(())
}

/// An instructor who rewords a starter in `labs/` expects students to see the change. They would
/// not, because their starters are made from `solutions/`.
fn refuse_reworded_starter(course: &Course, checkpoint: &Checkpoint) -> Result<()> {
    let file = checkpoint.lab_file();
    let Ok(text) = files::read_text(&course.root.join(&file)) else { return Ok(()) };

    let sources = Sources::from([("lib.rs".to_owned(), text.clone().into_bytes())]);
    if course.is_starter(checkpoint, &sources)
        && doc_words(&text) != doc_words(&course.starter(checkpoint)?)
    {
        bail!(
            "{file} is worded differently from {}, which is what students' starters are made from. Make the change there, and then run `cargo xtask starters`",
            checkpoint.solution_file()
        );
    }
    Ok(())
}

/// The words of the doc comments in `source`.
fn doc_words(source: &str) -> Vec<&str> {
    let lines = source.lines().map(str::trim_start);
    let comments = lines.filter(|line| line.starts_with("///") || line.starts_with("//!"));
    comments.flat_map(str::split_whitespace).collect()
}

/// `course.toml` without the checkpoints and hints that are held back, and with no word of private
/// suites or manual items.
fn students_manifest(course: &Course) -> Result<String> {
    let mut manifest = workspace::read_toml(course, MANIFEST)?;
    let Some(checkpoints) = manifest["checkpoint"].as_array_of_tables_mut() else {
        bail!("{MANIFEST}: write each checkpoint as a [[checkpoint]] table");
    };
    checkpoints.retain(|table| table.get("released").and_then(Item::as_bool) != Some(false));
    manifest.remove("manual");
    let limits_hints = manifest.contains_key("hints");
    for (checkpoint, lab) in
        tables(&mut manifest, "checkpoint").into_iter().zip(course.select_released(&[])?)
    {
        checkpoint.remove("private_suite");
        for (table, task) in tables(checkpoint, "task").into_iter().zip(&lab.tasks) {
            table.remove("private_points");
            if limits_hints {
                table["hints"] = value(Array::from_iter(&task.hints));
            }
        }
    }
    Ok(manifest.to_string())
}

/// The `[[key]]` tables in `parent`.
fn tables<'a>(parent: &'a mut Table, key: &str) -> Vec<&'a mut Table> {
    match parent.get_mut(key).and_then(Item::as_array_of_tables_mut) {
        Some(tables) => tables.iter_mut().collect(),
        None => Vec::new(),
    }
}

fn build_book(handout: &mut Bundle, course: &Course, released: &[&str]) -> Result<()> {
    note("Building the student's edition of the book (slow only the first time)...");
    let scratch = Scratch::new_in(&std::env::temp_dir())?;
    let folder = scratch.path().join("book");
    let mut cargo = workspace::cargo(&course.root);
    cargo.args(["run", "--package", "sudoku-book", "--features", "build", "--"]);
    cargo.args(["build", "--student", "--checkpoints", &released.join(",")]);
    cargo.arg("--out").arg(&folder);
    workspace::run(&mut cargo, "the book did not build")?;
    add_book(handout, &folder)
}

fn add_book(handout: &mut Bundle, folder: &Path) -> Result<()> {
    if !folder.join("index.html").is_file() {
        bail!("{} has no index.html, so it is not a built book", folder.display());
    }
    handout.add_tree(folder, "book", |name| !name.starts_with('.'))
}
