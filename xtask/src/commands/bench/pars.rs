//! `labs/bench.toml`: which puzzles are timed, and the par of each solver.

use std::collections::BTreeMap;
use std::fs::File;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use sudoku_tools::read::read_all;
use toml::Spanned;

use super::scores::Score;
use crate::load::TomlFile;
use crate::model::{Checkpoint, Course, Submission};
use crate::system::files;

const FILE: &str = "labs/bench.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    #[serde(rename = "format")]
    _format: u32,
    puzzles: Vec<Spanned<String>>,
    par: BTreeMap<String, Par>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Par {
    solved: u64,
    guesses: u64,
    time: f64,
    /// The checkpoint that does the same job another way.
    pub(super) against: Option<String>,
    /// The right answer in the catalogue that sets this par, if the worked solution does not.
    answer: Option<String>,
}

impl Par {
    pub(super) fn score(&self) -> Score {
        Score { solved: self.solved, guesses: self.guesses, time: self.time }
    }
}

/// The line of the file that makes `score` the par of a checkpoint.
pub(super) fn line(checkpoint: &str, Score { solved, guesses, time }: Score) -> String {
    format!("{checkpoint} = {{ solved = {solved}, guesses = {guesses}, time = {time:.1} }}")
}

pub(super) struct Pars {
    /// The puzzles, one on each line.
    pub(super) puzzles: String,
    pub(super) by_checkpoint: BTreeMap<String, Par>,
}

impl Pars {
    pub(super) fn read(course: &Course) -> Result<Self> {
        let file = TomlFile::read(&course.root, FILE)?;
        let table: Table = file.parse(1)?;
        let source = File::open(course.root.join("puzzles.txt"));
        let entries = read_all(source.context("cannot open puzzles.txt")?)
            .map_err(|error| anyhow!("puzzles.txt:{error}"))?;
        let mut puzzles = String::new();
        for name in &table.puzzles {
            let entry = entries.iter().find(|entry| entry.name.as_ref() == Some(name.get_ref()));
            let Some(entry) = entry else {
                let message = format!("puzzles.txt has no puzzle `{name}`; put it back");
                return Err(file.error(name.span(), message));
            };
            puzzles += &format!("{}\n", entry.puzzle);
        }
        Ok(Self { puzzles, by_checkpoint: table.par })
    }

    /// The worked solutions, with the answer that sets the par of `lab` in its place.
    pub(super) fn code_of(&self, course: &Course, lab: &Checkpoint) -> Result<Submission> {
        let solutions = Submission::solutions(course)?;
        let Some(answer) = &self.by_checkpoint[&lab.name].answer else { return Ok(solutions) };
        let file = format!("solutions/mistakes/{}/right/{answer}.rs", lab.name);
        let text = files::read_text(&course.root.join(file))
            .with_context(|| format!("{FILE}: correct the `answer` of {}", lab.name))?;
        Ok(solutions.with_lib(lab, &text))
    }
}
