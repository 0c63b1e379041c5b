//! Signs in a file's cells, or in the lines after them, that a puzzle is not a classic one.

use std::sync::Arc;

use super::Result;
use super::mention::{self, Mention, Place, unsupported};
use super::recognise::{Kind, Line};
use super::spelling::Symbol;

/// Refuses cells that are a jigsaw's map, or a samurai's five 9x9s in a 21x21.
pub fn refuse_cells(cells: &[Symbol], line: usize) -> Result<()> {
    let size = cells.len().isqrt();
    let count = |symbol| cells.iter().filter(|&&other| other == symbol).count();
    let joined = |at: usize| {
        let around = [at.wrapping_sub(size), at.wrapping_sub(1), at + 1, at + size];
        around.map(|other| cells.get(other) == Some(&cells[at]))
    };
    // Rows, columns and boxes are rectangles, so they turn no corner.
    let is_corner = |at: usize| {
        let square = [at, at + 1, at + size, at + size + 1].map(|at| cells.get(at));
        let alike = |one| square.iter().filter(|&&other| other == one).count();
        !(at + 1).is_multiple_of(size) && square[3].is_some() && square.map(alike).contains(&3)
    };
    let is_region = |at: usize| count(cells[at]) == size && joined(at).contains(&true);
    if (0..cells.len()).all(is_region) && (0..cells.len()).any(is_corner) {
        return Err(unsupported(line, "jigsaw", "this grid is a map of regions, for"));
    }
    // The five leave a gap in the middle of each side.
    let is_gap = |along, across| (9..12).contains(&along) && !(6..15).contains(&across);
    let suits = |at: &usize| !is_gap(at / size, at % size) && !is_gap(at % size, at / size);
    let givens = || (0..cells.len()).filter(|&at| !cells[at].is_blank());
    let is_samurai = size == 21
        && givens().count() >= 5 * 9
        && givens().all(|at| suits(&at) && matches!(cells[at], Symbol::Digit(_)));
    if is_samurai { Err(unsupported(line, "samurai", "these five grids are a")) } else { Ok(()) }
}

/// Refuses a samurai that leaves its gaps out: six rows cross two grids, and the next crosses three.
pub fn refuse_outline(lines: impl Iterator<Item = Arc<Line>>, line: usize) -> Result<()> {
    let widths = lines.take(20).map(|line| line.marks().len()).filter(|&width| width > 0);
    let is_samurai = widths.take(7).eq([18, 18, 18, 18, 18, 18, 21]);
    if is_samurai { Err(unsupported(line, "samurai", "these five grids are a")) } else { Ok(()) }
}

/// Refuses a puzzle of this size if the `lines` after it give its regions, its cages or other rules.
pub fn refuse_sequel(lines: impl Iterator<Item = Arc<Line>>, size: usize) -> Result<()> {
    let (mut cells, mut first) = (Vec::new(), 0);
    for line in lines.take(3 * size) {
        let text = line.text.trim_start_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        if matches!(line.kind(), Kind::Text)
            && mention::begins_extra_rules(&text)
            && let Some(mention) = Mention::find(&text, line.number, Place::Title)
        {
            mention.note()?;
        }
        first = if cells.is_empty() { line.number } else { first };
        cells.extend(line.marks().iter().map(|mark| mark.symbol));
        if cells.len() == size * size {
            return refuse_cells(&cells, first);
        } else if cells.contains(&Symbol::Blank('.')) || text.starts_with("puzzle") {
            break;
        }
    }
    Ok(())
}
