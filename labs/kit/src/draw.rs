use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::{Cell, Grid, symbol};

/// Cells wrap onto more lines so that a 9x9 fits in 80 columns.
const PAGE_WIDTH: usize = 80;
const WRAPPED_CELL_WIDTH: usize = 5;
const FOCUS: [char; 2] = ['[', ']'];
const EVIDENCE: [char; 2] = ['(', ')'];
const ROW_LABEL_WIDTH: usize = 4;
/// The most rows, and the most columns, in an excerpt.
const EXCERPT_LINES: usize = 7;

/// A grid's candidates as plain text. A cell with no candidates is drawn as `!`.
///
/// Cells are pointed out with brackets, not colours, so that any terminal, log or report shows them.
pub struct Drawing<'a> {
    grid: &'a Grid,
    brackets: BTreeMap<Cell, [char; 2]>,
    /// The rows and columns that are drawn, in order.
    rows: Vec<usize>,
    columns: Vec<usize>,
}

impl<'a> Drawing<'a> {
    /// A drawing of `grid` with no brackets.
    pub fn of(grid: &'a Grid) -> Self {
        let all: Vec<usize> = (0..grid.shape().size()).collect();
        Self { grid, brackets: BTreeMap::new(), rows: all.clone(), columns: all }
    }

    /// Puts `[square brackets]` around the cells that are being talked about.
    pub fn focus(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        for cell in cells {
            self.brackets.insert(cell, FOCUS);
        }
        self
    }

    /// Puts `(round brackets)` around the cells that are the reason, unless they are in focus.
    pub fn evidence(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        for cell in cells {
            self.brackets.entry(cell).or_insert(EVIDENCE);
        }
        self
    }

    /// If the grid is wider than 80 columns, keeps only the rows and columns near the brackets.
    pub fn excerpt(self) -> Self {
        if self.border(&self.column_widths()).len() <= PAGE_WIDTH {
            return self;
        }
        // The cells that matter most come first: the focus, the evidence, and then one whole box.
        let mut cells = self.cells_in(FOCUS);
        cells.extend(self.cells_in(EVIDENCE));
        let first = cells.first().copied().unwrap_or(Cell::new(0, 0));
        cells.extend(self.grid.shape().box_of(first).cells());

        let mut rows = BTreeSet::new();
        let mut columns = BTreeSet::new();
        for cell in cells {
            if rows.len() < EXCERPT_LINES {
                rows.insert(cell.row);
            }
            if columns.len() < EXCERPT_LINES {
                columns.insert(cell.column);
            }
        }
        Self { rows: Vec::from_iter(rows), columns: Vec::from_iter(columns), ..self }
    }

    fn cells_in(&self, brackets: [char; 2]) -> Vec<Cell> {
        self.brackets.keys().copied().filter(|cell| self.brackets[cell] == brackets).collect()
    }

    fn symbols(&self, cell: Cell) -> String {
        let candidates = self.grid.candidates(cell);
        if candidates.is_empty() {
            "!".into()
        } else {
            candidates.iter().copied().map(symbol).collect()
        }
    }

    fn column_widths(&self) -> Vec<usize> {
        let shape = self.grid.shape();
        let mut widths = vec![1; shape.size()];
        for cell in shape.cells() {
            widths[cell.column] = widths[cell.column].max(self.grid.candidates(cell).len());
        }
        if self.border(&widths).len() > PAGE_WIDTH {
            for width in &mut widths {
                *width = WRAPPED_CELL_WIDTH.min(*width);
            }
        }
        widths
    }

    /// One line of the drawing: `text` fills each column, and `bar` stands between boxes.
    fn line(&self, label: &str, bar: char, text: &dyn Fn(usize) -> String) -> String {
        let shape = self.grid.shape();
        let mut line = format!("{label:ROW_LABEL_WIDTH$}");
        for stack in by_box(&self.columns, shape.box_width()) {
            line.push(bar);
            line.extend(stack.iter().map(|&column| text(column)));
        }
        line.push(bar);
        line
    }

    fn border(&self, widths: &[usize]) -> String {
        self.line("", '+', &|column| "-".repeat(widths[column] + 2))
    }

    fn write_row(&self, f: &mut fmt::Formatter<'_>, row: usize, widths: &[usize]) -> fmt::Result {
        let lines_in =
            |&column: &usize| self.symbols(Cell::new(row, column)).len().div_ceil(widths[column]);
        for line in 0..self.columns.iter().map(lines_in).max().unwrap_or(1) {
            let label = if line == 0 { format!("r{}", row + 1) } else { String::new() };
            let text = |column: usize| self.slice(Cell::new(row, column), line, widths[column]);
            writeln!(f, "{}", self.line(&label, '|', &text))?;
        }
        Ok(())
    }

    /// The part of `cell` that falls on the given line of its row.
    fn slice(&self, cell: Cell, line: usize, width: usize) -> String {
        let part: String = self.symbols(cell).chars().skip(line * width).take(width).collect();
        if part.is_empty() {
            return " ".repeat(width + 2);
        }
        let [open, close] = self.brackets.get(&cell).copied().unwrap_or([' ', ' ']);
        let bracketed = format!("{open}{part}{close}");
        format!("{bracketed:0$}", width + 2)
    }
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.grid.shape();
        let widths = self.column_widths();
        let heading = |column: usize| {
            let name = format!("c{}", column + 1);
            let aligned = format!("{name:>3}");
            format!("{aligned:0$}", widths[column] + 2)
        };
        writeln!(f, "{}", self.line("", ' ', &heading).trim_end())?;
        for band in by_box(&self.rows, shape.box_height()) {
            writeln!(f, "{}", self.border(&widths))?;
            for &row in band {
                self.write_row(f, row, &widths)?;
            }
        }
        f.write_str(&self.border(&widths))?;
        if self.columns.len() < shape.size() {
            write!(f, "\n(Only part of the {shape} grid is shown.)")?;
        }
        Ok(())
    }
}

/// Splits rows or columns where they pass from one box to the next.
fn by_box(lines: &[usize], lines_in_a_box: usize) -> impl Iterator<Item = &[usize]> {
    lines.chunk_by(move |one, next| one / lines_in_a_box == next / lines_in_a_box)
}

/// Draws every cell's candidates, so `println!("{grid}")` shows where a solver has got to.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Drawing::of(self).fmt(f)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
