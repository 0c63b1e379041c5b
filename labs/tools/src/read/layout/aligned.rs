//! Spaces as blanks: a cell is known only by the column in which it stands.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use sudoku_kit::Shape;

use super::draft::{Draft, Row, period};
use crate::read::Result;
use crate::read::recognise::{Line, LineKind, Source, Token, cells};

/// The rows of the largest grid, with a border on each side of each.
const LONGEST: usize = 2 * Shape::MAX_SIZE + 2;
const UNCLEAR: &str = "spaces seem to stand for blanks here, but they do not show each cell's \
                       place; write . for each blank, or pass --size";
const SPACINGS: [Spacing; 8] = [
    Spacing { pitch: 1, length: 1, indent: 0 },
    Spacing { pitch: 1, length: 1, indent: 1 },
    Spacing { pitch: 2, length: 1, indent: 0 },
    Spacing { pitch: 2, length: 1, indent: 1 },
    Spacing { pitch: 3, length: 1, indent: 0 },
    Spacing { pitch: 3, length: 1, indent: 1 },
    Spacing { pitch: 3, length: 2, indent: 0 },
    Spacing { pitch: 3, length: 2, indent: 1 },
];

/// How the cells within a box are spread along a line, in characters.
#[derive(Clone, Copy)]
struct Spacing {
    /// From the start of one cell to the start of the next.
    pitch: usize,
    /// The width of a cell.
    length: usize,
    /// The spaces before the first cell.
    indent: usize,
}

/// Whether the line has only values, spaces and upright bars.
fn could_be_row(line: &Line) -> bool {
    let is_plain = |c| matches!(c, '0'..='9' | 'A'..='P') || " \t\u{a0}|!│┃║".contains(c);
    let is_zero = |word: &str| word.contains('0') && word != "10" && word != "20";
    line.text.chars().all(is_plain) && !cells::words(&line.text).any(is_zero)
}

/// Names the cause, if a row that could not be read seems to have spaces for blanks.
pub fn refuse_holes(row: &Row) -> Result<()> {
    let is_full = row.tokens.len() >= 9 && cells::is_row(&row.tokens);
    let has_holes = could_be_row(&row.line) && row.line.text.contains("  ") && !is_full;
    if has_holes { Err(row.line.error(0, UNCLEAR)) } else { Ok(()) }
}

/// A whole puzzle on one line, a character to a cell.
pub fn line(line: &Arc<Line>, size: Option<usize>) -> Option<Draft> {
    if !line.text.contains([' ', '\u{a0}']) {
        return None;
    }
    let count = line.text.chars().count();
    let side = cells::side_of(count)?;
    // A line of 16, 36 or 64 characters is as likely to be a spaced row, so it needs `--size`.
    let is_wanted = size.map_or(side >= 9, |size| size == side);
    if !is_wanted || !could_be_row(line) || line.text.trim().is_empty() {
        return None;
    }
    let draft = Draft::new(vec![cut(line, (0..count).map(|column| column..column + 1))]);
    if draft.fits() { Some(draft) } else { None }
}

/// The grid that begins at the next line: a 9x9 if the lines make one, or else the shortest.
pub fn grid(source: &mut Source, size: Option<usize>) -> Option<Result<Draft>> {
    let first = source.peek(0)?;
    if first.text.is_empty() || !could_be_row(&first) {
        return None;
    }
    let mut lines = Vec::new();
    let mut shortest = None;
    let mut after_border = false;
    for index in 0..LONGEST {
        let line = source.peek(index);
        let row = line.clone().filter(|line| could_be_row(line));
        // One border may stand between two rows. Any other line ends the grid.
        let has_ended =
            row.is_none() && (after_border || !line.is_some_and(|line| is_border(&line)));
        let may_end = has_ended || row.as_ref().is_some_and(|row| row.text.is_empty());
        if may_end
            && let Some(rows) = rows_in(&lines, size)
            && let Some(draft) = read(&rows)
        {
            if draft.as_ref().is_ok_and(|draft| draft.rows.len() == 9) {
                return Some(draft);
            }
            shortest.get_or_insert(draft);
        }
        if has_ended {
            break;
        }
        after_border = row.is_none();
        lines.extend(row);
    }
    shortest
}

fn is_border(line: &Line) -> bool {
    matches!(line.kind(), LineKind::Gap) || cells::is_doubtful(line.tokens())
}

/// Those of `lines` that are rows, if they make a grid.
///
/// An empty line separates two bands of boxes, or is a blank row that an editor has trimmed.
fn rows_in(lines: &[Arc<Line>], size: Option<usize>) -> Option<Vec<Arc<Line>>> {
    if lines.last()?.text.is_empty() {
        return None;
    }
    let has_bars = lines[0].text.contains(cells::is_bar);
    let mut rows = lines.to_vec();
    if has_bars {
        rows.retain(|line| !line.text.trim().is_empty());
    } else {
        rows.retain(|line| !line.text.is_empty());
        let follows_gap = |index: usize| rows[index].number > rows[index - 1].number + 1;
        let has_bands = period(rows.len(), follows_gap).is_some();
        if is_trimmed(lines) && (!has_bands || lines.len() == 9) {
            rows = lines.to_vec();
        } else if !has_bands && rows.len() != lines.len() {
            return None;
        }
    }
    // Trimmed lines do not show their size, since the last rows and columns may be blank.
    let width = |row: &Arc<Line>| row.text.chars().count();
    let have_one_width = rows.iter().all(|row| width(row) == width(&rows[0]));
    let is_sure = size.map_or(rows.len() == 9 || have_one_width, |size| size == rows.len());
    if is_sure && cells::is_size(rows.len()) { Some(rows) } else { None }
}

/// Whether the lines may have lost the white space at their ends.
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
    let has_hole = |row: &Row| !row.tokens.is_sorted_by_key(Token::is_empty);
    if !draft.rows.iter().any(has_hole) {
        return None;
    }
    let is_sure = readings.iter().all(|other| other.symbols().eq(draft.symbols()));
    Some(if is_sure { Ok(draft) } else { Err(lines[0].error(0, UNCLEAR)) })
}

/// A paste from a spreadsheet, which has lost the tabs at the ends of its lines.
fn between_tabs(lines: &[Arc<Line>]) -> Option<Draft> {
    let size = lines.len();
    let most_fields = lines.iter().map(|line| line.text.split('\t').count()).max()?;
    let is_square = most_fields == size || most_fields + 1 == size;
    if !is_square || !is_trimmed(lines) {
        return None;
    }
    let mut rows = Vec::new();
    for line in lines {
        let text = &line.text;
        let mut tokens: Vec<Token> =
            text.split('\t').map(|field| Token::new(text, field.trim())).collect();
        tokens.resize(size, Token::new(text, &text[text.len()..]));
        rows.push(Row::new(line, tokens));
    }
    Some(Draft::new(rows))
}

/// Every way in which the cells could stand at even distances, with any bars between their boxes.
fn evenly_spaced(lines: &[Arc<Line>]) -> Vec<Draft> {
    let size = lines.len();
    let outline = Outline::of(lines);
    // Each is the width of a box in cells, and how much wider the gap between two boxes is.
    let mut groupings = Vec::new();
    for box_width in (2..size).filter(|&width| size.is_multiple_of(width)) {
        groupings.extend([(box_width, 1), (box_width, 2), (box_width, 3)]);
    }
    groupings.push((size, 0));

    let mut drafts = Vec::new();
    for (box_width, extra_gap) in groupings {
        for spacing in SPACINGS {
            let mut slots = Vec::new();
            for cell in 0..size {
                let gaps = cell / box_width * extra_gap;
                let start = outline.margin + spacing.indent + cell * spacing.pitch + gaps;
                slots.push(start..start + spacing.length);
            }
            if outline.has_cells_in(&slots, box_width, spacing) {
                let rows = lines.iter().map(|line| cut(line, slots.iter().cloned())).collect();
                let boxes = Shape::new(size / box_width, box_width);
                drafts.push(Draft { boxes, ..Draft::new(rows) });
            }
        }
    }
    drafts
}

/// Which columns of the text hold what, in any of a grid's lines.
struct Outline {
    values: BTreeSet<usize>,
    bars: BTreeSet<usize>,
    /// The length of the longest line.
    width: usize,
    /// How many bars stand outside the cells: 2 if the grid has a frame, or else 0.
    frame_bars: usize,
    /// The first column inside the frame.
    margin: usize,
    is_trimmed: bool,
}

impl Outline {
    fn of(lines: &[Arc<Line>]) -> Self {
        let mut values = BTreeSet::new();
        let mut bars = BTreeSet::new();
        let mut width = 0;
        for (column, character) in lines.iter().flat_map(|line| line.text.chars().enumerate()) {
            if character.is_alphanumeric() {
                values.insert(column);
            } else if cells::is_bar(character) {
                bars.insert(column);
            }
            width = width.max(column + 1);
        }
        let is_framed = lines.iter().all(|line| line.text.trim_start().starts_with(cells::is_bar));
        let margin = match bars.first() {
            Some(bar) if is_framed => bar + 1,
            _ => 0,
        };
        let frame_bars = if is_framed { 2 } else { 0 };
        Self { values, bars, width, frame_bars, margin, is_trimmed: is_trimmed(lines) }
    }

    /// Whether the cells could stand in `slots`, which are ranges of columns.
    fn has_cells_in(&self, slots: &[Range<usize>], box_width: usize, spacing: Spacing) -> bool {
        let size = slots.len();
        let bars_fit = if self.bars.is_empty() {
            spacing.indent < spacing.pitch
        } else {
            box_width < size && self.has_bars_between_boxes(slots, box_width)
        };
        let last_start = slots[size - 1].start;
        let narrowest = if self.is_trimmed { size - 1 } else { last_start + 1 };
        let widest = last_start + spacing.pitch + self.frame_bars;
        bars_fit
            && (narrowest..=widest).contains(&self.width)
            && self.values.iter().all(|column| slots.iter().any(|slot| slot.contains(column)))
    }

    fn has_bars_between_boxes(&self, slots: &[Range<usize>], box_width: usize) -> bool {
        let boxes = slots.len() / box_width;
        let has_one_bar_before =
            |cell: usize| self.bars.range(slots[cell - 1].end..slots[cell].start).count() == 1;
        self.bars.len() == boxes - 1 + self.frame_bars
            && (1..boxes).all(|index| has_one_bar_before(index * box_width))
    }
}

/// The row whose cells stand in `slots`, which are ranges of columns.
fn cut(line: &Arc<Line>, slots: impl Iterator<Item = Range<usize>>) -> Row {
    let byte = |column| line.text.char_indices().nth(column).map_or(line.text.len(), |(at, _)| at);
    let cells = slots.map(|slot| line.text[byte(slot.start)..byte(slot.end)].trim());
    Row::new(line, cells.map(|cell| Token::new(&line.text, cell)).collect())
}
