//! A grid: one row on each line, with every blank written out or an empty field.

use sudoku_kit::Shape;

use super::draft::{Draft, Row, period};
use super::{labels, sheet};
use crate::read::error::{ReadError, Result, counted, quote};
use crate::read::recognise::{Kind, Mark, Source, cells};
use crate::read::spelling::Symbol;

/// How many lines a grid may be spread over, with its borders and comments.
const LONGEST: usize = 400;

/// The rows of `width` cells from line `start` on. It looks no further than it is asked to.
pub fn rows(source: &mut Source, start: usize, width: usize) -> impl Iterator<Item = Row> {
    let mut after_gap = false;
    let lines = (start..LONGEST).map_while(|index| source.peek(index));
    let rows = lines.map_while(move |line| {
        if line.marks().len() == width {
            let after_gap = std::mem::take(&mut after_gap);
            return Some(Some(Row { after_gap, ..Row::new(&line, line.marks().to_vec()) }));
        }
        let is_gap = matches!(line.kind(), Kind::Gap) || cells::is_doubtful(line.marks());
        after_gap |= is_gap;
        (is_gap || matches!(line.kind(), Kind::Comment)).then_some(None)
    });
    rows.flatten().fuse()
}

/// The grid that begins with `first`, or `None` if that is only a border.
pub fn read(source: &mut Source, first: &Row, size: Option<usize>) -> Result<Option<Draft>> {
    let width = first.marks.len();
    if size != Some(width)
        && let Some(rows) = under_headings(source, first)
    {
        // A spreadsheet has headings over its margins too, which make a 9x9 look like a 10x10.
        let may_have_margins = rows.len() > 9 && !cells::is_square(rows.len());
        let rows = if may_have_margins { sheet::crop(&rows, size)? } else { rows };
        return Ok(Some(draft(rows)));
    }
    let has_margins = first.marks.iter().any(Mark::is_empty) && width <= 2 * Shape::MAX_SIZE;
    // Beside a blank first column, a column of closing marks would pass for the grid's last.
    let may_be_closed =
        matches!(first.marks.last().map(|mark| mark.symbol), Some(Symbol::Blank(_)));
    if has_margins
        && may_be_closed
        && let Some(draft) = labelled(source, first, size)
    {
        return Ok(Some(draft));
    }
    if !has_margins && (!cells::is_size(width) || size.is_some_and(|size| size != width)) {
        return if first.is_doubtful() { Ok(None) } else { Err(first.wrong_length(size)) };
    }
    // With spacing above, within and below it, a grid has at most three times its rows.
    let (mut more, mut block, mut sure) = (rows(source, 0, width).take(3 * width), Vec::new(), 0);
    while let Some(row) = (sure < width).then(|| more.next()).flatten() {
        sure += usize::from(!row.is_doubtful());
        block.push(row);
    }
    if sure == 0 {
        return Ok(None);
    }
    if !sheet::is_plain(&sheet::without_borders(&block)) {
        block.extend(&mut more);
    }
    drop(more);
    let rows = sheet::without_borders(&block);
    let grid = sheet::crop(&rows, size).map(|rows| Some(draft(rows)));
    grid.map_err(|error| {
        rows.iter().find_map(Row::stray).or_else(|| odd_row(source, &rows)).unwrap_or(error)
    })
}

/// If the rows stop early at a line that is meant to be another, that line is at fault.
fn odd_row(source: &Source, rows: &[Row]) -> Option<ReadError> {
    let (first, last, wanted) = (&rows[0], rows.last()?.line.number, rows[0].marks.len());
    let mut rest = source.ahead.iter().filter(|line| line.number > last && rows.len() < wanted);
    let line = rest.find(|line| !matches!(line.kind(), Kind::Gap | Kind::Comment))?;
    let row = Row::new(line, cells::split(&line.text, &line.text));
    if let Some(size) = cells::side_of(row.marks.len()).filter(|&size| rows.len() == 1 && size > 4)
    {
        return Some(first.wrong_length(Some(size)));
    }
    // Letters make a line look like a title, but this one is just as long as the rows above it.
    if matches!(line.kind(), Kind::Text) && row.marks.len() == wanted {
        return row.stray().or_else(|| row.first_letter());
    }
    let message = format!(
        "this row has {}, but the row on line {} has {wanted}; every row needs the same number, with . for a blank. It was read as {}",
        counted(row.marks.len(), "cell"),
        first.line.number,
        row.as_read(Shape::MAX_SIZE)
    );
    let at = row.marks.get(wanted).map_or(line.text.len(), |extra| extra.start);
    let is_row = matches!(line.kind(), Kind::Cells(_) | Kind::Number(_)) && !row.is_doubtful();
    (is_row && row.marks.len() != wanted).then(|| row.stray().unwrap_or(line.error(at, message)))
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
        // Cuts in one direction are too little to doubt square boxes.
        _ if cells::is_square(size) => None,
        (Some(height), None) => Shape::new(height, size / height),
        (None, Some(width)) => Shape::new(size / width, width),
        _ => None,
    };
    Draft { boxes, ..Draft::new(rows) }
}

/// The width of the boxes, if bars or wider gaps cut the row into equal groups.
fn box_width(Row { line, marks, .. }: &Row) -> Option<usize> {
    let gap = |at: usize| &line.text[marks[at - 1].end..marks[at].start];
    let measures: [&dyn Fn(usize) -> usize; 3] = [
        &|at| gap(at).matches(cells::is_bar).count(),
        &|at| gap(at).chars().filter(|&c| c != '"').count(),
        // Numbers of one digit may be padded on the left.
        &|at| marks[at].end - marks[at - 1].end,
    ];
    measures.into_iter().find_map(|measure| {
        let least = (1..marks.len()).map(measure).min()?;
        period(marks.len(), |at| measure(at) > least).filter(|&width| width > 1)
    })
}

/// The grid that begins with `first`, if each row has a label or a closing mark beside its cells.
pub fn labelled(source: &mut Source, first: &Row, size: Option<usize>) -> Option<Draft> {
    let width = first.marks.len();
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
    let size = source.peek(1).map_or(0, |line| line.marks().len());
    if !cells::is_size(size) || size == first.marks.len() || whole_below(source, size).is_none() {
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
    let headings = &first.marks[usize::from(first.marks.first()?.is_empty())..];
    let size = headings.len();
    if !cells::is_size(size) || !labels::count_up(headings) {
        return None;
    }
    if let Some(rows) = between_labels(source, 1, size) {
        return Some(rows);
    }
    // A first row may well count up. It is a heading only if it clashes and is one row too many.
    let clashes = |(mark, heading): (&Mark, &Mark)| match (mark.symbol, heading.symbol) {
        (Symbol::Digit(1..), Symbol::Letter(0)) => true,
        (symbol, heading) => symbol == heading,
    };
    let clash =
        rows(source, 1, size).take(size - 1).any(|row| row.marks.iter().zip(headings).any(clashes));
    clash.then(|| whole_below(source, size)).flatten().filter(|rows| !rows[size - 1].after_gap)
}

/// The rows after the next line, if they are a whole grid without it.
pub fn whole_below(source: &mut Source, size: usize) -> Option<Vec<Row>> {
    let mut below: Vec<Row> = rows(source, 1, size).take(size + 1).collect();
    let ends = below.len() >= size && sheet::ends_before(&below, size);
    below.truncate(size);
    ends.then_some(below)
}
