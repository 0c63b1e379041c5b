//! Finds the puzzle that the student means.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use sudoku_kit::Puzzle;
use sudoku_tools::read::{Entry, read_all};

use crate::model::Course;
use crate::system::terminal::note;
use crate::system::text::{printable, wrap};

/// The fewest cells that a puzzle has. Anything shorter is a name or a number.
const SMALLEST: usize = 16;

/// The puzzle that `wanted` names or spells out, with a name for it.
pub(super) fn choose(course: &Course, wanted: &str) -> Result<(String, Puzzle)> {
    if Path::new(wanted).is_file() {
        let mut entries = read_file(Path::new(wanted))?;
        if entries.len() > 1 {
            note(&format!("{wanted} holds {} puzzles. This is the first.", entries.len()));
        }
        return Ok((printable(wanted), entries.swap_remove(0).puzzle));
    }
    let spelled_out = wanted.parse::<Puzzle>();
    if let Ok(puzzle) = spelled_out {
        return Ok(("your puzzle".into(), puzzle));
    }
    let entries = read_file(&course.root.join("puzzles.txt"))?;
    let is_wanted = |&(number, entry): &(usize, &Entry)| {
        entry.name.as_deref() == Some(wanted) || number.to_string() == wanted
    };
    if let Some((_, entry)) = (1..).zip(&entries).find(is_wanted) {
        return Ok((printable(entry.name.as_deref().unwrap_or(wanted)), entry.puzzle.clone()));
    }
    let looks_like_cells = wanted.len() >= SMALLEST && !wanted.contains(['-', '/', '\\']);
    if looks_like_cells && let Err(problem) = spelled_out {
        bail!("cannot read that puzzle: {problem}");
    }
    let names: Vec<&str> = entries.iter().filter_map(|entry| entry.name.as_deref()).collect();
    bail!(
        "`{wanted}` is neither a file nor a puzzle of puzzles.txt, which has:\n{}",
        wrap(&names.join(", "))
    )
}

fn read_file(path: &Path) -> Result<Vec<Entry>> {
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    read_all(file).map_err(|error| anyhow!("{}:{error}", path.display()))
}
