//! How many puzzles of a collection each set of rules solves.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use sudoku_kit::Puzzle;
use sudoku_solver::rules::{Rule, rate};

use crate::Sources;
use crate::sources::read_puzzles;

const FILE: &str = "book/public-sets.toml";

/// The rules that a [`Set`] counts, in the order of `Method::RULES`.
pub(crate) const RULES: [Rule; 4] =
    [Rule::Propagation, Rule::HiddenSingles, Rule::LockedCandidates, Rule::NakedPairs];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Set {
    pub(crate) file: String,
    pub(crate) title: String,
    pub(crate) puzzles: usize,
    pub(crate) solved: [usize; 4],
    /// By proofs of at most one, two and three needs. Only the public collections have these.
    pub(crate) proved: [usize; 3],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u32,
    set: Vec<Set>,
}

/// The course's own puzzles, counted now, and then the public collections as stored.
pub(crate) fn all(sources: &Sources) -> Result<Vec<Set>> {
    let (puzzles, solved) = tally(sources.puzzles());
    let (file, title) = ("ours".into(), "puzzles.txt".into());
    let ours = Set { file, title, puzzles, solved, proved: [0; 3] };
    Ok([ours].into_iter().chain(public(sources)?).collect())
}

pub(crate) fn public(sources: &Sources) -> Result<Vec<Set>> {
    let stored: Stored = toml::from_str(&sources.file(FILE)?).context(FILE)?;
    ensure!(stored.format == 1, "{FILE} has format {}, and only 1 is known", stored.format);
    Ok(stored.set)
}

fn tally<'a>(puzzles: impl Iterator<Item = &'a Puzzle>) -> (usize, [usize; 4]) {
    let ratings: Vec<Option<Rule>> = puzzles.map(rate).collect();
    let solved_by = |rule| ratings.iter().flatten().filter(|&&needed| needed <= rule).count();
    (ratings.len(), RULES.map(solved_by))
}

/// Recounts the stored figures from `NAME.txt` in `folder`, and returns a line for each set.
///
/// # Errors
/// If a collection is missing, or a figure differs.
pub fn check_sets(sources: &Sources, folder: &Path) -> Result<String> {
    let mut report = String::new();
    for set in public(sources)? {
        let entries = read_puzzles(&folder.join(format!("{}.txt", set.file)))?;
        let (puzzles, solved) = tally(entries.iter().map(|entry| &entry.puzzle));
        let line = format!("{}: puzzles = {puzzles}, solved = {solved:?}", set.file);
        ensure!((puzzles, solved) == (set.puzzles, set.solved), "{FILE} is wrong; it is {line}");
        report += &(line + "\n");
    }
    Ok(report)
}
