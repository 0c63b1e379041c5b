//! Turns text into grids, or says where the text is wrong.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use crate::grid::Grid;

/// The puzzles of `text`, one for each line that is not empty or a comment.
///
/// # Errors
/// The first line that is not a puzzle.
pub fn read_puzzles(text: &str) -> Result<Vec<Grid>, ReadError> {
    let mut puzzles = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let puzzle = line.parse().map_err(|cause| ReadError { line: index + 1, cause })?;
        puzzles.push(puzzle);
    }
    Ok(puzzles)
}

impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Self, ParseError> {
        let symbols: Vec<char> = line.chars().filter(|symbol| !symbol.is_whitespace()).collect();
        let mut grid = Grid::blank(symbols.len()).ok_or(ParseError::Length(symbols.len()))?;
        let size = grid.size();
        for (cell, &symbol) in symbols.iter().enumerate() {
            if symbol == '.' || symbol == '0' {
                continue;
            }
            match symbol.to_digit(10) {
                Some(value) if value as usize <= size => grid.set(cell, Some(value as u8)),
                _ => return Err(ParseError::Symbol { symbol, cell, size }),
            }
        }
        Ok(grid)
    }
}

/// Why one line is not a puzzle.
#[derive(Debug, PartialEq, Eq)]
pub enum ParseError {
    /// No grid has this number of cells.
    Length(usize),
    /// A cell holds neither a blank nor a value.
    Symbol {
        /// What the cell holds.
        symbol: char,
        /// The cell's index in reading order.
        cell: usize,
        /// The number of cells along a side of the grid.
        size: usize,
    },
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length(count) => write!(f, "a puzzle needs 16 or 81 cells, not {count}"),
            Self::Symbol { symbol, cell, size } => {
                let (row, column) = (cell / size + 1, cell % size + 1);
                write!(f, "r{row}c{column} is {symbol:?}; write a dot, or 1 to {size}")
            }
        }
    }
}

impl Error for ParseError {}

/// A line of a text that is not a puzzle.
#[derive(Debug, PartialEq, Eq)]
pub struct ReadError {
    /// The line's number, counted from 1 as in an editor.
    pub line: usize,
    /// What is wrong with the line.
    pub cause: ParseError,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl Error for ReadError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_that_is_written_can_be_read_again() {
        let grid: Grid = "1200 .4.2 2.4. ..21".parse().unwrap();
        assert_eq!(grid.to_line(), "12...4.22.4...21");
        assert_eq!(grid.to_line().parse(), Ok(grid));
    }

    #[test]
    fn a_symbol_of_several_bytes_is_one_cell() {
        let error = ParseError::Symbol { symbol: 'é', cell: 1, size: 4 };
        assert_eq!("1é.. .... .... ....".parse::<Grid>(), Err(error));
    }

    #[test]
    fn lines_that_are_skipped_still_count() {
        let error = ReadError { line: 3, cause: ParseError::Length(2) };
        assert_eq!(read_puzzles("# A comment\r\n\r\n12\r\n"), Err(error));
    }
}
