//! `solutions/mistakes/`: wrong answers that students really give, and right ones written differently.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};
use serde::Deserialize;
use sudoku_tools::read::Entry;
use toml::Spanned;

use super::marks::Marks;
use crate::load::TomlFile;
use crate::model::{Checkpoint, Course};
use crate::system::files;

/// A whole `lib.rs` for one checkpoint.
#[derive(Clone, Debug)]
pub struct Answer {
    /// Its name in the catalogue.
    pub name: String,
    /// The file's text.
    pub text: String,
    /// The pattern that its failures must name, if any. They may name no other.
    pub pattern: Option<String>,
    /// Whether it is built to pass on the default seed, and on no other.
    pub passes_default_seed: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MistakesTable {
    #[serde(rename = "format")]
    _format: u32,
    mistake: Vec<MistakeTable>,
    traced_on: Option<Vec<Spanned<String>>>,
    /// The right answers that use a rule which `trace` does not know.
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

/// The solution of `checkpoint` with each catalogued mistake made in it.
pub fn mistakes(course: &Course, checkpoint: &Checkpoint) -> Result<Vec<Answer>> {
    Ok(mistakes_with_marks(course, checkpoint)?.into_iter().map(|(answer, _)| answer).collect())
}

/// Those of `puzzles` on which the answers to `checkpoint` are traced.
pub(super) fn traced_on(
    course: &Course,
    checkpoint: &Checkpoint,
    puzzles: &[Entry],
) -> Result<Vec<Entry>> {
    let path = format!("solutions/mistakes/{}/mistakes.toml", checkpoint.name);
    let file = TomlFile::read(&course.root, &path)?;
    let Some(names) = file.parse::<MistakesTable>(1)?.traced_on else {
        return Ok(puzzles.to_vec());
    };
    let find = |name: &Spanned<String>| {
        let entry = puzzles.iter().find(|entry| entry.name.as_ref() == Some(name.get_ref()));
        entry
            .cloned()
            .ok_or_else(|| file.error(name.span(), "name a 9x9 or smaller from puzzles.txt"))
    };
    names.iter().map(find).collect()
}

/// Whether the right `answer` uses a rule of its own, which `trace` cannot justify.
pub(super) fn has_own_rules(
    course: &Course,
    checkpoint: &Checkpoint,
    answer: &Answer,
) -> Result<bool> {
    let path = format!("solutions/mistakes/{}/mistakes.toml", checkpoint.name);
    let table = TomlFile::read(&course.root, &path)?.parse::<MistakesTable>(1)?;
    Ok(table.own_rules.contains(&answer.name))
}

pub(super) fn mistakes_with_marks(
    course: &Course,
    checkpoint: &Checkpoint,
) -> Result<Vec<(Answer, Marks)>> {
    let solution = course.solution(checkpoint)?;
    let folder = format!("solutions/mistakes/{}", checkpoint.name);
    let file = TomlFile::read(&course.root, &format!("{folder}/mistakes.toml"))?;
    let make = |table: MistakeTable| {
        let text = match (table.find, table.put, table.file) {
            (Some(find), Some(put), None) => {
                let count = solution.matches(find.get_ref()).count();
                if count == 0 || count > 1 && !table.everywhere {
                    let message = format!(
                        "this text occurs {count} times in {}; make it occur once",
                        checkpoint.solution_file()
                    );
                    return Err(file.error(find.span(), message));
                }
                solution.replace(find.get_ref(), &put)
            }
            (None, None, Some(whole)) => files::read_text(&course.root.join(&folder).join(whole))?,
            _ => {
                return Err(file
                    .error(table.name.span(), "give a mistake `find` and `put`, or else `file`"));
            }
        };
        let MistakeTable {
            name,
            pattern,
            passes_default_seed,
            at_most,
            at_least,
            loses_only,
            any_pattern,
            ..
        } = table;
        let answer = Answer { name: name.into_inner(), text, pattern, passes_default_seed };
        Ok((answer, Marks { at_most, at_least, loses_only, any_pattern }))
    };
    file.parse::<MistakesTable>(1)?.mistake.into_iter().map(make).collect()
}

/// The right answers to `checkpoint`, other than its solution.
pub fn right_answers(course: &Course, checkpoint: &Checkpoint) -> Result<Vec<Answer>> {
    let folder = course.root.join("solutions/mistakes").join(&checkpoint.name).join("right");
    let mut answers = Vec::new();
    for entry in
        fs::read_dir(&folder).with_context(|| format!("cannot list {}", folder.display()))?
    {
        let path = entry?.path();
        if path.extension().is_some_and(|end| end == "rs") {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            answers.push(Answer {
                name,
                text: files::read_text(&path)?,
                pattern: None,
                passes_default_seed: true,
            });
        }
    }
    answers.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(answers)
}
