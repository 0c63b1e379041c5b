//! `solutions/mistakes/`: wrong answers that students really give, and right ones written differently.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;
use toml::Spanned;
use xtask::load::TomlFile;
use xtask::model::{Checkpoint, Course};
use xtask::system::files;

const FORMAT: u32 = 1;

/// The catalogue of one checkpoint.
pub struct Catalogue {
    pub mistakes: Vec<Mistake>,
    pub right_answers: Vec<RightAnswer>,
    /// The names of the puzzles on which the answers are traced, if that is not all of them.
    pub traced_on: Option<Vec<String>>,
}

/// A wrong `lib.rs`, and what the suite must make of it.
#[derive(Clone, Debug)]
pub struct Mistake {
    pub name: String,
    pub text: String,
    /// The pattern that its failures must name, if any. They may name no other.
    pub pattern: Option<String>,
    /// It is wrong in several functions, so its failures need not share a pattern.
    pub any_pattern: bool,
    /// It is built to pass on the default seed, and on no other.
    pub passes_default_seed: bool,
    /// The most that it may earn, by task, or in all for the key `checkpoint`.
    pub at_most: BTreeMap<String, f64>,
    /// The least that it must earn, in the same way.
    pub at_least: BTreeMap<String, f64>,
    /// The only tasks in which it may lose marks.
    pub loses_only: Option<Vec<String>>,
}

/// A right `lib.rs` that is not the solution.
#[derive(Clone, Debug)]
pub struct RightAnswer {
    pub name: String,
    pub text: String,
    /// It uses a rule that `trace` does not know.
    pub has_own_rules: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CatalogueTable {
    #[serde(rename = "format")]
    _format: u32,
    mistake: Vec<MistakeTable>,
    traced_on: Option<Vec<String>>,
    #[serde(default)]
    own_rules: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MistakeTable {
    name: Spanned<String>,
    pattern: Option<String>,
    #[serde(default)]
    passes_default_seed: bool,
    find: Option<Spanned<String>>,
    put: Option<String>,
    /// Whether `find` may occur more than once.
    #[serde(default)]
    everywhere: bool,
    file: Option<String>,
    #[serde(default)]
    at_most: BTreeMap<String, f64>,
    #[serde(default)]
    at_least: BTreeMap<String, f64>,
    loses_only: Option<Vec<String>>,
    #[serde(default)]
    any_pattern: bool,
}

impl Catalogue {
    /// Reads the catalogue, and makes each of its mistakes in the solution.
    pub fn read(course: &Course, checkpoint: &Checkpoint) -> Result<Self> {
        let name = format!("solutions/mistakes/{}", checkpoint.name);
        let file = TomlFile::read(&course.root, &format!("{name}/mistakes.toml"))?;
        let table: CatalogueTable = file.parse(FORMAT)?;
        let folder = course.root.join(name);
        let solution = course.solution(checkpoint)?;

        let mut mistakes = Vec::new();
        for entry in table.mistake {
            mistakes.push(Mistake {
                text: text_of(&entry, &solution, &folder, &file)?,
                name: entry.name.into_inner(),
                pattern: entry.pattern,
                any_pattern: entry.any_pattern,
                passes_default_seed: entry.passes_default_seed,
                at_most: entry.at_most,
                at_least: entry.at_least,
                loses_only: entry.loses_only,
            });
        }
        let right_answers = read_right_answers(&folder.join("right"), &table.own_rules)?;
        Ok(Self { mistakes, right_answers, traced_on: table.traced_on })
    }
}

fn text_of(entry: &MistakeTable, solution: &str, folder: &Path, file: &TomlFile) -> Result<String> {
    match (&entry.find, &entry.put, &entry.file) {
        (Some(find), Some(put), None) => {
            let count = solution.matches(find.get_ref()).count();
            if count == 0 || count > 1 && !entry.everywhere {
                let message =
                    format!("this text occurs {count} times in the solution; make it occur once");
                return Err(file.error(find.span(), message));
            }
            Ok(solution.replace(find.get_ref(), put))
        }
        (None, None, Some(whole)) => files::read_text(&folder.join(whole)),
        _ => Err(file.error(entry.name.span(), "give a mistake `find` and `put`, or else `file`")),
    }
}

fn read_right_answers(folder: &Path, own_rules: &[String]) -> Result<Vec<RightAnswer>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()));
    let mut answers = Vec::new();
    for entry in entries? {
        let path = entry?.path();
        if path.extension().is_some_and(|end| end == "rs") {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let has_own_rules = own_rules.contains(&name);
            answers.push(RightAnswer { name, text: files::read_text(&path)?, has_own_rules });
        }
    }
    answers.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(answers)
}
