//! Spaces as blanks: a cell is known only by the column in which it stands.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use sudoku_kit::Shape;

use super::draft::{Draft, Row, period};
use crate::read::Result;
use crate::read::recognise::{Kind, Line, Mark, Source, cells};

/// The rows of the largest grid, with a border on each side of each.
const LONGEST: usize = 2 * Shape::MAX_SIZE + 2;
const UNCLEAR: &str = "spaces seem to stand for blanks here, but they do not show each cell's \
                       place; write . for each blank, or pass --size";
/// A cell's distance from the next, its own length, and the spaces before the first.
const SPACINGS: [(usize, usize, usize); 8] =
    [(1, 1, 0), (1, 1, 1), (2, 1, 0), (2, 1, 1), (3, 1, 0), (3, 1, 1), (3, 2, 0), (3, 2, 1)];

/// Whether the line has only values, spaces and upright bars.
fn could_be_row(line: &Line) -> bool {
    let is_plain = |c| matches!(c, '0'..='9' | 'A'..='P') || " \t\u{a0}|!│┃║".contains(c);
    let is_zero = |word: &str| word.contains('0') && word != "10" && word != "20";
    line.text.chars().all(is_plain) && !cells::words(&line.text).any(is_zero)
}

/// Names the cause, if a row that could not be read seems to have spaces for blanks.
pub fn refuse_holes(row: &Row) -> Result<()> {
    let is_full = row.marks.len() >= 9 && cells::is_row(&row.marks);
    let has_holes = could_be_row(&row.line) && row.line.text.contains("  ") && !is_full;
    if has_holes { Err(row.line.error(0, UNCLEAR)) } else { Ok(()) }
}

/// A whole puzzle on one line, a character to a cell.
pub fn line(line: &Arc<Line>, size: Option<usize>) -> Option<Draft> {
    let count = line.text.contains([' ', '\u{a0}']).then(|| line.text.chars().count())?;
    // A line of 16, 36 or 64 characters is as likely to be a spaced row.
    cells::side_of(count).filter(|&side| size.map_or(side >= 9, |size| size == side))?;
    let draft = Draft::new(vec![cut(line, (0..count).map(|at| at..at + 1))]);
    (draft.fits() && could_be_row(line) && !line.text.trim().is_empty()).then_some(draft)
}

/// The grid that begins at the next line: a 9x9 if the lines make one, or else the shortest.
pub fn grid(source: &mut Source, size: Option<usize>) -> Option<Result<Draft>> {
    source.peek(0).filter(|first| could_be_row(first) && !first.text.is_empty())?;
    let (mut lines, mut found, mut after_border) = (Vec::new(), Vec::new(), false);
    let is_nine = |draft: &Result<Draft>| draft.as_ref().is_ok_and(|draft| draft.rows.len() == 9);
    for line in (0..LONGEST).map(|index| source.peek(index)) {
        let row = line.clone().filter(|line| could_be_row(line));
        let is_border =
            |line: Arc<Line>| matches!(line.kind(), Kind::Gap) || cells::is_doubtful(line.marks());
        let is_over = row.is_none() && (after_border || !line.is_some_and(is_border));
        if is_over || row.as_ref().is_some_and(|row| row.text.is_empty()) {
            found.extend(rows_in(&lines, size).and_then(|rows| read(&rows)));
        }
        if is_over || found.last().is_some_and(is_nine) {
            break;
        }
        after_border = row.is_none();
        lines.extend(row);
    }
    found.into_iter().min_by_key(|draft| !is_nine(draft))
}

/// An empty line parts two bands, or is a blank row that an editor has trimmed.
fn rows_in(lines: &[Arc<Line>], size: Option<usize>) -> Option<Vec<Arc<Line>>> {
    let has_bars = lines.first()?.text.contains(cells::is_bar);
    let mut rows = lines.to_vec();
    rows.retain(|line| !(line.text.is_empty() || has_bars && line.text.trim().is_empty()));
    let is_banded = period(rows.len(), |at| rows[at].number > rows[at - 1].number + 1).is_some();
    if !has_bars && is_trimmed(lines) && (!is_banded || lines.len() == 9) {
        rows = lines.to_vec();
    } else if !has_bars && !is_banded && rows.len() != lines.len() {
        return None;
    }
    // Trimmed lines do not show their size, since the last rows and columns may be blank.
    let is_even = rows.iter().all(|row| row.text.chars().count() == rows[0].text.chars().count());
    let is_sure = size.map_or(rows.len() == 9 || is_even, |size| size == rows.len());
    (is_sure && cells::is_size(rows.len()) && !lines.last()?.text.is_empty()).then_some(rows)
}

fn is_trimmed(lines: &[Arc<Line>]) -> bool {
    !lines.iter().any(|line| line.text.ends_with(char::is_whitespace))
}

/// The grid, if every way to cut these rows into cells gives the same one.
fn read(lines: &[Arc<Line>]) -> Option<Result<Draft>> {
    let has_tabs = lines.iter().any(|line| line.text.contains('\t'));
    let mut readings = if has_tabs { vec![between_tabs(lines)?] } else { evenly_spaced(lines) };
    readings.retain(Draft::fits);
    let draft = readings.pop()?;
    // A full grid that has lost a cell also has a blank, but only at the end of a row.
    let has_hole = |row: &Row| !row.marks.is_sorted_by_key(Mark::is_empty);
    draft.rows.iter().find(|row| has_hole(row))?;
    let is_sure = readings.iter().all(|other| other.symbols().eq(draft.symbols()));
    Some(if is_sure { Ok(draft) } else { Err(lines[0].error(0, UNCLEAR)) })
}

/// A paste from a spreadsheet, which has lost the tabs at the ends of its lines.
fn between_tabs(lines: &[Arc<Line>]) -> Option<Draft> {
    let most = lines.iter().map(|line| line.text.split('\t').count()).max()?;
    let row = |line: &Arc<Line>| {
        let fields = line.text.split('\t').chain(std::iter::repeat(&line.text[line.text.len()..]));
        let marks = fields.take(lines.len()).map(|field| Mark::new(&line.text, field.trim()));
        Row::new(line, marks.collect())
    };
    let is_square = most == lines.len() || most + 1 == lines.len();
    (is_square && is_trimmed(lines)).then(|| Draft::new(lines.iter().map(row).collect()))
}

/// Every way in which the cells could stand at even distances, with any bars between their boxes.
fn evenly_spaced(lines: &[Arc<Line>]) -> Vec<Draft> {
    let columns = |wanted: fn(char) -> bool| -> BTreeSet<usize> {
        let chars = lines.iter().flat_map(|line| line.text.chars().enumerate());
        chars.filter(|&(_, c)| wanted(c)).map(|(column, _)| column).collect()
    };
    let (values, bars) = (columns(char::is_alphanumeric), columns(cells::is_bar));
    let (size, end, mut drafts) = (lines.len(), columns(|_| true).len(), Vec::new());
    let is_framed = lines.iter().all(|line| line.text.trim_start().starts_with(cells::is_bar));
    let margin = bars.first().filter(|_| is_framed).map_or(0, |bar| bar + 1);
    let boxes = (2..size).filter(|&width| size.is_multiple_of(width));
    // The cells in a box, and how much wider the gap between two boxes is.
    let groupings = boxes.flat_map(|width| [(width, 1), (width, 2), (width, 3)]);
    for (width, extra) in groupings.chain([(size, 0)]) {
        for (pitch, length, indent) in SPACINGS {
            let start = |cell: usize| margin + indent + cell * pitch + cell / width * extra;
            let slots = (0..size).map(|cell| start(cell)..start(cell) + length);
            let mut walls =
                (width..size).step_by(width).map(|cell| start(cell - 1) + length..start(cell));
            let has_walls = bars.len() == size / width - 1 + 2 * usize::from(is_framed)
                && walls.all(|wall| bars.range(wall).count() == 1);
            let last = if is_trimmed(lines) { size - 2 } else { start(size - 1) };
            if (bars.is_empty() && indent < pitch || has_walls && width < size)
                && (last + 1..=start(size - 1) + pitch + 2 * usize::from(is_framed)).contains(&end)
                && values.iter().all(|column| slots.clone().any(|slot| slot.contains(column)))
            {
                let draft = Draft::new(lines.iter().map(|line| cut(line, slots.clone())).collect());
                drafts.push(Draft { boxes: Shape::new(size / width, width), ..draft });
            }
        }
    }
    drafts
}

fn cut(line: &Arc<Line>, slots: impl Iterator<Item = Range<usize>>) -> Row {
    let byte = |column| line.text.char_indices().nth(column).map_or(line.text.len(), |(at, _)| at);
    let cells = slots.map(|slot| line.text[byte(slot.start)..byte(slot.end)].trim());
    Row::new(line, cells.map(|cell| Mark::new(&line.text, cell)).collect())
}
