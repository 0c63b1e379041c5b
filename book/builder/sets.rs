//! How many puzzles of a collection each set of rules solves.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use sudoku_solver::rules::{Rule, rate};

use crate::Sources;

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
    /// How many puzzles each of [`RULES`] finishes, with the rules before it.
    pub(crate) solved: [usize; 4],
    /// How many are finished by proofs of at most one, two and three needs. It is counted only for
    /// the public collections.
    pub(crate) proved: [usize; 3],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SetsFile {
    format: u32,
    set: Vec<Set>,
}

/// The course's own puzzles, counted now, and then the public collections as stored.
pub(crate) fn all(sources: &Sources) -> Result<Vec<Set>> {
    let mut sets = vec![ours(sources)];
    sets.extend(public(sources)?);
    Ok(sets)
}

fn ours(sources: &Sources) -> Set {
    let ratings: Vec<Option<Rule>> = sources.puzzles().map(rate).collect();
    let solved_by = |rule| ratings.iter().flatten().filter(|&&needed| needed <= rule).count();
    Set {
        file: "ours".into(),
        title: "puzzles.txt".into(),
        puzzles: ratings.len(),
        solved: RULES.map(solved_by),
        proved: [0; 3],
    }
}

pub(crate) fn public(sources: &Sources) -> Result<Vec<Set>> {
    let stored: SetsFile = toml::from_str(&sources.file(FILE)?).context(FILE)?;
    ensure!(stored.format == 1, "{FILE} has format {}, and only 1 is known", stored.format);
    Ok(stored.set)
}
