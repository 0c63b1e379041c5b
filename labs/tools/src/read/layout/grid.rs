//! A grid: one row on each line, with every blank written out or an empty field.

use std::iter;

use sudoku_kit::Shape;

use super::draft::{Draft, Row, period};
use super::{labels, sheet};
use crate::read::error::{ReadError, Result, counted, quote};
use crate::read::recognise::{LineKind, Source, Token, cells};
use crate::read::spelling::Symbol;

/// How many lines a grid may be spread over, with its borders and comments.
const LONGEST: usize = 400;

/// The rows of `width` cells from line `start` on. It looks no further than it is asked to.
pub fn rows(source: &mut Source, start: usize, width: usize) -> impl Iterator<Item = Row> {
    let mut indices = start..LONGEST;
    let next_row = move || {
        let mut after_gap = false;
        loop {
            let line = source.peek(indices.next()?)?;
            if line.tokens().len() == width {
                return Some(Row { after_gap, ..Row::new(&line, line.tokens().to_vec()) });
            }
            if matches!(line.kind(), LineKind::Gap) || cells::is_doubtful(line.tokens()) {
                after_gap = true;
            } else if !matches!(line.kind(), LineKind::Comment) {
                return None;
            }
        }
    };
    iter::from_fn(next_row).fuse()
}

/// The grid that begins with `first`, or `None` if that is only a border.
pub fn read(source: &mut Source, first: &Row, size: Option<usize>) -> Result<Option<Draft>> {
    let width = first.tokens.len();
    if size != Some(width)
        && let Some(rows) = under_headings(source, first)
    {
        // A spreadsheet has headings over its margins too, which make a 9x9 look like a 10x10.
        let may_have_margins = rows.len() > 9 && !cells::is_square(rows.len());
        let rows = if may_have_margins { sheet::crop(&rows, size)? } else { rows };
        return Ok(Some(draft(rows)));
    }
    let has_margins = first.tokens.iter().any(Token::is_empty) && width <= 2 * Shape::MAX_SIZE;
    // Beside a blank first column, a column of closing marks would pass for the grid's last.
    let may_be_closed =
        matches!(first.tokens.last().map(|token| token.symbol), Some(Symbol::Blank(_)));
    if has_margins
        && may_be_closed
        && let Some(draft) = labelled(source, first, size)
    {
        return Ok(Some(draft));
    }
    if !has_margins && (!cells::is_size(width) || size.is_some_and(|size| size != width)) {
        return if first.is_doubtful() { Ok(None) } else { Err(first.wrong_length(size)) };
    }
    let Some(block) = read_block(source, width) else { return Ok(None) };
    let rows = sheet::without_borders(&block);
    match sheet::crop(&rows, size) {
        Ok(rows) => Ok(Some(draft(rows))),
        Err(error) => {
            let closer_cause = rows.iter().find_map(Row::stray).or_else(|| odd_row(source, &rows));
            Err(closer_cause.unwrap_or(error))
        }
    }
}

/// The rows of `width` cells that the next grid may need. `None` if they could all be borders.
fn read_block(source: &mut Source, width: usize) -> Option<Vec<Row>> {
    // With spacing above, within and below it, a grid has at most three times its rows.
    let mut more = rows(source, 0, width).take(3 * width);
    let mut block = Vec::new();
    let mut sure_rows = 0;
    while sure_rows < width
        && let Some(row) = more.next()
    {
        if !row.is_doubtful() {
            sure_rows += 1;
        }
        block.push(row);
    }
    if sure_rows == 0 {
        return None;
    }
    if !sheet::is_plain(&sheet::without_borders(&block)) {
        block.extend(more);
    }
    Some(block)
}

/// If the rows stop early at a line that is meant to be another row, the error for that line.
fn odd_row(source: &Source, rows: &[Row]) -> Option<ReadError> {
    let first = rows.first()?;
    let wanted = first.tokens.len();
    if rows.len() >= wanted {
        return None;
    }
    let last_line = rows.last()?.line.number;
    let mut rest = source.ahead.iter().filter(|line| line.number > last_line);
    let line = rest.find(|line| !matches!(line.kind(), LineKind::Gap | LineKind::Comment))?;
    let row = Row::new(line, cells::split(&line.text, &line.text));
    // Above a whole puzzle, a single row is more likely a puzzle that was cut short.
    if rows.len() == 1
        && let Some(size) = cells::side_of(row.tokens.len())
        && size > 4
    {
        return Some(first.wrong_length(Some(size)));
    }
    // Letters make a line look like a title, but this one is just as long as the rows above it.
    if matches!(line.kind(), LineKind::Text) && row.tokens.len() == wanted {
        return row.stray().or_else(|| row.first_letter());
    }
    let is_row =
        matches!(line.kind(), LineKind::Cells(_) | LineKind::Number(_)) && !row.is_doubtful();
    if !is_row || row.tokens.len() == wanted {
        return None;
    }
    let message = format!(
        "this row has {}, but the row on line {} has {wanted}; every row needs the same number, \
         with . for a blank. It was read as {}",
        counted(row.tokens.len(), "cell"),
        first.line.number,
        row.as_read(Shape::MAX_SIZE)
    );
    let at = row.tokens.get(wanted).map_or(line.text.len(), |extra| extra.start);
    Some(row.stray().unwrap_or(line.error(at, message)))
}

/// The rows, with the boxes that their borders or spaces show.
fn draft(rows: Vec<Row>) -> Draft {
    let size = rows.len();
    let height = period(size, |at| rows[at].after_gap).filter(|&height| height > 1);
    let widths: Vec<usize> = rows.iter().filter_map(box_width).collect();
    let most_have =
        |width: &usize| 2 * widths.iter().filter(|&other| other == width).count() > size;
    let boxes = match (height, widths.iter().copied().find(most_have)) {
        (Some(height), Some(width)) if height * width == size => Shape::new(height, width),
        // Lines in only one direction do not overrule the usual square boxes.
        _ if cells::is_square(size) => None,
        (Some(height), None) => Shape::new(height, size / height),
        (None, Some(width)) => Shape::new(size / width, width),
        _ => None,
    };
    Draft { boxes, ..Draft::new(rows) }
}

/// The width of the boxes, if bars or wider gaps cut the row into equal groups.
fn box_width(Row { line, tokens, .. }: &Row) -> Option<usize> {
    let gap = |at: usize| &line.text[tokens[at - 1].end..tokens[at].start];
    let measures: [&dyn Fn(usize) -> usize; 3] = [
        &|at| gap(at).matches(cells::is_bar).count(),
        &|at| gap(at).chars().filter(|&c| c != '"').count(),
        // Numbers of one digit may be padded on the left.
        &|at| tokens[at].end - tokens[at - 1].end,
    ];
    measures.into_iter().find_map(|measure| {
        let least = (1..tokens.len()).map(measure).min()?;
        period(tokens.len(), |at| measure(at) > least).filter(|&width| width > 1)
    })
}

/// The grid that begins with `first`, if each row has a label or a closing mark beside its cells.
pub fn labelled(source: &mut Source, first: &Row, size: Option<usize>) -> Option<Draft> {
    let width = first.tokens.len();
    let mut sizes = (width.saturating_sub(2)..width)
        .filter(|&found| cells::is_size(found) && size.is_none_or(|wanted| wanted == found));
    sizes.find_map(|size| between_labels(source, 0, size)).map(draft)
}

/// The `size` rows from line `start` on, without what stands to their left or right.
fn between_labels(source: &mut Source, start: usize, size: usize) -> Option<Vec<Row>> {
    for width in [size + 1, size + 2] {
        // A row that has a label is never all dashes, as a border is.
        let sure = rows(source, start, width).filter(|row| !row.is_doubtful());
        let block: Vec<Row> = sure.take(size).collect();
        if block.len() == size
            && let Some(grid) = labels::remove(block)
            && (start > 0 || has_no_more_rows(source, size, width))
        {
            return Some(grid);
        }
    }
    None
}

/// Whether the rows of `width` cells stop after `count`. More would make them a wider grid.
fn has_no_more_rows(source: &mut Source, count: usize, width: usize) -> bool {
    let block: Vec<Row> = rows(source, 0, width).take(count + 1).collect();
    sheet::ends_before(&block, count)
}

/// Names the cause, if `first` could not be read and a whole grid follows it.
pub fn refuse_line_above(source: &mut Source, first: &Row) -> Result<()> {
    let size = source.peek(1).map_or(0, |line| line.tokens().len());
    if !cells::is_size(size) || size == first.tokens.len() || whole_below(source, size).is_none() {
        return Ok(());
    }
    Err(first.error(format!(
        "{} is not a row of the {size}x{size} below it; remove the line, or start it with # to \
         make it a comment",
        quote(first.line.text.trim())
    )))
}

/// The grid below `first`, if that only numbers the columns.
fn under_headings(source: &mut Source, first: &Row) -> Option<Vec<Row>> {
    // The corner above the labels of the rows may be an empty field.
    let has_corner = first.tokens.first()?.is_empty();
    let headings = if has_corner { &first.tokens[1..] } else { &first.tokens[..] };
    let size = headings.len();
    if !cells::is_size(size) || !labels::count_up(headings) {
        return None;
    }
    if let Some(rows) = between_labels(source, 1, size) {
        return Some(rows);
    }
    // A first row may well count up. It is a heading only if it clashes and is one row too many.
    let clashes = |(token, heading): (&Token, &Token)| match (token.symbol, heading.symbol) {
        (Symbol::Digit(1..), Symbol::Letter(0)) => true,
        (symbol, heading) => symbol == heading,
    };
    let row_clashes = |row: Row| row.tokens.iter().zip(headings).any(clashes);
    if !rows(source, 1, size).take(size - 1).any(row_clashes) {
        return None;
    }
    whole_below(source, size).filter(|rows| !rows[size - 1].after_gap)
}

/// The rows after the next line, if they are a whole grid without it.
pub fn whole_below(source: &mut Source, size: usize) -> Option<Vec<Row>> {
    let mut below: Vec<Row> = rows(source, 1, size).take(size + 1).collect();
    let ends = below.len() >= size && sheet::ends_before(&below, size);
    below.truncate(size);
    ends.then_some(below)
}
