//! Signs in a file's cells, or in the lines after them, that a puzzle is not a classic one.

use std::sync::Arc;

use super::mention::{self, Mention, Place, unsupported};
use super::recognise::{Line, LineKind};
use super::spelling::Symbol;
use super::{ReadError, Result};

/// Refuses cells that are a jigsaw's map of regions, or a samurai's five grids.
pub fn refuse_cells(cells: &[Symbol], line: usize) -> Result<()> {
    if is_map_of_regions(cells) {
        return Err(unsupported(line, "jigsaw", "this grid is a map of regions, for"));
    }
    if is_samurai(cells) {
        return Err(samurai_error(line));
    }
    Ok(())
}

/// Whether each symbol fills one region of touching cells, and some region is not a rectangle.
fn is_map_of_regions(cells: &[Symbol]) -> bool {
    let size = cells.len().isqrt();
    let is_in_region = |index: usize| {
        let symbol = cells[index];
        let neighbours = [index.wrapping_sub(size), index.wrapping_sub(1), index + 1, index + size];
        cells.iter().filter(|&&other| other == symbol).count() == size
            && neighbours.iter().any(|&other| cells.get(other) == Some(&symbol))
    };
    // A region bends where it has three of the cells of a 2x2 square. Rows, columns and boxes never do.
    let is_bend = |top_left: usize| {
        let bottom_right = top_left + size + 1;
        if (top_left + 1).is_multiple_of(size) || bottom_right >= cells.len() {
            return false;
        }
        let square =
            [top_left, top_left + 1, top_left + size, bottom_right].map(|index| cells[index]);
        square.iter().any(|symbol| square.iter().filter(|&other| other == symbol).count() == 3)
    };
    (0..cells.len()).all(is_in_region) && (0..cells.len()).any(is_bend)
}

/// Whether the cells are five 9x9 grids in a 21x21, which leave a gap in the middle of each side.
fn is_samurai(cells: &[Symbol]) -> bool {
    const SIZE: usize = 21;
    if cells.len().isqrt() != SIZE {
        return false;
    }
    let is_gap = |along, across| (9..12).contains(&along) && !(6..15).contains(&across);
    let mut givens = 0;
    for (index, symbol) in cells.iter().enumerate() {
        if symbol.is_blank() {
            continue;
        }
        let row = index / SIZE;
        let column = index % SIZE;
        if is_gap(row, column) || is_gap(column, row) || !matches!(symbol, Symbol::Digit(_)) {
            return false;
        }
        givens += 1;
    }
    givens >= 5 * 9
}

/// Refuses a samurai that leaves its gaps out: six rows cross two grids, and the next crosses three.
pub fn refuse_outline(lines: impl Iterator<Item = Arc<Line>>, line: usize) -> Result<()> {
    let widths = lines.take(20).map(|line| line.tokens().len()).filter(|&width| width > 0);
    if widths.take(7).eq([18, 18, 18, 18, 18, 18, 21]) {
        return Err(samurai_error(line));
    }
    Ok(())
}

fn samurai_error(line: usize) -> ReadError {
    unsupported(line, "samurai", "these five grids are a")
}

/// Refuses a puzzle of this size if the `lines` after it give its regions, its cages or other rules.
pub fn refuse_rules_below(lines: impl Iterator<Item = Arc<Line>>, size: usize) -> Result<()> {
    let mut cells = Vec::new();
    let mut first_line = 0;
    for line in lines.take(3 * size) {
        let text = line.text.trim_start_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        if matches!(line.kind(), LineKind::Text)
            && mention::begins_extra_rules(&text)
            && let Some(mention) = Mention::find(&text, line.number, Place::Title)
        {
            mention.note()?;
        }
        if cells.is_empty() {
            first_line = line.number;
        }
        cells.extend(line.tokens().iter().map(|token| token.symbol));
        if cells.len() == size * size {
            return refuse_cells(&cells, first_line);
        }
        let is_next_puzzle = cells.contains(&Symbol::Blank('.')) || text.starts_with("puzzle");
        if is_next_puzzle {
            break;
        }
    }
    Ok(())
}
