use std::fmt;
use std::str::FromStr;

/// One square of the grid. Cells sort in reading order.
///
/// Rows and columns count from 0 in code and from 1 in print:
///
/// ```
/// assert_eq!(sudoku_kit::Cell::new(3, 6).to_string(), "r4c7");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// How many rows are above this cell.
    pub row: usize,
    /// How many columns are to its left.
    pub column: usize,
}

impl Cell {
    /// The cell at `row` and `column`, both counted from 0.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Cell {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        parse(name).ok_or_else(|| format!("`{name}` is not a cell; write one as r4c7"))
    }
}

fn parse(name: &str) -> Option<Cell> {
    let (row, column) = name.strip_prefix('r')?.split_once('c')?;
    let row: usize = row.parse().ok()?;
    let column: usize = column.parse().ok()?;
    Some(Cell::new(row.checked_sub(1)?, column.checked_sub(1)?))
}
