//! `{{#count ...}}`: a number in the prose, worked out when the book is built.

use anyhow::{Context, Result, bail};
use lab1_grid::new_grid;
use sudoku_kit::steps::Trace;

use crate::solver::{Method, count_candidates, count_guesses, count_known_cells};
use crate::{Sources, sets};

/// The number that the words after `count` ask for.
pub(crate) fn number(words: &[&str], sources: &Sources) -> Result<String> {
    let trace = |puzzle: &str, method: &str| -> Result<Trace> {
        let method: Method = method.parse()?;
        let start = new_grid(&sources.puzzle(puzzle)?);
        Ok(method.run(&start)?.trace)
    };
    let set = |name: &str| {
        let found = sets::all(sources)?.into_iter().find(|set| set.file == name);
        found.with_context(|| format!("book/public-sets.toml has no set `{name}`"))
    };
    let number = match *words {
        ["givens", puzzle] => sources.puzzle(puzzle)?.givens().count(),
        ["known", puzzle, method] => count_known_cells(&trace(puzzle, method)?.end()),
        ["candidates", puzzle, method] => count_candidates(&trace(puzzle, method)?.end()),
        ["guesses", puzzle] => count_guesses(&trace(puzzle, "search")?),
        ["puzzles", name] => set(name)?.puzzles,
        ["solved", name, method] => {
            let method: Method = method.parse()?;
            let index =
                method.rule_index().context("sets are counted for rules, not for search")?;
            set(name)?.solved[index]
        }
        _ => bail!(
            "count `givens PUZZLE`, `known PUZZLE METHOD`, `candidates PUZZLE METHOD`, \
             `guesses PUZZLE`, `puzzles SET` or `solved SET METHOD`"
        ),
    };
    Ok(with_commas(number))
}

pub(crate) fn with_commas(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}
