//! Picks a grid out of a block of rows that may have spacing in it and margins around it.

use std::ops::Range;

use sudoku_kit::Shape;

use super::draft::{Row, period};
use crate::read::error::{ReadError, Result, counted};
use crate::read::recognise::cells;
use crate::read::spelling::Symbol;

/// Whether the rows are a whole grid, whatever may follow them.
pub fn is_plain(rows: &[Row]) -> bool {
    rows.len() == rows[0].tokens.len()
        && used_columns(rows).len() == rows.len()
        && !rows.iter().any(Row::is_doubtful)
        && (period(rows.len(), |at| rows[at].after_gap).is_some()
            || rows[1..].iter().all(|row| !row.after_gap))
}

/// The columns from the first that has something in it to the last.
fn used_columns(rows: &[Row]) -> Range<usize> {
    let sure = || rows.iter().filter(|row| !row.is_doubtful()).map(|row| row.tokens.iter());
    let first = sure().filter_map(|mut tokens| tokens.position(|token| !token.is_empty())).min();
    let last = sure().filter_map(|mut tokens| tokens.rposition(|token| !token.is_empty())).max();
    first.unwrap_or(0)..last.map_or(0, |last| last + 1)
}

/// Whether the rows that are not doubtful use `symbol` for a blank.
fn is_blank_in(rows: &[Row], symbol: Symbol) -> bool {
    let columns = used_columns(rows);
    let sure = rows.iter().filter(|row| !row.is_doubtful());
    let mut symbols = sure.flat_map(|row| &row.tokens[columns.clone()]).map(|token| token.symbol);
    let is_written_blank = |symbol| matches!(symbol, Symbol::Blank(_) | Symbol::Digit(0));
    if symbols.clone().any(|other| other == symbol) {
        return true;
    }
    // A grid that writes out none of its blanks uses empty fields.
    symbol == Symbol::Empty && !symbols.any(is_written_blank)
}

/// Turns the doubtful rows into gaps, unless they are drawn with the grid's own blank.
pub fn without_borders(rows: &[Row]) -> Vec<Row> {
    let mut kept = Vec::new();
    let mut after_border = false;
    for row in rows {
        let drawn = row.tokens.iter().find(|token| !token.is_empty());
        let symbol = drawn.map_or(Symbol::Empty, |token| token.symbol);
        let is_border = row.is_doubtful() && !is_blank_in(rows, symbol);
        if !is_border {
            kept.push(Row { after_gap: row.after_gap || after_border, ..row.clone() });
        }
        after_border = is_border;
    }
    kept
}

/// The first grid in `rows`, cut to its columns. It has the size `wanted`, if it can.
pub fn crop(rows: &[Row], wanted: Option<usize>) -> Result<Vec<Row>> {
    let block = Block::of(rows);
    let sizes = (block.used.len()..=block.widest)
        .filter(|&size| cells::is_size(size) && wanted.is_none_or(|wanted| wanted == size));
    let mut grids =
        sizes.filter_map(|size| block.cut(size).ok()).filter(|grid| block.is_whole(grid));
    let Some(grid) = grids.next() else {
        if cells::is_size(block.widest) {
            return block.cut(block.widest);
        }
        return Err(too_few_rows(rows, rows.len(), block.widest));
    };
    let size = grid.len();
    // A 10x10 with an empty row, an empty column and no 10 is far less likely than a 9x9.
    let is_usual = [9, 16].contains(&size) && size == block.used.len();
    if wanted.is_some() || is_usual {
        return Ok(grid);
    }
    let other_size = grids.next().map(|other| other.len());
    match block.ambiguity(&grid, other_size) {
        Some(message) => Err(rows[0].line.error(0, message)),
        None => Ok(grid),
    }
}

/// Rows of one width, which hold a grid and perhaps its margins.
struct Block<'a> {
    rows: &'a [Row],
    used: Range<usize>,
    /// The size of the largest grid that they could hold.
    widest: usize,
}

impl<'a> Block<'a> {
    fn of(rows: &'a [Row]) -> Self {
        let used = used_columns(rows);
        // Where an empty field is a blank, an empty column may belong to the grid.
        let widest =
            if is_blank_in(rows, Symbol::Empty) { rows[0].tokens.len() } else { used.len() };
        Self { rows, used, widest }
    }

    /// The first grid of this size, without its margins.
    fn cut(&self, size: usize) -> Result<Vec<Row>> {
        let width = self.rows[0].tokens.len();
        let start = if size == self.used.len() {
            self.used.start
        } else if size == width || self.used.start == 0 {
            0
        } else if self.used.end == width {
            width - size
        } else {
            return Err(too_few_rows(self.rows, self.rows.len(), self.widest));
        };
        let cut =
            |row: &Row| Row { tokens: row.tokens[start..start + size].to_vec(), ..row.clone() };
        Ok(pick(self.rows, size)?.into_iter().map(cut).collect())
    }

    /// Whether every cell of `grid` fits its size, and no further row follows it directly.
    fn is_whole(&self, grid: &[Row]) -> bool {
        let last_line = grid[grid.len() - 1].line.number;
        let next = self.rows.partition_point(|row| row.line.number <= last_line);
        ends_before(self.rows, next) && grid.iter().all(|row| cells::is_row(&row.tokens))
    }

    /// The error's message, if the rows could as well be a grid of another size than `grid`.
    fn ambiguity(&self, grid: &[Row], other_size: Option<usize>) -> Option<String> {
        let size = grid.len();
        let widest = self.widest;
        if let Some(other) = other_size {
            return Some(format!(
                "this could be a {size}x{size} with an empty margin (--size {size}) or a \
                 {other}x{other} (--size {other}); pass one of them"
            ));
        }
        // A 9x9 that has lost a row is more likely than an 8x8, so the user must confirm the 8x8.
        if widest == size + 1 && cells::is_square(widest) {
            return Some(format!(
                "this could be a {widest}x{widest} that has lost a row, or a grid of {size} rows \
                 with an empty margin; check its rows and the lines beside them, or pass --size {size}"
            ));
        }
        let could_be_nine = matches!(size, 8 | 10..=12)
            && self.used.len() <= 9
            && widest.min(self.rows.len()) >= 9
            && grid.iter().all(|row| cells::fits(&row.tokens, 9));
        if could_be_nine {
            return Some(format!(
                "this could be a 9x9 with an empty margin, or a grid of {size} rows; remove the \
                 margin, or pass --size {size}"
            ));
        }
        None
    }
}

/// Whether a grid could end just before the row at `index`.
pub fn ends_before(rows: &[Row], index: usize) -> bool {
    rows.get(index).is_none_or(|row| row.after_gap || row.is_doubtful())
}

/// Which of `rows` make the first grid.
fn pick(rows: &[Row], size: usize) -> Result<Vec<&Row>> {
    let sure: Vec<usize> = (0..rows.len()).filter(|&index| !rows[index].is_doubtful()).collect();
    if are_doubtful_rows_spacing(rows, &sure, size) {
        return Ok(sure[..size].iter().map(|&index| &rows[index]).collect());
    }
    if rows.len() < size {
        return Err(too_few_rows(rows, rows.len(), size));
    }
    // Any doubtful rows are blank rows, so the grid may begin before its first sure row.
    let first_sure = sure.first().copied().unwrap_or(0);
    let starts: Vec<usize> = ((first_sure + 1).saturating_sub(size)..=first_sure)
        .filter(|start| start + size <= rows.len() && ends_before(rows, start + size))
        .collect();
    if let [start] = starts[..] {
        return Ok(rows[start..start + size].iter().collect());
    }
    if first_sure > 0 {
        let message = "this line could be a blank row of the puzzle, or spacing above it; delete \
                       it, or write a . in each of its cells";
        return Err(rows[0].line.error(0, message));
    }
    // The next row follows at once. After an uneven gap, this grid took rows that are not its own.
    if let Some(gap) = (1..size).rfind(|&index| rows[index].after_gap)
        && period(size, |index| rows[index].after_gap).is_none()
    {
        return Err(too_few_rows(rows, gap, size));
    }
    Ok(rows[..size].iter().collect())
}

/// Whether the first `size` of the `sure` rows are a grid, with only spacing above or between them.
fn are_doubtful_rows_spacing(rows: &[Row], sure: &[usize], size: usize) -> bool {
    let Some(&last) = sure.get(size - 1) else { return false };
    let skips_rows = last >= size;
    if !skips_rows || !ends_before(rows, last + 1) {
        return false;
    }
    let is_unbroken = last - sure[0] < size;
    let has_bands = period(size, |index| sure[index] > sure[index - 1] + 1).is_some();
    let is_only_grid = sure.len() == size && !rows.len().is_multiple_of(size);
    is_unbroken || has_bands || is_only_grid
}

/// The error for a grid that has `count` rows of `width` cells.
fn too_few_rows(rows: &[Row], count: usize, width: usize) -> ReadError {
    let cure = if cells::is_size(width) {
        format!("it needs {width} rows")
    } else {
        format!("no grid is {width} cells wide")
    };
    let rows_found = counted(count, "row");
    let first = rows[0].as_read(2 * Shape::MAX_SIZE);
    let message = format!(
        "this puzzle has {rows_found} of {width} cells; {cure}. Its first row was read as {first}"
    );
    rows[0].line.error(0, message)
}
