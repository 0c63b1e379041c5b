//! Picks a grid out of a block of rows that may have spacing in it and margins around it.

use std::ops::Range;

use sudoku_kit::Shape;

use super::draft::{Row, period};
use crate::read::error::{Result, counted};
use crate::read::recognise::cells;
use crate::read::spelling::Symbol;

/// Whether the rows are a whole grid, whatever may follow them.
pub fn is_plain(rows: &[Row]) -> bool {
    rows.len() == rows[0].marks.len()
        && used_columns(rows).len() == rows.len()
        && !rows.iter().any(Row::is_doubtful)
        && (period(rows.len(), |at| rows[at].after_gap).is_some()
            || rows[1..].iter().all(|row| !row.after_gap))
}

/// The columns that are left without those at either side that are all empty fields.
fn used_columns(rows: &[Row]) -> Range<usize> {
    let sure = || rows.iter().filter(|row| !row.is_doubtful()).map(|row| row.marks.iter());
    let first = sure().filter_map(|mut marks| marks.position(|mark| !mark.is_empty())).min();
    let last = sure().filter_map(|mut marks| marks.rposition(|mark| !mark.is_empty())).max();
    first.unwrap_or(0)..last.map_or(0, |last| last + 1)
}

/// Whether the rows that are not doubtful use `symbol` for a blank.
fn is_blank_in(rows: &[Row], symbol: Symbol) -> bool {
    let (columns, sure) = (used_columns(rows), rows.iter().filter(|row| !row.is_doubtful()));
    let mut symbols = sure.flat_map(|row| &row.marks[columns.clone()]).map(|mark| mark.symbol);
    let is_written_blank = |symbol| matches!(symbol, Symbol::Blank(_) | Symbol::Digit(0));
    symbols.clone().any(|other| other == symbol)
        || symbol == Symbol::Empty && !symbols.any(is_written_blank)
}

/// Turns the doubtful rows into gaps, unless they are drawn with the grid's own blank.
pub fn without_borders(rows: &[Row]) -> Vec<Row> {
    let (mut kept, mut gap) = (Vec::new(), false);
    for row in rows {
        let drawn = row.marks.iter().find(|mark| !mark.is_empty());
        let is_border = row.is_doubtful()
            && !is_blank_in(rows, drawn.map_or(Symbol::Empty, |mark| mark.symbol));
        kept.extend((!is_border).then(|| Row { after_gap: row.after_gap || gap, ..row.clone() }));
        gap = is_border;
    }
    kept
}

/// The first grid in `rows`, cut to its columns. It has the size `wanted`, if it can.
pub fn crop(rows: &[Row], wanted: Option<usize>) -> Result<Vec<Row>> {
    let (width, used) = (rows[0].marks.len(), used_columns(rows));
    let widest = if is_blank_in(rows, Symbol::Empty) { width } else { used.len() };
    let cut = |size: usize| -> Result<Vec<Row>> {
        let start = match size {
            _ if size == used.len() => used.start,
            _ if size == width || used.start == 0 => 0,
            _ if used.end == width => width - size,
            _ => return short(rows, rows.len(), widest),
        };
        let cut = |row: &Row| Row { marks: row.marks[start..][..size].to_vec(), ..row.clone() };
        Ok(pick(rows, size)?.into_iter().map(cut).collect())
    };
    let sizes = (used.len()..=widest)
        .filter(|&size| cells::is_size(size) && wanted.is_none_or(|wanted| wanted == size));
    let mut grids = sizes.filter_map(|size| cut(size).ok()).filter(|grid| {
        let next = rows.partition_point(|row| row.line.number <= grid[grid.len() - 1].line.number);
        ends_before(rows, next) && grid.iter().all(|row| cells::is_row(&row.marks))
    });
    let Some(grid) = grids.next() else {
        return if cells::is_size(widest) { cut(widest) } else { short(rows, rows.len(), widest) };
    };
    let size = grid.len();
    // A 10x10 with an empty row, an empty column and no 10 is far less likely than a 9x9.
    if wanted.is_some() || [9, 16].contains(&size) && size == used.len() {
        return Ok(grid);
    }
    let could_be_nine = (8..=12).contains(&size)
        && used.len() <= 9
        && widest.min(rows.len()) >= 9
        && grid.iter().all(|row| cells::fits(&row.marks, 9));
    let doubt = if let Some(other) = grids.next().map(|other| other.len()) {
        format!(
            "this could be a {size}x{size} with an empty margin (--size {size}) or a \
             {other}x{other} (--size {other}); pass one of them"
        )
    } else if widest == size + 1 && cells::is_square(widest) {
        // A 9x9 that has lost a row is more likely than an 8x8, so that is not taken on trust.
        format!(
            "this could be a {widest}x{widest} that has lost a row, or a grid of {size} rows with \
             an empty margin; check its rows and the lines beside them, or pass --size {size}"
        )
    } else if size != 9 && could_be_nine {
        format!(
            "this could be a 9x9 with an empty margin, or a grid of {size} rows; remove the \
             margin, or pass --size {size}"
        )
    } else {
        return Ok(grid);
    };
    Err(rows[0].line.error(0, doubt))
}

pub fn ends_before(rows: &[Row], at: usize) -> bool {
    rows.get(at).is_none_or(|row| row.after_gap || row.is_doubtful())
}

/// Which of `rows` make the first grid.
fn pick(rows: &[Row], size: usize) -> Result<Vec<&Row>> {
    let sure: Vec<usize> = (0..rows.len()).filter(|&at| !rows[at].is_doubtful()).collect();
    if sure.len() >= size && sure[size - 1] >= size && ends_before(rows, sure[size - 1] + 1) {
        let unbroken = sure[size - 1] - sure[0] < size;
        let banded = period(size, |at| sure[at] > sure[at - 1] + 1).is_some();
        if unbroken || banded || sure.len() == size && !rows.len().is_multiple_of(size) {
            return Ok(sure[..size].iter().map(|&at| &rows[at]).collect());
        }
    }
    let first = sure.first().copied().unwrap_or(0);
    let mut starts = ((first + 1).saturating_sub(size)..=first)
        .filter(|start| start + size <= rows.len() && ends_before(rows, start + size));
    match (starts.next(), starts.next()) {
        (Some(start), None) => Ok(rows[start..][..size].iter().collect()),
        _ if rows.len() < size => short(rows, rows.len(), size),
        _ if first > 0 => Err(rows[0].line.error(0,
            "this line could be a blank row of the puzzle, or spacing above it; delete it, or write a . in each of its cells")),
        // The next row follows at once. After an uneven gap, this grid took rows that are not its own.
        _ => match (1..size).rfind(|&at| rows[at].after_gap) {
            Some(gap) if period(size, |at| rows[at].after_gap).is_none() => short(rows, gap, size),
            _ => Ok(rows[..size].iter().collect()),
        },
    }
}

fn short<T>(rows: &[Row], count: usize, width: usize) -> Result<T> {
    let cure = match cells::is_size(width) {
        true => format!("it needs {width} rows"),
        false => format!("no grid is {width} cells wide"),
    };
    let rows_found = counted(count, "row");
    let first = rows[0].as_read(2 * Shape::MAX_SIZE);
    let message = format!(
        "this puzzle has {rows_found} of {width} cells; {cure}. Its first row was read as {first}"
    );
    Err(rows[0].line.error(0, message))
}
